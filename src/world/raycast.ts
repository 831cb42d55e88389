import { boxEnd, checkBox, forEachCell, growBox, holdsCell, type Box } from '../core/box.js';
import { checkObject, checkPositive, checkVec3 } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { add, cross, dot, length, normalize, scale, subtract, type Vec3 } from '../core/vector.js';
import type { ModelPart } from './block-model.js';
import type { Block, ShapeBox } from './block.js';
import { vertexOf } from './facets.js';
import { checkWorld, type VoxelWorld } from './voxel-world.js';

export interface Ray {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

export interface RayHit {
  readonly cell: Vec3;
  /** The block's id, or the water's if the ray meets the water that the block stands in. */
  readonly id: number;
  /** The normal of the side that was hit. Add it to `cell` for the neighbour on that side. */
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

/** How far along the ray, and the normal there. */
interface Meeting {
  readonly near: number;
  readonly normal: Vec3;
}

const nearestOf = <Met extends Meeting>(meetings: readonly (Met | undefined)[]): Met | undefined =>
  meetings.filter((met) => met !== undefined).sort((a, b) => a.near - b.near)[0];

function meetBox(ray: Ray, box: ShapeBox): Meeting | undefined {
  const { near, far, axis } = crossBox(ray, box);
  return near >= 0 && near <= far ? { near, normal: [0, 0, 0].with(axis, -Math.sign(ray.direction[axis])) } : undefined;
}

/** From either side (Möller and Trumbore, 1997). The normal is the axis that the side which is met faces most. */
function meetTriangle({ origin, direction }: Ray, [a, b, c]: readonly Vec3[]): Meeting | undefined {
  const [toB, toC, toOrigin] = [b, c, origin].map((point) => subtract(point, a));
  const facing = cross(toB, toC);
  const approach = -dot(direction, facing);
  const swept = cross(toOrigin, direction);
  const [u, v, near] = [dot(toC, swept), -dot(toB, swept), dot(toOrigin, facing)].map((value) => value / approach);
  if (!(u >= 0 && v >= 0 && u + v <= 1 && near >= 0)) return undefined;
  const sizes = facing.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  return { near, normal: [0, 0, 0].with(axis, Math.sign(facing[axis] * approach)) };
}

function meetBlock(ray: Ray, cell: Vec3, { shape, model }: Block): Meeting | undefined {
  const fromCell = { origin: subtract(ray.origin, cell), direction: ray.direction };
  if (!model) return nearestOf(shape.map((box) => meetBox(fromCell, box)));
  const meetPart = (part: ModelPart): (Meeting | undefined)[] =>
    Array.from({ length: part.indices.length / 3 }, (_, at) =>
      meetTriangle(
        fromCell,
        part.indices.slice(3 * at, 3 * at + 3).map((vertex) => vertexOf(part, vertex)),
      ),
    );
  return nearestOf(model.flatMap(meetPart));
}

const overhangsByPalette = /* @__PURE__ */ new WeakMap<readonly Block[], Set<number>>();

/** The ids of the models that reach out of their cells. */
function overhangingIn(palette: readonly Block[]): Set<number> {
  const reachesOut = (id: number): unknown =>
    palette[id].model?.some(({ positions }) => positions.some((value) => value < 0 || value > 1));
  if (!overhangsByPalette.has(palette))
    overhangsByPalette.set(palette, new Set([...palette.keys()].filter(reachesOut)));
  return overhangsByPalette.get(palette)!;
}

/**
 * The first block whose shape or model a ray meets, for picking. A box that the ray starts in does not count.
 *
 * @example
 * const hit = raycast(world, cameraRay(camera, [320, 180], [640, 360]));
 * if (hit) world.setBlock(hit.cell, 0); // Digs out the block in the middle of the picture.
 */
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

  const overhanging = overhangingIn(palette);
  let nearest: (Meeting & { cell: Vec3; id: number }) | undefined;
  const tryBlock = (cell: Vec3, id: number): void => {
    if (id === 0 || (bounds && !holdsCell(bounds, cell))) return;
    const met = meetBlock(ray, cell, palette[id]);
    if (!met || met.near > maxDistance || (nearest && nearest.near <= met.near)) return;
    if (!filter || filter(palette[id], id)) nearest = { ...met, cell, id };
  };
  const tryCell = (cell: Vec3): void => {
    const id = world.idAt(cell[0], cell[1], cell[2]);
    tryBlock(cell, id);
    tryBlock(cell, palette[id].standsIn ?? 0);
    if (overhanging.size === 0) return;
    forEachCell(growBox({ origin: cell, size: [1, 1, 1] }, 1), (x, y, z) => {
      if (overhanging.has(world.idAt(x, y, z))) tryBlock([x, y, z], world.idAt(x, y, z));
    });
  };
  const reach = bounds ? crossBox(ray, { min: bounds.origin, max: boxEnd(bounds) }).far : Infinity;
  tryCell(origin.map(Math.floor));
  for (const { cell, distance } of cellsAlong(origin, ray.direction)) {
    if ((nearest && nearest.near <= distance) || distance > Math.min(maxDistance, reach)) break;
    tryCell(cell);
  }
  if (!nearest) return undefined;
  const { cell, id, normal, near } = nearest;
  return { cell, id, normal, point: add(origin, scale(ray.direction, near)) };
}
