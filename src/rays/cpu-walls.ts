// The twin of wgsl/rays/walls.wgsl.
import type { Vec3 } from '../core/vector.js';
import type { Optics, OpticsBox } from '../grid/optics.js';
import { SUBCELL } from '../world/quads.js';
import type { VoxelWorld } from '../world/voxel-world.js';

export interface WallScene {
  readonly world: VoxelWorld;
  readonly optics: readonly Optics[];
  /** The cell from which points are measured, in 256ths of a cell. */
  readonly origin: Vec3;
}

export interface LampBounds {
  readonly low: Vec3;
  readonly high: Vec3;
}

export function boxesAt({ world, optics, origin }: WallScene, point: Vec3): readonly OpticsBox[] {
  const id = world.idAt(origin[0] + (point[0] >> 8), origin[1] + (point[1] >> 8), origin[2] + (point[2] >> 8));
  return optics[id].boxes;
}

interface Texel {
  readonly point: Vec3;
  /** The axis of its face. */
  readonly normal: number;
  readonly steps: number;
}

/** By the walls of the cell that holds `place`. */
function narrow(bounds: Record<keyof LampBounds, number[]>, scene: WallScene, texel: Texel, place: Vec3): void {
  const { point, normal, steps } = texel;
  for (const { min, max, stops } of boxesAt(scene, place)) {
    const inSteps = (value: number, axis: number): number => (place[axis] & -SUBCELL) + value * SUBCELL;
    if (!stops || inSteps(min[normal], normal) >= point[normal] || inSteps(max[normal], normal) <= point[normal])
      continue;
    for (let turn = 1; turn < 3; turn++) {
      const axis = (normal + turn) % 3;
      const other = 3 - normal - axis;
      const runsPast = inSteps(min[other], other) < point[other] && point[other] < inSteps(max[other], other);
      if (!runsPast || max[other] - min[other] < 1) continue;
      const low = inSteps(min[axis], axis);
      const high = inSteps(max[axis], axis);
      if (point[axis] < high && high < point[axis] + steps) bounds.low[axis] = Math.max(bounds.low[axis], high);
      if (low < point[axis] && point[axis] - steps < low) bounds.high[axis] = Math.min(bounds.high[axis], low);
    }
  }
}

export function lampBoundsAt(scene: WallScene, point: Vec3, normal: number, steps: number): LampBounds {
  const bounds = { low: [-Infinity, -Infinity, -Infinity], high: [Infinity, Infinity, Infinity] };
  const texel = { point, normal, steps };
  narrow(bounds, scene, texel, point);
  for (let turn = 0; turn < 4; turn++) {
    const axis = (normal + 1 + (turn >> 1)) % 3;
    const place = [point[0], point[1], point[2]];
    place[axis] += turn & 1 ? steps : -steps;
    if (place[axis] >> 8 !== point[axis] >> 8) narrow(bounds, scene, texel, place);
  }
  return bounds;
}

export function isBetween(point: Vec3, { low, high }: LampBounds): boolean {
  for (let axis = 0; axis < 3; axis++) if (point[axis] <= low[axis] || point[axis] >= high[axis]) return false;
  return true;
}
