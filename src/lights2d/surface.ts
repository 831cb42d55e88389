// The pictures of a view that a game may bring: its normals, and its glow.
import { invalidArgument } from '../core/errors.js';

export interface SurfacePictures {
  readonly normals?: GPUTexture;
  readonly glow?: GPUTexture;
  /** As wgsl/lights2d/surface.wgsl has them. */
  readonly masks?: GPUTexture;
  /** Their pixels for one texel of the light. */
  readonly pictureScale: number;
}

const READABLE = /^((rgba|bgra)8unorm(-srgb)?|rgb10a2unorm|rgba16float|rg11b10ufloat)$/;

export function checkPictureSize(
  name: string,
  picture: { width: number; height: number },
  size: readonly number[],
): void {
  if (picture.width !== size[0] || picture.height !== size[1])
    throw invalidArgument(
      `The size of ${name}`,
      [picture.width, picture.height],
      `${size[0]}×${size[1]}, as what it lies over`,
    );
}

export function checkSurfacePicture(
  name: 'normals' | 'glow',
  picture: GPUTexture | undefined,
  size: readonly number[],
): void {
  if (picture === undefined) return;
  if (!(picture?.usage & GPUTextureUsage.TEXTURE_BINDING) || picture.sampleCount > 1 || picture.depthOrArrayLayers > 1)
    throw invalidArgument(name, picture, 'a plain 2D GPUTexture with TEXTURE_BINDING usage');
  if (!READABLE.test(picture.format) || (name === 'normals' && picture.format.endsWith('srgb')))
    throw invalidArgument(`${name}.format`, picture.format, 'one such as "rgba8unorm" or "rgba16float"');
  checkPictureSize(name, picture, size);
}

/** As the shaders' `glowEncoding`. */
export const glowEncodingOf = (glow: GPUTexture | undefined): number =>
  glow ? 1 + Number(glow.format.endsWith('unorm')) : 0;
