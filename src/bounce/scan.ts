// Finds what one brick holds: its exposed faces, its probes in the air and its emitters.
import { constants } from '../../wgsl/bounce/index.wgsl';
import { growBox } from '../core/box.js';
import { FACE_NORMALS } from '../core/faces.js';
import type { Vec3 } from '../core/vector.js';
import { CHUNK_SIDE } from '../world/chunk.js';
import type { ColumnHeights } from '../world/column-heights.js';
import { SUBCELL } from '../world/quads.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { cellAt, CELLS, ID_STEPS, paddedAt } from './cells.js';
import type { Emitter } from './emitter-tree.js';
import { findEmitters } from './find-emitters.js';
import { BRICK_SIDE, BRICK_SIZE } from './options.js';
import { packRect, type SurfaceTable } from './surfaces.js';

export const KEY_WORDS = 4;
/** Groups 0 to 5 hold a brick's faces by side, and this one the six sides of each probe. */
export const PROBE_GROUP = 6;
const MOST_FACES = 6 * CELLS + 6 * 8;
const eighthAt = (bit: number): number => ((bit >> 2) & 1) | ((bit >> 4) & 2) | ((bit >> 6) & 4);
/** The cells of the first eighth, from its middle outward. */
const PROBE_PLACES = /* @__PURE__ */ Array.from({ length: CELLS }, (_, bit) => bit)
  .filter((bit) => eighthAt(bit) === 0)
  .map((bit) => ({ bit, away: Math.hypot(...cellAt(bit).map((value) => value - 1.6)) }))
  .sort((a, b) => a.away - b.away)
  .map(({ bit }) => bit);
const PROBE_RECT = /* @__PURE__ */ packRect(0, SUBCELL / 2, [8, 8, 8, 8]);

export interface BrickContents {
  /** For each face, 512 × its side + its cell's bit, rising. A probe's come after all others. */
  readonly names: Uint16Array;
  /** The first face of each group, then the total. */
  readonly groupStarts: readonly number[];
  /** The largest of any face. */
  readonly albedo: number;
  readonly emitters: readonly Emitter[];
}

export interface BrickScan {
  readonly contents: BrickContents;
  /** As wgsl/bounce/index.wgsl describes it, but for its first face. */
  readonly record: Uint32Array;
  readonly keys: Uint32Array<ArrayBuffer>;
}

/** The ids of a brick and of one more cell all round, or one id if they are all alike. */
export function readBrick(world: VoxelWorld, origin: Vec3): Uint16Array | number {
  const [x, y, z] = origin;
  const own = world.chunkAt(x, y, z);
  let isAmidOwn = typeof own === 'number';
  const beside = origin.map((start) => (start % CHUNK_SIDE === 0 ? -1 : BRICK_SIDE));
  for (let corner = 1; corner < 8 && isAmidOwn; corner++) {
    const [dx, dy, dz] = [beside[0] * (corner & 1), beside[1] * ((corner >> 1) & 1), beside[2] * (corner >> 2)];
    isAmidOwn = world.chunkAt(x + dx, y + dy, z + dz) === own;
  }
  if (isAmidOwn) return own;
  const ids = world.idsIn(growBox({ origin, size: BRICK_SIZE }, 1));
  for (let at = 1; at < ids.length; at++) if (ids[at] !== ids[0]) return ids;
  return ids[0];
}

const foundKeys = /* @__PURE__ */ new Uint32Array(KEY_WORDS * MOST_FACES);
const foundNames = /* @__PURE__ */ new Uint16Array(MOST_FACES);

/** `name` ends in the cell's bit. */
function writeFace(at: number, origin: Vec3, name: number, rect: number, albedo: number): void {
  foundKeys[KEY_WORDS * at] = ((origin[0] + (name & 7)) & 0xffff) | ((origin[2] + ((name >> 3) & 7)) << 16);
  foundKeys[KEY_WORDS * at + 1] = (origin[1] + ((name >> 6) & 7)) & 0xffff;
  foundKeys[KEY_WORDS * at + 2] = rect;
  foundKeys[KEY_WORDS * at + 3] = albedo;
  foundNames[at] = name;
}

/** Adds the probes' sides after the brick's `first` faces, and returns the new number of faces. */
function addProbes(
  ids: Uint16Array,
  origin: Vec3,
  { blocks }: SurfaceTable,
  record: Uint32Array,
  first: number,
): number {
  let count = first;
  for (let eighth = 0; eighth < 8; eighth++) {
    const corner = 4 * (eighth & 1) + 16 * (eighth & 2) + 64 * (eighth & 4);
    const place = PROBE_PLACES.find((bit) => {
      const { isMatter, radiance } = blocks[ids[paddedAt(corner + bit)]];
      return !isMatter && !radiance;
    });
    if (place === undefined) continue;
    record[constants.BOUNCE_PROBES + eighth] = (corner + place) | CELLS | (count << 16);
    for (let side = 0; side < 6; side++)
      writeFace(count++, origin, CELLS * (PROBE_GROUP + 6 * eighth + side) + corner + place, PROBE_RECT | side, 0);
  }
  return count;
}

/** Undefined for a brick with no face, no probe and no emitter. */
export function scanBrick(ids: Uint16Array, origin: Vec3, surfaces: SurfaceTable): BrickScan | undefined {
  const { blocks, faceTable } = surfaces;
  const [lit, lamps]: number[][] = [[], []];
  let [isNearMatter, albedo] = [false, 0];
  for (let bit = 0; bit < CELLS; bit++) {
    const at = paddedAt(bit);
    const { isMatter, faces, radiance } = blocks[ids[at]];
    if (faces) lit.push(bit);
    if (radiance) lamps.push(bit);
    isNearMatter ||= isMatter;
    for (let side = 0; side < 6 && !isNearMatter; side++) isNearMatter = blocks[ids[at + ID_STEPS[side]]].isMatter;
  }
  if (!isNearMatter && lit.length + lamps.length === 0) return undefined;

  const record = new Uint32Array(constants.BOUNCE_RECORD_WORDS);
  const groupStarts: number[] = [];
  let count = 0;
  for (let side = 0; side < 6; side++) {
    groupStarts.push(count);
    for (const bit of lit) {
      const at = paddedAt(bit);
      const { faces, albedo: own } = blocks[ids[at]];
      const face = faces![side];
      const rect = (faceTable.hides(ids[at + ID_STEPS[side]], ids[at], side) ? 0 : face.border) || face.inner;
      if (rect === 0) continue;
      const name = CELLS * side + bit;
      record[name >> 4] = (record[name >> 4] || count << 16) | (1 << (name & 15));
      writeFace(count++, origin, name, rect, face.albedo);
      albedo = Math.max(albedo, own);
    }
  }
  groupStarts.push(count);
  count = addProbes(ids, origin, surfaces, record, count);
  groupStarts.push(count);
  const emitters = findEmitters(ids, lamps, origin, blocks);
  if (count + emitters.length === 0) return undefined;
  const contents = { names: foundNames.slice(0, count), groupStarts, albedo, emitters };
  return { contents, record, keys: foundKeys.slice(0, KEY_WORDS * count) };
}

/** For each face and one more, how many of those before it have a roof over the cell in front of them. No probe counts. */
export function countSheltered(
  { names, groupStarts }: BrickContents,
  origin: Vec3,
  heights: ColumnHeights,
): Uint16Array {
  const counts = new Uint16Array(names.length + 1);
  let count = 0;
  for (let face = 0; face < names.length; face++) {
    if (face < groupStarts[PROBE_GROUP]) {
      const name = names[face];
      const normal = FACE_NORMALS[name >> 9];
      const roof = heights.at(origin[0] + (name & 7) + normal[0], origin[2] + ((name >> 3) & 7) + normal[2]);
      count += Number(origin[1] + ((name >> 6) & 7) + normal[1] < roof);
    }
    counts[face + 1] = count;
  }
  return counts;
}
