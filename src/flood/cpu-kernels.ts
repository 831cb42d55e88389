// The flood's kernels on the CPU, named as in wgsl/flood and working on the same words of 32 cells.
// Branches are cheap here, so channels are spread one at a time, and a row rests until light moves beside it.
import { BRICK_WORDS } from '../../wgsl/flood/bricks.wgsl';
import type { Box } from '../core/box.js';
import { FACE_NORMALS } from '../core/faces.js';
import { lowestBit } from '../core/scalar.js';
import { MAX_LEVEL } from '../world/block.js';
import { CHUNK_LAYER, CHUNK_SIDE, indexInChunk, type Chunk } from '../world/chunk.js';
import type { ColumnHeights } from '../world/column-heights.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { Batch } from './batches.js';
import { BrickCells } from './cpu-brick.js';
import { unpackWord } from './cpu-unpack.js';
import {
  BRICK_HEIGHT,
  RECORD_LENGTH,
  WORDS_PER_BRICK,
  FIRST_FREE_SLOT,
  SUN_SLOT,
  TEXEL_CLOSED_SHIFT,
  TEXEL_SOLID,
  TRAIT_SPECIAL,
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

const bitsFrom = (first: number): number => (first > 31 ? 0 : ~0 << Math.max(first, 0));
const nibbleOf = (packed: number, channel: number): number => (packed >> (12 - 4 * channel)) & 15;

/** Solves the bricks of one batch. A word is `slot * 64 + x + 8 * z`. */
export class BatchSolver {
  readonly #inputs: KernelInputs;
  readonly #batch: Batch;
  readonly #open: Int32Array;
  readonly #sunlit: Int32Array;
  /** Cells that are neither open nor solid. */
  readonly #costly: Int32Array;
  /** By `word * 32 + cell`. This and the next are empty in a batch without barriers. */
  readonly #cellCosts: Uint16Array;
  /** By `word * 6 + face`. */
  readonly #closed: Int32Array;
  /** By `word * 16 + bit`: the bits of each cell's `sky << 12 | r << 8 | g << 4 | b`. */
  readonly #levelPlanes: Int32Array;
  /** By `channel * 16 + level`: pairs of a word and its cells. */
  readonly #sources = Array.from({ length: 64 }, (): number[] => []);

  constructor(inputs: KernelInputs, batch: Batch) {
    const words = batch.rim.firstSlot * WORDS_PER_BRICK;
    const barrierWords = batch.solved[1].count > 0 ? words : 0;
    this.#inputs = inputs;
    this.#batch = batch;
    this.#open = new Int32Array(words);
    this.#sunlit = new Int32Array(words).fill(~0, SUN_SLOT * WORDS_PER_BRICK, FIRST_FREE_SLOT * WORDS_PER_BRICK);
    this.#costly = new Int32Array(words);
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
    const [lower, upper] = [world.chunkAt(x, floor, z), world.chunkAt(x, floor + split, z)];
    for (let lane = 0; lane < WORDS_PER_BRICK; lane++) {
      const column = brick.columnAt(lane & 7, lane >> 3);
      if (column < 0) continue;
      const word = slot * WORDS_PER_BRICK + lane;
      const start = indexInChunk(x + (lane & 7), floor, z + (lane >> 3));
      this.#packCells(word, lower, start, first, Math.min(split, end));
      this.#packCells(word, upper, start - CHUNK_SIDE * CHUNK_LAYER, Math.max(split, first), end);
      this.#sunlit[word] = bitsFrom(Math.max(sun.heights[column] - floor, first)) & ~bitsFrom(end);
    }
    return brick;
  }

  #packCells(word: number, chunk: Chunk, start: number, first: number, end: number): void {
    const { traits } = this.#inputs;
    if (typeof chunk === 'number' && (traits[chunk] & TRAIT_SPECIAL) === 0) {
      this.#open[word] |= (traits[chunk] >> 31) & bitsFrom(first) & ~bitsFrom(end);
      return;
    }
    let open = 0;
    for (let cell = first; cell < end; cell++) {
      const id = typeof chunk === 'number' ? chunk : chunk[start + cell * CHUNK_LAYER];
      open |= (traits[id] >>> 31) << cell;
      if (traits[id] & TRAIT_SPECIAL) this.#packSpecialCell(word, cell, id);
    }
    this.#open[word] |= open;
  }

  #packSpecialCell(word: number, cell: number, id: number): void {
    const traits = this.#inputs.traits[id];
    for (let channel = 1; channel < 4; channel++) {
      const emission = nibbleOf(traits >> 4, channel);
      if (emission > 0) this.#sources[16 * channel + emission].push(word, 1 << cell);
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
    if (cost < level) this.#sources[16 * channel + level - cost].push(word, 1 << cell);
  }

  #spreadChannel(channel: number, links: Int32Array): void {
    const endSlot = this.#batch.rim.firstSlot;
    const seed = channel === 0 ? this.#sunlit : new Int32Array(this.#open.length);
    let [before, after] = [seed.slice(), seed.slice()];
    // By slot, a bit for each row in which light moved.
    let [moved, moving] = [new Uint8Array(endSlot), new Uint8Array(endSlot)];
    const untouched = this.#costly.slice();
    for (let word = 0; channel === 0 && word < seed.length; word++) {
      if (seed[word] !== 0) moving[word >> 6] |= this.#settle(0, word, seed[word], MAX_LEVEL);
    }
    for (let level = MAX_LEVEL; level >= 1; level--) {
      for (let slot = FIRST_FREE_SLOT, at = 6 * slot; slot < endSlot && level < MAX_LEVEL; slot++, at += 6) {
        const own = moved[slot];
        const across = moved[links[at]] | moved[links[at + 1]] | moved[links[at + 2]] | moved[links[at + 3]];
        const along = (own << 1) | (own >> 1) | (moved[links[at + 4]] >> 7) | (moved[links[at + 5]] << 7);
        const rows = (own | across | along) & 0xff;
        if (rows !== 0) moving[slot] = this.#spreadLevel(channel, level, slot, rows, links, before, after, untouched);
      }
      const sources = this.#sources[16 * channel + level];
      for (let at = 0; at < sources.length; at += 2) {
        const word = sources[at];
        moving[word >> 6] |= this.#settle(channel, word, sources[at + 1] & ~after[word], level);
        after[word] |= sources[at + 1];
      }
      [before, after, moved, moving] = [after, before, moving, moved.fill(0)];
    }
  }

  /** One level of a brick's `rows`. Returns those where light moved. `untouched` holds the costly cells not yet scheduled. */
  #spreadLevel(
    channel: number,
    level: number,
    slot: number,
    rows: number,
    links: Int32Array,
    before: Int32Array,
    after: Int32Array,
    untouched: Int32Array,
  ): number {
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
    let moved = 0;
    for (let word = start; word < start + WORDS_PER_BRICK; word++) {
      if (((rows >> ((word >> 3) & 7)) & 1) === 0) {
        word += 7;
        continue;
      }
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
      moved |= this.#settle(channel, word, entered, level);
    }
    return moved;
  }

  /** Records the level of newly reached cells. Returns the bit of their row if there are any. */
  #settle(channel: number, word: number, cells: number, level: number): number {
    const planes = this.#levelPlanes;
    const at = 16 * word + 12 - 4 * channel;
    if (level & 1) planes[at] |= cells;
    if (level & 2) planes[at + 1] |= cells;
    if (level & 4) planes[at + 2] |= cells;
    if (level & 8) planes[at + 3] |= cells;
    return cells === 0 ? 0 : 1 << ((word >> 3) & 7);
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
      for (let face = 0; face < 6 && closed.length > 0; face++) {
        for (let cells = closed[6 * word + face]; cells; cells &= cells - 1) {
          texels[start + ((brick.floor + lowestBit(cells)) % height)] |= 1 << (TEXEL_CLOSED_SHIFT + face);
        }
      }
    }
  }
}
