// The twin of wgsl/grid/walk.wgsl. Points are in 256ths of a cell from `origin`, with odd coordinates.
import { lowestBit } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { indexInChunk } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { RAY_BLOCKED, RAY_CLOSED_SHIFT, RAY_LEVELS, RAY_SHAPED, type Occupancy } from './occupancy.js';
import { cornerAlong } from './ray-shapes.js';

export interface RayScene {
  readonly world: VoxelWorld;
  readonly occupancy: Occupancy;
  readonly origin: Vec3;
}

/** Id 0 for a cell that does nothing to rays. */
export function idAt({ world, occupancy }: RayScene, x: number, y: number, z: number): number {
  if (((occupancy.words[occupancy.wordAt(x, y, z)] >> (x & 31)) & 1) === 0) return 0;
  const chunk = world.chunkAt(x, y, z);
  return typeof chunk === 'number' ? chunk : chunk[indexInChunk(x, y, z)];
}

const toBorder = (start: number, end: number): number => (end > start ? 256 - (start & 255) : start & 255);

export const NO_FACE = 6;

/** Where a ray stopped. */
export interface RayStop {
  cell: Vec3;
  face: number;
}

/** A ray crosses `face` after `distance / span` of its length. */
interface Entry {
  readonly distance: number;
  readonly span: number;
  readonly face: number;
}

const isBefore = (a: Entry, b: Entry): boolean => a.distance * b.span < b.distance * a.span;

function entryInto(start: Vec3, end: Vec3, low: Vec3, high: Vec3): Entry {
  let last: Entry = { distance: 0, span: 1, face: NO_FACE };
  for (let axis = 0; axis < 3; axis++) {
    const forward = end[axis] > start[axis];
    const entry = {
      distance: Math.max(forward ? low[axis] - start[axis] : start[axis] - high[axis], 0),
      span: Math.abs(end[axis] - start[axis]),
      face: 2 * axis + Number(!forward),
    };
    if (isBefore(last, entry)) last = entry;
  }
  return last;
}

function shapeFaceHit(
  { occupancy: { shapes }, origin }: RayScene,
  id: number,
  cell: Vec3,
  start: Vec3,
  end: Vec3,
): number {
  const cornerAt = (word: number): Vec3 =>
    cell.map((value, axis) => ((value - origin[axis]) << 8) + cornerAlong(shapes[word], axis));
  let first: Entry = { distance: 1, span: 0, face: NO_FACE };
  for (let word = shapes[id]; word < shapes[id + 1]; word += 2) {
    const [low, high] = [cornerAt(word), cornerAt(word + 1)];
    if (!rayTouches(start, end, low, high)) continue;
    const entry = entryInto(start, end, low, high);
    if (entry.face !== NO_FACE && isBefore(entry, first)) first = entry;
  }
  return first.face;
}

/** Returns the levels lost, or `RAY_BLOCKED`. `stop` is filled in if given, so that a bake allocates nothing for a ray. */
export function castRay(scene: RayScene, start: Vec3, end: Vec3, source: number, stop?: RayStop): number {
  const spanX = Math.abs(end[0] - start[0]);
  const spanY = Math.abs(end[1] - start[1]);
  const spanZ = Math.abs(end[2] - start[2]);
  let errorXY = toBorder(start[0], end[0]) * spanY - toBorder(start[1], end[1]) * spanX;
  let errorXZ = toBorder(start[0], end[0]) * spanZ - toBorder(start[2], end[2]) * spanX;
  let errorYZ = toBorder(start[1], end[1]) * spanZ - toBorder(start[2], end[2]) * spanY;
  let x = scene.origin[0] + (start[0] >> 8);
  let y = scene.origin[1] + (start[1] >> 8);
  let z = scene.origin[2] + (start[2] >> 8);
  let remaining = 0;
  for (let axis = 0; axis < 3; axis++) remaining += Math.abs((end[axis] >> 8) - (start[axis] >> 8));
  let lost = 0;
  for (let entryFace = 0, previous = 0; remaining >= 0; remaining--) {
    const axis = errorXY <= 0 && errorXZ <= 0 ? 0 : errorYZ <= 0 ? 1 : 2;
    const exit = 2 * axis + (end[axis] > start[axis] ? 1 : 0);
    const id = idAt(scene, x, y, z);
    if (id !== 0 && id !== source) {
      const traits = scene.occupancy.traits[id];
      if (traits & (RAY_BLOCKED | ((entryFace | (remaining > 0 ? 1 << exit : 0)) << RAY_CLOSED_SHIFT))) {
        const stopsAtEntry = traits & (RAY_BLOCKED | (entryFace << RAY_CLOSED_SHIFT));
        if (stop) [stop.cell, stop.face] = [[x, y, z], stopsAtEntry ? lowestBit(entryFace | (1 << NO_FACE)) : exit];
        return RAY_BLOCKED;
      }
      const face = traits & RAY_SHAPED ? shapeFaceHit(scene, id, [x, y, z], start, end) : NO_FACE;
      if (face !== NO_FACE) {
        if (stop) [stop.cell, stop.face] = [[x, y, z], face];
        return RAY_BLOCKED;
      }
      for (let byte = 255; id !== previous && byte > 0; byte <<= 8)
        lost = (lost & ~byte) | Math.min((lost & byte) + (traits & RAY_LEVELS & byte), byte);
    }
    previous = id;
    const step = 2 * (exit & 1) - 1;
    entryFace = 1 << (exit ^ 1);
    if (axis === 0) {
      x += step;
      errorXY += spanY << 8;
      errorXZ += spanZ << 8;
    } else if (axis === 1) {
      y += step;
      errorXY -= spanX << 8;
      errorYZ += spanZ << 8;
    } else {
      z += step;
      errorXZ -= spanX << 8;
      errorYZ -= spanY << 8;
    }
  }
  if (stop) [stop.cell, stop.face] = [scene.origin.map((cell, axis) => cell + (end[axis] >> 8)), NO_FACE];
  return lost;
}

export function rayTouches(start: Vec3, end: Vec3, low: Vec3, high: Vec3): boolean {
  const span = start.map((value, axis) => Math.abs(end[axis] - value));
  const near = start.map((value, axis) => Math.max(end[axis] > value ? low[axis] - value : value - high[axis], 0));
  const far = start.map((value, axis) =>
    Math.min(end[axis] > value ? high[axis] - value : value - low[axis], span[axis]),
  );
  return near.every(
    (entry, axis) => entry <= far[axis] && far.every((exit, other) => entry * span[other] <= exit * span[axis]),
  );
}
