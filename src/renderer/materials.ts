// The palette's look on the GPU: a record per entry, and its pictures.
import { MATERIAL } from '../../wgsl/renderer/palette.wgsl';
import { FACES } from '../core/faces.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import { MAX_LEVEL, type Block } from '../world/block.js';
import type { Pixels } from '../world/picture.js';
import { PicturePages } from './picture-pages.js';

const WHITE: Pixels = { width: 1, height: 1, data: /* @__PURE__ */ new Uint8Array([255, 255, 255, 255]) };

export class Materials {
  readonly records: GrowingBuffer;
  readonly pictures: PicturePages;
  readonly sampler: GPUSampler;
  readonly #queue: GPUQueue;
  #blockCount = 0;

  constructor(resources: Resources) {
    this.#queue = resources.device.queue;
    this.pictures = new PicturePages(resources);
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
    if (this.records.reserve(palette.length * MATERIAL.size)) this.#blockCount = 0;
    const records = palette.slice(this.#blockCount).map(({ color, alpha, textures, emission }) => {
      const places = FACES.map((face) => this.pictures.placeOf(textures[face] ?? WHITE));
      return {
        color: [...color, alpha],
        negativeFaces: [places[0], places[2], places[4]],
        positiveFaces: [places[1], places[3], places[5]],
        glow: (Math.max(...emission) / MAX_LEVEL) ** 2,
      };
    });
    this.#queue.writeBuffer(this.records.buffer, this.#blockCount * MATERIAL.size, MATERIAL.packAll(records));
    this.#blockCount = palette.length;
  }
}
