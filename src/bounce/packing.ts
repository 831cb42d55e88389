// The twins of the colour words of wgsl/bounce/index.wgsl.
import { clamp } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';

export function bounceUnpack(word: number): Vec3 {
  const unit = 2 ** ((word >>> 27) - 28);
  return [(word & 511) * unit, ((word >> 9) & 511) * unit, ((word >> 18) & 511) * unit];
}

export function bouncePack(color: Vec3): number {
  const held = color.map((value) => clamp(value, 0, 4080));
  const exponent = Math.max(Math.floor(Math.log2(Math.max(...held) * 1.002)) + 20, 0);
  return held.reduceRight((word, value) => (word << 9) | Math.round(value * 2 ** (28 - exponent)), exponent) >>> 0;
}
