// A brick's cells by number: `x + 8z + 64y` is a cell's bit. Its ids are kept with one more cell all round.
import type { Vec3 } from '../core/vector.js';

export const CELLS = 512;
/** By side: from a bit to the next, and from a place among the ids to the next. */
export const BIT_STEPS = [-1, 1, -64, 64, -8, 8];
export const ID_STEPS = [-1, 1, -100, 100, -10, 10];
/** By axis: where its three bits lie in a cell's bit. */
export const AXIS_SHIFTS = [0, 6, 3];

export const paddedAt = (bit: number): number => 111 + (bit & 7) + 10 * ((bit >> 3) & 7) + 100 * (bit >> 6);
export const cellAt = (bit: number): Vec3 => [bit & 7, bit >> 6, (bit >> 3) & 7];
export const bitOf = (x: number, y: number, z: number): number => (x & 7) + 8 * (z & 7) + 64 * (y & 7);
