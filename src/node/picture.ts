import { encode } from 'fast-png';
import { checkInteger, checkSize } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { readTexture } from '../gpu/read-back.js';
import { checkDevice } from '../gpu/resources.js';
import { checkPixels, type Pixels } from '../world/picture.js';

/** An `rgba8unorm` texture to render into and read back. */
export function createPictureTarget(device: GPUDevice, size: readonly number[]): GPUTexture {
  return checkDevice(device).createTexture({
    size: checkSize('size', size).map((side, axis) =>
      checkInteger(`size[${axis}]`, side, 1, device.limits.maxTextureDimension2D),
    ),
    format: 'rgba8unorm',
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
}

/** The submitted contents of a target from `createPictureTarget`. */
export async function readPicture(device: GPUDevice, target: GPUTexture): Promise<Pixels> {
  if (!(target?.usage & GPUTextureUsage.COPY_SRC) || !/^(rgba|bgra)8unorm/.test(target.format))
    throw invalidArgument(
      'target',
      target,
      'a texture of four bytes a pixel with COPY_SRC usage, as from createPictureTarget',
    );
  const data = new Uint8Array(await readTexture(checkDevice(device), target, { bytesPerTexel: 4 }));
  return { width: target.width, height: target.height, data };
}

/** The bytes of a PNG file. */
export function encodePng(picture: Pixels): Uint8Array {
  return encode({ ...checkPixels('picture', picture, Infinity), channels: 4 });
}
