import { GRID_WINDOW } from '../../wgsl/grid/window.wgsl';
import { intersectBoxes, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { columnsOf, roofHeights, type ColumnHeights } from '../world/column-heights.js';
import { SlidingWatcher } from '../world/sliding-watcher.js';
import type { Grid } from './grid.js';
import { HeightsTexture } from './heights-texture.js';
import { packWindow } from './volume.js';

/** How far down rain gets in each column of a window, kept current. Shaders read it with wgsl/grid/roofs.wgsl. */
export class RoofMap {
  readonly texture: GPUTexture;
  readonly windowBuffer: GPUBuffer;
  readonly #queue: GPUQueue;
  readonly #heights: ColumnHeights;
  readonly #copy: HeightsTexture;
  readonly #watcher: SlidingWatcher;
  #columns: Box;

  constructor({ resources, world, bounds }: Grid) {
    this.#queue = resources.device.queue;
    this.#columns = columnsOf(bounds);
    this.#heights = roofHeights(world, bounds);
    this.#copy = new HeightsTexture(resources, this.#heights);
    this.#watcher = new SlidingWatcher(world);
    this.texture = this.#copy.texture;
    this.windowBuffer = resources.uniform('roof window', GRID_WINDOW.size);
  }

  moveTo([x, , z]: Vec3): void {
    const { origin, size } = this.#columns;
    if (x !== origin[0] || z !== origin[2]) this.#columns = { origin: [x, origin[1], z], size };
  }

  /** The first cell above whatever stops rain in a column, as last updated, or undefined if nothing does. */
  heightAt(x: number, z: number): number | undefined {
    const { window } = this.#watcher;
    const isInside = window && intersectBoxes({ origin: [x, 0, z], size: [1, 1, 1] }, window);
    return isInside && this.#heights.at(x, z) > this.#columns.origin[1] ? this.#heights.at(x, z) : undefined;
  }

  update(): void {
    const { origin, size } = this.#columns;
    const { entered, edits } = this.#watcher.take(this.#columns);
    if (entered.length > 0)
      this.#queue.writeBuffer(this.windowBuffer, 0, packWindow({ origin: origin.with(1, 0), size: size.with(1, 1) }));
    for (const box of [...entered, ...this.#heights.follow(entered, edits)]) this.#copy.upload(box);
  }
}
