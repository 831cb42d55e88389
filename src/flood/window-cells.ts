// Names each cell of the window by one integer, for the queues, and finds its texel and its neighbours' without dividing.
import type { Box } from '../core/box.js';
import { modulo } from '../core/scalar.js';

/** Added to any other offsets, it leaves a negative index. */
const WALL = -(2 ** 29);

/** By face: the indices of the texels beside the cell of the last `locate`. They are negative outside the window. */
export const around = /* @__PURE__ */ new Int32Array(6);

const bitsFor = (side: number): number => 32 - Math.clz32(side - 1);

/** What each place along an axis adds to a texel's index, from the wall before the window to the wall after it. */
function offsetsAlong(start: number, side: number, stride: number): Int32Array {
  const offsets = new Int32Array(side + 2).fill(WALL);
  for (let local = 0; local < side; local++) offsets[local + 1] = stride * modulo(start + local, side);
  return offsets;
}

/** A cell is its place within the window, as bits of z, x and y. A window holds 2²⁸ cells, so 31 bits suffice. */
export class WindowCells {
  readonly window: Box;
  /** By face: what to add to a cell for its neighbour. */
  readonly steps: Int32Array;
  readonly #shiftX: number;
  readonly #shiftZ: number;
  readonly #offsetsX: Int32Array;
  readonly #offsetsY: Int32Array;
  readonly #offsetsZ: Int32Array;

  constructor(window: Box) {
    const [{ origin }, [width, height, depth]] = [window, window.size];
    this.window = window;
    this.#shiftX = bitsFor(height);
    this.#shiftZ = this.#shiftX + bitsFor(width);
    this.steps = Int32Array.from([1 << this.#shiftX, 1, 1 << this.#shiftZ].flatMap((step) => [-step, step]));
    this.#offsetsX = offsetsAlong(origin[0], width, height);
    this.#offsetsY = offsetsAlong(origin[1], height, 1);
    this.#offsetsZ = offsetsAlong(origin[2], depth, height * width);
  }

  /** From world coordinates within the window. */
  cellAt(x: number, y: number, z: number): number {
    const { origin } = this.window;
    return (y - origin[1]) | ((x - origin[0]) << this.#shiftX) | ((z - origin[2]) << this.#shiftZ);
  }

  localX(cell: number): number {
    return (cell & ((1 << this.#shiftZ) - 1)) >> this.#shiftX;
  }

  localY(cell: number): number {
    return cell & ((1 << this.#shiftX) - 1);
  }

  localZ(cell: number): number {
    return cell >> this.#shiftZ;
  }

  indexOf(cell: number): number {
    return (
      this.#offsetsX[this.localX(cell) + 1] +
      this.#offsetsY[this.localY(cell) + 1] +
      this.#offsetsZ[this.localZ(cell) + 1]
    );
  }

  /** Returns the index of a cell's texel, and sets `around`. */
  locate(cell: number): number {
    const x = this.localX(cell);
    const y = this.localY(cell);
    const z = this.localZ(cell);
    const offsetX = this.#offsetsX[x + 1];
    const offsetY = this.#offsetsY[y + 1];
    const offsetZ = this.#offsetsZ[z + 1];
    around[0] = this.#offsetsX[x] + offsetY + offsetZ;
    around[1] = this.#offsetsX[x + 2] + offsetY + offsetZ;
    around[2] = offsetX + this.#offsetsY[y] + offsetZ;
    around[3] = offsetX + this.#offsetsY[y + 2] + offsetZ;
    around[4] = offsetX + offsetY + this.#offsetsZ[z];
    around[5] = offsetX + offsetY + this.#offsetsZ[z + 2];
    return offsetX + offsetY + offsetZ;
  }
}
