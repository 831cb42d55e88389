// The twin of pack.wgsl: turns block ids into words, and seeds the sun and the lamps.
import { lowestBit } from '../core/scalar.js';
import { CHUNK_LAYER, CHUNK_SIDE, indexInChunk, pairsOf, type Chunk } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { BlockLights } from './block-lights.js';
import type { BrickCells } from './cpu-brick.js';
import { CHANNELS, markBeside, nibbleOf, sourceList, type BatchWords } from './cpu-words.js';
import { BRICK_HEIGHT, BRICK_SIDE, TEXEL_CLOSED_SHIFT, TEXEL_SOLID, WORDS_PER_BRICK } from './layout.js';

export interface PackInputs {
  readonly world: VoxelWorld;
  readonly sunHeights: Int32Array;
  readonly blocks: BlockLights;
}

const bitsFrom = (first: number): number => (first > 31 ? 0 : ~0 << Math.max(first, 0));

/** Swaps bits of two words: those of `mask` in the second, with those `shift` higher in the first. */
function swapBits(words: Int32Array, first: number, shift: number, mask: number): void {
  const swapped = ((words[first] >>> shift) ^ words[first + shift]) & mask;
  words[first] ^= swapped << shift;
  words[first + shift] ^= swapped;
}

/** Turns a row's eight words from layers into columns. Before, byte j of word k is layer 8j + k, with a bit for each x. */
function transposeRow(words: Int32Array, row: number): void {
  let any = 0;
  for (let word = row; word < row + BRICK_SIDE; word++) any |= words[word];
  if (any === 0) return;
  for (let pair = 0; pair < 4; pair++) swapBits(words, row + 2 * pair, 1, 0x55555555);
  for (let pair = 0; pair < 4; pair++) swapBits(words, row + pair + (pair & 2), 2, 0x33333333);
  for (let pair = 0; pair < 4; pair++) swapBits(words, row + pair, 4, 0x0f0f0f0f);
}

/** Adds some layers of a brick to its words, as `transposeRow` takes them. `start` is the pair at which the first begins. */
function packLayers(
  { open, special }: BatchWords,
  firstWord: number,
  rowBits: Uint16Array,
  pairs: Int32Array,
  start: number,
  first: number,
  end: number,
): void {
  for (let cell = first; cell < end; cell++, start += CHUNK_LAYER / 2) {
    for (let z = 0; z < BRICK_SIDE; z++) {
      const at = (start + z * (CHUNK_SIDE / 2)) | 0;
      const a = pairs[at];
      const b = pairs[(at + 1) | 0];
      const c = pairs[(at + 2) | 0];
      const d = pairs[(at + 3) | 0];
      const low =
        rowBits[a & 0xffff] | (rowBits[a >>> 16] << 1) | (rowBits[b & 0xffff] << 2) | (rowBits[b >>> 16] << 3);
      const high =
        rowBits[c & 0xffff] | (rowBits[c >>> 16] << 1) | (rowBits[d & 0xffff] << 2) | (rowBits[d >>> 16] << 3);
      const bits = low | (high << 4);
      const word = firstWord | (z << 3) | (cell & 7);
      open[word] |= (bits & 0xff) << (cell & 24);
      if (bits > 0xff) special[word] |= (bits >> 8) << (cell & 24);
    }
  }
}

/** Adds a run of lamps, or of cells with barriers, to its word. */
function packSpecialCells(words: BatchWords, word: number, cells: number, traits: number, costs: number): void {
  for (let channel = 1; channel < CHANNELS; channel++) {
    const emission = nibbleOf(traits >> 4, channel);
    if (emission > 0) words.sources.add(sourceList(channel, emission), word, cells);
  }
  for (let faces = (traits >> TEXEL_CLOSED_SHIFT) & 63; faces; faces &= faces - 1) {
    const face = lowestBit(faces);
    words.closed[6 * word + face] |= cells;
    // A floor or a ceiling is nothing to the words beside it.
    if (face >> 1 === 1) words.walled[word >> 5] |= 1 << word;
    else markBeside(words.walled, words.links, word >> 5, 1 << word);
  }
  if (traits < 0 || traits & TEXEL_SOLID) return;
  words.costly[word] |= cells;
  words.costlyWords[word >> 5] |= 1 << word;
  words.costs.add(word, costs, cells);
}

/** Adds a word's special cells among `cells`, which lie in one chunk. Cell 0 would have the index `start` in it. */
function packSpecialRuns(
  words: BatchWords,
  word: number,
  cells: number,
  chunk: Chunk,
  start: number,
  { traits, costs }: BlockLights,
): void {
  while (cells !== 0) {
    const id = typeof chunk === 'number' ? chunk : chunk[start + lowestBit(cells) * CHUNK_LAYER];
    const before = cells;
    while (cells !== 0 && (typeof chunk === 'number' || chunk[start + lowestBit(cells) * CHUNK_LAYER] === id))
      cells &= cells - 1;
    packSpecialCells(words, word, before ^ cells, traits[id], costs[id]);
  }
}

/** The slot's links must have been set. */
export function packBrick(
  words: BatchWords,
  slot: number,
  brick: BrickCells,
  { world, sunHeights, blocks }: PackInputs,
): void {
  const { open, special, sunlit, underSun } = words;
  const { x, y, z, first, end, split } = brick;
  const firstWord = slot * WORDS_PER_BRICK;
  const lower = world.chunkAt(x, y, z);
  const upper = world.chunkAt(x, y + split, z);
  const packPart = (chunk: Chunk, from: number, to: number): void => {
    if (typeof chunk === 'number') return;
    packLayers(words, firstWord, blocks.rowBits, pairsOf(chunk), indexInChunk(x, y + from, z) >> 1, from, to);
  };
  packPart(lower, first, Math.min(split, end));
  packPart(upper, Math.max(split, first), end);
  for (let row = firstWord; row < firstWord + WORDS_PER_BRICK; row += BRICK_SIDE) {
    transposeRow(open, row);
    transposeRow(special, row);
  }

  const inside = bitsFrom(first) & ~bitsFrom(end);
  const inLower = inside & ~bitsFrom(split);
  const inUpper = inside & bitsFrom(split);
  // A chunk of one id is the same in every word.
  const lowerBits = typeof lower === 'number' ? blocks.rowBits[lower] : 0;
  const upperBits = typeof upper === 'number' ? blocks.rowBits[upper] : 0;
  const uniformOpen = (lowerBits & 1 ? inLower : 0) | (upperBits & 1 ? inUpper : 0);
  const uniformSpecial = (lowerBits >> 8 ? inLower : 0) | (upperBits >> 8 ? inUpper : 0);
  const columns = brick.columns();
  for (let lane = 0; lane < WORDS_PER_BRICK; lane++) {
    const word = firstWord + lane;
    if (columns[lane] < 0) {
      open[word] = special[word] = 0;
      continue;
    }
    open[word] |= uniformOpen;
    const sunDepth = sunHeights[columns[lane]] - y;
    sunlit[word] = bitsFrom(sunDepth) & inside;
    if (sunDepth === BRICK_HEIGHT) underSun[word >> 5] |= 1 << word;
    const cells = special[word] | uniformSpecial;
    if (cells === 0) continue;
    special[word] = cells;
    const start = indexInChunk(x + (lane & 7), 0, z + (lane >> 3)) - split * CHUNK_LAYER;
    packSpecialRuns(words, word, cells & inLower, lower, start + CHUNK_SIDE * CHUNK_LAYER, blocks);
    packSpecialRuns(words, word, cells & inUpper, upper, start, blocks);
  }
}
