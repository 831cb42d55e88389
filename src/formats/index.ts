import { FulgurError, invalidArgument } from '../core/errors.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { checkLimit, MAX_FILE_BYTES } from './limits.js';
import { readVox } from './vox/read-vox.js';

export { MAX_FILE_BYTES };

function toBytes(input: ArrayBuffer | ArrayBufferView): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw invalidArgument('bytes', input, "a file's contents as a Uint8Array or an ArrayBuffer");
}

/** Reads a MagicaVoxel `.vox` file. The format is told from the bytes. */
export async function readWorld(input: ArrayBuffer | ArrayBufferView): Promise<VoxelWorld> {
  const bytes = toBytes(input);
  checkLimit('bytes', bytes.length, MAX_FILE_BYTES);
  if (String.fromCharCode(...bytes.subarray(0, 4)) === 'VOX ') return readVox(bytes);
  throw new FulgurError(
    'unsupported-format',
    `The file ${bytes.length === 0 ? 'is empty' : 'is not a MagicaVoxel .vox file'}.`,
  );
}
