// Anvil region files. A chunk that cannot be read costs only itself, and is counted in a warning.
import { FulgurError } from '../../core/errors.js';
import { chunkKey } from '../../world/chunk.js';
import type { VoxelWorld } from '../../world/voxel-world.js';
import { checkLimit, MAX_FILE_CHUNKS, MAX_UNPACKED_BYTES } from '../limits.js';
import { isPlausible, regionEntries, storedLength, type RegionEntry } from '../region-table.js';
import { StatePalette } from './blocks.js';
import { readSections, sectionTagsOf, type Section } from './chunk.js';
import { unpackLz4 } from './lz4.js';
import { damaged, inflate, listOf, MAX_NBT_TAGS, meterUpTo, parseNbt, type Meter } from './nbt.js';

const MAX_CHUNK_BYTES = 32 * 2 ** 20;
const [GZIP, ZLIB, UNCOMPRESSED, LZ4, CUSTOM, EXTERNAL] = [1, 2, 3, 4, 127, 128];

async function unpackChunk(what: string, bytes: Uint8Array, entry: RegionEntry, meter: Meter): Promise<Uint8Array> {
  const [{ start }, length] = [entry, storedLength(bytes, entry)];
  if (length === 0 || start + 4 + length > bytes.length) throw damaged(what, 'it does not lie within the file');
  const [compression, data] = [bytes[start + 4], bytes.subarray(start + 5, start + 4 + length)];
  if (compression === GZIP || compression === ZLIB)
    return inflate(what, data, compression === GZIP ? 'gzip' : 'deflate', meter);
  if (compression === LZ4) return unpackLz4(what, data, meter);
  if (compression === UNCOMPRESSED) {
    meter(data.length);
    return data;
  }
  if (compression === CUSTOM) throw new FulgurError('unsupported-format', `${what} has a compression of a mod's own.`);
  if (compression > EXTERNAL)
    throw new FulgurError('unsupported-format', `${what} is stored outside it, in a .mcc file.`);
  throw damaged(what, `its compression is ${compression}`);
}

/** Reads the chunks of one file into one world, within the limits on their sum. */
class RegionReader {
  readonly palette = new StatePalette();
  readonly #bytes: Uint8Array;
  readonly #meter = meterUpTo('The region', 4 * MAX_UNPACKED_BYTES);
  readonly #columns = new Set<string>();
  readonly #touched = new Set<string>();
  #values = 0;
  #sections = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** Returns whether the chunk was finished. One that is damaged or unsupported throws, and leaves no trace. */
  async read(entry: RegionEntry): Promise<boolean> {
    const what = `Chunk ${entry.slot & 31}, ${entry.slot >> 5} of the region`;
    const meter = meterUpTo(what, MAX_CHUNK_BYTES);
    const nbt = await unpackChunk(what, this.#bytes, entry, (length) => {
      meter(length);
      this.#meter(length);
    });
    const { root, values } = await parseNbt(what, nbt);
    checkLimit('or more tags', (this.#values += values), 16 * MAX_NBT_TAGS);
    checkLimit('or more sections', (this.#sections += listOf(sectionTagsOf(root)).length), 8 * MAX_FILE_CHUNKS);
    const sections = readSections(what, root);
    if (sections?.length) this.#claimColumn(what, sections[0]);
    for (const section of sections ?? []) this.#place(section);
    return sections !== undefined;
  }

  #claimColumn(what: string, { position: [x, , z] }: Section): void {
    if (this.#columns.has(`${x},${z}`)) throw damaged(what, `it lies at ${x}, ${z}, as another does`);
    this.#columns.add(`${x},${z}`);
  }

  #place({ position, states, indices }: Section): void {
    const ids = states.map((state) => this.palette.idOf(state));
    if (ids.every((id) => id === 0)) return;
    const box = { origin: position.map((value) => 16 * value), size: [16, 16, 16] };
    checkLimit('or more chunks of 32³ cells', this.#touched.add(chunkKey(box.origin)).size, MAX_FILE_CHUNKS);
    if (!indices) return this.palette.world.fill(box, ids[0]);
    for (let cell = 0; cell < indices.length; cell++) indices[cell] = ids[indices[cell]];
    this.palette.world.setBlocks(box, indices);
  }
}

const countLeftOut = (count: number): string =>
  count === 1 ? '1 chunk was left out' : `${count} chunks were left out`;

/** One warning for each cause, in the words of its first case. */
function reportFailures(failures: readonly FulgurError[], warn: (message: string) => void): void {
  const causeOf = ({ code, message }: FulgurError): string =>
    code === 'corrupt-file' ? code : message.replace(/\d+/g, '');
  for (const cause of new Set(failures.map(causeOf))) {
    const alike = failures.filter((failure) => causeOf(failure) === cause);
    warn(`${countLeftOut(alike.length)}${alike.length > 1 ? ', such as this one' : ''}. ${alike[0].message}`);
  }
}

export async function readRegion(bytes: Uint8Array, warn: (message: string) => void): Promise<VoxelWorld> {
  const [entries, reader] = [regionEntries(bytes), new RegionReader(bytes)];
  // One such entry is damage to a chunk. More are a copy that broke off, which is worth making again.
  const lost = entries.filter((entry) => isPlausible(entry) && entry.start >= bytes.length).length;
  if (lost > 1) throw damaged('The region', `${lost} of its ${entries.length} chunks lie past its end`);

  const failures: FulgurError[] = [];
  let unfinished = 0;
  for (const entry of entries) {
    try {
      if (!(await reader.read(entry))) unfinished++;
    } catch (error) {
      if (!(error instanceof FulgurError) || error.code === 'limit-exceeded') throw error;
      failures.push(error);
    }
  }
  if (failures.length > 0 && failures.length + unfinished === entries.length) throw failures[0];
  if (unfinished > 0) warn(`${countLeftOut(unfinished)} as not fully generated. The game shows no such chunk either.`);
  reportFailures(failures, warn);
  reader.palette.reportUnknown(warn);
  return reader.palette.world;
}
