import { FulgurError } from '../core/errors.js';

export const MAX_FILE_BYTES = 512 * 2 ** 20;
/** What a compressed schematic may expand to. */
export const MAX_UNPACKED_BYTES = 256 * 2 ** 20;
/** Chunks of 32³ cells that a file may fill: 1 GiB of blocks. */
export const MAX_FILE_CHUNKS = 16384;

/** Refuses a file in which `amount` of something is over its limit. */
export function checkLimit(what: string, amount: number, limit: number): void {
  if (amount > limit)
    throw new FulgurError('limit-exceeded', `The file has ${amount} ${what}, but the limit is ${limit}.`);
}
