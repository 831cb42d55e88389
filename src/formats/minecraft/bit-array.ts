// Indices that are packed into 64-bit words from the low end.
import { damaged } from '../limits.js';

export interface BitLayout {
  readonly length: number;
  /** The length of the palette. */
  readonly choices: number;
  readonly leastBits: number;
  /** Whether an index may lie across two words. Chunks stopped that in 1.16, which their length tells. */
  readonly straddles?: boolean;
}

export function unpackIndices(what: string, data: unknown, layout: BitLayout): Uint16Array {
  const { length, choices, leastBits } = layout;
  const bits = Math.max(leastBits, 32 - Math.clz32(choices - 1));
  const perWord = Math.floor(64 / bits);
  const [tight, padded] = [Math.ceil((length * bits) / 64), Math.ceil(length / perWord)];
  const fits = (words: number): boolean => (layout.straddles ? words >= tight : words === tight || words === padded);
  if (!(data instanceof BigInt64Array) || bits > 16 || !fits(data.length))
    throw damaged(what, 'a section does not fit its palette');
  const padding = layout.straddles || data.length !== padded ? 0 : 64 - perWord * bits;
  const halves = new Uint32Array(data.buffer, data.byteOffset, 2 * data.length);
  const indices = new Uint16Array(length);
  for (let cell = 0; cell < length; cell++) {
    const bit = cell * bits + padding * Math.floor(cell / perWord);
    const spill = (bit & 31) + bits > 32 ? halves[(bit >> 5) + 1] << -bit : 0;
    indices[cell] = ((halves[bit >> 5] >>> bit) | spill) & ((1 << bits) - 1);
    if (indices[cell] >= choices) throw damaged(what, `block ${indices[cell]} is not in its palette`);
  }
  return indices;
}
