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

export function lampBoundsAt(scene: WallScene, point: Vec3, normal: number, texelSteps: number): LampBounds {
  const bounds = { low: [-Infinity, -Infinity, -Infinity], high: [Infinity, Infinity, Infinity] };
  const [u, v] = [(normal + 1) % 3, (normal + 2) % 3];
  const reached = [u, v].flatMap((axis) =>
    [-texelSteps, texelSteps].map((step) => point.with(axis, point[axis] + step)),
  );
  for (const place of [point, ...reached]) {
    for (const { min, max, stops } of boxesAt(scene, place)) {
      const [low, high] = [min, max].map((corner) =>
        corner.map((value, axis) => (place[axis] & -SUBCELL) + value * SUBCELL),
      );
      if (!stops || low[normal] >= point[normal] || high[normal] <= point[normal]) continue;
      for (const axis of [u, v]) {
        const other = u + v - axis;
        const runsPast = low[other] < point[other] && point[other] < high[other];
        if (!runsPast || high[other] - low[other] < SUBCELL) continue;
        if (point[axis] < high[axis] && high[axis] < point[axis] + texelSteps)
          bounds.low[axis] = Math.max(bounds.low[axis], high[axis]);
        if (low[axis] < point[axis] && point[axis] - texelSteps < low[axis])
          bounds.high[axis] = Math.min(bounds.high[axis], low[axis]);
      }
    }
  }
  return bounds;
}
