import { FulgurError, invalidArgument } from '../core/errors.js';
import type { BlockDefinition } from '../world/block.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { checkLimit, MAX_FILE_BYTES } from './limits.js';
import { readVox } from './vox/read-vox.js';

export { MAX_FILE_BYTES };

export type WorldFormat = 'vox' | 'schem' | 'mca';

export interface ReadOptions {
  /** Told of unknown blocks and of chunks that were left out. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void;
}

const REGION_HEADER = 8192;

function toBytes(input: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw invalidArgument('bytes', input, "a file's contents as a Uint8Array or an ArrayBuffer");
}

/** A region has no signature, but its table of sectors is told from other data by its small offsets. */
function isRegion(bytes: Uint8Array): boolean {
  if (bytes.length < REGION_HEADER) return false;
  const table = new DataView(bytes.buffer, bytes.byteOffset);
  const entries = Array.from({ length: 1024 }, (_, slot) => table.getUint32(4 * slot));
  const isPlausible = (entry: number): boolean => entry >>> 8 >= 2 && entry >>> 8 < 2 ** 18 && (entry & 255) > 0;
  return (
    entries.every((entry) => entry === 0 || isPlausible(entry)) &&
    (entries.some(Boolean) || bytes.length === REGION_HEADER)
  );
}

/** The format that a file's first bytes point to. Anything else is refused. */
export function detectFormat(input: ArrayBuffer | ArrayBufferView): WorldFormat {
  const bytes = toBytes(input);
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === 'VOX ') return 'vox';
  if (start.startsWith('\x1f\x8b') || start.startsWith('\n\0')) return 'schem';
  if (isRegion(bytes)) return 'mca';
  if (bytes.length === 0) throw new FulgurError('unsupported-format', 'The file is empty.');
  const hint = start.startsWith('PK') ? ' It is a zip archive: unpack it first.' : '';
  throw new FulgurError(
    'unsupported-format',
    `The file is not a MagicaVoxel .vox, a Sponge .schem or an Anvil .mca file.${hint}`,
  );
}

/** Reads a MagicaVoxel `.vox`, a Sponge `.schem` or an Anvil `.mca` file. The format is told from the bytes. */
export async function readWorld(
  input: ArrayBuffer | ArrayBufferView,
  { onWarning = console.warn }: ReadOptions = {},
): Promise<VoxelWorld> {
  const bytes = toBytes(input);
  checkLimit('bytes', bytes.length, MAX_FILE_BYTES);
  const format = detectFormat(bytes);
  if (format === 'vox') return readVox(bytes);
  const { readRegion, readSchematic } = await import('./minecraft/index.js');
  return (format === 'mca' ? readRegion : readSchematic)(bytes, onWarning);
}

/** The palette entry for a state of today's Minecraft, such as `oak_stairs[facing=east,half=top]`, if any rule knows it. */
export async function minecraftBlock(state: string): Promise<BlockDefinition | undefined> {
  if (typeof state !== 'string') throw invalidArgument('state', state, 'a string');
  const { blockOf, parseState } = await import('./minecraft/index.js');
  return blockOf(parseState(state, Infinity));
}
