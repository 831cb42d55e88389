// What the twin's kernels share: the words of one batch. A word is `slot * 64 + x + 8 * z`, with a bit for each of 32 cells.
import { MAX_LEVEL } from '../world/block.js';
import { CELLS, CellLists, NEXT, NUMBER } from './cell-lists.js';
import { FIRST_FREE_SLOT, SUN_SLOT, WORDS_PER_BRICK } from './layout.js';

export const CHANNELS = 4;

export const nibbleOf = (packed: number, channel: number): number => (packed >> (12 - 4 * channel)) & 15;
export const sourceList = (channel: number, level: number): number => (MAX_LEVEL + 1) * channel + level;

/** Of the 32 words of half a brick, those at x = 0. */
const WEST_WORDS = 0x01010101;

/** Adds to `around` some words of half a brick, and the words beside them along x and z. */
export function markBeside(around: Int32Array, links: Int32Array, half: number, words: number): void {
  const at = 6 * (half >> 1);
  const side = half & 1;
  around[half] |= words | ((words << 1) & ~WEST_WORDS) | ((words & ~WEST_WORDS) >>> 1) | (words << 8) | (words >>> 8);
  around[2 * links[at] + side] |= (words & WEST_WORDS) << 7;
  around[2 * links[at + 1] + side] |= (words >>> 7) & WEST_WORDS;
  around[side ? half - 1 : 2 * links[at + 4] + 1] |= words << 24;
  around[side ? 2 * links[at + 5] : half + 1] |= words >>> 24;
}

export class BatchWords {
  /** By `slot * 6 + face`: the slot behind it. */
  readonly links: Int32Array;
  /** Cells that are not solid. */
  readonly open: Int32Array;
  readonly sunlit: Int32Array;
  readonly special: Int32Array;
  /** The open cells that some channel enters at a cost of more than 1. */
  readonly costly: Int32Array;
  /** By word: those cells, with their four costs. This and the next are empty in a batch without barriers. */
  readonly costs: CellLists;
  /** By `word * 6 + face`. */
  readonly closed: Int32Array;
  // The next three have a bit for each word, by half of a brick.
  readonly costlyWords: Int32Array;
  /** Those with closed faces, or beside one. */
  readonly walled: Int32Array;
  /** Those on whose top the sun ends. */
  readonly underSun: Int32Array;
  /** By `sourceList`: the cells that have that level at least, with their word. */
  readonly sources = new CellLists(sourceList(CHANNELS, 0));

  constructor(slots: number, hasBarriers: boolean) {
    const words = slots * WORDS_PER_BRICK;
    const barrierWords = hasBarriers ? words : 0;
    this.links = new Int32Array(6 * slots);
    this.open = new Int32Array(words);
    this.sunlit = new Int32Array(words).fill(~0, SUN_SLOT * WORDS_PER_BRICK, FIRST_FREE_SLOT * WORDS_PER_BRICK);
    this.special = new Int32Array(words);
    this.costly = new Int32Array(words);
    this.costs = new CellLists(barrierWords);
    this.closed = new Int32Array(6 * barrierWords);
    this.costlyWords = new Int32Array(2 * slots);
    this.walled = new Int32Array(2 * slots);
    this.underSun = new Int32Array(2 * slots);
  }

  /** Schedules the costly ones of some cells, beside which light of `level` stands. */
  enterCostlyCells(channel: number, word: number, touched: number, level: number): void {
    const { firsts, entries } = this.costs;
    for (let entry = firsts[word]; entry !== 0; entry = entries[entry + NEXT]) {
      const cells = touched & entries[entry + CELLS];
      const left = level - nibbleOf(entries[entry + NUMBER], channel);
      if (cells !== 0 && left > 0) this.sources.add(sourceList(channel, left), word, cells);
    }
  }
}
