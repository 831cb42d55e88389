// Where a brick of the CPU twin lies, in the world and in the twin's texels.
import { BRICK_WORDS } from '../../wgsl/flood/bricks.wgsl';
import { wrapCell, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { BRICK_HEIGHT, RECORD_LENGTH } from './layout.js';

/** Quicker than a remainder, for a value that is less than a size out of range. */
const wrapOnce = (value: number, size: number): number =>
  value < 0 ? value + size : value < size ? value : value - size;

/** Texels are indexed `y + sy * (x + sx * z)` with wrap-around, so that a word's cells share cache lines. */
export class BrickCells {
  readonly origin: Vec3;
  /** The cells of a column that are in the window. */
  readonly first: number;
  readonly end: number;
  /** The wrapped height of cell 0. Cells from `first` lie at or above 0, and may wrap once at the top. */
  readonly floor: number;
  /** The cell at which the column wraps, or `end`. */
  readonly seam: number;
  /** The window's. */
  readonly height: number;
  readonly #local: Vec3;
  readonly #wrap: Int32Array;
  readonly #size: Vec3;

  constructor(window: Box, records: Int32Array, record: number) {
    const start = record * RECORD_LENGTH + BRICK_WORDS.origin;
    this.#local = [records[start], records[start + 1], records[start + 2]];
    this.origin = this.#local.map((local, axis) => local + window.origin[axis]);
    // Whole numbers that came out of a division would make every index below a float.
    this.#wrap = new Int32Array(wrapCell(this.origin, window.size));
    this.#size = window.size;
    this.first = Math.max(0, -this.#local[1]);
    this.end = Math.min(BRICK_HEIGHT, window.size[1] - this.#local[1]);
    this.floor = ((this.#wrap[1] + this.first) % window.size[1]) - this.first;
    this.height = window.size[1];
    this.seam = Math.min(this.end, this.height - this.floor);
  }

  /** The index of a column among the window's, or -1 outside it. `x` and `z` are relative to the brick. */
  columnAt(x: number, z: number): number {
    const width = this.#size[0];
    const depth = this.#size[2];
    if ((this.#local[0] + x) >>> 0 >= width || (this.#local[2] + z) >>> 0 >= depth) return -1;
    return wrapOnce(this.#wrap[0] + x, width) + width * wrapOnce(this.#wrap[2] + z, depth);
  }
}
