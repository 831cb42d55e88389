import { checkPositive, checkVec3 } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { add, length, normalize, scale, type Vec3 } from '../core/vector.js';
import type { VoxelWorld } from './voxel-world.js';

export interface Ray {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

export interface RayHit {
  readonly cell: Vec3;
  readonly id: number;
  /** The step from `cell` to the neighbour that the ray came from. */
  readonly normal: Vec3;
  readonly point: Vec3;
}

/** The first cell with a shape that a ray enters, for picking. The cell that it starts in does not count. */
export function raycast(world: VoxelWorld, ray: Ray, maxDistance = 1024): RayHit | undefined {
  const origin = checkVec3('ray.origin', ray.origin);
  if (length(checkVec3('ray.direction', ray.direction)) === 0)
    throw invalidArgument('ray.direction', ray.direction, 'longer than 0');
  checkPositive('maxDistance', maxDistance, 65536);
  const direction = normalize(ray.direction);
  const cell = origin.map(Math.floor);
  const crossings = direction.map((slope, axis) =>
    slope === 0 ? Infinity : (cell[axis] + Number(slope > 0) - origin[axis]) / slope,
  );
  for (;;) {
    const distance = Math.min(...crossings);
    if (distance > maxDistance) return undefined;
    const axis = crossings.indexOf(distance);
    const step = Math.sign(direction[axis]);
    cell[axis] += step;
    crossings[axis] += step / direction[axis];
    const id = world.getBlock(cell);
    if (world.palette[id].shape.length > 0) {
      return { cell, id, normal: [0, 0, 0].with(axis, -step), point: add(origin, scale(direction, distance)) };
    }
  }
}
