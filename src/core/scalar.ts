// WGSL's scalar built-ins, for the CPU side.

export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max);
export const saturate = (value: number): number => clamp(value, 0, 1);
export const mix = (a: number, b: number, t: number): number => a + (b - a) * t;
export const radians = (angle: number): number => (angle * Math.PI) / 180;
/** The remainder with the divisor's sign, unlike `%`. */
export const modulo = (value: number, divisor: number): number => value - Math.floor(value / divisor) * divisor;

export function smoothstep(low: number, high: number, value: number): number {
  const t = saturate((value - low) / (high - low));
  return t * t * (3 - 2 * t);
}

/** The position of the lowest set bit. */
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

export function countBits(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
