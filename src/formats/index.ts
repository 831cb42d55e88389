import { checkArray, checkChoice, checkInteger, MAX_COORDINATE } from '../core/checks.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { BlockDefinition } from '../world/block.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { checkFolder, isFolder, toBytes, type Bytes, type Folder } from './folder.js';
import { foreignFormatOf, unreadable } from './foreign.js';
import { checkLimit, MAX_FILE_BYTES, MAX_FOLDER_SIDE } from './limits.js';
import type { ModelBlockOptions } from './pack/model-block.js';
import { stackOf, type Packs } from './packs.js';
import { isRegion } from './region-table.js';
import { DIMENSIONS, rememberDimension, type Dimension } from './settings.js';
import { readVox } from './vox/read-vox.js';

export type { Folder, LazyFile } from './folder.js';
export { readPacks, type Packs, type PackSource, type ResourcePacks } from './packs.js';
export { settingOf, type Dimension, type Setting, type Surroundings } from './settings.js';
export { MAX_FILE_BYTES, type ModelBlockOptions };

/** `schem` stands for `.litematic` too, which starts with the same bytes. */
export type WorldFormat = 'vox' | 'schem' | 'mca';

export interface BlockOptions {
  /** Resource packs, of which later ones override earlier ones. */
  readonly packs?: Packs;
  /** Told of unknown blocks and of whatever was left out. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

export interface MinecraftBlockOptions extends BlockOptions {
  /** The name or id of the water in your palette, for the `standsIn` of a waterlogged state. */
  readonly water?: string | number;
}

export interface ReadOptions extends BlockOptions {
  /** Which to read from a folder, or which a file is of. Default: the first that a folder has, or as the biomes say. */
  readonly dimension?: Dimension;
  /** `[x, z]`, around which a folder is read. Default: the player, or else the spawn. */
  readonly centre?: readonly number[];
  /** Of the square that is read from a folder, in blocks. Default 384. */
  readonly side?: number;
}

const BLOCK_FIELDS: Fields<BlockOptions> = { packs: 'other', onWarning: 'function' };
const READ_FIELDS: Fields<ReadOptions> = { ...BLOCK_FIELDS, dimension: 'string', centre: 'other', side: 'number' };

/** The format that a file's first bytes point to. Anything else is refused. */
export function detectFormat(input: Bytes): WorldFormat {
  const bytes = toBytes(input);
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === 'VOX ') return 'vox';
  if (isRegion(bytes)) return 'mca';
  if (bytes.length === 0) throw new FulgurError('unsupported-format', 'The file is empty.');
  const foreign = foreignFormatOf(bytes);
  if (!foreign && (start.startsWith('\x1f\x8b') || start.startsWith('\n\0'))) return 'schem';
  throw unreadable(foreign);
}

function checkArea({
  dimension,
  centre,
  side = 384,
}: ReadOptions): Pick<ReadOptions, 'dimension' | 'centre'> & { side: number } {
  if (dimension !== undefined) checkChoice('options.dimension', dimension, DIMENSIONS);
  if (centre !== undefined && checkArray('options.centre', centre).length !== 2)
    throw invalidArgument('options.centre', centre, '[x, z]');
  centre?.forEach((value, axis) => checkInteger(`options.centre[${axis}]`, value, -MAX_COORDINATE, MAX_COORDINATE));
  return { dimension, centre, side: checkInteger('options.side', side, 1, MAX_FOLDER_SIDE) };
}

/**
 * Reads a MagicaVoxel `.vox`, a Sponge `.schem`, a `.litematic`, an Anvil `.mca`, or a Minecraft world's folder. A
 * file's format is told from its bytes.
 *
 * @example
 * const world = await readWorld(await (await fetch('castle.vox')).arrayBuffer());
 * const renderer = await Renderer.create(device, { world, bounds: contentWindow(world), format });
 */
export async function readWorld(input: Bytes | Folder, options: ReadOptions = {}): Promise<VoxelWorld> {
  const source = isFolder(input) ? checkFolder('folder', input) : toBytes(input);
  const { packs, onWarning = console.warn } = checkFields('options', options, READ_FIELDS);
  const area = checkArea(options);
  if (!isFolder(source)) checkLimit('bytes', source.length, MAX_FILE_BYTES);
  const isVox = !isFolder(source) && detectFormat(source) === 'vox';
  const stack = await stackOf(packs);
  if (isVox) {
    if (stack) onWarning('Resource packs do not apply to a .vox file.');
    const world = readVox(source, onWarning);
    rememberDimension(world, area.dimension ?? 'overworld');
    return world;
  }
  const { readMinecraft } = await import('./minecraft/index.js');
  return readMinecraft(source, area, stack, onWarning);
}

/** The palette entry for a state such as `oak_stairs[facing=east,half=top]`, if today's Minecraft or a pack has that block. */
export async function minecraftBlock(
  state: string,
  options: MinecraftBlockOptions = {},
): Promise<BlockDefinition | undefined> {
  if (typeof state !== 'string') throw invalidArgument('state', state, 'a string');
  const {
    packs,
    water,
    onWarning = console.warn,
  } = checkFields('options', options, { ...BLOCK_FIELDS, water: 'other' });
  const stack = await stackOf(packs);
  const { loneBlock } = await import('./minecraft/index.js');
  return loneBlock(state, stack, water, onWarning);
}

/** The palette entry for one block model: a file as Blockbench exports it, its parsed JSON, or a model's id in the packs. */
export async function modelBlock(
  model: Bytes | object | string,
  options: ModelBlockOptions = {},
): Promise<BlockDefinition> {
  const { bakeModelBlock } = await import('./pack/index.js');
  checkFields('options', options, { name: 'string', textures: 'other', packs: 'other', tint: 'other' });
  return bakeModelBlock(model, options, await stackOf(options.packs));
}
