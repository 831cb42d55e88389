// Unpacks and parses NBT. The library trusts the lengths and the nesting that a file claims, so they are checked first.
import { read } from 'nbtify';
import { foreignFormatOf, unreadable } from '../foreign.js';
import { checkLimit, damaged, MAX_UNPACKED_BYTES, meterUpTo, type Meter } from '../limits.js';

/** Minecraft's own limit. */
const MAX_NBT_DEPTH = 512;
export const MAX_NBT_TAGS = 2 ** 22;

export type Compound = Readonly<Record<string, unknown>>;

/** By tag type: the bytes of a number, or of an array's element. */
const NUMBER_BYTES: Record<number, number> = { 1: 1, 2: 2, 3: 4, 4: 8, 5: 4, 6: 8 };
const ELEMENT_BYTES: Record<number, number> = { 7: 1, 11: 4, 12: 8 };
const [BYTE_ARRAY, STRING, LIST, COMPOUND] = [7, 8, 9, 10];

export async function inflate(
  what: string,
  bytes: Uint8Array,
  format: CompressionFormat,
  meter: Meter,
): Promise<Uint8Array> {
  const reader = new Blob([bytes as Uint8Array<ArrayBuffer>])
    .stream()
    .pipeThrough(new DecompressionStream(format))
    .getReader();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  try {
    for (;;) {
      const { value } = await reader
        .read()
        .catch((cause: unknown) => Promise.reject(damaged(what, 'it does not decompress', cause)));
      if (!value) return new Uint8Array(await new Blob(pieces).arrayBuffer());
      meter(value.length);
      pieces.push(value);
    }
  } catch (error) {
    // A stream that has failed refuses to be cancelled, with the same error.
    await reader.cancel().catch(() => {});
    throw error;
  }
}

/** Walks the tags without building them. Returns how many values the parser will make one by one. */
function checkStructure(what: string, bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let [offset, values] = [0, 0];
  const skip = (length: number): number => {
    if (length < 0 || offset + length > bytes.length) throw damaged(what, 'a tag runs past its end');
    return (offset += length) - length;
  };
  const skipTag = (type: number, depth: number): void => {
    checkLimit('levels of nested tags', depth, MAX_NBT_DEPTH);
    checkLimit('or more tags', ++values, MAX_NBT_TAGS);
    if (type in NUMBER_BYTES) skip(NUMBER_BYTES[type]);
    else if (type === STRING) skip(view.getUint16(skip(2)));
    else if (type in ELEMENT_BYTES) {
      const length = view.getInt32(skip(4));
      skip(length * ELEMENT_BYTES[type]);
      if (type !== BYTE_ARRAY) checkLimit('or more tags', (values += length), MAX_NBT_TAGS);
    } else if (type === LIST) {
      for (let [inner, left] = [bytes[skip(1)], view.getInt32(skip(4))]; left > 0; left--) skipTag(inner, depth + 1);
    } else if (type === COMPOUND) {
      for (let inner = bytes[skip(1)]; inner !== 0; inner = bytes[skip(1)]) skipNamed(inner, depth + 1);
    } else throw damaged(what, `it has a tag of the unknown type ${type}`);
  };
  const skipNamed = (type: number, depth: number): void => {
    skip(view.getUint16(skip(2)));
    skipTag(type, depth);
  };
  if (bytes[skip(1)] !== COMPOUND) throw damaged(what, 'it is not NBT');
  skipNamed(COMPOUND, 1);
  return values;
}

export async function parseNbt(what: string, bytes: Uint8Array): Promise<{ root: Compound; values: number }> {
  const values = checkStructure(what, bytes);
  try {
    const { data } = await read(bytes, {
      endian: 'big',
      compression: null,
      rootName: true,
      bedrockLevel: false,
      strict: false,
    });
    return { root: data as Compound, values };
  } catch (cause) {
    throw damaged(what, (cause as Error).message, cause);
  }
}

/** A file of NBT, with gzip or without. */
export async function parseNbtFile(what: string, bytes: Uint8Array): Promise<Compound> {
  const nbt =
    bytes[0] === 0x1f ? await inflate('The file', bytes, 'gzip', meterUpTo('The file', MAX_UNPACKED_BYTES)) : bytes;
  const foreign = foreignFormatOf(nbt);
  if (foreign || nbt[0] !== 10 || nbt[1] !== 0) throw unreadable(`a gzip archive of ${foreign ?? 'something else'}`);
  return (await parseNbt(what, nbt)).root;
}

/** A tag as a compound. Any other tag, or none, gives one without the fields that are looked for. */
export const compound = (tag: unknown): Compound => Object(tag) as Compound;
export const listOf = (tag: unknown): readonly unknown[] => (Array.isArray(tag) ? tag : []);
/** The library boxes numbers to keep their type. Anything else gives NaN. */
export const numberOf = (tag: unknown): number =>
  typeof tag === 'number' || tag instanceof Number ? Number(tag) : NaN;
export const textOf = (tag: unknown): string => (typeof tag === 'string' ? tag : '');
