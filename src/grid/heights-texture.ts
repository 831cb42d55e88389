import { splitBox, wrapCell, type Box } from '../core/box.js';
import type { Resources } from '../gpu/resources.js';
import type { ColumnHeights } from '../world/column-heights.js';

/** An `r32sint` copy of column heights, with the same wrap-around. */
export class HeightsTexture {
  readonly texture: GPUTexture;
  readonly #queue: GPUQueue;
  readonly #source: ColumnHeights;

  constructor(resources: Resources, source: ColumnHeights) {
    this.#queue = resources.device.queue;
    this.#source = source;
    this.texture = resources.texture('column heights', {
      size: [source.width, source.depth],
      format: 'r32sint',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
  }

  /** Uploads the columns under a box. */
  upload({ origin, size }: Box): void {
    const { heights, width, depth } = this.#source;
    const tile = [width, 1, depth];
    for (const piece of splitBox({ origin: origin.with(1, 0), size: size.with(1, 1) }, tile)) {
      const [x, , z] = wrapCell(piece.origin, tile);
      const layout = { offset: 4 * (x + width * z), bytesPerRow: 4 * width };
      this.#queue.writeTexture({ texture: this.texture, origin: [x, z] }, heights, layout, [
        piece.size[0],
        piece.size[2],
      ]);
    }
  }
}
