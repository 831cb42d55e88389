// A model on the GPU.
import { MESH_FINISH } from '../../wgsl/renderer/mesh_shading.wgsl';
import { Resources } from '../gpu/resources.js';
import { squareSideOf, alphaOf, type Pixels } from '../world/picture.js';
import { fitBoxes, type FittedBox } from '../world/fit-boxes.js';
import { mipsOf, pictureSampler } from './mips.js';
import { VERTEX_FLOATS, type ModelData, type ModelMaterial } from './model-data.js';
import type { Vec3 } from '../core/vector.js';

/** The models' textures. The limbs of a character share one. */
export class Skins {
  readonly sampler: GPUSampler;
  readonly #resources: Resources;
  readonly #held = new Map<Pixels, { texture: GPUTexture; users: number }>();

  constructor(resources: Resources) {
    this.sampler = pictureSampler(resources.device);
    this.#resources = resources;
  }

  take(picture: Pixels): GPUTexture {
    const skin = this.#held.get(picture) ?? { texture: this.#upload(picture), users: 0 };
    this.#held.set(picture, skin);
    skin.users++;
    return skin.texture;
  }

  giveBack(picture: Pixels): void {
    const skin = this.#held.get(picture)!;
    if (--skin.users > 0) return;
    this.#held.delete(picture);
    this.#resources.release(skin.texture);
  }

  #upload(picture: Pixels): GPUTexture {
    const [side, mips] = [squareSideOf(picture), mipsOf(picture)];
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
  readonly look: { finish: GPUBuffer; skin: GPUTexture; skinSampler: GPUSampler };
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
    this.look = {
      finish: resources.uniform('finish', MESH_FINISH.size),
      skin: skins.take(texture),
      skinSampler: skins.sampler,
    };
    resources.adopt({ destroy: () => skins.giveBack(texture) });
    device.queue.writeBuffer(this.#vertices, 0, vertices);
    device.queue.writeBuffer(this.#indices, 0, indices);
    device.queue.writeBuffer(this.look.finish, 0, MESH_FINISH.pack(finish));
  }

  setBuffers(pass: GPURenderPassEncoder): void {
    pass.setVertexBuffer(0, this.#vertices);
    pass.setIndexBuffer(this.#indices, 'uint32');
  }
}
