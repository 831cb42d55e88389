import { intersectBoxes, subtractBox, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import type { Resources } from '../gpu/resources.js';
import { GRID_WINDOW, packWindow } from '../gpu/volume.js';
import { columnsOf, roofHeights, type ColumnHeights } from '../world/column-heights.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { WorldWatcher } from '../world/watcher.js';
import { HeightsTexture } from './heights-texture.js';

/** How far down rain gets in each column of a window, kept current. Shaders read it with wgsl/grid/roofs.wgsl. */
export class RoofMap {
  readonly texture: GPUTexture;
  readonly windowBuffer: GPUBuffer;
  readonly #queue: GPUQueue;
  readonly #heights: ColumnHeights;
  readonly #copy: HeightsTexture;
  readonly #watcher: WorldWatcher;
  #columns: Box;
  #measured: Box | undefined;

  constructor(resources: Resources, world: VoxelWorld, bounds: Box) {
    this.#queue = resources.device.queue;
    this.#columns = columnsOf(bounds);
    this.#heights = roofHeights(world, bounds);
    this.#copy = new HeightsTexture(resources, this.#heights);
    this.#watcher = world.watch(this.#columns);
    this.texture = this.#copy.texture;
    this.windowBuffer = resources.uniform('roof window', GRID_WINDOW.size);
  }

  moveTo([x, , z]: Vec3): void {
    const { origin, size } = this.#columns;
    if (x !== origin[0] || z !== origin[2]) this.#columns = { origin: [x, origin[1], z], size };
  }

  /** The first cell above whatever stops rain in a column, as last updated, or undefined if nothing does. */
  heightAt(x: number, z: number): number | undefined {
    const isInside = this.#measured && intersectBoxes({ origin: [x, 0, z], size: [1, 1, 1] }, this.#measured);
    return isInside && this.#heights.at(x, z) > this.#columns.origin[1] ? this.#heights.at(x, z) : undefined;
  }

  update(): void {
    const [columns, before] = [this.#columns, this.#measured];
    const stale = this.#watcher.take().flatMap((edit) => intersectBoxes(edit, columns) ?? []);
    if (columns !== before) {
      stale.push(...(before ? subtractBox(columns, before) : [columns]));
      this.#queue.writeBuffer(
        this.windowBuffer,
        0,
        packWindow({ origin: columns.origin.with(1, 0), size: columns.size.with(1, 1) }),
      );
      this.#measured = this.#watcher.region = columns;
    }
    for (const box of stale) {
      this.#heights.refresh(box);
      this.#copy.upload(box);
    }
  }
}
