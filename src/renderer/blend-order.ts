// The order of blended models, among themselves and against glass. Each is taken to lie where its middle does.
import { constants as tracing } from '../../wgsl/grid/trace.wgsl';
import type { CameraRays } from '../core/camera-rays.js';
import { distance, dot, scale, subtract, type Vec3 } from '../core/vector.js';
import { rayFrom, traceLight, traceWith, type TraceScene } from '../grid/cpu-trace.js';
import type { Instance } from './placement.js';

function middleOf({ mesh, transform }: Instance): Vec3 {
  const [x, y, z] = mesh.middle;
  return [0, 1, 2].map(
    (axis) => transform[axis] * x + transform[4 + axis] * y + transform[8 + axis] * z + transform[12 + axis],
  );
}

/** By distance and not by depth, so that turning the camera changes nothing. */
function awayOf(point: Vec3, { start, forward, isParallel }: CameraRays): number {
  return isParallel ? dot(subtract(point, start), forward) : distance(point, start);
}

export function farToNear(instances: readonly Instance[], rays: CameraRays): Instance[] {
  return instances
    .map((instance) => ({ instance, away: awayOf(middleOf(instance), rays) }))
    .sort((a, b) => b.away - a.away)
    .map(({ instance }) => instance);
}

/**
 * Those with any block between them and the eye, which go under the glass. A wall counts too, since what is behind it
 * shows only through its windows.
 */
export function behindBlocks(instances: readonly Instance[], rays: CameraRays, scene: TraceScene): Set<Instance> {
  const options = { flags: tracing.TRACE_FREE_START };
  // Puffs of smoke crowd together, so one ray serves a whole cell.
  const byCell = new Map<string, boolean>();
  const isBehind = (instance: Instance): boolean => {
    const middle = middleOf(instance);
    const cell = middle.map(Math.floor).join();
    if (!byCell.has(cell)) {
      const toEye = rays.isParallel ? scale(rays.forward, -awayOf(middle, rays)) : subtract(rays.start, middle);
      byCell.set(cell, Math.min(...traceLight(traceWith(scene, rayFrom(middle, toEye, 1), options))) < 1);
    }
    return byCell.get(cell)!;
  };
  return new Set(instances.filter(isBehind));
}
