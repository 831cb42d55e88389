// Anvil region files. A chunk that cannot be read costs only itself, and is counted in a warning.
import { FulgurError } from '../../core/errors.js';
import { groupBy } from '../../core/group.js';
import { checkLimit, damaged, MAX_FILE_CHUNKS, MAX_UNPACKED_BYTES, meterUpTo, type Meter } from '../limits.js';
import { isPlausible, regionEntries, storedLength, type RegionEntry } from '../region-table.js';
import { readBiomes, readSections, sectionTagsOf, type Section } from './chunk.js';
import type { Draft } from './draft.js';
import { unpackLz4 } from './lz4.js';
import { inflate, listOf, MAX_NBT_TAGS, parseNbt } from './nbt.js';

export const MAX_CHUNK_BYTES = 32 * 2 ** 20;
const [GZIP, ZLIB, UNCOMPRESSED, LZ4, CUSTOM, EXTERNAL] = [1, 2, 3, 4, 127, 128];

export interface RegionFile {
  readonly bytes: Uint8Array;
  /** For messages. */
  readonly name: string;
  /** Default: every chunk is. */
  isWanted?(slot: number): boolean;
  /** The `.mcc` file of a chunk that is too large for its region. */
  outside?(slot: number): Promise<Uint8Array | undefined>;
}

async function unpackChunk(what: string, file: RegionFile, entry: RegionEntry, meter: Meter): Promise<Uint8Array> {
  const { bytes } = file;
  const [{ start }, length] = [entry, storedLength(bytes, entry)];
  if (length === 0 || start + 4 + length > bytes.length) throw damaged(what, 'it does not lie within the file');
  const isOutside = bytes[start + 4] > EXTERNAL;
  const compression = bytes[start + 4] - (isOutside ? EXTERNAL : 0);
  const data = isOutside ? await file.outside?.(entry.slot) : bytes.subarray(start + 5, start + 4 + length);
  if (!data) throw new FulgurError('unsupported-format', `${what} is stored outside it, in a .mcc file.`);
  if (compression === GZIP || compression === ZLIB)
    return inflate(what, data, compression === GZIP ? 'gzip' : 'deflate', meter);
  if (compression === LZ4) return unpackLz4(what, data, meter);
  if (compression === UNCOMPRESSED) {
    meter(data.length);
    return data;
  }
  if (compression === CUSTOM) throw new FulgurError('unsupported-format', `${what} has a compression of a mod's own.`);
  throw damaged(what, `its compression is ${compression}`);
}

/** Reads the chunks of one file, within the limits on their sum. */
class ChunkReader {
  readonly #file: RegionFile;
  readonly #draft: Draft;
  readonly #meter = meterUpTo('The region', 4 * MAX_UNPACKED_BYTES);
  readonly #columns = new Set<string>();
  #values = 0;
  #sections = 0;

  constructor(file: RegionFile, draft: Draft) {
    this.#file = file;
    this.#draft = draft;
  }

  /** Returns whether the chunk was finished. One that is damaged or unsupported throws, and leaves no trace. */
  async read(entry: RegionEntry): Promise<boolean> {
    const what = `Chunk ${entry.slot & 31}, ${entry.slot >> 5} of ${this.#file.name}`;
    const meter = meterUpTo(what, MAX_CHUNK_BYTES);
    const nbt = await unpackChunk(what, this.#file, entry, (length) => {
      meter(length);
      this.#meter(length);
    });
    const { root, values } = await parseNbt(what, nbt);
    checkLimit('or more tags', (this.#values += values), 16 * MAX_NBT_TAGS);
    checkLimit('or more sections', (this.#sections += listOf(sectionTagsOf(root)).length), 8 * MAX_FILE_CHUNKS);
    const sections = readSections(what, root);
    if (!sections?.length) return sections !== undefined;
    const biomes = readBiomes(what, root, sections);
    const [x, , z] = sections[0].position;
    if (this.#columns.has(`${x},${z}`)) throw damaged(what, `it lies at ${x}, ${z}, as another does`);
    this.#columns.add(`${x},${z}`);
    for (const section of sections) this.#place(section);
    biomes?.forEach((biome, at) => this.#draft.biomes.set(16 * x + 4 * (at & 3), 16 * z + (at & 12), biome));
    return true;
  }

  #place({ position, states, indices }: Section): void {
    const ids = states.map((state) => this.#draft.idOf(state));
    if (ids.every((id) => id === 0)) return;
    const box = this.#draft.claim({ origin: position.map((value) => 16 * value), size: [16, 16, 16] });
    if (indices) for (let cell = 0; cell < indices.length; cell++) indices[cell] = ids[indices[cell]];
    this.#draft.place(box, indices ?? ids[0]);
  }
}

const countLeftOut = (count: number): string =>
  count === 1 ? '1 chunk was left out' : `${count} chunks were left out`;

/** One warning for each cause, in the words of its first case. */
function reportFailures(failures: readonly FulgurError[], warn: (message: string) => void): void {
  const causeOf = ({ code, message }: FulgurError): string =>
    code === 'corrupt-file' ? code : message.replace(/\d+/g, '');
  for (const alike of groupBy(failures, causeOf).values())
    warn(`${countLeftOut(alike.length)}${alike.length > 1 ? ', such as this one' : ''}. ${alike[0].message}`);
}

/** What became of the chunks of one or more regions. */
export class ChunkTally {
  readonly failures: FulgurError[] = [];
  finished = 0;
  unfinished = 0;

  /** Anything but a damaged or unsupported piece of a file is thrown on. */
  fail(error: unknown): void {
    if (!(error instanceof FulgurError) || error.code === 'limit-exceeded') throw error;
    this.failures.push(error);
  }

  /** Throws if nothing could be read. */
  report(warn: (message: string) => void): void {
    if (this.failures.length > 0 && this.finished === 0) throw this.failures[0];
    if (this.unfinished > 0)
      warn(`${countLeftOut(this.unfinished)} as not fully generated. The game shows no such chunk either.`);
    reportFailures(this.failures, warn);
  }
}

export async function readRegion(file: RegionFile, draft: Draft, tally: ChunkTally): Promise<void> {
  const [entries, reader] = [regionEntries(file.bytes), new ChunkReader(file, draft)];
  // One such entry is damage to a chunk. More are a copy that broke off, which is worth making again.
  const lost = entries.filter((entry) => isPlausible(entry) && entry.start >= file.bytes.length).length;
  if (lost > 1) throw damaged('The region', `${lost} of its ${entries.length} chunks lie past its end`);
  for (const entry of entries) {
    if (file.isWanted?.(entry.slot) === false) continue;
    try {
      if (await reader.read(entry)) tally.finished++;
      else tally.unfinished++;
    } catch (error) {
      tally.fail(error);
    }
  }
}
