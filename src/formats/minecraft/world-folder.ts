// A saved world's folder: the regions of one dimension, as far as an area needs them.
import { FulgurError, invalidArgument } from '../../core/errors.js';
import { bytesOf, shallowest, sizeOf, type Folder } from '../folder.js';
import { checkLimit, damaged, MAX_FILE_BYTES } from '../limits.js';
import { isRegion, regionEntries } from '../region-table.js';
import { DIMENSIONS, type Dimension } from '../settings.js';
import type { Draft } from './draft.js';
import { compound, listOf, numberOf, parseNbtFile, textOf } from './nbt.js';
import { ChunkTally, MAX_CHUNK_BYTES, readRegion } from './region.js';

export interface Area {
  readonly dimension?: Dimension;
  /** `[x, z]`. */
  readonly centre?: readonly number[];
  readonly side: number;
}

interface Region {
  readonly path: string;
  /** Empty, or ends in a slash. */
  readonly parent: string;
  /** `[x, z]`, in regions. */
  readonly place: readonly number[];
}

const REGION_PATH = /^(.*\/)?r\.(-?\d{1,6})\.(-?\d{1,6})\.mca$/;
const REGION_CHUNKS = 32;
/** As `level.dat` names them: by number before 1.16. */
const SAVED_DIMENSIONS = {
  overworld: [0, 'minecraft:overworld'],
  nether: [-1, 'minecraft:the_nether'],
  end: [1, 'minecraft:the_end'],
};

/** Undefined for regions without blocks, and for a mod's dimension. */
function dimensionAt(parent: string): Dimension | undefined {
  if (/(^|\/)(entities|poi)\/$/.test(parent)) return undefined;
  if (/(^|\/)(DIM-1|the_nether)\/region\/$/.test(parent)) return 'nether';
  if (/(^|\/)(DIM1|the_end)\/region\/$/.test(parent)) return 'end';
  return /(^|\/)(DIM-?\d+|dimensions\/(?!minecraft\/overworld\/).*)\/region\/$/.test(parent) ? undefined : 'overworld';
}

function findRegions(folder: Folder, wanted: Dimension | undefined): { dimension: Dimension; regions: Region[] } {
  const all = [...folder].flatMap(([path, file]) => {
    const [found, parent = '', x, z] = REGION_PATH.exec(path) ?? [];
    // The game leaves empty files where it only looked.
    return found && sizeOf(file) > 0 ? [{ path, parent, place: [Number(x), Number(z)] }] : [];
  });
  const present = DIMENSIONS.filter((dimension) => all.some(({ parent }) => dimensionAt(parent) === dimension));
  if (present.length === 0) {
    const isBedrock = [...folder.keys()].some((path) => path.endsWith('.ldb'));
    const problem = isBedrock ? 'It is a world of Bedrock Edition' : 'It has no region/r.X.Z.mca files';
    throw new FulgurError('unsupported-format', `The folder is not a world of Minecraft Java Edition. ${problem}.`);
  }
  const dimension = wanted ?? present[0];
  if (!present.includes(dimension))
    throw invalidArgument('The dimension', dimension, `one that this world has: ${present.join(', ')}`);
  const regions = all.filter(({ parent }) => dimensionAt(parent) === dimension);
  const parents = shallowest(regions.map(({ parent }) => parent));
  if (parents.length > 1)
    throw new FulgurError(
      'unsupported-format',
      `The folder holds several worlds, such as ${parents[0]} and ${parents[1]}. Give one of them.`,
    );
  return { dimension, regions: regions.filter(({ parent }) => parent === parents[0]) };
}

async function readFile(folder: Folder, path: string, limit: number): Promise<Uint8Array | undefined> {
  const file = folder.get(path);
  if (file) checkLimit('bytes', sizeOf(file), limit, path);
  return file && bytesOf(file);
}

/** `[x, z]` of the player and of the spawn, as far as `level.dat` has them in this dimension. */
async function landmarksOf(folder: Folder, dimension: Dimension, warn: (message: string) => void): Promise<number[][]> {
  const [path] = shallowest([...folder.keys()].filter((each) => /(^|\/)level\.dat$/.test(each)));
  try {
    const bytes = await readFile(folder, path, MAX_CHUNK_BYTES);
    const level = compound(bytes && (await parseNbtFile(path, bytes)).Data);
    const player = compound(level.Player);
    const isHere = SAVED_DIMENSIONS[dimension].includes(textOf(player.Dimension) || numberOf(player.Dimension));
    const { pos } = compound(level.spawn);
    const spawn = pos instanceof Int32Array ? [...pos] : [level.SpawnX, 0, level.SpawnZ];
    const points = [isHere ? listOf(player.Pos) : [], dimension === 'overworld' ? spawn : [0, 0, 0]];
    return points.map(([x, , z]) => [x, z].map((value) => Math.floor(numberOf(value))));
  } catch (error) {
    if (!(error instanceof FulgurError)) throw error;
    warn(`${path} cannot be read, so the player's place is not known.`);
    return [];
  }
}

async function readRegionFile(folder: Folder, { path }: Region): Promise<Uint8Array> {
  const bytes = (await readFile(folder, path, MAX_FILE_BYTES))!;
  if (!isRegion(bytes)) throw damaged(path, 'it has no table of chunks');
  return bytes;
}

const chunkAt = ({ place }: Region, slot: number): number[] => [
  REGION_CHUNKS * place[0] + (slot & 31),
  REGION_CHUNKS * place[1] + (slot >> 5),
];

/** The first landmark that lies in a region, or else the median chunk of the largest region. */
async function defaultCentre(folder: Folder, regions: readonly Region[], landmarks: number[][]): Promise<number[]> {
  const holds = ({ place }: Region, point: number[]): boolean =>
    point.every((value, axis) => Math.floor(value / (16 * REGION_CHUNKS)) === place[axis]);
  const landmark = landmarks.find((point) => regions.some((region) => holds(region, point)));
  if (landmark) return landmark;
  const bytesIn = ({ path }: Region): number => sizeOf(folder.get(path)!);
  const largest = regions.reduce((best, next) => (bytesIn(next) > bytesIn(best) ? next : best));
  const chunks = regionEntries(await readRegionFile(folder, largest)).map(({ slot }) => chunkAt(largest, slot));
  const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
  return [0, 1].map((axis) => 16 * median(chunks.map((chunk) => chunk[axis])) + 8);
}

/** Returns the dimension that was read. */
export async function readWorldFolder(
  folder: Folder,
  area: Area,
  draft: Draft,
  warn: (message: string) => void,
): Promise<Dimension> {
  const { dimension, regions } = findRegions(folder, area.dimension);
  const centre = area.centre ?? (await defaultCentre(folder, regions, await landmarksOf(folder, dimension, warn)));
  /** Whether a square of chunks, `[x, z]` in units of its own side, meets the area. */
  const meets = (place: readonly number[], chunks: number): boolean =>
    place.every((at, axis) => Math.abs(16 * chunks * (at + 0.5) - centre[axis]) < (area.side + 16 * chunks) / 2);
  const tally = new ChunkTally();
  const broken: FulgurError[] = [];
  for (const region of regions.filter(({ place }) => meets(place, REGION_CHUNKS))) {
    const isWanted = (slot: number): boolean => meets(chunkAt(region, slot), 1);
    const outside = (slot: number): Promise<Uint8Array | undefined> =>
      readFile(folder, `${region.parent}c.${chunkAt(region, slot).join('.')}.mcc`, MAX_CHUNK_BYTES);
    try {
      await readRegion(
        { bytes: await readRegionFile(folder, region), name: region.path, isWanted, outside },
        draft,
        tally,
      );
    } catch (error) {
      if (!(error instanceof FulgurError) || error.code !== 'corrupt-file') throw error;
      broken.push(error);
      warn(`The region ${region.path} was left out. ${error.message}`);
    }
  }
  if (tally.finished === 0 && broken.length > 0) throw broken[0];
  tally.report(warn);
  if (tally.finished === 0)
    throw invalidArgument('The centre', centre, `near some generated chunks of the ${dimension}`);
  return dimension;
}
