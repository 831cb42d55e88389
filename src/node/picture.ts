import { encode } from 'fast-png';
import { readTexture } from '../gpu/read-back.js';
import type { Pixels } from '../world/block.js';

/** An `rgba8unorm` texture to render into and read back. */
export function createPictureTarget(device: GPUDevice, [width, height]: readonly number[]): GPUTexture {
  return device.createTexture({
    size: [width, height],
    format: 'rgba8unorm',
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
}

/** The submitted contents of a target from `createPictureTarget`. */
export async function readPicture(device: GPUDevice, target: GPUTexture): Promise<Pixels> {
  const data = new Uint8Array(await readTexture(device, target, { bytesPerTexel: 4 }));
  return { width: target.width, height: target.height, data };
}

/** The bytes of a PNG file. */
export function encodePng({ width, height, data }: Pixels): Uint8Array {
  return encode({ width, height, data, channels: 4 });
}
