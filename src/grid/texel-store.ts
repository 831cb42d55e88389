import type { Resources } from '../gpu/resources.js';

/** Makes and fills textures of four words a texel, on WebGPU or on WebGL. A size or an origin has two or three numbers. */
export interface TexelStore<Texture> {
  /** The most texels along a side. */
  readonly maxSide: number;
  create(name: string, size: readonly number[]): Texture;
  /** `texels` starts with those of the box, and has no gaps between its rows. */
  write(texture: Texture, origin: readonly number[], size: readonly number[], texels: Uint32Array<ArrayBuffer>): void;
  release(texture: Texture): void;
}

export function gpuTexelStore(resources: Resources): TexelStore<GPUTexture> {
  const { queue, limits } = resources.device;
  // Nothing renders to them, but without that usage Dawn fails to zero a large volume.
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT;
  return {
    maxSide: limits.maxTextureDimension3D,
    create: (name, size) =>
      resources.texture(name, {
        size: [...size],
        dimension: size.length > 2 ? '3d' : '2d',
        format: 'rgba32uint',
        usage,
      }),
    write: (texture, origin, size, texels) =>
      queue.writeTexture(
        { texture, origin: [...origin] },
        texels,
        { bytesPerRow: 16 * size[0], rowsPerImage: size[1] },
        [...size],
      ),
    release: (texture) => resources.release(texture),
  };
}
