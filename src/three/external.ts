import * as TSL from 'three/tsl';
import * as THREE from 'three/webgpu';

type TextureKind = Pick<THREE.Texture, 'type' | 'format'>;

/** A texture of ours as three sees it, for exact loads. */
export function externalTexture(texture: GPUTexture, kind: TextureKind): THREE.ExternalTexture {
  return Object.assign(new THREE.ExternalTexture(texture), kind, {
    minFilter: THREE.NearestFilter,
    magFilter: THREE.NearestFilter,
    generateMipmaps: false,
    is3DTexture: texture.dimension === '3d',
    image: { width: texture.width, height: texture.height, depth: texture.depthOrArrayLayers },
  });
}

/** A node for a texture of integers, which may be replaced as it grows. */
export function followTexture(current: () => GPUTexture): THREE.Node {
  const format = current().format === 'r32uint' ? THREE.RedIntegerFormat : THREE.RGBAIntegerFormat;
  const wrap = (): THREE.ExternalTexture => externalTexture(current(), { type: THREE.UnsignedIntType, format });
  let wrapped = wrap();
  const node = current().dimension === '3d' ? TSL.texture3D(wrapped) : TSL.texture(wrapped);
  return node.onRenderUpdate(() => (wrapped.sourceTexture === current() ? wrapped : (wrapped = wrap())));
}
