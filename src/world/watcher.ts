import { intersectBoxes, joinBoxes, type Box } from '../core/box.js';
import { chunkKey } from './chunk.js';

/**
 * One follower's view of what changed in a world. It holds at most one box per chunk of its region, so it stays
 * bounded however long it goes unread, and reading it takes nothing from other followers.
 */
export class WorldWatcher {
  /** Changes outside this box are ignored. A follower that moves sets it anew. */
  region: Box;
  readonly #changes = new Map<string, Box>();

  constructor(region: Box) {
    this.region = region;
  }

  /** Called by the world with a box that lies within one chunk. */
  record(box: Box): void {
    const seen = intersectBoxes(box, this.region);
    if (!seen) return;
    const key = chunkKey(seen.origin);
    this.#changes.set(key, joinBoxes(this.#changes.get(key), seen));
  }

  /** The boxes that changed since the last call, each within one chunk. */
  take(): Box[] {
    const boxes = [...this.#changes.values()];
    this.#changes.clear();
    return boxes;
  }
}
