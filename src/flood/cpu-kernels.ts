// The flood's kernels on the CPU, function for function as in wgsl/flood. Each call takes one brick.
import { wrapCell, type Box } from '../core/box.js';
import { MAX_LEVEL } from '../world/block.js';
import { CHUNK_CELLS, CHUNK_LAYER, indexInChunk } from '../world/chunk.js';
import type { ColumnHeights } from '../world/column-heights.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import {
  BRICK_HEIGHT, BRICK_RECORD, BRICK_WORDS, SUN_SLOT, TEXEL_CLOSED_SHIFT, TEXEL_SOLID, TRAIT_OPEN, TRAIT_SPECIAL,
} from './layout.js';

/** What the kernels read and write besides scratch memory. */
export interface KernelInputs {
  readonly world: VoxelWorld;
  readonly sun: ColumnHeights;
  readonly window: Box;
  readonly records: Int32Array;
  readonly blockLights: Int32Array;
  readonly texels: Int32Array;
}

/** Words are indexed `slot * 64 + lane`, and their channels `word * 4 + channel`. */
export class Scratch {
  readonly slots: number;
  /** By level: the cells at that level or more. */
  readonly reached: Int32Array[];
  readonly open: Int32Array;
  readonly solid: Int32Array;
  readonly costs: Int32Array;
  readonly costPlanes: Int32Array[];
  readonly closed: Int32Array[];

  constructor(slots: number) {
    const words = slots * BRICK_WORDS;
    const planes = (count: number, length: number): Int32Array[] => Array.from({ length: count }, () => new Int32Array(length));
    this.slots = slots;
    this.reached = [new Int32Array(0), ...planes(MAX_LEVEL, 4 * words)];
    [this.open, this.solid, this.costs] = planes(3, words);
    this.costPlanes = planes(4, 4 * words);
    this.closed = planes(6, words);
    for (const plane of this.reached.slice(1)) {
      for (let lane = 0; lane < BRICK_WORDS; lane++) plane[4 * (SUN_SLOT * BRICK_WORDS + lane)] = ~0;
    }
  }

  clear(slot: number): void {
    const [start, end] = [slot * BRICK_WORDS, (slot + 1) * BRICK_WORDS];
    for (const plane of this.reached) plane.fill(0, 4 * start, 4 * end);
    for (const plane of this.costPlanes) plane.fill(0, 4 * start, 4 * end);
    for (const plane of this.closed) plane.fill(0, start, end);
    this.open.fill(0, start, end);
    this.costs.fill(0, start, end);
  }
}

/** A brick's place in the world, and its cells that lie in the window. */
interface BrickCells {
  readonly origin: readonly number[];
  readonly first: number;
  readonly end: number;
  /** By lane, the column's offset within a layer of texels, or -1 outside the window. */
  readonly columns: Int32Array;
  /** By cell of a column, the offset of its layer of texels. */
  readonly layers: Int32Array;
}

const columns = /* @__PURE__ */ new Int32Array(BRICK_WORDS);
const layers = /* @__PURE__ */ new Int32Array(BRICK_HEIGHT);
const nibbles = /* @__PURE__ */ new Int32Array(16);
const uniformChunk = /* @__PURE__ */ new Uint16Array(CHUNK_CELLS);

function cellsOf({ window, records }: KernelInputs, record: number): BrickCells {
  const start = record * BRICK_RECORD.length + BRICK_RECORD.origin;
  const [localX, localY, localZ] = [records[start], records[start + 1], records[start + 2]];
  const [width, height, depth] = window.size;
  const origin = [window.origin[0] + localX, window.origin[1] + localY, window.origin[2] + localZ];
  const [wrapX, wrapY, wrapZ] = wrapCell(origin, window.size);
  for (let lane = 0; lane < BRICK_WORDS; lane++) {
    const x = lane & 7;
    const z = lane >> 3;
    const inside = (localX + x) >>> 0 < width && (localZ + z) >>> 0 < depth;
    columns[lane] = inside ? ((wrapX + x) % width) + width * ((wrapZ + z) % depth) : -1;
  }
  for (let cell = 0; cell < BRICK_HEIGHT; cell++) layers[cell] = ((wrapY + cell) % height) * width * depth;
  return { origin, first: Math.max(0, -localY), end: Math.min(BRICK_HEIGHT, height - localY), columns, layers };
}

const bitsFrom = (first: number): number => (first > 31 ? 0 : ~0 << Math.max(first, 0));
const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);
const nibbleOf = (packed: number, channel: number): number => (packed >> (12 - 4 * channel)) & 15;

function addClosedFaces({ closed }: Scratch, word: number, cell: number, flags: number): void {
  for (let faces = (flags >> TEXEL_CLOSED_SHIFT) & 63; faces; faces &= faces - 1) closed[lowestBit(faces)][word] |= 1 << cell;
}

function packSpecialCell(scratch: Scratch, word: number, cell: number, traits: number, costs: number): void {
  const costly = (traits & (TRAIT_OPEN | TEXEL_SOLID)) === 0;
  addClosedFaces(scratch, word, cell, traits);
  if (costly) scratch.solid[word] &= ~(1 << cell);
  for (let channel = 0; channel < 4; channel++) {
    const emission = nibbleOf((traits >> 4) & 0xfff, channel);
    if (emission > 0) scratch.reached[emission][4 * word + channel] |= 1 << cell;
    if (!costly) continue;
    const cost = nibbleOf(costs, channel);
    scratch.costs[word] |= 1 << cost;
    for (let bit = 0; bit < 4; bit++) scratch.costPlanes[bit][4 * word + channel] |= ((cost >> bit) & 1) << cell;
  }
}

export function packBrick(inputs: KernelInputs, scratch: Scratch, record: number, slot: number): void {
  const { origin, first, end, columns } = cellsOf(inputs, record);
  const { blockLights } = inputs;
  const chunk = inputs.world.chunkAt(origin[0], origin[1], origin[2]);
  if (typeof chunk === 'number' && uniformChunk[0] !== chunk) uniformChunk.fill(chunk);
  const ids = typeof chunk === 'number' ? uniformChunk : chunk;
  scratch.clear(slot);
  for (let lane = 0; lane < BRICK_WORDS; lane++) {
    if (columns[lane] < 0) continue;
    const word = slot * BRICK_WORDS + lane;
    const base = indexInChunk(origin[0] + (lane & 7), 0, origin[2] + (lane >> 3));
    let open = 0;
    let special = 0;
    for (let cell = first; cell < end; cell++) {
      const traits = blockLights[2 * ids[base + cell * CHUNK_LAYER]];
      open |= (traits & TRAIT_OPEN) << cell;
      special |= ((traits & TRAIT_SPECIAL) >> 1) << cell;
    }
    scratch.open[word] = open;
    scratch.solid[word] = ~open;
    scratch.reached[MAX_LEVEL][4 * word] = bitsFrom(Math.max(inputs.sun.heights[columns[lane]] - origin[1], first)) & ~bitsFrom(end);
    for (; special; special &= special - 1) {
      const cell = lowestBit(special);
      const id = ids[base + cell * CHUNK_LAYER];
      packSpecialCell(scratch, word, cell, blockLights[2 * id], blockLights[2 * id + 1]);
    }
  }
}

export function loadRim(inputs: KernelInputs, scratch: Scratch, record: number, slot: number): void {
  const { first, end, columns, layers } = cellsOf(inputs, record);
  const { reached } = scratch;
  scratch.clear(slot);
  for (let lane = 0; lane < BRICK_WORDS; lane++) {
    if (columns[lane] < 0) continue;
    const word = slot * BRICK_WORDS + lane;
    for (let cell = first; cell < end; cell++) {
      const texel = inputs.texels[columns[lane] + layers[cell]];
      addClosedFaces(scratch, word, cell, texel);
      for (let channel = 3, levels = texel & 0xffff; levels; channel--, levels >>= 4) {
        if (levels & 15) reached[levels & 15][4 * word + channel] |= 1 << cell;
      }
    }
  }
  for (let level = MAX_LEVEL - 1; level > 1; level--) {
    const [plane, above] = [reached[level], reached[level + 1]];
    for (let index = 4 * slot * BRICK_WORDS; index < 4 * (slot + 1) * BRICK_WORDS; index++) plane[index] |= above[index];
  }
}

function enterCostlyCells({ costs, costPlanes, reached }: Scratch, index: number, level: number, touched: number): void {
  for (let remaining = costs[index >> 2] & ((2 << level) - 1); remaining; remaining &= remaining - 1) {
    const cost = lowestBit(remaining);
    let cells = touched;
    for (let bit = 0; bit < 4; bit++) cells &= costPlanes[bit][index] ^ (((cost >> bit) & 1) - 1);
    reached[level + 1 - cost][index] |= cells;
  }
}

export function spreadLevel({ records }: KernelInputs, scratch: Scratch, record: number, slot: number, level: number, hasBarriers: boolean): void {
  const { closed, open } = scratch;
  const before = scratch.reached[level + 1];
  const after = scratch.reached[level];
  const links = record * BRICK_RECORD.length + BRICK_RECORD.neighbours;
  for (let lane = 0; lane < BRICK_WORDS; lane++) {
    const word = slot * BRICK_WORDS + lane;
    const west = (lane & 7) > 0 ? word - 1 : records[links] * BRICK_WORDS + lane + 7;
    const east = (lane & 7) < 7 ? word + 1 : records[links + 1] * BRICK_WORDS + lane - 7;
    const below = records[links + 2] * BRICK_WORDS + lane;
    const above = records[links + 3] * BRICK_WORDS + lane;
    const north = lane >= 8 ? word - 8 : records[links + 4] * BRICK_WORDS + lane + 56;
    const south = lane < 56 ? word + 8 : records[links + 5] * BRICK_WORDS + lane - 56;
    for (let channel = 0; channel < 4; channel++) {
      const index = 4 * word + channel;
      const here = before[index];
      // Most words are dark rock or already full, and need no look at their neighbours.
      if (!hasBarriers && (open[word] & ~here) === 0) {
        after[index] |= here;
        continue;
      }
      const rising = (here << 1) | (before[4 * below + channel] >>> 31);
      const falling = (here >>> 1) | (before[4 * above + channel] << 31);
      const fromWest = before[4 * west + channel];
      const fromEast = before[4 * east + channel];
      const fromNorth = before[4 * north + channel];
      const fromSouth = before[4 * south + channel];
      let touched = rising | falling | fromWest | fromEast | fromNorth | fromSouth;
      if (hasBarriers && touched !== 0) {
        touched =
          (fromWest & ~(closed[0][word] | closed[1][west])) |
          (fromEast & ~(closed[1][word] | closed[0][east])) |
          (rising & ~(closed[2][word] | (closed[3][word] << 1) | (closed[3][below] >>> 31))) |
          (falling & ~(closed[3][word] | (closed[2][word] >>> 1) | (closed[2][above] << 31))) |
          (fromNorth & ~(closed[4][word] | closed[5][north])) |
          (fromSouth & ~(closed[5][word] | closed[4][south]));
        enterCostlyCells(scratch, index, level, touched & ~here);
      }
      after[index] |= here | (touched & open[word]);
    }
  }
}

/** Fills `nibbles[4k + channel]`, whose nibble j is the level of cell 4j + k. */
function transposeNibbles(channel: number, ones: number, twos: number, fours: number, eights: number): void {
  const lowSwap = ((ones >>> 1) ^ twos) & 0x55555555;
  const highSwap = ((fours >>> 1) ^ eights) & 0x55555555;
  const a = ones ^ (lowSwap << 1);
  const b = twos ^ lowSwap;
  const c = fours ^ (highSwap << 1);
  const d = eights ^ highSwap;
  const evenSwap = ((a >>> 2) ^ c) & 0x33333333;
  const oddSwap = ((b >>> 2) ^ d) & 0x33333333;
  nibbles[channel] = a ^ (evenSwap << 2);
  nibbles[4 + channel] = b ^ (oddSwap << 2);
  nibbles[8 + channel] = c ^ evenSwap;
  nibbles[12 + channel] = d ^ oddSwap;
}

export function unpackBrick(inputs: KernelInputs, scratch: Scratch, record: number, slot: number, hasBarriers: boolean): void {
  const { first, end, columns, layers } = cellsOf(inputs, record);
  const { texels } = inputs;
  const [, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14, r15] = scratch.reached;
  for (let lane = 0; lane < BRICK_WORDS; lane++) {
    const column = columns[lane];
    if (column < 0) continue;
    const word = slot * BRICK_WORDS + lane;
    for (let channel = 0, at = 4 * word; channel < 4; channel++, at++) {
      const fours = r8[at] ^ r4[at] ^ r12[at];
      const twos = fours ^ r2[at] ^ r6[at] ^ r10[at] ^ r14[at];
      const ones = twos ^ r1[at] ^ r3[at] ^ r5[at] ^ r7[at] ^ r9[at] ^ r11[at] ^ r13[at] ^ r15[at];
      transposeNibbles(channel, ones, twos, fours, r8[at]);
    }
    const solid = scratch.solid[word];
    for (let cell = first; cell < end; cell++) {
      const at = 4 * (cell & 3);
      const shift = cell & ~3;
      let texel =
        (((nibbles[at] >> shift) & 15) << 12) |
        (((nibbles[at + 1] >> shift) & 15) << 8) |
        (((nibbles[at + 2] >> shift) & 15) << 4) |
        ((nibbles[at + 3] >> shift) & 15) |
        (-((solid >> cell) & 1) & TEXEL_SOLID);
      for (let face = 0; hasBarriers && face < 6; face++) texel |= ((scratch.closed[face][word] >> cell) & 1) << (TEXEL_CLOSED_SHIFT + face);
      texels[column + layers[cell]] = texel;
    }
  }
}

export function fillBrick(inputs: KernelInputs, record: number): void {
  const { first, end, columns, layers } = cellsOf(inputs, record);
  const { texels } = inputs;
  const texel = inputs.records[record * BRICK_RECORD.length + BRICK_RECORD.texel];
  for (let cell = first; cell < end; cell++) {
    for (let lane = 0; lane < BRICK_WORDS; lane++) if (columns[lane] >= 0) texels[columns[lane] + layers[cell]] = texel;
  }
}
