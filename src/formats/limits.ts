import { FulgurError } from '../core/errors.js';

export const MAX_FILE_BYTES = 512 * 2 ** 20;
/** What a compressed schematic may expand to. */
export const MAX_UNPACKED_BYTES = 256 * 2 ** 20;
/** Chunks of 32³ cells that a file may fill: 1 GiB of blocks. */
export const MAX_FILE_CHUNKS = 16384;
/** In blocks: the square that is read from a world's folder. At the game's full height it stays within those chunks. */
export const MAX_FOLDER_SIDE = 1024;

/** Refuses a file in which `amount` of something is over its limit. */
export function checkLimit(what: string, amount: number, limit: number, owner = 'The file'): void {
  if (amount > limit)
    throw new FulgurError('limit-exceeded', `${owner} has ${amount} ${what}, but the limit is ${limit}.`);
}

export const damaged = (what: string, problem: string, cause?: unknown): FulgurError =>
  new FulgurError('corrupt-file', `${what} is truncated or damaged: ${problem}.`, { cause });

/** Told the length of each piece of unpacked data before it is kept. It throws to stop the unpacking. */
export type Meter = (length: number) => void;

export function meterUpTo(what: string, limit: number): Meter {
  let total = 0;
  return (length) => {
    if ((total += length) > limit)
      throw new FulgurError('limit-exceeded', `${what} expands to more than ${limit} bytes.`);
  };
}
