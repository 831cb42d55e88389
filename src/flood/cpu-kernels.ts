// The flood's kernels on the CPU, named as in wgsl/flood and working on the same words of 32 cells.
// Branches are cheap here, so channels are spread one at a time, and a word rests until light moves beside it.
import { BRICK_WORDS } from '../../wgsl/flood/bricks.wgsl';
import type { Box } from '../core/box.js';
import { FACE_NORMALS } from '../core/faces.js';
import { lowestBit } from '../core/scalar.js';
import { MAX_LEVEL } from '../world/block.js';
import { CHUNK_CELLS, CHUNK_LAYER, CHUNK_SIDE, indexInChunk, pairsOf } from '../world/chunk.js';
import type { ColumnHeights } from '../world/column-heights.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { Batch } from './batches.js';
import { BrickCells } from './cpu-brick.js';
import { TEXEL_SPECIAL } from './cpu-texels.js';
import { flagCells, unpackWord } from './cpu-unpack.js';
import {
  BRICK_HEIGHT,
  BRICK_SIDE,
  FIRST_FREE_SLOT,
  RECORD_LENGTH,
  SUN_SLOT,
  TEXEL_CLOSED_SHIFT,
  TEXEL_SOLID,
  TRAIT_SPECIAL,
  WORDS_PER_BRICK,
} from './layout.js';

export interface KernelInputs {
  readonly world: VoxelWorld;
  readonly sun: ColumnHeights;
  readonly window: Box;
  readonly records: Int32Array;
  /** By id, the two words of `packBlockLight`. */
  readonly traits: Int32Array;
  readonly costs: Int32Array;
  readonly texels: Int32Array;
}

/** Stands in for a row of a chunk that holds one id. */
const UNIFORM_ROW = /* @__PURE__ */ new Int32Array(BRICK_SIDE / 2);
/** Of the 32 words of half a brick, those at x = 0. */
const WEST_WORDS = 0x01010101;

const bitsFrom = (first: number): number => (first > 31 ? 0 : ~0 << Math.max(first, 0));
const nibbleOf = (packed: number, channel: number): number => (packed >> (12 - 4 * channel)) & 15;

/** Records the level of newly reached cells in a channel's four planes. */
function settle(planes: Int32Array, at: number, cells: number, level: number): void {
  if (level & 1) planes[at] |= cells;
  if (level & 2) planes[at + 1] |= cells;
  if (level & 4) planes[at + 2] |= cells;
  if (level & 8) planes[at + 3] |= cells;
}

/** Marks as due the words in which light moved and their neighbours, and clears `moved`. */
function wakeAround(moved: Int32Array, links: Int32Array, due: Int32Array): void {
  for (let half = 2 * FIRST_FREE_SLOT; half < moved.length; half++) {
    const words = moved[half];
    if (words === 0) continue;
    const at = 6 * (half >> 1);
    const side = half & 1;
    due[half] |= words | ((words << 1) & ~WEST_WORDS) | ((words & ~WEST_WORDS) >>> 1) | (words << 8) | (words >>> 8);
    due[2 * links[at] + side] |= (words & WEST_WORDS) << 7;
    due[2 * links[at + 1] + side] |= (words >>> 7) & WEST_WORDS;
    due[2 * links[at + 2] + side] |= words;
    due[2 * links[at + 3] + side] |= words;
    due[side ? half - 1 : 2 * links[at + 4] + 1] |= words << 24;
    due[side ? 2 * links[at + 5] : half + 1] |= words >>> 24;
    moved[half] = 0;
  }
}

/** Solves the bricks of one batch. A word is `slot * 64 + x + 8 * z`. */
export class BatchSolver {
  readonly #inputs: KernelInputs;
  readonly #batch: Batch;
  readonly #open: Int32Array;
  readonly #sunlit: Int32Array;
  /** Cells that are neither open nor solid. */
  readonly #costly: Int32Array;
  readonly #special: Int32Array;
  /** By `word * 32 + cell`. This and the next are empty in a batch without barriers. */
  readonly #cellCosts: Uint16Array;
  /** By `word * 6 + face`. */
  readonly #closed: Int32Array;
  /** By `word * 16 + bit`: the bits of each cell's `sky << 12 | r << 8 | g << 4 | b`. */
  readonly #levelPlanes: Int32Array;
  /** By `channel * 16 + level`: cells, as `word * 32 + cell`. */
  readonly #sources = Array.from({ length: 64 }, (): number[] => []);

  constructor(inputs: KernelInputs, batch: Batch) {
    const words = batch.rim.firstSlot * WORDS_PER_BRICK;
    const barrierWords = batch.solved[1].count > 0 ? words : 0;
    this.#inputs = inputs;
    this.#batch = batch;
    this.#open = new Int32Array(words);
    this.#sunlit = new Int32Array(words).fill(~0, SUN_SLOT * WORDS_PER_BRICK, FIRST_FREE_SLOT * WORDS_PER_BRICK);
    this.#costly = new Int32Array(words);
    this.#special = new Int32Array(words);
    this.#cellCosts = new Uint16Array(32 * barrierWords);
    this.#closed = new Int32Array(6 * barrierWords);
    this.#levelPlanes = new Int32Array(16 * words);
  }

  solve(): void {
    const endSlot = this.#batch.rim.firstSlot;
    const links = new Int32Array(6 * endSlot);
    for (let slot = FIRST_FREE_SLOT; slot < endSlot; slot++) {
      const record = this.#recordOf(slot) * RECORD_LENGTH + BRICK_WORDS.neighbours;
      const brick = this.#packBrick(slot);
      for (let face = 0; face < 6; face++) {
        const neighbour = this.#inputs.records[record + face];
        if (neighbour < endSlot) links[6 * slot + face] = neighbour;
        else this.#loadRim(slot, brick, face);
      }
    }
    for (let channel = 0; channel < 4; channel++) this.#spreadChannel(channel, links);
    for (let slot = FIRST_FREE_SLOT; slot < endSlot; slot++) this.#unpackBrick(slot);
  }

  #recordOf(slot: number): number {
    return this.#batch.solved[0].firstRecord + slot - FIRST_FREE_SLOT;
  }

  #packBrick(slot: number): BrickCells {
    const { world, sun, window, records } = this.#inputs;
    const brick = new BrickCells(window, records, this.#recordOf(slot));
    const [[x, floor, z], { first, end }] = [brick.origin, brick];
    // A brick may span two chunks.
    const split = CHUNK_SIDE - (floor & (CHUNK_SIDE - 1));
    const [lower, upper] = [world.chunkAt(x, floor, z), world.chunkAt(x, floor + split, z)].map((chunk) =>
      typeof chunk === 'number' ? chunk : pairsOf(chunk),
    );
    for (let row = 0; row < BRICK_SIDE; row++) {
      const firstWord = slot * WORDS_PER_BRICK + BRICK_SIDE * row;
      let inside = 0;
      for (let lane = 0; lane < BRICK_SIDE; lane++) {
        const column = brick.columnAt(lane, row);
        if (column < 0) continue;
        inside |= 1 << lane;
        this.#sunlit[firstWord + lane] = bitsFrom(Math.max(sun.heights[column] - floor, first)) & ~bitsFrom(end);
      }
      const start = indexInChunk(x, floor, z + row) >> 1;
      this.#packRow(firstWord, inside, lower, start, first, Math.min(split, end));
      this.#packRow(firstWord, inside, upper, start - CHUNK_CELLS / 2, Math.max(split, first), end);
    }
    return brick;
  }

  /** Some layers of the words of a row that are `inside`. Most layers repeat the one below, and are passed over. */
  #packRow(
    firstWord: number,
    inside: number,
    pairs: Int32Array | number,
    start: number,
    first: number,
    end: number,
  ): void {
    const { traits } = this.#inputs;
    const open = this.#open;
    const from = typeof pairs === 'number' ? UNIFORM_ROW.fill(pairs * 0x10001) : pairs;
    const stride = typeof pairs === 'number' ? 0 : CHUNK_LAYER / 2;
    const below = ~bitsFrom(end);
    let wasOpen = 0;
    let special = 0;
    for (let cell = first, at = stride && start + first * stride; cell < end; cell++, at += stride) {
      const isNew =
        cell === first ||
        ((from[at] ^ from[at - stride]) |
          (from[at + 1] ^ from[at + 1 - stride]) |
          (from[at + 2] ^ from[at + 2 - stride]) |
          (from[at + 3] ^ from[at + 3 - stride])) !==
          0;
      if (isNew) {
        let isOpen = 0;
        special = 0;
        for (let pair = 0; pair < 4; pair++) {
          const even = traits[from[at + pair] & 0xffff];
          const odd = traits[from[at + pair] >>> 16];
          isOpen |= ((even >>> 31) | ((odd >>> 31) << 1)) << (2 * pair);
          special |= ((even & TRAIT_SPECIAL) | ((odd & TRAIT_SPECIAL) << 1)) << (2 * pair);
        }
        for (let flips = (isOpen ^ wasOpen) & inside; flips !== 0; flips &= flips - 1)
          open[firstWord + lowestBit(flips)] ^= (~0 << cell) & below;
        wasOpen = isOpen;
      }
      for (let lanes = special & inside; lanes !== 0; lanes &= lanes - 1) {
        const lane = lowestBit(lanes);
        this.#packSpecialCell(firstWord + lane, cell, (from[at + (lane >> 1)] >>> (16 * (lane & 1))) & 0xffff);
      }
    }
  }

  #packSpecialCell(word: number, cell: number, id: number): void {
    const traits = this.#inputs.traits[id];
    this.#special[word] |= 1 << cell;
    for (let channel = 1; channel < 4; channel++) {
      const emission = nibbleOf(traits >> 4, channel);
      if (emission > 0) this.#sources[16 * channel + emission].push(32 * word + cell);
    }
    for (let faces = (traits >> TEXEL_CLOSED_SHIFT) & 63; faces; faces &= faces - 1)
      this.#closed[6 * word + lowestBit(faces)] |= 1 << cell;
    if (traits < 0 || traits & TEXEL_SOLID) return;
    this.#costly[word] |= 1 << cell;
    this.#cellCosts[32 * word + cell] = this.#inputs.costs[id];
  }

  /** Makes sources of the cells that the stored light behind a face of the brick steps into. */
  #loadRim(slot: number, brick: BrickCells, face: number): void {
    const { texels, window } = this.#inputs;
    const height = window.size[1];
    const [stepX, stepY, stepZ] = FACE_NORMALS[face];
    const border = stepY === 0 ? ~0 : 1 << (stepY < 0 ? 0 : BRICK_HEIGHT - 1);
    for (let lane = 0; lane < WORDS_PER_BRICK; lane++) {
      const x = (lane & 7) + stepX;
      const z = (lane >> 3) + stepZ;
      if (stepY === 0 && (x | z) >> 3 === 0) continue;
      const word = slot * WORDS_PER_BRICK + lane;
      const start = brick.columnAt(x, z) * height;
      const shut = this.#closed.length > 0 ? this.#closed[6 * word + face] : 0;
      for (let cells = (this.#open[word] | this.#costly[word]) & border & ~shut; cells; cells &= cells - 1) {
        const cell = lowestBit(cells);
        const texel = texels[start + ((brick.floor + cell + stepY + height) % height)];
        if ((texel >> (TEXEL_CLOSED_SHIFT + (face ^ 1))) & 1) continue;
        for (let channel = 0; channel < 4; channel++) this.#enterCell(channel, word, cell, nibbleOf(texel, channel));
      }
    }
  }

  /** Schedules a cell beside which light of `level` stands. */
  #enterCell(channel: number, word: number, cell: number, level: number): void {
    const cost = (this.#costly[word] >> cell) & 1 ? nibbleOf(this.#cellCosts[32 * word + cell], channel) : 1;
    if (cost < level) this.#sources[16 * channel + level - cost].push(32 * word + cell);
  }

  #spreadChannel(channel: number, links: Int32Array): void {
    const halves = 2 * this.#batch.rim.firstSlot;
    const seed = channel === 0 ? this.#sunlit : new Int32Array(this.#open.length);
    let [before, after]: Int32Array[] = [seed, seed.slice()];
    // By half of a brick, a bit for each word: those that light has moved in or beside, and those that it moves in now.
    const [due, moved] = [new Int32Array(halves), new Int32Array(halves)];
    const untouched = this.#batch.solved[1].count > 0 ? this.#costly.slice() : this.#costly;
    for (let word = 0; channel === 0 && word < seed.length; word++) {
      if (seed[word] !== 0) settle(this.#levelPlanes, 16 * word + 12, seed[word], MAX_LEVEL);
    }
    for (let level = MAX_LEVEL; level >= 1; level--) {
      for (let half = 2 * FIRST_FREE_SLOT; half < halves; half++) {
        if (due[half] !== 0) this.#spreadLevel(channel, level, half, due, moved, links, before, after, untouched);
      }
      for (const source of this.#sources[16 * channel + level]) {
        const word = source >> 5;
        const cell = (1 << source) & ~after[word];
        if (cell === 0) continue;
        settle(this.#levelPlanes, 16 * word + 12 - 4 * channel, cell, level);
        moved[word >> 5] |= 1 << word;
        after[word] |= cell;
      }
      // The sun stands nearly everywhere.
      due.fill(channel === 0 && level === MAX_LEVEL ? ~0 : 0);
      wakeAround(moved, links, due);
      [before, after] = [after, before];
    }
  }

  /** One level of the words that are due in half a brick. `untouched` holds the costly cells not yet scheduled. */
  #spreadLevel(
    channel: number,
    level: number,
    half: number,
    due: Int32Array,
    moved: Int32Array,
    links: Int32Array,
    before: Int32Array,
    after: Int32Array,
    untouched: Int32Array,
  ): void {
    const slot = half >> 1;
    const planes = this.#levelPlanes;
    const open = this.#open;
    const closed = this.#closed;
    const hasBarriers = slot >= this.#batch.solved[1].firstSlot;
    const start = slot * WORDS_PER_BRICK;
    const toWest = links[6 * slot] * WORDS_PER_BRICK - start + 7;
    const toEast = links[6 * slot + 1] * WORDS_PER_BRICK - start - 7;
    const toBelow = links[6 * slot + 2] * WORDS_PER_BRICK - start;
    const toAbove = links[6 * slot + 3] * WORDS_PER_BRICK - start;
    const toNorth = links[6 * slot + 4] * WORDS_PER_BRICK - start + 56;
    const toSouth = links[6 * slot + 5] * WORDS_PER_BRICK - start - 56;
    let entering = 0;
    for (let words = due[half]; words !== 0; words &= words - 1) {
      const word = 32 * half + lowestBit(words);
      const here = before[word];
      const room = open[word] & ~here;
      after[word] = here;
      if (room === 0 && !hasBarriers) continue;
      const west = word + ((word & 7) > 0 ? -1 : toWest);
      const east = word + ((word & 7) < 7 ? 1 : toEast);
      const north = word + ((word & 56) > 0 ? -8 : toNorth);
      const south = word + ((word & 56) < 56 ? 8 : toSouth);
      const rising = (here << 1) | (before[word + toBelow] >>> 31);
      const falling = (here >>> 1) | (before[word + toAbove] << 31);
      let touched = rising | falling | before[west] | before[east] | before[north] | before[south];
      if (hasBarriers && touched !== 0) {
        const at = 6 * word;
        touched =
          (before[west] & ~(closed[at] | closed[6 * west + 1])) |
          (before[east] & ~(closed[at + 1] | closed[6 * east])) |
          (rising & ~(closed[at + 2] | (closed[at + 3] << 1) | (closed[at + 6 * toBelow + 3] >>> 31))) |
          (falling & ~(closed[at + 3] | (closed[at + 2] >>> 1) | (closed[at + 6 * toAbove + 2] << 31))) |
          (before[north] & ~(closed[at + 4] | closed[6 * north + 5])) |
          (before[south] & ~(closed[at + 5] | closed[6 * south + 4]));
        for (let cells = touched & untouched[word]; cells; cells &= cells - 1)
          this.#enterCell(channel, word, lowestBit(cells), level + 1);
        untouched[word] &= ~touched;
      }
      const entered = touched & room;
      if (entered === 0) continue;
      after[word] = here | entered;
      entering |= words & -words;
      settle(planes, 16 * word + 12 - 4 * channel, entered, level);
    }
    moved[half] = entering;
  }

  #unpackBrick(slot: number): void {
    const { window, records, texels } = this.#inputs;
    const brick = new BrickCells(window, records, this.#recordOf(slot));
    const [height, closed] = [window.size[1], this.#closed];
    for (let lane = 0; lane < WORDS_PER_BRICK; lane++) {
      const start = brick.columnAt(lane & 7, lane >> 3) * height;
      if (start < 0) continue;
      const word = slot * WORDS_PER_BRICK + lane;
      unpackWord(texels, start, brick, this.#levelPlanes, word, ~(this.#open[word] | this.#costly[word]));
      if (this.#special[word] === 0) continue;
      flagCells(texels, start, brick, this.#special[word], TEXEL_SPECIAL);
      for (let face = 0; face < 6 && closed.length > 0; face++)
        flagCells(texels, start, brick, closed[6 * word + face], 1 << (TEXEL_CLOSED_SHIFT + face));
    }
  }
}
