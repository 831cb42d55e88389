// Finds what one brick holds: its exposed faces, its probes in the air and its emitters.
import { constants } from '../../wgsl/bounce/index.wgsl';
import { growBox } from '../core/box.js';
import { add, type Vec3 } from '../core/vector.js';
import { SUBCELL } from '../world/quads.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { Emitter } from './emitter-tree.js';
import { packRect, type SurfaceTable } from './surfaces.js';
import { BRICK_SIZE } from './options.js';

export const KEY_WORDS = 4;
/** Groups 0 to 5 hold a brick's faces by side, and this one the six sides of each probe. */
export const PROBE_GROUP = 6;
const CELLS = 512;
/** In a brick with one more cell all round. */
const NEIGHBOURS = [-1, 1, -100, 100, -10, 10];
const paddedAt = (bit: number): number => 111 + (bit & 7) + 10 * ((bit >> 3) & 7) + 100 * (bit >> 6);
const cellAt = (bit: number): Vec3 => [bit & 7, bit >> 6, (bit >> 3) & 7];
const eighthAt = (bit: number): number => ((bit >> 2) & 1) | ((bit >> 4) & 2) | ((bit >> 6) & 4);
/** The cells of the first eighth, from its middle outward. */
const PROBE_PLACES = /* @__PURE__ */ Array.from({ length: CELLS }, (_, bit) => bit)
  .filter((bit) => eighthAt(bit) === 0)
  .map((bit) => ({ bit, away: Math.hypot(...cellAt(bit).map((value) => value - 1.6)) }))
  .sort((a, b) => a.away - b.away)
  .map(({ bit }) => bit);

export interface BrickContents {
  /** As wgsl/bounce/index.wgsl describes it, but for its first face. */
  readonly record: Uint32Array;
  readonly keys: Uint32Array<ArrayBuffer>;
  /** For each face, 512 × its side + its cell's bit, rising. A probe's come after all others. */
  readonly names: Uint16Array;
  /** The first face of each group, then the total. */
  readonly groupStarts: readonly number[];
  /** The largest of any face. */
  readonly albedo: number;
  /** Measured from the brick. */
  readonly emitters: readonly Emitter[];
}

/** Takes the widest, then tallest, rectangle of one id that starts at `bit` out of `ids`, and returns its size. */
function takeRectangle(ids: Uint16Array, bit: number, axis: number): Vec3 {
  const [id, start, size] = [ids[bit], cellAt(bit), [1, 1, 1]];
  const bitsOf = (extent: Vec3): number[] =>
    Array.from(
      { length: extent[0] * extent[1] * extent[2] },
      (_, at) =>
        bit +
        (at % extent[0]) +
        8 * (Math.floor(at / extent[0]) % extent[2]) +
        64 * Math.floor(at / extent[0] / extent[2]),
    );
  for (const along of [0, 2, 1].filter((other) => other !== axis)) {
    while (
      start[along] + size[along] < 8 &&
      bitsOf(size.with(along, size[along] + 1)).every((each) => ids[each] === id)
    )
      size[along]++;
  }
  for (const each of bitsOf(size)) ids[each] = 0;
  return size;
}

/** Whole faces merge into rectangles, whose light is as exact as one face's. A lone block stays one box. */
function findEmitters(ids: Uint16Array, lamps: readonly number[], { blocks }: SurfaceTable): Emitter[] {
  const boxes = new Map<string, Emitter>();
  const addSide = (low: Vec3, high: Vec3, radiance: Vec3, side: number): void => {
    const key = [low, high].join();
    boxes.set(key, { low, high, radiance, sides: (boxes.get(key)?.sides ?? 0) | (1 << side) });
  };
  for (let side = 0; side < 6 && lamps.length > 0; side++) {
    const shining = new Uint16Array(CELLS);
    for (const bit of lamps) {
      const [id, cell] = [ids[paddedAt(bit)], cellAt(bit)];
      const { bulb, radiance } = blocks[id];
      if (bulb) addSide(add(cell, bulb.min), add(cell, bulb.max), radiance!, side);
      else if (!(blocks[ids[paddedAt(bit) + NEIGHBOURS[side]]].closedFaces & (1 << (side ^ 1)))) shining[bit] = id;
    }
    for (const bit of lamps) {
      const { radiance } = blocks[shining[bit]];
      if (radiance) addSide(cellAt(bit), add(cellAt(bit), takeRectangle(shining, bit, side >> 1)), radiance, side);
    }
  }
  return [...boxes.values()];
}

/** Undefined for a brick with nothing in it or beside it. */
export function scanBrick(world: VoxelWorld, origin: Vec3, surfaces: SurfaceTable): BrickContents | undefined {
  const ids = world.idsIn(growBox({ origin, size: BRICK_SIZE }, 1));
  const { blocks, faceTable } = surfaces;
  const record = new Uint32Array(constants.BOUNCE_RECORD_WORDS);
  const [lit, lamps]: number[][] = [[], []];
  let [isNearMatter, albedo] = [false, 0];
  for (let bit = 0; bit < CELLS; bit++) {
    const at = paddedAt(bit);
    const { isMatter, faces, radiance } = blocks[ids[at]];
    if (faces) lit.push(bit);
    if (radiance) lamps.push(bit);
    isNearMatter ||= isMatter;
    for (let side = 0; side < 6 && !isNearMatter; side++) isNearMatter = blocks[ids[at + NEIGHBOURS[side]]].isMatter;
  }
  if (!isNearMatter && lit.length + lamps.length === 0) return undefined;

  const [keys, names, groupStarts]: number[][] = [[], [], []];
  const addFace = (name: number, rect: number, packedAlbedo: number): void => {
    const [x, y, z] = [origin[0] + (name & 7), origin[1] + ((name >> 6) & 7), origin[2] + ((name >> 3) & 7)];
    keys.push((x & 0xffff) | (z << 16), y & 0xffff, rect, packedAlbedo);
    names.push(name);
  };
  for (let side = 0; side < 6; side++) {
    groupStarts.push(names.length);
    for (const bit of lit) {
      const [id, next] = [ids[paddedAt(bit)], ids[paddedAt(bit) + NEIGHBOURS[side]]];
      const isHidden = faceTable.hides(next, id, side);
      const face = blocks[id].faces![side];
      const rect = (isHidden ? 0 : face.border) || face.inner;
      if (rect === 0) continue;
      const name = CELLS * side + bit;
      record[name >> 4] = (record[name >> 4] || names.length << 16) | (1 << (name & 15));
      addFace(name, rect, face.albedo);
      albedo = Math.max(albedo, blocks[id].albedo);
    }
  }
  groupStarts.push(names.length);
  for (let eighth = 0; eighth < 8; eighth++) {
    const corner = 4 * (eighth & 1) + 16 * (eighth & 2) + 64 * (eighth & 4);
    const place = PROBE_PLACES.find((bit) => {
      const { isMatter, radiance } = blocks[ids[paddedAt(corner + bit)]];
      return !isMatter && !radiance;
    });
    if (place === undefined) continue;
    record[constants.BOUNCE_PROBES + eighth] = (corner + place) | CELLS | (names.length << 16);
    for (let side = 0; side < 6; side++)
      addFace(CELLS * (PROBE_GROUP + 6 * eighth + side) + corner + place, packRect(side, SUBCELL / 2, [8, 8, 8, 8]), 0);
  }
  groupStarts.push(names.length);
  const emitters = findEmitters(ids, lamps, surfaces);
  return {
    record,
    keys: Uint32Array.from(keys),
    names: Uint16Array.from(names),
    groupStarts,
    albedo,
    emitters,
  };
}
