import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { BlockDefinition } from '../world/block.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { foreignFormatOf, unreadable } from './foreign.js';
import { checkLimit, MAX_FILE_BYTES } from './limits.js';
import { isRegion } from './region-table.js';
import { readVox } from './vox/read-vox.js';

export { MAX_FILE_BYTES };

export type WorldFormat = 'vox' | 'schem' | 'mca';

export interface ReadOptions {
  /** Told of unknown blocks and of whatever was left out. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

const READ_FIELDS: Fields<ReadOptions> = { onWarning: 'function' };

function toBytes(input: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw invalidArgument('bytes', input, "a file's contents as a Uint8Array or an ArrayBuffer");
}

/** The format that a file's first bytes point to. Anything else is refused. */
export function detectFormat(input: ArrayBuffer | ArrayBufferView): WorldFormat {
  const bytes = toBytes(input);
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === 'VOX ') return 'vox';
  if (isRegion(bytes)) return 'mca';
  if (bytes.length === 0) throw new FulgurError('unsupported-format', 'The file is empty.');
  const foreign = foreignFormatOf(bytes);
  if (!foreign && (start.startsWith('\x1f\x8b') || start.startsWith('\n\0'))) return 'schem';
  throw unreadable(foreign);
}

/** Reads a MagicaVoxel `.vox`, a Sponge `.schem` or an Anvil `.mca` file. The format is told from the bytes. */
export async function readWorld(input: ArrayBuffer | ArrayBufferView, options: ReadOptions = {}): Promise<VoxelWorld> {
  const bytes = toBytes(input);
  const { onWarning = console.warn } = checkFields('options', options, READ_FIELDS);
  checkLimit('bytes', bytes.length, MAX_FILE_BYTES);
  const format = detectFormat(bytes);
  if (format === 'vox') return readVox(bytes, onWarning);
  const { readRegion, readSchematic } = await import('./minecraft/index.js');
  return (format === 'mca' ? readRegion : readSchematic)(bytes, onWarning);
}

/** The palette entry for a state such as `oak_stairs[facing=east,half=top]`, if today's Minecraft has that block. */
export async function minecraftBlock(state: string): Promise<BlockDefinition | undefined> {
  if (typeof state !== 'string') throw invalidArgument('state', state, 'a string');
  const { blockOf, parseState } = await import('./minecraft/index.js');
  return blockOf(parseState(state, Infinity));
}
