// The palette's look on the GPU: a record per entry, and its pictures.
import { MATERIAL } from '../../wgsl/renderer/palette.wgsl';
import { FACES } from '../core/faces.js';
import { modulo } from '../core/scalar.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import { MAX_LEVEL, picturesOf, type Block, type BlockMaterial, type BlockTextures } from '../world/block.js';
import { drawnAs } from '../world/face-table.js';
import { WHITE_PICTURE } from '../world/picture.js';
import { pictureSampler } from './mips.js';
import { PicturePages } from './picture-pages.js';

export class Materials {
  readonly records: GrowingBuffer;
  readonly pictures: PicturePages;
  readonly sampler: GPUSampler;
  /** Those that the palette has. */
  readonly kinds = new Set<BlockMaterial>(['opaque']);
  /** Whether an opaque block or a cut-out mirrors anything. */
  hasSheen = false;
  readonly #queue: GPUQueue;
  /** By the id of an animated block: the frame that its record shows. */
  readonly #shown = new Map<number, BlockTextures>();
  #blockCount = 0;

  constructor(resources: Resources) {
    this.#queue = resources.device.queue;
    this.pictures = new PicturePages(resources);
    this.sampler = pictureSampler(resources.device);
    this.records = new GrowingBuffer(resources, 'materials', 'storage', 256 * MATERIAL.size);
  }

  /** Takes in the entries added to a palette, and shows each animation as it is at `time`. */
  update(palette: readonly Block[], time: number): void {
    if (palette.length > this.#blockCount) this.#takeIn(palette);
    for (const [id, shown] of this.#shown) {
      const { frames, seconds } = palette[id].animation!;
      const textures = frames[modulo(Math.floor(time / seconds), frames.length)];
      if (textures === shown) continue;
      this.#write(id, [{ ...palette[id], textures }]);
      this.#shown.set(id, textures);
    }
  }

  #takeIn(palette: readonly Block[]): void {
    if (this.records.reserve(palette.length * MATERIAL.size)) this.#blockCount = 0;
    const added = palette.slice(this.#blockCount);
    added.forEach((block, index) => {
      const kind = drawnAs(block);
      if (block.shape.length > 0) this.kinds.add(kind);
      this.hasSheen ||= (kind === 'opaque' || kind === 'cutout') && (block.roughness < 1 || block.metal > 0);
      if (!block.animation) return;
      for (const picture of picturesOf(block)) this.pictures.placeOf(picture);
      this.#shown.set(this.#blockCount + index, block.textures);
    });
    this.#write(this.#blockCount, added);
    this.#blockCount = palette.length;
  }

  #write(firstId: number, blocks: readonly Block[]): void {
    const records = blocks.map(({ color, alpha, textures, emission, sway, roughness, metal }) => {
      const places = FACES.map((face) => this.pictures.placeOf(textures[face] ?? WHITE_PICTURE));
      return {
        color: [...color, alpha],
        negativeFaces: [places[0], places[2], places[4]],
        positiveFaces: [places[1], places[3], places[5]],
        glow: (Math.max(...emission) / MAX_LEVEL) ** 2,
        sway,
        roughness,
        metal,
      };
    });
    this.#queue.writeBuffer(this.records.buffer, firstId * MATERIAL.size, MATERIAL.packAll(records));
  }
}
