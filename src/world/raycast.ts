import { boxContains, boxEnd, checkBox, type Box } from '../core/box.js';
import { checkObject, checkPositive, checkVec3 } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { add, length, normalize, scale, subtract, type Vec3 } from '../core/vector.js';
import type { Block, ShapeBox } from './block.js';
import { checkWorld, type VoxelWorld } from './voxel-world.js';

export interface Ray {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

export interface RayHit {
  readonly cell: Vec3;
  readonly id: number;
  /** Of the side that was hit: the step from `cell` to the neighbour on that side. */
  readonly normal: Vec3;
  readonly point: Vec3;
}

export interface RaycastOptions {
  /** Default 1,024. */
  readonly maxDistance?: number;
  /** Blocks outside this box are passed through. Give a renderer's bounds to hit only what it draws. */
  readonly bounds?: Box;
  /** Return false to pass through a block, such as water. */
  readonly filter?: (block: Block, id: number) => boolean;
}

const RAYCAST_FIELDS: Fields<RaycastOptions> = { maxDistance: 'number', bounds: 'other', filter: 'function' };

/** Every cell that a ray enters, without end. */
function* cellsAlong(origin: Vec3, direction: Vec3): Generator<{ cell: Vec3; distance: number }> {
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
    yield { cell, distance };
  }
}

/** Where a ray's line enters and leaves a box, and the axis of the side that it enters by. It misses if `near > far`. */
function crossBox({ origin, direction }: Ray, { min, max }: ShapeBox): { near: number; far: number; axis: number } {
  const crossing = { near: -Infinity, far: Infinity, axis: 0 };
  for (let axis = 0; axis < 3; axis++) {
    if (direction[axis] === 0) {
      if (origin[axis] < min[axis] || origin[axis] > max[axis]) crossing.far = -Infinity;
      continue;
    }
    const toSides = [min[axis], max[axis]].map((side) => (side - origin[axis]) / direction[axis]);
    if (Math.min(...toSides) > crossing.near) Object.assign(crossing, { near: Math.min(...toSides), axis });
    crossing.far = Math.min(crossing.far, Math.max(...toSides));
  }
  return crossing;
}

function hitShape(ray: Ray, cell: Vec3, shape: readonly ShapeBox[]): { near: number; axis: number } | undefined {
  const fromCell = { origin: subtract(ray.origin, cell), direction: ray.direction };
  return shape
    .map((box) => crossBox(fromCell, box))
    .filter(({ near, far }) => near >= 0 && near <= far)
    .sort((a, b) => a.near - b.near)[0];
}

/** The first block whose shape a ray meets, for picking. A box that the ray starts in does not count. */
export function raycast(world: VoxelWorld, given: Ray, options: number | RaycastOptions = {}): RayHit | undefined {
  const { palette } = checkWorld(world);
  const origin = checkVec3('ray.origin', checkObject('ray', given).origin);
  if (length(checkVec3('ray.direction', given.direction)) === 0)
    throw invalidArgument('ray.direction', given.direction, 'longer than 0');
  const settings = typeof options === 'number' ? { maxDistance: options } : options;
  const { maxDistance = 1024, filter } = checkFields('options', settings, RAYCAST_FIELDS);
  checkPositive('maxDistance', maxDistance, 65536);
  const bounds = settings.bounds && checkBox('bounds', settings.bounds);
  const ray = { origin, direction: normalize(given.direction) };

  const hitIn = (cell: Vec3): RayHit | undefined => {
    const id = world.idAt(cell[0], cell[1], cell[2]);
    if (id === 0 || (bounds && !boxContains(bounds, { origin: cell, size: [1, 1, 1] }))) return undefined;
    const hit = hitShape(ray, cell, palette[id].shape);
    if (!hit || hit.near > maxDistance || (filter && !filter(palette[id], id))) return undefined;
    const normal = [0, 0, 0].with(hit.axis, -Math.sign(ray.direction[hit.axis]));
    return { cell, id, normal, point: add(origin, scale(ray.direction, hit.near)) };
  };
  const reach = bounds ? crossBox(ray, { min: bounds.origin, max: boxEnd(bounds) }).far : Infinity;
  let hit = hitIn(origin.map(Math.floor));
  for (const { cell, distance } of cellsAlong(origin, ray.direction)) {
    if (hit || distance > Math.min(maxDistance, reach)) break;
    hit = hitIn(cell);
  }
  return hit;
}
