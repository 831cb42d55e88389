// The worker's side of the land: a world of its own, which it generates, edits, meshes and unloads.
import type { Box, Vec3 } from 'fulgur';
import { MeshSet, setTint, VoxelWorld, type MeshChanges } from 'fulgur/cpu';
import { TERRAIN_HEIGHT } from 'fulgur/terrain';
import type { Edit } from '../shell/walking/building.js';
import { palette } from './palette.js';
import { generate } from './scenery.js';
import { TINT_NAMES, tintsOver } from './tints.js';

/** The world is loaded in columns of this side, and the bounds move by as much. */
export const STEP = 32;
/** Below the terrain's own, to make room for the cavern. */
export const WORLD_FLOOR = -16;
export const WORLD_HEIGHT = TERRAIN_HEIGHT - WORLD_FLOOR;

/** What the page asks for: the bounds to show, and the edits that it has made since it last asked. */
export interface Order {
  readonly bounds: Box;
  readonly edits: readonly Edit[];
}

/** What the page must do to its own world and meshes to show the bounds at `origin`. */
export interface Delivery {
  readonly origin: Vec3;
  readonly loaded: { box: Box; ids: Uint16Array<ArrayBuffer>; tints: Uint8Array<ArrayBuffer>[] }[];
  readonly unloaded: Box[];
  readonly meshes: MeshChanges;
}

export function applyBlocks(world: VoxelWorld, { loaded, unloaded }: Pick<Delivery, 'loaded' | 'unloaded'>): void {
  for (const box of unloaded) world.fill(box, 0);
  for (const { box, ids } of loaded) world.setBlocks(box, ids);
}

/** Only a world that is drawn needs them. */
export function applyTints(world: VoxelWorld, { loaded, unloaded }: Delivery): void {
  TINT_NAMES.forEach((name, at) => {
    for (const box of unloaded) setTint(world, name, box, undefined);
    for (const { box, tints } of loaded) setTint(world, name, box, tints[at]);
  });
}

const columnKey = (x: number, z: number): string => `${Math.floor(x / STEP)},${Math.floor(z / STEP)}`;

export class Streamer {
  readonly #world = new VoxelWorld({ palette: palette() });
  /** By column, then by cell. They outlive their column, which is generated afresh when it comes back. */
  readonly #edits = new Map<string, Map<string, Edit>>();
  #meshes: MeshSet | undefined;
  #columns = new Map<string, Box>();

  moveTo(bounds: Box, edits: readonly Edit[] = []): Delivery {
    for (const edit of edits) this.#apply(edit);
    const { origin, size } = bounds;
    const [before, columns] = [this.#columns, new Map<string, Box>()];
    // One column more on every side, since light comes in from there.
    for (let z = origin[2] - STEP; z <= origin[2] + size[2]; z += STEP) {
      for (let x = origin[0] - STEP; x <= origin[0] + size[0]; x += STEP)
        columns.set(columnKey(x, z), { origin: [x, WORLD_FLOOR, z], size: [STEP, WORLD_HEIGHT, STEP] });
    }
    const blocks = {
      loaded: [...columns].flatMap(([key, box]) =>
        before.has(key) ? [] : { box, ids: this.#generate(key, box), tints: tintsOver(box) },
      ),
      unloaded: [...before].flatMap(([key, box]) => (columns.has(key) ? [] : box)),
    };
    this.#columns = columns;
    applyBlocks(this.#world, blocks);
    this.#meshes ??= new MeshSet(this.#world, bounds);
    return { origin, ...blocks, meshes: this.#meshes.update(bounds) };
  }

  #apply(edit: Edit): void {
    const key = columnKey(edit.cell[0], edit.cell[2]);
    this.#edits.set(key, (this.#edits.get(key) ?? new Map<string, Edit>()).set(edit.cell.join(), edit));
    if (this.#columns.has(key)) this.#world.setBlock(edit.cell, edit.id);
  }

  #generate(key: string, column: Box): Uint16Array<ArrayBuffer> {
    const ids = generate(this.#world, column);
    for (const { cell, id } of this.#edits.get(key)?.values() ?? []) {
      const [x, y, z] = cell.map((value, axis) => value - column.origin[axis]);
      ids[x + STEP * (z + STEP * y)] = id;
    }
    return ids;
  }
}
