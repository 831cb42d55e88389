// A cell's four levels with a byte each, so that one subtraction compares them all: the fifth bit of each takes the borrow.
const BORROWS = 0x10101010;

export const ALL_CHANNELS = 0x0f0f0f0f;
export const SKY_CHANNEL = 0x0f000000;
export const ONE_EACH = 0x01010101;

/** From the low 16 bits of a texel. */
export const widen = (texel: number): number => (texel & 0x0f0f) | ((texel & 0xf0f0) << 12);
export const narrow = (levels: number): number => (levels | (levels >> 12)) & 0xffff;

export const isAnyAbove = (a: number, b: number): boolean => (~((b | BORROWS) - a) & BORROWS) !== 0;

/** 15 in each channel in which `a` is above `b`, and 0 in the others. */
export function channelsAbove(a: number, b: number): number {
  const borrowed = ~((b | BORROWS) - a) & BORROWS;
  return borrowed - (borrowed >> 4);
}

/** The greater in each channel. */
export const brighter = (a: number, b: number): number => b ^ ((a ^ b) & channelsAbove(a, b));

/** Subtracts in each channel, down to 0. */
export const dimmed = (levels: number, costs: number): number => brighter(levels, costs) - costs;
