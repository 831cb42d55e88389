// The twin of spread.wgsl. Channels are spread one at a time, and a word rests until light moves beside it.
// `| 0` on an index spares the engine a check for overflow.
import { lowestBit } from '../core/scalar.js';
import { MAX_LEVEL } from '../world/block.js';
import { CELLS, NEXT, NUMBER } from './cell-lists.js';
import type { ChannelLevels } from './cpu-levels.js';
import { markBeside, sourceList, type BatchWords } from './cpu-words.js';
import { FIRST_FREE_SLOT } from './layout.js';

const FIRST_HALF = 2 * FIRST_FREE_SLOT;

export class Spreader {
  readonly #words: BatchWords;
  /** The cells that the present channel has reached. */
  readonly #reached: Int32Array;
  /** Those that it enters at the present level, in the words of `#moved`. */
  readonly #entered: Int32Array;
  /** The costly cells that it has yet to schedule. */
  readonly #untouched: Int32Array;
  // These have a bit for each word, by half of a brick.
  readonly #moved: Int32Array;
  /** Where light may move next from beside, and where from the brick below or above. */
  readonly #due: Int32Array;
  readonly #dueAtEnds: Int32Array;

  constructor(words: BatchWords) {
    const { open, walled } = words;
    this.#words = words;
    [this.#reached, this.#entered, this.#untouched] = [0, 1, 2].map(() => new Int32Array(open.length));
    [this.#moved, this.#due, this.#dueAtEnds] = [0, 1, 2].map(() => new Int32Array(walled.length));
  }

  spreadChannel(channel: number, levels: ChannelLevels): void {
    const { sunlit, underSun, costly, costs } = this.#words;
    const hasCostly = costs.firsts.length > 0;
    if (hasCostly) this.#untouched.set(costly);
    if (channel === 0) this.#reached.set(sunlit);
    else this.#reached.fill(0);
    this.#due.fill(0);
    this.#dueAtEnds.fill(0);
    for (let level = MAX_LEVEL; level >= 1; level--) {
      this.#spreadLevel();
      if (hasCostly) this.#delayCostlyCells(channel, level);
      this.#addSources(channel, level);
      this.#settle(levels, level);
      if (channel > 0 || level < MAX_LEVEL) continue;
      // The sun stands nearly everywhere.
      this.#due.fill(~0);
      for (let half = FIRST_HALF; half < underSun.length; half++) this.#dueAtEnds[half] |= underSun[half];
    }
  }

  #spreadLevel(): void {
    const { walled } = this.#words;
    const due = this.#due;
    const dueAtEnds = this.#dueAtEnds;
    for (let half = FIRST_HALF; half < due.length; half++) {
      const awkward = dueAtEnds[half] | (due[half] & walled[half]);
      const plain = due[half] & ~awkward;
      let moved = 0;
      if (plain !== 0) moved = this.#spreadPlain(half, plain);
      if (awkward !== 0) moved |= this.#spreadInFull(half, awkward);
      this.#moved[half] = moved;
    }
    due.fill(0);
    dueAtEnds.fill(0);
  }

  /** Returns those of some words that light enters. No branch could be foreseen here, so there is none. */
  #spreadPlain(half: number, words: number): number {
    const { open, links } = this.#words;
    const reached = this.#reached;
    const entered = this.#entered;
    const slot = half >> 1;
    const toWest = ((links[6 * slot] - slot) << 6) + 8;
    const toEast = ((links[6 * slot + 1] - slot) << 6) - 8;
    const toNorth = ((links[6 * slot + 4] - slot) << 6) + 64;
    const toSouth = ((links[6 * slot + 5] - slot) << 6) - 64;
    let moved = 0;
    for (; words !== 0; words &= words - 1) {
      const word = (half << 5) | lowestBit(words);
      const x = word & 7;
      const z = word & 56;
      const here = reached[word];
      const touched =
        (here << 1) |
        (here >>> 1) |
        reached[(word - 1 + (toWest & ((x - 1) >> 31))) | 0] |
        reached[(word + 1 + (toEast & ((6 - x) >> 31))) | 0] |
        reached[(word - 8 + (toNorth & ((z - 1) >> 31))) | 0] |
        reached[(word + 8 + (toSouth & ((48 - z) >> 31))) | 0];
      const cells = touched & open[word] & ~here;
      entered[word] = cells;
      moved |= ((cells | -cells) >>> 31) << word;
    }
    return moved;
  }

  /** The same with closed faces and the bricks below and above. */
  #spreadInFull(half: number, words: number): number {
    const { open, links, closed, walled } = this.#words;
    const reached = this.#reached;
    const entered = this.#entered;
    const slot = half >> 1;
    const toWest = ((links[6 * slot] - slot) << 6) + 8;
    const toEast = ((links[6 * slot + 1] - slot) << 6) - 8;
    const toBelow = (links[6 * slot + 2] - slot) << 6;
    const toAbove = (links[6 * slot + 3] - slot) << 6;
    const toNorth = ((links[6 * slot + 4] - slot) << 6) + 64;
    const toSouth = ((links[6 * slot + 5] - slot) << 6) - 64;
    const nearWalls = walled[half] | walled[half + (toBelow >> 5)] | walled[half + (toAbove >> 5)];
    let moved = 0;
    for (; words !== 0; words &= words - 1) {
      const word = (half << 5) | lowestBit(words);
      const x = word & 7;
      const z = word & 56;
      const here = reached[word];
      const west = (word - 1 + (toWest & ((x - 1) >> 31))) | 0;
      const east = (word + 1 + (toEast & ((6 - x) >> 31))) | 0;
      const north = (word - 8 + (toNorth & ((z - 1) >> 31))) | 0;
      const south = (word + 8 + (toSouth & ((48 - z) >> 31))) | 0;
      const rising = (here << 1) | (reached[(word + toBelow) | 0] >>> 31);
      const falling = (here >>> 1) | (reached[(word + toAbove) | 0] << 31);
      let touched = rising | falling | reached[west] | reached[east] | reached[north] | reached[south];
      if ((nearWalls >> word) & 1) {
        const at = 6 * word;
        touched =
          (reached[west] & ~(closed[at] | closed[6 * west + 1])) |
          (reached[east] & ~(closed[at + 1] | closed[6 * east])) |
          (rising & ~(closed[at + 2] | (closed[at + 3] << 1) | (closed[at + 6 * toBelow + 3] >>> 31))) |
          (falling & ~(closed[at + 3] | (closed[at + 2] >>> 1) | (closed[at + 6 * toAbove + 2] << 31))) |
          (reached[north] & ~(closed[at + 4] | closed[6 * north + 5])) |
          (reached[south] & ~(closed[at + 5] | closed[6 * south + 4]));
      }
      const cells = touched & open[word] & ~here;
      entered[word] = cells;
      moved |= ((cells | -cells) >>> 31) << word;
    }
    return moved;
  }

  /** Takes the costly cells out of those entered, and schedules them for a lower level. */
  #delayCostlyCells(channel: number, level: number): void {
    const batch = this.#words;
    const { costly, costlyWords } = batch;
    const entered = this.#entered;
    const untouched = this.#untouched;
    const moved = this.#moved;
    for (let half = FIRST_HALF; half < moved.length; half++) {
      for (let words = moved[half] & costlyWords[half]; words !== 0; words &= words - 1) {
        const word = (half << 5) | lowestBit(words);
        const touched = entered[word] & untouched[word];
        entered[word] &= ~costly[word];
        if (entered[word] === 0) moved[half] ^= 1 << word;
        if (touched === 0) continue;
        untouched[word] ^= touched;
        batch.enterCostlyCells(channel, word, touched, level + 1);
      }
    }
  }

  #addSources(channel: number, level: number): void {
    const { firsts, entries } = this.#words.sources;
    const reached = this.#reached;
    const entered = this.#entered;
    const moved = this.#moved;
    for (let entry = firsts[sourceList(channel, level)]; entry !== 0; entry = entries[entry + NEXT]) {
      const word = entries[entry + NUMBER];
      const cells = entries[entry + CELLS] & ~reached[word];
      if (cells === 0) continue;
      entered[word] = (moved[word >> 5] >> word) & 1 ? entered[word] | cells : cells;
      moved[word >> 5] |= 1 << word;
    }
  }

  /** Records the level of the cells that were entered, and wakes the words around them. */
  #settle({ planes, litWords }: ChannelLevels, level: number): void {
    const { links } = this.#words;
    const reached = this.#reached;
    const entered = this.#entered;
    const moved = this.#moved;
    const dueAtEnds = this.#dueAtEnds;
    for (let half = FIRST_HALF; half < moved.length; half++) {
      if (moved[half] === 0) continue;
      let atBottom = 0;
      let atTop = 0;
      for (let words = moved[half]; words !== 0; words &= words - 1) {
        const word = (half << 5) | lowestBit(words);
        const cells = entered[word];
        const at = word << 2;
        reached[word] |= cells;
        if (level & 1) planes[at] |= cells;
        if (level & 2) planes[at | 1] |= cells;
        if (level & 4) planes[at | 2] |= cells;
        if (level & 8) planes[at | 3] |= cells;
        atBottom |= (cells & 1) << word;
        atTop |= (cells >>> 31) << word;
      }
      litWords[half] |= moved[half];
      markBeside(this.#due, links, half, moved[half]);
      dueAtEnds[2 * links[6 * (half >> 1) + 2] + (half & 1)] |= atBottom;
      dueAtEnds[2 * links[6 * (half >> 1) + 3] + (half & 1)] |= atTop;
    }
  }
}
