import { intersectBoxes, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { BOTTOMLESS, roofHeights } from '../world/column-heights.js';
import type { Grid } from './grid.js';
import { HeightMap } from './height-map.js';

/** How far down rain gets in each column of a window, kept current. */
export class RoofMap {
  readonly texture: GPUTexture;
  readonly windowBuffer: GPUBuffer;
  readonly #map: HeightMap;
  #bounds: Box;

  constructor({ resources, world, bounds }: Grid) {
    this.#bounds = bounds;
    this.#map = new HeightMap(resources, roofHeights(world, bounds));
    this.texture = this.#map.texture;
    this.windowBuffer = this.#map.windowBuffer;
  }

  moveTo(origin: Vec3): void {
    this.#bounds = { origin, size: this.#bounds.size };
  }

  /** The first cell above whatever stops rain in a column, as last updated, or undefined if nothing does. */
  heightAt(x: number, z: number): number | undefined {
    const { heights } = this.#map;
    const isInside = heights.window && intersectBoxes({ origin: [x, 0, z], size: [1, 1, 1] }, heights.window);
    return isInside && heights.at(x, z) > BOTTOMLESS ? heights.at(x, z) : undefined;
  }

  update(): void {
    const { entered, moved } = this.#map.heights.slideTo(this.#bounds);
    this.#map.upload([...entered, ...moved]);
  }
}
