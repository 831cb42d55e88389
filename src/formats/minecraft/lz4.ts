// The block stream of lz4-java, in which servers can store chunks. It is not the usual LZ4 frame.
import { ByteReader } from '../byte-reader.js';
import { damaged, type Meter } from '../limits.js';

const STORED = 0x10;
const CHECKSUM_SEED = 0x9747b28c;
/** The stream keeps only these bits of a checksum. */
const CHECKSUM_MASK = 0x0fffffff;
const [PRIME_1, PRIME_2, PRIME_3, PRIME_4, PRIME_5] = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f, 0x165667b1];

const rotate = (value: number, bits: number): number => (value << bits) | (value >>> -bits);

function xxHash32(bytes: Uint8Array, seed: number): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const lanes = Int32Array.of(seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1);
  let at = 0;
  for (const end = bytes.length & ~15; at < end; at += 4) {
    const lane = (at >> 2) & 3;
    lanes[lane] = Math.imul(rotate(lanes[lane] + Math.imul(view.getInt32(at, true), PRIME_2), 13), PRIME_1);
  }
  const merged = [1, 7, 12, 18].reduce((sum, bits, lane) => sum + rotate(lanes[lane], bits), 0);
  let hash = (at > 0 ? merged : seed + PRIME_5) + bytes.length;
  for (; at + 4 <= bytes.length; at += 4)
    hash = Math.imul(rotate(hash + Math.imul(view.getInt32(at, true), PRIME_3), 17), PRIME_4);
  for (; at < bytes.length; at++) hash = Math.imul(rotate(hash + Math.imul(bytes[at], PRIME_5), 11), PRIME_1);
  hash = Math.imul(hash ^ (hash >>> 15), PRIME_2);
  hash = Math.imul(hash ^ (hash >>> 13), PRIME_3);
  return hash ^ (hash >>> 16);
}

/** A block alternates between literal bytes and a copy of earlier output. Undefined unless it gives `size` bytes. */
function expandBlock(packed: Uint8Array, size: number): Uint8Array | undefined {
  const bytes = new Uint8Array(size);
  let [from, to] = [0, 0];
  const readLength = (nibble: number): number => {
    let length = nibble;
    for (let more = nibble === 15; more; more = packed[from++] === 255) length += packed[from] ?? Infinity;
    return length;
  };
  while (from < packed.length) {
    const token = packed[from++];
    const literals = readLength(token >> 4);
    if (from + literals > packed.length || to + literals > size) return undefined;
    for (const end = to + literals; to < end;) bytes[to++] = packed[from++];
    if (from === packed.length) break;
    const distance = packed[from++] | (packed[from++] << 8);
    const end = to + 4 + readLength(token & 15);
    if (distance === 0 || distance > to || end > size) return undefined;
    for (; to < end; to++) bytes[to] = bytes[to - distance];
  }
  return to === size ? bytes : undefined;
}

export function unpackLz4(what: string, stream: Uint8Array, meter: Meter): Uint8Array {
  const reader = new ByteReader(stream, what);
  let [whole, used] = [new Uint8Array(), 0];
  while (reader.remaining > 0) {
    if (reader.text(8) !== 'LZ4Block') throw damaged(what, 'its LZ4 data has no header');
    const [[method], packedSize, size, checksum] = [reader.bytes(1), reader.int32(), reader.int32(), reader.int32()];
    if (size === 0) break;
    const packed = reader.bytes(packedSize);
    // A byte of LZ4 stands for at most 255.
    if (size < 0 || size > 255 * packedSize) throw damaged(what, `an LZ4 block claims ${size} bytes`);
    meter(size);
    const block = (method & 0xf0) === STORED ? packed : expandBlock(packed, size);
    if (block?.length !== size || (xxHash32(block, CHECKSUM_SEED) & CHECKSUM_MASK) !== checksum)
      throw damaged(what, 'it does not decompress');
    if (used + size > whole.length) {
      const grown = new Uint8Array(2 * used + size);
      grown.set(whole);
      whole = grown;
    }
    whole.set(block, used);
    used += size;
  }
  return whole.subarray(0, used);
}
