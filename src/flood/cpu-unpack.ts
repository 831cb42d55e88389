// The twin of unpack.wgsl and unlit.wgsl in wgsl/flood: writes finished bricks to the texels.
import { lowestBit } from '../core/scalar.js';
import { CHUNK_SIDE, indexInChunk } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { BrickCells } from './cpu-brick.js';
import { texelFlags } from './cpu-texels.js';
import { BRICK_HEIGHT, WORDS_PER_BRICK, TEXEL_SOLID } from './layout.js';

export function fillBrick(texels: Int32Array, brick: BrickCells, texel: number): void {
  const { first, seam, end, floor, height } = brick;
  for (let lane = 0; lane < WORDS_PER_BRICK; lane++) {
    const column = brick.columnAt(lane & 7, lane >> 3);
    if (column < 0) continue;
    const start = column * height + floor;
    for (let at = start + first; at < start + seam; at++) texels[at] = texel;
    for (let at = start + seam; at < start + end; at++) texels[at - height] = texel;
  }
}

export function fillUnlit(texels: Int32Array, brick: BrickCells, world: VoxelWorld, traits: Int32Array): void {
  const { first, seam, end, floor, height } = brick;
  const [x, y, z] = brick.origin;
  // A brick may span two chunks.
  const split = CHUNK_SIDE - (y & (CHUNK_SIDE - 1));
  const [lower, upper] = [world.chunkAt(x, y, z), world.chunkAt(x, y + split, z)];
  for (let lane = 0; lane < WORDS_PER_BRICK; lane++) {
    const column = brick.columnAt(lane & 7, lane >> 3);
    for (let cell = first; cell < end && column >= 0; cell++) {
      const chunk = cell < split ? lower : upper;
      const id = typeof chunk === 'number' ? chunk : chunk[indexInChunk(x + (lane & 7), y + cell, z + (lane >> 3))];
      texels[column * height + floor + cell - (cell < seam ? 0 : height)] = texelFlags(traits[id]);
    }
  }
}

/** Sets a flag in some cells of the word whose column begins at `column`. */
export function flagCells(texels: Int32Array, column: number, brick: BrickCells, cells: number, flag: number): void {
  for (; cells !== 0; cells &= cells - 1) {
    const cell = lowestBit(cells);
    texels[column + brick.floor + cell - (cell < brick.seam ? 0 : brick.height)] |= flag;
  }
}

/** One round of a bit transpose on four rows `step` apart: 2×2 blocks of `shift` bits, then 2×2 blocks of those. */
function transposeFour(rows: Int32Array, at: number, step: number, shift: number, fine: number, coarse: number): void {
  let a = rows[at];
  let b = rows[at + step];
  let c = rows[at + 2 * step];
  let d = rows[at + 3 * step];
  const low = ((a >>> shift) ^ b) & fine;
  const high = ((c >>> shift) ^ d) & fine;
  a ^= low << shift;
  b ^= low;
  c ^= high << shift;
  d ^= high;
  const even = ((a >>> (2 * shift)) ^ c) & coarse;
  const odd = ((b >>> (2 * shift)) ^ d) & coarse;
  rows[at] = a ^ (even << (2 * shift));
  rows[at + step] = b ^ (odd << (2 * shift));
  rows[at + 2 * step] = c ^ even;
  rows[at + 3 * step] = d ^ odd;
}

/** Turns a word's 16 bit planes into the texels of the column that begins at `column`. It uses the planes up. */
export function unpackWord(
  texels: Int32Array,
  column: number,
  { first, seam, end, floor, height }: BrickCells,
  planes: Int32Array,
  word: number,
  solid: number,
): void {
  // After this, row k holds the levels of cell k, and above them those of cell k + 16.
  const rows = 16 * word;
  let isLit = false;
  for (let at = rows; at < rows + 16; at += 4) {
    if ((planes[at] | planes[at + 1] | planes[at + 2] | planes[at + 3]) === 0) continue;
    transposeFour(planes, at, 1, 1, 0x55555555, 0x33333333);
    isLit = true;
  }
  for (let at = rows; at < rows + 4 && isLit; at++) transposeFour(planes, at, 4, 4, 0x0f0f0f0f, 0x00ff00ff);
  const start = column + floor;
  if (seam - first === BRICK_HEIGHT) {
    for (let cell = 0; cell < 16; cell++, solid >>= 1) {
      const levels = planes[rows + cell];
      texels[start + cell] = (levels & 0xffff) | ((solid & 1) * TEXEL_SOLID);
      texels[start + cell + 16] = (levels >>> 16) | (((solid >> 16) & 1) * TEXEL_SOLID);
    }
    return;
  }
  for (let cell = first; cell < end; cell++) {
    const levels = (planes[rows + (cell & 15)] >> (cell & 16)) & 0xffff;
    texels[start + cell - (cell < seam ? 0 : height)] = levels | (((solid >> cell) & 1) * TEXEL_SOLID);
  }
}
