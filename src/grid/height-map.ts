import { GRID_WINDOW_BYTES } from '../../wgsl/grid/window.wgsl';
import { footprintOf, splitBox, wrapCell, type Box } from '../core/box.js';
import type { Resources } from '../gpu/resources.js';
import type { ColumnHeights } from '../world/column-heights.js';
import { packWindow } from './volume.js';

/** Column heights in an `r32sint` texture, with the same wrap-around. */
export class HeightsTexture {
  readonly texture: GPUTexture;
  readonly heights: ColumnHeights;
  protected readonly queue: GPUQueue;

  constructor(resources: Resources, heights: ColumnHeights) {
    this.queue = resources.device.queue;
    this.heights = heights;
    this.texture = resources.texture('column heights', {
      size: [heights.width, heights.depth],
      format: 'r32sint',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
  }

  /** Uploads the columns under some boxes. */
  upload(changed: readonly Box[]): void {
    const { heights, width, depth } = this.heights;
    const tile = [width, 1, depth];
    for (const piece of changed.flatMap((box) => splitBox(footprintOf(box), tile))) {
      const [x, , z] = wrapCell(piece.origin, tile);
      const layout = { offset: 4 * (x + width * z), bytesPerRow: 4 * width };
      const size = [piece.size[0], piece.size[2]];
      this.queue.writeTexture({ texture: this.texture, origin: [x, z] }, heights, layout, size);
    }
  }
}

/** With a `GridWindow` that places it in the world, as wgsl/grid/roofs.wgsl reads it. The flood has a window already. */
export class HeightMap extends HeightsTexture {
  readonly windowBuffer: GPUBuffer;

  constructor(resources: Resources, heights: ColumnHeights) {
    super(resources, heights);
    this.windowBuffer = resources.uniform('heights window', GRID_WINDOW_BYTES);
  }

  override upload(changed: readonly Box[]): void {
    if (changed.length === 0) return;
    const { window, width, depth } = this.heights;
    this.queue.writeBuffer(
      this.windowBuffer,
      0,
      packWindow({ origin: window!.origin.with(1, 0), size: [width, 1, depth] }),
    );
    super.upload(changed);
  }
}
