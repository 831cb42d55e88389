import { modulo } from '../core/scalar.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import { CHUNK_WORDS, type CellChunk, type CellWindow } from './tile-cells.js';
import { TILE_CHUNK } from './tile-grid.js';

const CHUNK_BYTES = 4 * CHUNK_WORDS;
const EMPTY_CHUNK = /* @__PURE__ */ new Uint32Array(CHUNK_WORDS);

/** The tiles on the GPU. A chunk's place is its position modulo the size, so only new and edited ones are written. */
export class CellRing {
  readonly #queue: GPUQueue;
  readonly #cells: GrowingBuffer;
  /** In chunks. Each is a power of two. */
  #size = [16, 16];
  #held = new Map<number, CellChunk>();
  #window: CellWindow | undefined;

  constructor(resources: Resources) {
    this.#queue = resources.device.queue;
    this.#cells = new GrowingBuffer(resources, 'tiles', 'storage', this.#size[0] * this.#size[1] * CHUNK_BYTES);
  }

  get buffer(): GPUBuffer {
    return this.#cells.buffer;
  }

  /** Returns the uniforms with which the kernels find tiles, counted from `firstTile`. */
  hold(window: CellWindow, firstTile: readonly number[]): Record<'cellBox' | 'cellOffset' | 'cellMask', number[]> {
    if (window !== this.#window) this.#upload(window);
    const { left, top, right, bottom } = window.range;
    const box = [left, top, right, bottom].map((chunk, at) => TILE_CHUNK * chunk - firstTile[at % 2] - (at >> 1));
    return {
      cellBox: window.chunks.length > 0 ? box : [1, 1, 0, 0],
      cellOffset: this.#size.map((side, axis) => modulo(firstTile[axis], TILE_CHUNK * side)),
      cellMask: this.#size.map((side) => TILE_CHUNK * side - 1),
    };
  }

  #upload(window: CellWindow): void {
    const { left, top, right, bottom } = window.range;
    const [across, down] = [right - left, bottom - top].map((side, axis) =>
      Math.max(this.#size[axis], 2 ** Math.ceil(Math.log2(side))),
    );
    if (this.#cells.reserve(across * down * CHUNK_BYTES)) this.#held.clear();
    this.#size = [across, down];
    const wanted = new Map(
      window.chunks.map((chunk) => [modulo(chunk.x, across) + across * modulo(chunk.y, down), chunk]),
    );
    for (const slot of this.#held.keys())
      if (!wanted.has(slot)) this.#queue.writeBuffer(this.buffer, slot * CHUNK_BYTES, EMPTY_CHUNK);
    for (const [slot, chunk] of wanted)
      if (this.#held.get(slot) !== chunk) this.#queue.writeBuffer(this.buffer, slot * CHUNK_BYTES, chunk.words);
    [this.#held, this.#window] = [wanted, window];
  }
}
