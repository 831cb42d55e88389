import { encode } from 'fast-png';
import { checkInteger, checkSize } from '../core/checks.js';
import { readTexture } from '../gpu/read-back.js';
import type { Pixels } from '../world/picture.js';

/** An `rgba8unorm` texture to render into and read back. */
export function createPictureTarget(device: GPUDevice, size: readonly number[]): GPUTexture {
  return device.createTexture({
    size: checkSize('size', size).map((side, axis) =>
      checkInteger(`size[${axis}]`, side, 1, device.limits.maxTextureDimension2D),
    ),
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
