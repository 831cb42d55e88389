import { GRID_WINDOW } from '../../wgsl/grid/window.wgsl';
import { splitBox, wrapCell, type Box } from '../core/box.js';
import type { Resources } from '../gpu/resources.js';
import type { ColumnHeights } from '../world/column-heights.js';
import { packWindow } from './volume.js';

const footprintOf = ({ origin, size }: Box): Box => ({ origin: origin.with(1, 0), size: size.with(1, 1) });

/** Column heights in an `r32sint` texture, with the same wrap-around. Shaders read it with wgsl/grid/roofs.wgsl. */
export class HeightMap {
  readonly texture: GPUTexture;
  readonly windowBuffer: GPUBuffer;
  readonly heights: ColumnHeights;
  readonly #queue: GPUQueue;

  constructor(resources: Resources, heights: ColumnHeights) {
    this.#queue = resources.device.queue;
    this.heights = heights;
    this.texture = resources.texture('column heights', {
      size: [heights.width, heights.depth],
      format: 'r32sint',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    this.windowBuffer = resources.uniform('heights window', GRID_WINDOW.size);
  }

  /** Uploads the columns under some boxes, and where the heights' window now lies. */
  upload(changed: readonly Box[]): void {
    if (changed.length === 0) return;
    const { heights, width, depth, window } = this.heights;
    const tile = [width, 1, depth];
    this.#queue.writeBuffer(this.windowBuffer, 0, packWindow({ origin: window!.origin.with(1, 0), size: tile }));
    for (const piece of changed.flatMap((box) => splitBox(footprintOf(box), tile))) {
      const [x, , z] = wrapCell(piece.origin, tile);
      const layout = { offset: 4 * (x + width * z), bytesPerRow: 4 * width };
      const size = [piece.size[0], piece.size[2]];
      this.#queue.writeTexture({ texture: this.texture, origin: [x, z] }, heights, layout, size);
    }
  }
}
