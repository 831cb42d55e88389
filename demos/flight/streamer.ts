// The worker's side of the flight: a world of its own, which it generates, meshes and unloads.
import type { Box, Vec3 } from 'fulgur';
import { MeshSet, VoxelWorld, type MeshChanges } from 'fulgur/cpu';
import { Terrain, TERRAIN_HEIGHT, terrainPalette } from 'fulgur/terrain';

/** The world is loaded in columns of this side, and the bounds move by as much. */
export const STEP = 32;

/** What the page must do to its own world and meshes to show the bounds at `origin`. */
export interface Delivery {
  readonly origin: Vec3;
  readonly loaded: { box: Box; ids: Uint16Array<ArrayBuffer> }[];
  readonly unloaded: Box[];
  readonly meshes: MeshChanges;
}

export function applyBlocks(world: VoxelWorld, { loaded, unloaded }: Pick<Delivery, 'loaded' | 'unloaded'>): void {
  for (const box of unloaded) world.fill(box, 0);
  for (const { box, ids } of loaded) world.setBlocks(box, ids);
}

export class Streamer {
  readonly #terrain = new Terrain();
  readonly #world = new VoxelWorld({ palette: terrainPalette() });
  #meshes: MeshSet | undefined;
  #columns = new Map<string, Box>();

  moveTo(bounds: Box): Delivery {
    const { origin, size } = bounds;
    const [before, columns] = [this.#columns, new Map<string, Box>()];
    // One column more on every side, since light comes in from there.
    for (let z = origin[2] - STEP; z <= origin[2] + size[2]; z += STEP) {
      for (let x = origin[0] - STEP; x <= origin[0] + size[0]; x += STEP)
        columns.set(`${x},${z}`, { origin: [x, 0, z], size: [STEP, STEP * Math.ceil(TERRAIN_HEIGHT / STEP), STEP] });
    }
    const blocks = {
      loaded: [...columns].flatMap(([key, box]) => (before.has(key) ? [] : { box, ids: this.#terrain.generate(box) })),
      unloaded: [...before].flatMap(([key, box]) => (columns.has(key) ? [] : box)),
    };
    this.#columns = columns;
    applyBlocks(this.#world, blocks);
    this.#meshes ??= new MeshSet(this.#world, bounds);
    return { origin, ...blocks, meshes: this.#meshes.update(bounds) };
  }
}
