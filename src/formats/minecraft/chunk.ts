// One chunk of a region, in any of the layouts that the game has had since 1.13.
import { FulgurError } from '../../core/errors.js';
import type { Vec3 } from '../../core/vector.js';
import { checkLimit, damaged } from '../limits.js';
import { biomeOfNumber } from './biomes.js';
import { unpackIndices } from './bit-array.js';
import { compound, listOf, numberOf, textOf, type Compound } from './nbt.js';
import { AIR } from './light.js';
import { stateOf, withoutNamespace, type BlockState } from './state.js';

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
  /** The tag, from 1.18 on. */
  readonly biomes: unknown;
}

const unsupported = (message: string): FulgurError => new FulgurError('unsupported-format', message);
const stageOf = (tag: unknown): string => withoutNamespace(textOf(tag));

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
export function readState(what: string, tag: unknown, dataVersion: number): BlockState {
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

function readSection(what: string, chunk: Compound, section: Compound, dataVersion: number): Section {
  const { palette = section.Palette, data = section.BlockStates } = compound(section.block_states);
  checkLimit('states in one section', listOf(palette).length, SECTION_CELLS);
  const states = listOf(palette).map((entry) => readState(what, entry, dataVersion));
  if (states.length === 0) throw damaged(what, 'a section has no palette');
  const position = [chunk.xPos, section.Y, chunk.zPos].map(numberOf);
  if (!position.every((value) => Number.isInteger(value) && Math.abs(value) <= MAX_CHUNK_POSITION))
    throw damaged(what, `a section lies at ${position.join(', ')}`);
  if (states.length === 1) return { position, states, biomes: section.biomes };
  const indices = unpackIndices(what, data, { length: SECTION_CELLS, choices: states.length, leastBits: 4 });
  return { position, states, indices, biomes: section.biomes };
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

/** The biomes of a chunk's surface, for squares of 4×4 columns at `x + 4 * z`. Those of caves lie lower. */
export function readBiomes(what: string, root: Compound, sections: readonly Section[]): string[] | undefined {
  const squares = Array.from({ length: 16 }, (_, at) => at);
  const { Biomes: numbers } = compound(root.Level);
  if (numbers instanceof Int32Array || numbers instanceof Int8Array) {
    // Before 1.15 there is one for each column. Until 1.18 all layers are alike.
    const indexOf = (at: number): number => (numbers.length === 256 ? 4 * (at & 3) + 64 * (at >> 2) : at);
    return numbers.length < 16 ? undefined : squares.map((at) => biomeOfNumber(numbers[indexOf(at)] & 255));
  }
  const downward = sections.toSorted((a, b) => b.position[1] - a.position[1]);
  const top = downward.find(({ states }) => states.some(({ name }) => !AIR.test(name))) ?? downward[0];
  const { palette, data } = compound(top.biomes);
  const biomes = listOf(palette).map((name) => withoutNamespace(textOf(name)));
  if (biomes.length <= 1) return biomes[0] ? squares.map(() => biomes[0]) : undefined;
  try {
    const indices = unpackIndices(what, data, { length: 64, choices: biomes.length, leastBits: 1 });
    return squares.map((at) => biomes[indices[48 + at]]);
  } catch (error) {
    // A tint is not worth the chunk's blocks.
    if (error instanceof FulgurError) return squares.map(() => biomes[0]);
    throw error;
  }
}
