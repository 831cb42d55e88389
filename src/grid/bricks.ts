// A chunk as the bricks of wgsl/grid/cells.wgsl.
import { constants } from '../../wgsl/grid/cells.wgsl';
import { CHUNK_LAYER, CHUNK_SIDE, pairsOf, type Chunk } from '../world/chunk.js';
import type { Optics } from './optics.js';

export const BRICK_SIDE = 4;
/** Along each side of a chunk. */
export const CHUNK_BRICKS = CHUNK_SIDE / BRICK_SIDE;
const BRICK_WORDS = 4;
const SOLID_SHIFT = 16;

/**
 * Bit 0 for matter, and bit 16 for a solid or for what is only seen, so that the 16 cells of a brick's layer add up to both of
 * its masks at once.
 */
export const kindOf = ({ isMatter, isSolid, isSeen }: Optics): number =>
  Number(isMatter) | (Number(isMatter ? isSolid : isSeen) << SOLID_SHIFT);

/** One layer of the brick whose first cell is pair `first`. */
function layerAt(pairs: Int32Array, first: number, kinds: Int32Array): number {
  let layer = 0;
  for (let z = 0; z < BRICK_SIDE; z++) {
    const left = pairs[first + (z * CHUNK_SIDE) / 2];
    const right = pairs[first + (z * CHUNK_SIDE) / 2 + 1];
    if ((left | right) === 0) continue;
    const row =
      kinds[left & 0xffff] | (kinds[left >>> 16] << 1) | (kinds[right & 0xffff] << 2) | (kinds[right >>> 16] << 3);
    layer |= row << (BRICK_SIDE * z);
  }
  return layer;
}

/** By the number of times that a chunk is halved, the bits of a brick's number that name its cube. */
const CUBE_BITS = [0o000, 0o444, 0o666, 0o777];
const [HOLDS_SEEN, HOLDS_MATTER] = [1, 2];

function contentOf(words: Int32Array, at: number): number {
  if ((words[at] | words[at + 1]) !== 0) return HOLDS_MATTER | HOLDS_SEEN;
  return (words[at + 2] | words[at + 3]) === 0 ? 0 : HOLDS_SEEN;
}

/** Tells each brick without matter the largest such cube that it lies in, and the largest in which nothing is seen. */
function markLeaps(words: Int32Array): void {
  const contents = CUBE_BITS.map(() => new Uint8Array(CHUNK_BRICKS ** 3));
  for (let brick = 0; brick < CHUNK_BRICKS ** 3; brick++) {
    const content = contentOf(words, BRICK_WORDS * brick);
    if (content === 0) continue;
    for (let halvings = 0; halvings < CUBE_BITS.length; halvings++)
      contents[halvings][brick & CUBE_BITS[halvings]] |= content;
  }
  for (let brick = 0; brick < CHUNK_BRICKS ** 3; brick++) {
    if (contents[CUBE_BITS.length - 1][brick] & HOLDS_MATTER) continue;
    let halvings = 0;
    while (contents[halvings][brick & CUBE_BITS[halvings]] & HOLDS_MATTER) halvings++;
    words[BRICK_WORDS * brick + 2] = halvings;
    while (halvings < constants.TRACE_HOLDS_SEEN && contents[halvings][brick & CUBE_BITS[halvings]]) halvings++;
    words[BRICK_WORDS * brick + 3] = halvings;
  }
}

/** Fills `words` with a texel for each brick, at x + 8z + 64y. `kinds` has `kindOf` each id. */
export function packBricks(chunk: Chunk, kinds: Int32Array, words: Int32Array): void {
  if (typeof chunk === 'number') {
    const [matter, solid] = [-(kinds[chunk] & 1), -(kinds[chunk] >> SOLID_SHIFT)];
    for (let at = 0; at < words.length; at++) words[at] = at & 2 ? solid : matter;
    if (!matter && solid) markLeaps(words);
    return;
  }
  const pairs = pairsOf(chunk);
  const layerPairs = CHUNK_LAYER / 2;
  for (let brick = 0; brick < CHUNK_BRICKS ** 3; brick++) {
    const first = (BRICK_SIDE * ((brick & 7) + CHUNK_SIDE * ((brick >> 3) & 7) + CHUNK_LAYER * (brick >> 6))) / 2;
    for (let half = 0; half < 2; half++) {
      const lower = layerAt(pairs, first + 2 * half * layerPairs, kinds);
      const upper = layerAt(pairs, first + (2 * half + 1) * layerPairs, kinds);
      words[BRICK_WORDS * brick + half] = (lower & 0xffff) | (upper << 16);
      words[BRICK_WORDS * brick + 2 + half] = (lower >>> SOLID_SHIFT) | (upper & ~0xffff);
    }
  }
  markLeaps(words);
}

export const createBrickWords = (): Int32Array<ArrayBuffer> => new Int32Array(BRICK_WORDS * CHUNK_BRICKS ** 3);
