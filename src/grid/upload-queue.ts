import { intersectBoxes, joinBoxes, NOWHERE, splitBox, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { chunkKey } from '../world/chunk.js';
import { SlidingWatcher } from '../world/sliding-watcher.js';
import type { VoxelWorld } from '../world/voxel-world.js';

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
   * Calls `upload` with parts of `box`, each within one tile, until `performance.now()` passes `deadline`. `box` is of
   * whole tiles. `isEmpty` tells a tile that a new texture, being all zeros, does not need.
   */
  follow(box: Box, deadline: number, upload: (part: Box) => void, isEmpty: (tile: Box) => boolean): void {
    const isBlank = !this.#watcher.window;
    const { entered, edits } = this.#watcher.take(box);
    for (const tile of entered.flatMap((slab) => splitBox(this.#toTile(slab), this.#tile)))
      if (!isBlank || !isEmpty(tile)) this.#entered.set(chunkKey(tile.origin), tile);
    for (const edit of edits.map(this.#toTile)) {
      const key = chunkKey(edit.origin);
      if (!this.#entered.has(key)) this.#edited.set(key, joinBoxes(this.#edited.get(key), edit));
    }

    // Each queue moves on by at least one, however late it is.
    for (const queue of [this.#edited, this.#entered]) {
      for (const [key, part] of queue) {
        queue.delete(key);
        if (!intersectBoxes(part, box)) continue;
        upload(part);
        if (performance.now() > deadline) break;
      }
    }
    this.held = isBlank || this.#entered.size === 0 ? box : (intersectBoxes(this.held, box) ?? NOWHERE);
  }
}
