import { boxVolume, checkBox, forEachCell, intersectBoxes, type Box } from '../core/box.js';
import type { Camera } from '../core/camera.js';
import { checkInteger } from '../core/checks.js';
import { VoxelWorld } from '../world/voxel-world.js';
import { terrainIds, terrainPalette } from './blocks.js';
import { Land, TERRAIN_HEIGHT, VILLAGE_LEVEL } from './land.js';
import { plant } from './plants.js';
import { Site } from './site.js';
import { buildVillage } from './village.js';

export { TERRAIN_HEIGHT, terrainPalette };

const VILLAGE: Box = { origin: [-48, 0, -48], size: [96, TERRAIN_HEIGHT, 96] };

/**
 * The endless built-in terrain. Any box of it can be generated alone, in any order, also in a worker.
 *
 * @example
 * const world = new VoxelWorld({ palette: terrainPalette() });
 * const column = { origin: [0, 0, 0], size: [32, TERRAIN_HEIGHT, 32] };
 * world.setBlocks(column, new Terrain().generate(column));
 */
export class Terrain {
  readonly #land: Land;
  readonly #ids = terrainIds();

  constructor(seed = 1) {
    this.#land = new Land(checkInteger('seed', seed));
  }

  /** The first cell above the hills in a column. */
  heightAt(x: number, z: number): number {
    return this.#land.heightAt(Math.floor(x), Math.floor(z));
  }

  /** The ids of a box, for `VoxelWorld.setBlocks` with `terrainPalette()`. */
  generate(box: Box): Uint16Array<ArrayBuffer> {
    checkInteger('the number of cells in box', boxVolume(checkBox('box', box)), 0, 2 ** 28);
    const site = new Site(box, this.#ids);
    forEachCell({ origin: box.origin, size: box.size.with(1, 1) }, (x, _, z) => this.#land.layColumn(site, x, z));
    plant(site, this.#land);
    if (intersectBoxes(box, VILLAGE)) buildVillage(site, this.#land);
    return site.cells;
  }
}

/** A world with the box worth drawing and a good place to look from. */
export interface Scene {
  readonly world: VoxelWorld;
  readonly bounds: Box;
  readonly camera: Camera;
}

/** The valley around the origin: a village by a lake, under wooded hills and a crag with a crystal grotto. */
export function villageScene(seed = 1): Scene {
  const bounds = { origin: [-128, 0, -128], size: [256, TERRAIN_HEIGHT + 16, 224] };
  const world = new VoxelWorld({ palette: terrainPalette() });
  world.setBlocks(bounds, new Terrain(seed).generate(bounds));
  return {
    world,
    bounds,
    camera: { position: [-19, VILLAGE_LEVEL + 14, 64], target: [5, VILLAGE_LEVEL + 19, 0], fieldOfView: 56 },
  };
}
