import { ExternalTexture, NearestFilter, type Texture } from 'three/webgpu';

/** A texture of ours as three sees it, for exact loads. */
export function externalTexture(texture: GPUTexture, kind: Pick<Texture, 'type' | 'format'>): ExternalTexture {
  return Object.assign(new ExternalTexture(texture), kind, {
    minFilter: NearestFilter,
    magFilter: NearestFilter,
    generateMipmaps: false,
    is3DTexture: texture.dimension === '3d',
    image: { width: texture.width, height: texture.height, depth: texture.depthOrArrayLayers },
  });
}
