import { checkBox, copyBox, intersectBoxes, joinBoxes, type Box } from '../core/box.js';
import { MAX_POSITION } from '../core/checks.js';
import { chunkKey } from './chunk.js';

/**
 * One follower's view of what changed in a world. It holds at most one box per chunk of its region, so it stays
 * bounded however long it goes unread, and reading it takes nothing from other followers.
 */
export class WorldWatcher {
  readonly #changes = new Map<string, Box>();
  #region!: Box;

  constructor(region: Box) {
    this.region = region;
  }

  /** Changes outside this box are ignored. A follower that moves sets it anew. */
  get region(): Box {
    return copyBox(this.#region);
  }

  set region(region: Box) {
    this.#region = checkBox('region', region, 0, MAX_POSITION);
  }

  /** Called by the world with a box that lies within one chunk. */
  record(box: Box): void {
    const seen = intersectBoxes(box, this.#region);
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
