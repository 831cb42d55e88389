// Anvil region files of Minecraft 1.18 and later.
import { FulgurError } from '../../core/errors.js';
import { chunkKey } from '../../world/chunk.js';
import type { VoxelWorld } from '../../world/voxel-world.js';
import { checkLimit, MAX_FILE_CHUNKS, MAX_UNPACKED_BYTES } from '../limits.js';
import { StatePalette } from './blocks.js';
import { compound, damaged, inflate, listOf, MAX_NBT_TAGS, numberOf, parseNbt, textOf, type Compound } from './nbt.js';
import { stateOf } from './state.js';

const SECTOR = 4096;
const SECTION_CELLS = 4096;
const FIRST_DATA_VERSION = 2844;
const MAX_CHUNK_BYTES = 32 * 2 ** 20;
/** The game's world border, in its chunks. */
const MAX_CHUNK_POSITION = 1_875_100;

const unsupported = (message: string): FulgurError => new FulgurError('unsupported-format', message);

async function unpackChunk(what: string, bytes: Uint8Array, start: number): Promise<Uint8Array> {
  const length = start + 5 <= bytes.length ? new DataView(bytes.buffer, bytes.byteOffset).getUint32(start) : 0;
  if (length === 0 || start + 4 + length > bytes.length) throw damaged(what, 'it runs past the end of the file');
  const [compression, data] = [bytes[start + 4], bytes.subarray(start + 5, start + 4 + length)];
  if (compression === 1 || compression === 2)
    return inflate(what, data, compression === 1 ? 'gzip' : 'deflate', MAX_CHUNK_BYTES);
  if (compression === 3) return data;
  if (compression === 4)
    throw unsupported(`${what} is compressed with LZ4. Set region-file-compression=deflate and save the world again.`);
  throw compression > 128
    ? unsupported(`${what} is stored outside it, in a .mcc file.`)
    : damaged(what, `its compression is ${compression}`);
}

/** Indices are packed into 64-bit words from the low end, and none straddles two words. */
function unpackSection(what: string, data: unknown, ids: readonly number[]): Uint16Array {
  const bits = Math.max(4, 32 - Math.clz32(ids.length - 1));
  const perWord = Math.floor(64 / bits);
  if (!(data instanceof BigInt64Array) || data.length !== Math.ceil(SECTION_CELLS / perWord))
    throw damaged(what, 'a section does not fit its palette');
  const [halves, cells] = [
    new Uint32Array(data.buffer, data.byteOffset, 2 * data.length),
    new Uint16Array(SECTION_CELLS),
  ];
  for (let cell = 0; cell < SECTION_CELLS; cell++) {
    const shift = (cell % perWord) * bits;
    const at = 2 * Math.floor(cell / perWord) + (shift >> 5);
    const spills = (shift & 31) + bits > 32;
    const index = ((halves[at] >>> shift) | (spills ? halves[at + 1] << -shift : 0)) & ((1 << bits) - 1);
    if (index >= ids.length) throw damaged(what, `block ${index} is not in its palette`);
    cells[cell] = ids[index];
  }
  return cells;
}

function placeChunk(what: string, chunk: Compound, palette: StatePalette, touched: Set<string>): void {
  const [x, z, dataVersion] = [chunk.xPos, chunk.zPos, chunk.DataVersion].map(numberOf);
  for (const section of listOf(chunk.sections).map(compound)) {
    const states = compound(section.block_states);
    const entries = listOf(states.palette).map(compound);
    checkLimit('states in one section', entries.length, SECTION_CELLS);
    const ids = entries.map(({ Name, Properties }) =>
      palette.idOf(
        stateOf(
          textOf(Name),
          Object.entries(compound(Properties)).map(([key, value]) => [key, textOf(value)]),
          dataVersion,
        ),
      ),
    );
    if (ids.every((id) => id === 0)) continue;
    const position = [x, numberOf(section.Y), z];
    if (!position.every((value) => Number.isInteger(value) && Math.abs(value) <= MAX_CHUNK_POSITION))
      throw damaged(what, `a section lies at ${position.join(', ')}`);
    const box = { origin: position.map((value) => 16 * value), size: [16, 16, 16] };
    checkLimit('or more chunks of 32³ cells', touched.add(chunkKey(box.origin)).size, MAX_FILE_CHUNKS);
    if (ids.length === 1) palette.world.fill(box, ids[0]);
    else palette.world.setBlocks(box, unpackSection(what, states.data, ids));
  }
}

export async function readRegion(bytes: Uint8Array, warn: (message: string) => void): Promise<VoxelWorld> {
  const [header, palette, touched] = [
    new DataView(bytes.buffer, bytes.byteOffset),
    new StatePalette(),
    new Set<string>(),
  ];
  const totals = { bytes: 0, values: 0, sections: 0, current: 0, old: 0, oldVersion: 0 };
  for (let slot = 0; slot < 1024; slot++) {
    const start = (header.getUint32(4 * slot) >>> 8) * SECTOR;
    if (start === 0) continue;
    const what = `Chunk ${slot & 31}, ${slot >> 5} of the region`;
    const nbt = await unpackChunk(what, bytes, start);
    checkLimit('or more bytes once unpacked', (totals.bytes += nbt.length), 4 * MAX_UNPACKED_BYTES);
    const { root: chunk, values } = await parseNbt(what, nbt);
    checkLimit('or more tags', (totals.values += values), 16 * MAX_NBT_TAGS);
    checkLimit('or more sections', (totals.sections += listOf(chunk.sections).length), 8 * MAX_FILE_CHUNKS);
    if (!('Level' in chunk) && !('Status' in chunk))
      throw unsupported(
        "The region holds no blocks. Take one from the world's region folder, not from entities or poi.",
      );
    // A world that was upgraded keeps its old chunks until a player visits them.
    if ('Level' in chunk || numberOf(chunk.DataVersion) < FIRST_DATA_VERSION) {
      [totals.old, totals.oldVersion] = [totals.old + 1, numberOf(chunk.DataVersion) || 0];
      continue;
    }
    totals.current++;
    // The game never shows a chunk that is still being generated.
    if (textOf(chunk.Status).replace('minecraft:', '') === 'full') placeChunk(what, chunk, palette, touched);
  }
  const advice = `from before Minecraft 1.18 (data version ${totals.oldVersion}). "Optimize World" in the game upgrades them.`;
  if (totals.old > 0 && totals.current === 0) throw unsupported(`The region's chunks are ${advice}`);
  if (totals.old > 0) warn(`${totals.old} chunks were left out, because they are ${advice}`);
  palette.reportUnknown(warn);
  return palette.world;
}
