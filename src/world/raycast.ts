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

/** Every cell that a ray enters, without end, with the step back to the one before. */
export function* cellsAlong(origin: Vec3, direction: Vec3): Generator<{ cell: Vec3; normal: Vec3; distance: number }> {
  let cell = origin.map(Math.floor);
  const exits = direction.map((slope, axis) =>
    slope === 0 ? Infinity : (cell[axis] + Number(slope > 0) - origin[axis]) / slope,
  );
  for (;;) {
    const distance = Math.min(exits[0], exits[1], exits[2]);
    const axis = exits.indexOf(distance);
    const step = Math.sign(direction[axis]);
    cell = cell.with(axis, cell[axis] + step);
    exits[axis] += step / direction[axis];
    yield { cell, normal: [0, 0, 0].with(axis, -step), distance };
  }
}

/** The first cell with a shape that a ray enters, for picking. The cell that it starts in does not count. */
export function raycast(world: VoxelWorld, ray: Ray, maxDistance = 1024): RayHit | undefined {
  const origin = checkVec3('ray.origin', ray.origin);
  if (length(checkVec3('ray.direction', ray.direction)) === 0)
    throw invalidArgument('ray.direction', ray.direction, 'longer than 0');
  checkPositive('maxDistance', maxDistance, 65536);
  const direction = normalize(ray.direction);
  for (const { cell, normal, distance } of cellsAlong(origin, direction)) {
    if (distance > maxDistance) break;
    const id = world.getBlock(cell);
    if (world.palette[id].shape.length > 0) return { cell, id, normal, point: add(origin, scale(direction, distance)) };
  }
  return undefined;
}
