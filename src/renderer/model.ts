// A model on the GPU.
import { MESH_FINISH } from '../../wgsl/renderer/mesh_shading.wgsl';
import { Resources } from '../gpu/resources.js';
import { squareSideOf, alphaOf, WHITE_PICTURE, type Pixels } from '../world/picture.js';
import { fitBoxes, type FittedBox } from '../world/fit-boxes.js';
import { mipsOf, pictureSampler, type PictureKind } from './mips.js';
import { roughnessOf, type Roughness } from './mirrors/roughness.js';
import { VERTEX_FLOATS, type ModelData, type ModelMaterial } from './model-data.js';
import type { Vec3 } from '../core/vector.js';

/** The models' textures. The limbs of a character share one. */
export class Skins {
  readonly sampler: GPUSampler;
  readonly #resources: Resources;
  readonly #held: Record<PictureKind, Map<Pixels, { texture: GPUTexture; users: number }>> = {
    color: new Map(),
    data: new Map(),
  };

  constructor(resources: Resources) {
    this.sampler = pictureSampler(resources.device);
    this.#resources = resources;
  }

  take(picture: Pixels, kind: PictureKind): GPUTexture {
    const skin = this.#held[kind].get(picture) ?? { texture: this.#upload(picture, kind), users: 0 };
    this.#held[kind].set(picture, skin);
    skin.users++;
    return skin.texture;
  }

  giveBack(picture: Pixels, kind: PictureKind): void {
    const skin = this.#held[kind].get(picture)!;
    if (--skin.users > 0) return;
    this.#held[kind].delete(picture);
    this.#resources.release(skin.texture);
  }

  #upload(picture: Pixels, kind: PictureKind): GPUTexture {
    const [side, mips] = [squareSideOf(picture), mipsOf(picture, 1, kind)];
    const texture = this.#resources.texture('model texture', {
      size: [side, side],
      mipLevelCount: mips.length,
      format: 'rgba8unorm-srgb',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    mips.forEach((bytes, mipLevel) => {
      const width = side >> mipLevel;
      this.#resources.device.queue.writeTexture({ texture, mipLevel }, bytes, { bytesPerRow: 4 * width }, [
        width,
        width,
      ]);
    });
    return texture;
  }
}

export class ModelMesh {
  readonly color: Vec3;
  readonly radius: number;
  readonly alpha: number;
  readonly middle: Vec3;
  readonly material: ModelMaterial;
  readonly boxes: readonly FittedBox[];
  /** The share of its texture that is not cut out. */
  readonly cover: number;
  readonly indexCount: number;
  readonly resources: Resources;
  /** `MAPS` in maps.wgsl. */
  readonly maps: number;
  readonly roughness: Roughness;
  readonly look: { finish: GPUBuffer; skinSampler: GPUSampler } & Record<
    'skin' | 'normalMap' | 'roughnessMap' | 'glowMap',
    GPUTexture
  >;
  readonly #vertices: GPUBuffer;
  readonly #indices: GPUBuffer;

  constructor(device: GPUDevice, skins: Skins, data: ModelData) {
    const { vertices, indices, texture, finish } = data;
    const resources = new Resources(device, 'Model');
    this.color = data.color;
    this.radius = data.radius;
    this.alpha = data.alpha;
    this.middle = data.middle;
    this.material = data.material;
    this.boxes = fitBoxes(vertices, VERTEX_FLOATS, indices);
    this.cover = alphaOf(texture).cover;
    this.indexCount = indices.length;
    this.resources = resources;
    this.#vertices = resources.buffer('vertices', vertices.byteLength, GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST);
    this.#indices = resources.indices('indices', indices.byteLength);
    const take = (picture: Pixels, kind: PictureKind): GPUTexture => {
      const taken = skins.take(picture, kind);
      resources.adopt({ destroy: () => skins.giveBack(picture, kind) });
      return taken;
    };
    const [normalMap, roughnessMap, glowMap] = data.maps.map((map) => take(map ?? WHITE_PICTURE, 'data'));
    this.maps = data.maps.reduce((bits, map, at) => (map ? bits | (1 << at) : bits), 0);
    this.roughness = roughnessOf(finish.roughness, data.maps[1]);
    this.look = {
      finish: resources.uniform('finish', MESH_FINISH.size),
      skin: take(texture, 'color'),
      normalMap,
      roughnessMap,
      glowMap,
      skinSampler: skins.sampler,
    };
    device.queue.writeBuffer(this.#vertices, 0, vertices);
    device.queue.writeBuffer(this.#indices, 0, indices);
    device.queue.writeBuffer(this.look.finish, 0, MESH_FINISH.pack(finish));
  }

  setBuffers(pass: GPURenderPassEncoder): void {
    pass.setVertexBuffer(0, this.#vertices);
    pass.setIndexBuffer(this.#indices, 'uint32');
  }
}
