// The palette's look on the GPU: a record per entry, and one texture array with a layer per picture.
import { linearToSrgb, srgbToLinear } from '../core/color.js';
import { FulgurError } from '../core/errors.js';
import { FACES } from '../core/faces.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import { MAX_LEVEL, type Block, type Pixels } from '../world/block.js';

export const MATERIAL = /* @__PURE__ */ defineStruct('Material', { color: 'vec4f', layers: 'vec3i', glow: 'f32' });

const WHITE: Pixels = { width: 1, height: 1, data: /* @__PURE__ */ new Uint8Array([255, 255, 255, 255]) };

/** Linear colour with premultiplied alpha, enlarged to a square without smoothing. */
function toLinearSquare({ width, height, data }: Pixels, side: number): Float32Array {
  return new Float32Array(4 * side * side).map((_, at) => {
    const [x, y] = [(((at >> 2) % side) * width) / side, (Math.floor((at >> 2) / side) * height) / side];
    const pixel = 4 * (Math.floor(x) + width * Math.floor(y));
    return (at % 4 === 3 ? 1 : srgbToLinear(data[pixel + (at % 4)] / 255)) * (data[pixel + 3] / 255);
  });
}

function halve(texels: Float32Array, side: number): Float32Array {
  return new Float32Array(side * side).map((_, at) => {
    const corner = 8 * (((at >> 2) % (side / 2)) + side * Math.floor((at >> 2) / (side / 2))) + (at % 4);
    return (texels[corner] + texels[corner + 4] + texels[corner + 4 * side] + texels[corner + 4 * side + 4]) / 4;
  });
}

export class Materials {
  readonly records: GrowingBuffer;
  readonly sampler: GPUSampler;
  texture: GPUTexture | undefined;
  readonly #resources: Resources;
  #blockCount = 0;
  #pictureCount = 0;

  constructor(resources: Resources) {
    this.#resources = resources;
    this.sampler = resources.device.createSampler({
      addressModeU: 'repeat',
      addressModeV: 'repeat',
      magFilter: 'linear',
      minFilter: 'linear',
      mipmapFilter: 'linear',
    });
    this.records = new GrowingBuffer(resources, 'materials', 'storage', 256 * MATERIAL.size);
  }

  /** Takes in the entries added to a palette. */
  update(palette: readonly Block[]): void {
    if (palette.length === this.#blockCount) return;
    const pictures = [...new Set([WHITE, ...palette.flatMap(({ textures }) => Object.values(textures))])];
    if (pictures.length > this.#pictureCount) this.#uploadPictures(pictures);
    const bytes = new DataView(new ArrayBuffer(palette.length * MATERIAL.size));
    palette.forEach(({ color, alpha, textures, emission }, id) => {
      const layers = FACES.map((face) => pictures.indexOf(textures[face] ?? WHITE));
      MATERIAL.write(bytes, id * MATERIAL.size, {
        color: [...color, alpha],
        layers: [0, 2, 4].map((face) => layers[face] | (layers[face + 1] << 16)),
        glow: (Math.max(...emission) / MAX_LEVEL) ** 2,
      });
    });
    this.records.write(bytes.buffer);
    this.#blockCount = palette.length;
  }

  #uploadPictures(pictures: readonly Pixels[]): void {
    const { device } = this.#resources;
    const limit = device.limits.maxTextureArrayLayers;
    if (pictures.length > limit) {
      throw new FulgurError(
        'limit-exceeded',
        `The palette has ${pictures.length - 1} textures, but this device allows ${limit - 1}.`,
      );
    }
    const lastMip = Math.ceil(Math.log2(Math.max(...pictures.flatMap(({ width, height }) => [width, height]))));
    this.#resources.release(this.texture);
    const texture = this.#resources.texture('block textures', {
      size: [1 << lastMip, 1 << lastMip, pictures.length],
      mipLevelCount: lastMip + 1,
      format: 'rgba8unorm-srgb',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    pictures.forEach((picture, layer) => {
      let texels = toLinearSquare(picture, 1 << lastMip);
      for (let mipLevel = 0, side = 1 << lastMip; side >= 1; mipLevel++, side >>= 1) {
        const bytes = Uint8ClampedArray.from(texels, (value, at) => 255 * (at % 4 === 3 ? value : linearToSrgb(value)));
        device.queue.writeTexture({ texture, mipLevel, origin: [0, 0, layer] }, bytes, { bytesPerRow: 4 * side }, [
          side,
          side,
        ]);
        if (side > 1) texels = halve(texels, side);
      }
    });
    [this.texture, this.#pictureCount] = [texture, pictures.length];
  }
}
