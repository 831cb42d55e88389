// Half floats, for colours. Node 20 has no Float16Array.

export const MAX_HALF = 65504;

/** The bits of a number from 0 to `MAX_HALF`. */
export function toHalf(value: number): number {
  const exponent = Math.max(Math.floor(Math.log2(value)), -14);
  return ((exponent + 14) << 10) + Math.round(value * 2 ** (10 - exponent));
}

export function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const size =
    exponent === 31 ? (fraction ? NaN : Infinity) : (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
  return bits & 0x8000 ? -size : size;
}

/** Four numbers as the two words that `unpack2x16float` reads. */
export function packHalves([r, g, b, a]: readonly number[]): number[] {
  return [toHalf(r) | (toHalf(g) << 16), toHalf(b) | (toHalf(a) << 16)];
}
