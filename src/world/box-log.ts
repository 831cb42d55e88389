import { boxContains, boxVolume, intersectBoxes, splitBox, type Box } from '../core/box.js';
import { CHUNK_SIZE } from './chunk.js';
import { WorldWatcher } from './watcher.js';

/** A watcher that keeps its first boxes apart and in order. Only those past its room are joined by chunk. */
export class BoxLog {
  readonly #room: number;
  readonly #joined: WorldWatcher;
  #region: Box;
  #apart: Box[] = [];
  #hasJoined = false;

  constructor(region: Box, room: number) {
    this.#region = region;
    this.#room = room;
    this.#joined = new WorldWatcher(region);
  }

  get isEmpty(): boolean {
    return this.#apart.length === 0 && !this.#hasJoined;
  }

  /** From now on, what lies outside this box is ignored. */
  watch(region: Box): void {
    this.#region = this.#joined.region = region;
  }

  record(box: Box): void {
    const seen = boxContains(this.#region, box) ? box : intersectBoxes(box, this.#region);
    if (!seen) return;
    if (this.#apart.length < this.#room) this.#apart.push(seen);
    else if (boxVolume(seen) === 1) this.join(seen);
    else for (const part of splitBox(seen, CHUNK_SIZE)) this.join(part);
  }

  /** Joins a box to the others that start in the same chunk. */
  join(box: Box): void {
    this.#joined.record(box);
    this.#hasJoined = true;
  }

  take(): Box[] {
    const boxes = this.#hasJoined ? this.#apart.concat(this.#joined.take()) : this.#apart;
    this.#apart = [];
    this.#hasJoined = false;
    return boxes;
  }
}
