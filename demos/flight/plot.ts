import type { Box, Vec3, VoxelWorld } from 'fulgur';
import { fluidName, LEVELS, type Fluid } from './palette.js';

/** Generated land that is being reworked. Writes outside it are dropped, so a work is the same however plots cut it. */
export class Plot {
  readonly #world: VoxelWorld;
  readonly #box: Box;
  readonly #ids: Uint16Array;

  /** `world` lends its palette. */
  constructor(world: VoxelWorld, box: Box, ids: Uint16Array) {
    this.#world = world;
    this.#box = box;
    this.#ids = ids;
  }

  /** Those between two corners, both included, that lie in the plot. */
  *columns([firstX, firstZ]: readonly number[], [lastX, lastZ]: readonly number[]): Generator<[x: number, z: number]> {
    const { origin, size } = this.#box;
    for (let z = Math.max(firstZ, origin[2]); z <= Math.min(lastZ, origin[2] + size[2] - 1); z++)
      for (let x = Math.max(firstX, origin[0]); x <= Math.min(lastX, origin[0] + size[0] - 1); x++) yield [x, z];
  }

  set(cell: Vec3, name: string): void {
    this.fill(cell, cell, name);
  }

  /** Between two cells, both included. */
  fill(first: Vec3, last: Vec3, name: string): void {
    const [{ origin, size }, id] = [this.#box, this.#world.idOf(name)];
    for (const [x, z] of this.columns([first[0], first[2]], [last[0], last[2]])) {
      for (let y = Math.max(first[1], origin[1]); y <= Math.min(last[1], origin[1] + size[1] - 1); y++)
        this.#ids[x - origin[0] + size[0] * (z - origin[2] + size[2] * (y - origin[1]))] = id;
    }
  }

  /** Fills a column from a cell up to a height, which need not be whole. */
  pour([x, bottom, z]: Vec3, height: number, fluid: Fluid): void {
    const top = Math.ceil(height) - 1;
    this.fill([x, bottom, z], [x, top - 1, z], fluidName(fluid, LEVELS));
    this.set([x, top, z], fluidName(fluid, Math.ceil(LEVELS * (height - top))));
  }
}
