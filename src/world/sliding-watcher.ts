import { intersectBoxes, NOWHERE, subtractBox, type Box } from '../core/box.js';
import type { WorldView } from './voxel-world.js';
import type { WorldWatcher } from './watcher.js';

/** Tells the follower of a moving window what it must read again. */
export class SlidingWatcher {
  /** As of the last `take`. */
  window: Box | undefined;
  readonly #watcher: WorldWatcher;

  constructor(world: WorldView) {
    this.#watcher = world.watch(NOWHERE);
  }

  /** What has entered the window since the last call, and the edits within it, each of which lies in one chunk. */
  take(window: Box): { entered: Box[]; edits: Box[] } {
    const entered = subtractBox(window, this.window ?? NOWHERE);
    if (entered.length > 0) this.#watcher.region = window;
    this.window = window;
    return { entered, edits: this.#watcher.take().flatMap((edit) => intersectBoxes(edit, window) ?? []) };
  }
}
