// A box of the world in a 3D texture. Cell (x, y, z) is texel (x, z, y) modulo the size: texture memory then has the
// order of block arrays, and a window that moves copies nothing.
import { GRID_WINDOW_BYTES, GRID_WINDOW_WORDS } from '../../wgsl/grid/window.wgsl';
import { describeBox, splitBox, wrapCell, type Box } from '../core/box.js';
import { FulgurError } from '../core/errors.js';
import { subtract, type Vec3 } from '../core/vector.js';
import { readTexture } from '../gpu/read-back.js';
import type { Resources } from '../gpu/resources.js';

/** The bytes of the `GridWindow` that places a volume in the world. */
export function packWindow({ origin, size }: Box): Int32Array<ArrayBuffer> {
  const words = new Int32Array(GRID_WINDOW_BYTES / 4);
  words.set(origin, GRID_WINDOW_WORDS.origin);
  words.set(size, GRID_WINDOW_WORDS.size);
  words.set(wrapCell(origin, size), GRID_WINDOW_WORDS.wrap);
  return words;
}

/** The place that a volume's first texel stands for, while the volume holds a box. */
export const baseOf = ({ origin }: Box, size: Vec3): Vec3 => subtract(origin, wrapCell(origin, size));

export const toTextureAxes = ([x, y, z]: Vec3): [number, number, number] => [x, z, y];

export function createVolume(
  resources: Resources,
  name: string,
  size: Vec3,
  format: GPUTextureFormat,
  usage: GPUTextureUsageFlags,
): GPUTexture {
  // Nothing renders to a volume, but without that usage Dawn zeroes it through one buffer, and fails past 256 MiB.
  const always = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT;
  return resources.texture(name, { dimension: '3d', size: toTextureAxes(size), format, usage: usage | always });
}

export function checkVolumeFits(device: GPUDevice, bounds: Box, halo: number): void {
  const limit = device.limits.maxTextureDimension3D - 2 * halo;
  if (Math.max(...bounds.size) <= limit) return;
  throw new FulgurError(
    'limit-exceeded',
    `bounds is ${describeBox(bounds)}, but this device allows ${limit} cells a side.`,
  );
}

/** Reads a box of a 32-bit volume in pieces small enough for any device, all from the same moment. */
export async function readVolume(
  device: GPUDevice,
  texture: GPUTexture,
  box: Box,
  receive: (piece: Box, texels: Uint32Array) => void,
): Promise<void> {
  const size = toTextureAxes([texture.width, texture.height, texture.depthOrArrayLayers]);
  const pieces = splitBox(box, size).flatMap((unwrapped) => splitBox(unwrapped, [1024, 32, 512]));
  await Promise.all(
    pieces.map(async (piece) => {
      const region = {
        bytesPerTexel: 4,
        origin: toTextureAxes(wrapCell(piece.origin, size)),
        size: toTextureAxes(piece.size),
      };
      receive(piece, new Uint32Array(await readTexture(device, texture, region)));
    }),
  );
}
