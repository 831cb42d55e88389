// PNGs of any kind as RGBA. fast-png inflates without a limit, and misreads interlaced pictures of under 8 bits, so it
// is handed data of a checked length, one pass at a time.
import { decode, hasPngSignature } from 'fast-png';
import { zlibSync } from 'fflate';
import { FulgurError } from '../../core/errors.js';
import type { Pixels } from '../../world/picture.js';
import { checkLimit, damaged } from '../limits.js';
import { inflateExactly } from './inflate.js';

const MAX_PNG_PIXELS = 2 ** 24;
const SIGNATURE_BYTES = 8;
const INDEXED = 3;
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
/** The first column and row of each pass, and its steps across and down. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const WHOLE = [[0, 0, 1, 1]];

type Chunks = ReadonlyMap<string, readonly Uint8Array[]>;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

function join(pieces: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

function chunksOf(bytes: Uint8Array): Chunks {
  const chunks = new Map(['IHDR', 'PLTE', 'tRNS', 'IDAT'].map((type) => [type, [] as Uint8Array[]]));
  for (let at = SIGNATURE_BYTES; at + 8 <= bytes.length;) {
    const end = at + 8 + viewOf(bytes).getUint32(at);
    chunks.get(String.fromCharCode(...bytes.subarray(at + 4, at + 8)))?.push(bytes.subarray(at + 8, end));
    at = end + 4;
  }
  return chunks;
}

/** With no checksum, which the library does not look at. */
function chunk(type: string, data: Uint8Array): Uint8Array {
  const bytes = join([new Uint8Array(4), new TextEncoder().encode(type), data, new Uint8Array(4)]);
  viewOf(bytes).setUint32(0, data.length);
  return bytes;
}

/** The samples of one pass, in rows. Those of under 8 bits are still packed. */
function unfilter(signature: Uint8Array, header: Uint8Array, size: number[], rows: Uint8Array): ArrayLike<number> {
  const plain = Uint8Array.from(header).fill(0, 12);
  size.forEach((side, axis) => viewOf(plain).setUint32(4 * axis, side));
  const chunks = [chunk('IHDR', plain), chunk('IDAT', zlibSync(rows, { level: 0 })), chunk('IEND', new Uint8Array())];
  return decode(join([signature, ...chunks])).data;
}

/** Returns a function that writes the RGBA of one pixel's samples. */
function painterFor(
  chunks: Chunks,
  type: number,
  depth: number,
): (samples: number[], data: Uint8Array, at: number) => void {
  const [palette, clear] = ['PLTE', 'tRNS'].map((name) => chunks.get(name)![0] ?? new Uint8Array());
  if (type === INDEXED) {
    return ([index], data, at) => {
      for (let channel = 0; channel < 3; channel++) data[at + channel] = palette[3 * index + channel];
      data[at + 3] = clear[index] ?? 255;
    };
  }
  const colors = CHANNELS[type] < 3 ? 1 : 3;
  const key = clear.length === 2 * colors && Array.from({ length: colors }, (_, at) => viewOf(clear).getUint16(2 * at));
  const toByte = 255 / (2 ** depth - 1);
  return (samples, data, at) => {
    for (let channel = 0; channel < 3; channel++) data[at + channel] = Math.round(toByte * samples[channel % colors]);
    if (CHANNELS[type] > colors) data[at + 3] = Math.round(toByte * samples[colors]);
    else data[at + 3] = key && key.every((value, channel) => value === samples[channel]) ? 0 : 255;
  };
}

function decodeChecked(what: string, bytes: Uint8Array): Pixels {
  const chunks = chunksOf(bytes);
  const [header] = chunks.get('IHDR')!;
  const [width, height] = [0, 4].map((at) => viewOf(header).getUint32(at));
  const [depth, type, isInterlaced] = [header[8], header[9], header[12] === 1];
  const channels = CHANNELS[type];
  if (!channels || ![1, 2, 4, 8, 16].includes(depth) || width * height === 0)
    throw damaged(what, 'its header is wrong');
  checkLimit('pixels', width * height, MAX_PNG_PIXELS, what);

  const passes = (isInterlaced ? ADAM7 : WHOLE)
    .map(([left, top, stepX, stepY]) => {
      const size = [Math.ceil((width - left) / stepX), Math.ceil((height - top) / stepY)];
      const rowBytes = Math.ceil((size[0] * channels * depth) / 8);
      return { left, top, stepX, stepY, size, rowBytes, length: size[1] * (1 + rowBytes) };
    })
    .filter(({ size }) => size[0] > 0 && size[1] > 0);
  const total = passes.reduce((sum, { length }) => sum + length, 0);
  // Past the two bytes of zlib's header.
  let rows = inflateExactly(what, join(chunks.get('IDAT')!).subarray(2), total);

  const data = new Uint8Array(4 * width * height);
  const [paint, samples] = [painterFor(chunks, type, depth), [0, 0, 0, 0]];
  for (const { left, top, stepX, stepY, size, rowBytes, length } of passes) {
    const packed = unfilter(bytes.subarray(0, SIGNATURE_BYTES), header, size, rows.subarray(0, length));
    rows = rows.subarray(length);
    for (let y = 0; y < size[1]; y++) {
      for (let x = 0; x < size[0]; x++) {
        const bit = x * depth;
        if (depth < 8) samples[0] = (packed[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & (2 ** depth - 1);
        else for (let at = 0; at < channels; at++) samples[at] = packed[channels * (x + size[0] * y) + at];
        paint(samples, data, 4 * (left + stepX * x + width * (top + stepY * y)));
      }
    }
  }
  return { width, height, data };
}

export function decodePng(what: string, bytes: Uint8Array): Pixels {
  if (!hasPngSignature(bytes)) throw new FulgurError('unsupported-format', `${what} is not a PNG.`);
  try {
    return decodeChecked(what, bytes);
  } catch (cause) {
    throw cause instanceof FulgurError ? cause : damaged(what, 'it does not decode', cause);
  }
}
