import { intersectBoxes, splitBox, type Box } from '../core/box.js';
import { CHUNK_SIZE } from '../world/chunk.js';
import type { Allowance } from './upload-queue.js';

/** The cells that have come into a sliding window and are not on the GPU yet, in parts of one chunk each. */
export class Entering {
  readonly #parts: Box[] = [];

  add(slabs: readonly Box[]): void {
    for (const slab of slabs) for (const part of splitBox(slab, CHUNK_SIZE)) this.#parts.push(part);
  }

  /** Uploads what is still in the window, for as long as there is time. Returns whether that was all. */
  send(window: Box, hasTime: Allowance, upload: (part: Box) => void): boolean {
    while (this.#parts.length > 0 && hasTime()) {
      const part = intersectBoxes(this.#parts.pop()!, window);
      if (part) upload(part);
    }
    return this.#parts.length === 0;
  }
}
