import { boxVolume, intersectBoxes, joinBoxes, NOWHERE, splitBox, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { chunkKey } from '../world/chunk.js';
import { SlidingWatcher } from '../world/sliding-watcher.js';
import type { VoxelWorld } from '../world/voxel-world.js';

/** Asked before each upload of a frame: whether there is time for it. */
export type Allowance = () => boolean;

export const UNLIMITED: Allowance = () => true;

/** Its clock starts with the first upload, so that even a slow device gets on. */
export function allowanceOf(milliseconds: number): Allowance {
  let deadline: number | undefined;
  return () => {
    const now = performance.now();
    deadline ??= now + milliseconds;
    return now <= deadline;
  };
}

/** What a wrap-around texture has yet to be sent of a sliding box, in tiles, so that the work can be spread over frames. */
export class UploadQueue {
  /** The part of the box in which the texture holds nothing of another place. */
  held = NOWHERE;
  readonly #watcher: SlidingWatcher;
  readonly #tile: Vec3;
  readonly #toTile: (box: Box) => Box;
  readonly #entered = new Map<string, Box>();
  readonly #edited = new Map<string, Box>();

  /** `toTile` flattens a box, for tiles that stand for whole columns. */
  constructor(world: VoxelWorld, tile: Vec3, toTile = (box: Box): Box => box) {
    this.#watcher = new SlidingWatcher(world);
    this.#tile = tile;
    this.#toTile = toTile;
  }

  get isPending(): boolean {
    return this.#entered.size + this.#edited.size > 0;
  }

  /**
   * Calls `upload` with parts of `box`, each within one tile, for as long as there is time. `box` is of
   * whole tiles. `isEmpty` tells a tile that a new texture, being all zeros, does not need.
   */
  follow(box: Box, hasTime: Allowance, upload: (part: Box) => void, isEmpty: (tile: Box) => boolean): void {
    const isBlank = !this.#watcher.window;
    const { entered, edits } = this.#watcher.take(box);
    for (const tile of entered.flatMap((slab) => splitBox(this.#toTile(slab), this.#tile))) {
      if (isBlank && isEmpty(tile)) continue;
      this.#edited.delete(chunkKey(tile.origin));
      this.#entered.set(chunkKey(tile.origin), tile);
    }
    for (const edit of edits.map(this.#toTile)) {
      const key = chunkKey(edit.origin);
      if (!this.#entered.has(key)) this.#edited.set(key, joinBoxes(this.#edited.get(key), edit));
    }

    // A player's edit goes before the chunks that were loaded.
    const smallFirst = [...this.#edited].sort(([, a], [, b]) => boxVolume(a) - boxVolume(b));
    for (const [key, part] of [...smallFirst, ...this.#entered]) {
      if (!hasTime()) break;
      this.#edited.delete(key);
      this.#entered.delete(key);
      if (intersectBoxes(part, box)) upload(part);
    }
    this.held = isBlank || this.#entered.size === 0 ? box : (intersectBoxes(this.held, box) ?? NOWHERE);
  }
}
