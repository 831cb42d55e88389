// One chunk of a region, in any of the layouts that the game has had since 1.13.
import { FulgurError } from '../../core/errors.js';
import type { Vec3 } from '../../core/vector.js';
import { checkLimit } from '../limits.js';
import { compound, damaged, listOf, numberOf, textOf, type Compound } from './nbt.js';
import { stateOf, type BlockState } from './state.js';

const SECTION_CELLS = 4096;
/** Before this data version, blocks are numbers and not names. */
const FIRST_DATA_VERSION = 1451;
/** The game's world border, in its chunks. */
const MAX_CHUNK_POSITION = 1_875_100;
/** No stage after `spawn` changes a block, and an upgrade from before 1.13 stops there. The last four are of 1.13. */
const FINISHED = ['spawn', 'heightmaps', 'full', 'mobs_spawned', 'finalized', 'fullchunk', 'postprocessed'];
/** Where an upgrade from before 1.13 leaves a chunk that has all its blocks, but whose light was not worked out. */
const UNLIT = ['decorated', 'features', 'initialize_light', 'light'];

/** 16³ cells. */
export interface Section {
  /** In sections. */
  readonly position: Vec3;
  readonly states: readonly BlockState[];
  /** Into `states`. Absent where there is only one. */
  readonly indices?: Uint16Array;
}

const unsupported = (message: string): FulgurError => new FulgurError('unsupported-format', message);
const stageOf = (tag: unknown): string => textOf(tag).replace('minecraft:', '');

/** Before 1.18, all but the version lies in `Level`. */
export const sectionTagsOf = (root: Compound): unknown => root.sections ?? compound(root.Level).Sections;

/** An upgrade sets a finished chunk back to an early stage until a player comes near, but leaves its blocks. */
function isFinished(chunk: Compound): boolean {
  // 26.4 renamed both tags. Other programs leave out the status of chunks that they wrote whole.
  const status = stageOf(chunk.status ?? chunk.Status ?? 'full');
  const target = stageOf(compound(chunk.retrogen ?? chunk.below_zero_retrogen).target_status);
  if (FINISHED.includes(status) || FINISHED.includes(target) || UNLIT.includes(target)) return true;
  // The Nether and the End get no depths below 0, and so no target. Only this mark tells theirs from new chunks.
  return UNLIT.includes(status) && Boolean(numberOf(chunk.hasLegacyStructureData));
}

/** `{ Name, Properties }`; from 26.3 a name, `{ id, properties }`, or `{ '': name }` in a list that has both. */
function readState(what: string, tag: unknown, dataVersion: number): BlockState {
  const content = compound(tag)[''] ?? tag;
  const entry = compound(content);
  const name = textOf(content) || textOf(entry.id ?? entry.Name);
  if (!name)
    throw unsupported(`${what} has a palette entry in a form that is not known (data version ${dataVersion}).`);
  const properties = Object.entries(compound(entry.properties ?? entry.Properties));
  return stateOf(
    name,
    properties.filter((pair): pair is [string, string] => typeof pair[1] === 'string'),
    dataVersion,
  );
}

/** Indices are packed into 64-bit words from the low end. From 1.16 on, none straddles two words. */
function unpackIndices(what: string, data: unknown, count: number): Uint16Array {
  const bits = Math.max(4, 32 - Math.clz32(count - 1));
  const perWord = Math.floor(64 / bits);
  if (!(data instanceof BigInt64Array) || ![Math.ceil(SECTION_CELLS / perWord), 64 * bits].includes(data.length))
    throw damaged(what, 'a section does not fit its palette');
  const padding = data.length === 64 * bits ? 0 : 64 - perWord * bits;
  const halves = new Uint32Array(data.buffer, data.byteOffset, 2 * data.length);
  const indices = new Uint16Array(SECTION_CELLS);
  for (let cell = 0; cell < SECTION_CELLS; cell++) {
    const bit = cell * bits + padding * Math.floor(cell / perWord);
    const spill = (bit & 31) + bits > 32 ? halves[(bit >> 5) + 1] << -bit : 0;
    indices[cell] = ((halves[bit >> 5] >>> bit) | spill) & ((1 << bits) - 1);
    if (indices[cell] >= count) throw damaged(what, `block ${indices[cell]} is not in its palette`);
  }
  return indices;
}

function readSection(what: string, chunk: Compound, section: Compound, dataVersion: number): Section {
  const { palette = section.Palette, data = section.BlockStates } = compound(section.block_states);
  checkLimit('states in one section', listOf(palette).length, SECTION_CELLS);
  const states = listOf(palette).map((entry) => readState(what, entry, dataVersion));
  if (states.length === 0) throw damaged(what, 'a section has no palette');
  const position = [chunk.xPos, section.Y, chunk.zPos].map(numberOf);
  if (!position.every((value) => Number.isInteger(value) && Math.abs(value) <= MAX_CHUNK_POSITION))
    throw damaged(what, `a section lies at ${position.join(', ')}`);
  return { position, states, indices: states.length > 1 ? unpackIndices(what, data, states.length) : undefined };
}

/** Undefined for a chunk that is still being generated, which the game never shows either. */
export function readSections(what: string, root: Compound): Section[] | undefined {
  const [chunk, dataVersion] = [compound(root.Level ?? root), numberOf(root.DataVersion) || 0];
  if ('Level' in root && dataVersion < FIRST_DATA_VERSION)
    throw unsupported(
      `${what} is from before Minecraft 1.13 (data version ${dataVersion}). "Optimize World" in the game upgrades it.`,
    );
  if (!('xPos' in chunk) && ('Entities' in root || 'Sections' in root || 'Data' in root))
    throw unsupported("The region holds no blocks. Take one from the world's region folder, not from entities or poi.");
  if (!isFinished(chunk)) return undefined;
  const tags = sectionTagsOf(root);
  const sections = listOf(tags).map(compound);
  // The others hold only light, which before 1.18 can be true of all.
  const filled = sections.filter((section) => ['block_states', 'Palette', 'BlockStates'].some((tag) => tag in section));
  if (!Array.isArray(tags) || (chunk === root && sections.length > 0 && filled.length === 0))
    throw unsupported(`${what} keeps its blocks in a layout that is not known (data version ${dataVersion}).`);
  return filled.map((section) => readSection(what, chunk, section, dataVersion));
}
