import { Inflate } from 'fflate';
import { FulgurError } from '../../core/errors.js';
import { damaged } from '../limits.js';

/** Deflate expands by at most 1,032 times, so one step makes at most 16 MiB. */
const STEP = 16384;

/** Inflates raw deflate data of a stated length. It stops where that proves false, which `inflateSync` does not. */
export function inflateExactly(what: string, data: Uint8Array, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let filled = 0;
  const stream = new Inflate((piece) => {
    if (filled + piece.length > length) throw damaged(what, `it expands past the ${length} bytes that it states`);
    bytes.set(piece, filled);
    filled += piece.length;
  });
  try {
    for (let at = 0; at < data.length && filled < length; at += STEP)
      stream.push(data.subarray(at, at + STEP), at + STEP >= data.length);
  } catch (cause) {
    throw cause instanceof FulgurError ? cause : damaged(what, 'it does not decompress', cause);
  }
  if (filled < length) throw damaged(what, 'it ends too soon');
  return bytes;
}
