// The twin's levels as bit planes, and how they become numbers, as in the first half of unpack.wgsl.
import { lowestBit } from '../core/scalar.js';
import { CHANNELS } from './cpu-words.js';
import { WORDS_PER_BRICK } from './layout.js';

/** One channel's light in a batch, without the cells that the sun falls on. */
export interface ChannelLevels {
  /** By `word * 4 + bit`: the bits of each cell's level. */
  readonly planes: Int32Array;
  /** By half of a brick, a bit for each word in which those are not all 0. */
  readonly litWords: Int32Array;
}

/** Fresh memory is slow to touch, so the last batch's serves again unless it has been collected. */
let lastPlanes: WeakRef<Int32Array> | undefined;

/** They are valid until the next call. */
export function darkChannels(slots: number): ChannelLevels[] {
  const length = 4 * slots * WORDS_PER_BRICK;
  const kept = lastPlanes?.deref();
  const all = kept && kept.length >= CHANNELS * length ? kept : new Int32Array(CHANNELS * length);
  lastPlanes = new WeakRef(all);
  return Array.from({ length: CHANNELS }, (_, channel) => ({
    planes: all.subarray(channel * length, (channel + 1) * length).fill(0),
    litWords: new Int32Array(2 * slots),
  }));
}

/** 16 rows for each word. After `loadLevels`, row k has the levels of cell k, and above them those of cell k + 16. */
export const levelRows = /* @__PURE__ */ new Int32Array(16 * WORDS_PER_BRICK);

/** Turns a channel's four bit planes into four rows of nibbles. `full` are further cells at level 15. */
function transposeNibbles(planes: Int32Array, word: number, full: number, row: number): void {
  const first = word << 2;
  let a = planes[first] | full;
  let b = planes[first | 1] | full;
  let c = planes[first | 2] | full;
  let d = planes[first | 3] | full;
  const low = ((a >>> 1) ^ b) & 0x55555555;
  const high = ((c >>> 1) ^ d) & 0x55555555;
  a ^= low << 1;
  b ^= low;
  c ^= high << 1;
  d ^= high;
  const even = ((a >>> 2) ^ c) & 0x33333333;
  const odd = ((b >>> 2) ^ d) & 0x33333333;
  levelRows[row] = a ^ (even << 2);
  levelRows[row | 1] = b ^ (odd << 2);
  levelRows[row | 2] = c ^ even;
  levelRows[row | 3] = d ^ odd;
}

/** Joins the nibbles of every fourth row into levels. */
function joinChannels(row: number): void {
  let a = levelRows[row];
  let b = levelRows[row | 4];
  let c = levelRows[row | 8];
  let d = levelRows[row | 12];
  const low = ((a >>> 4) ^ b) & 0x0f0f0f0f;
  const high = ((c >>> 4) ^ d) & 0x0f0f0f0f;
  a ^= low << 4;
  b ^= low;
  c ^= high << 4;
  d ^= high;
  const even = ((a >>> 8) ^ c) & 0x00ff00ff;
  const odd = ((b >>> 8) ^ d) & 0x00ff00ff;
  levelRows[row] = a ^ (even << 8);
  levelRows[row | 4] = b ^ (odd << 8);
  levelRows[row | 8] = c ^ even;
  levelRows[row | 12] = d ^ odd;
}

/** `channels` are sky, red, green and blue. */
export function loadLevels(channels: readonly ChannelLevels[], sunlit: Int32Array, slot: number): void {
  const sky = channels[0].planes;
  levelRows.fill(0);
  for (let lane = 0, word = slot * WORDS_PER_BRICK; lane < WORDS_PER_BRICK; lane++, word++)
    transposeNibbles(sky, word, sunlit[word], (lane << 4) | 12);
  for (let channel = 1; channel < channels.length; channel++) {
    const { planes, litWords } = channels[channel];
    const row = 12 - 4 * channel;
    for (let half = 2 * slot; half < 2 * slot + 2; half++) {
      for (let words = litWords[half]; words !== 0; words &= words - 1) {
        const word = (half << 5) | lowestBit(words);
        transposeNibbles(planes, word, 0, ((word & 63) << 4) | row);
      }
    }
  }
  for (let at = 0; at < 4 * WORDS_PER_BRICK; at++) joinChannels(((at & ~3) << 2) | (at & 3));
}
