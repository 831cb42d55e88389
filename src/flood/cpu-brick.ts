// Where a brick of the CPU twin lies, in the world and in the twin's texels.
import { BRICK_WORDS } from '../../wgsl/flood/bricks.wgsl';
import type { Box } from '../core/box.js';
import { modulo } from '../core/scalar.js';
import { CHUNK_SIDE } from '../world/chunk.js';
import { BRICK_HEIGHT, RECORD_LENGTH, WORDS_PER_BRICK } from './layout.js';

/** Quicker than a remainder, for a value that is less than a size out of range. */
const wrapOnce = (value: number, size: number): number =>
  value < 0 ? value + size : value < size ? value : value - size;

const columns = /* @__PURE__ */ new Int32Array(WORDS_PER_BRICK);

/** Texels are indexed `y + sy * (x + sx * z)` with wrap-around, so that a word's cells share cache lines. */
export class BrickCells {
  /** The first cell, in the world. */
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** The cells of a column that are in the window. */
  readonly first: number;
  readonly end: number;
  /** The first cell of a column in the upper of the two chunks that it may span. */
  readonly split: number;
  /** The wrapped height of cell 0. Cells from `first` lie at or above 0, and may wrap once at the top. */
  readonly floor: number;
  /** The cell at which the column wraps, or `end`. */
  readonly seam: number;
  /** Of the whole window. */
  readonly height: number;
  readonly #width: number;
  readonly #depth: number;
  readonly #localX: number;
  readonly #localZ: number;
  readonly #wrapX: number;
  readonly #wrapZ: number;

  // `| 0` is for whole numbers that came out of a division, which would make every index a float.
  constructor({ origin, size }: Box, records: Int32Array, record: number) {
    const start = record * RECORD_LENGTH + BRICK_WORDS.origin;
    const localY = records[start + 1];
    this.#localX = records[start];
    this.#localZ = records[start + 2];
    this.x = (origin[0] + this.#localX) | 0;
    this.y = (origin[1] + localY) | 0;
    this.z = (origin[2] + this.#localZ) | 0;
    this.#width = size[0] | 0;
    this.height = size[1] | 0;
    this.#depth = size[2] | 0;
    this.#wrapX = modulo(this.x, this.#width) | 0;
    this.#wrapZ = modulo(this.z, this.#depth) | 0;
    this.first = Math.max(0, -localY) | 0;
    this.end = Math.min(BRICK_HEIGHT, this.height - localY);
    this.split = CHUNK_SIDE - (this.y & (CHUNK_SIDE - 1));
    this.floor = (modulo(this.y + this.first, this.height) - this.first) | 0;
    this.seam = Math.min(this.end, this.height - this.floor);
  }

  /** The index of a column among the window's, or -1 outside it. `x` and `z` are relative to the brick. */
  columnAt(x: number, z: number): number {
    const width = this.#width;
    const depth = this.#depth;
    if ((this.#localX + x) >>> 0 >= width || (this.#localZ + z) >>> 0 >= depth) return -1;
    return wrapOnce(this.#wrapX + x, width) + width * wrapOnce(this.#wrapZ + z, depth);
  }

  /** `columnAt` for each word. The result is valid until the next call on any brick. */
  columns(): Int32Array {
    for (let lane = 0; lane < WORDS_PER_BRICK; lane++) columns[lane] = this.columnAt(lane & 7, lane >> 3);
    return columns;
  }
}
