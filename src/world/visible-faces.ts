// Finds the faces of a chunk that show. Masks of 32 cells along x rule out nearly all at once, and only the rest are
// looked up one by one.
import type { Box } from '../core/box.js';
import { lowestBit } from '../core/scalar.js';
import { boxOfBits, CHUNK_CELLS, CHUNK_LAYER, CHUNK_SIDE, pairsOf } from './chunk.js';
import { BlockKind, FaceFlag, type FaceTable } from './face-table.js';

// A face's key is its block's id with these bits.
export const SHOWS_BORDER = 1 << 16;
export const SHOWS_INNER = 1 << 17;
export const IS_CUT = 1 << 18;

/** By axis: the power of two that a step adds to a cell's index in its chunk. */
const AXIS_SHIFTS = [0, 10, 5];
const LAST = CHUNK_SIDE - 1;

/** The faces that point one way. `slice` runs along their axis, and `u` and `v` along the next two. */
export class VisibleFaces {
  /** At `32 * slice + v`, a bit for each u. Whoever takes the faces clears them. */
  readonly rows = new Int32Array(CHUNK_LAYER);
  /** At `32 * row + u`, wherever that bit is set. */
  readonly keys = new Int32Array(CHUNK_CELLS);
  readonly #table: FaceTable;
  // A mask for each kind of block, by the chunk's rows along x.
  readonly #drawn = new Int32Array(CHUNK_LAYER);
  readonly #opaque = new Int32Array(CHUNK_LAYER);
  readonly #water = new Int32Array(CHUNK_LAYER);
  readonly #byCell = new Int32Array(CHUNK_LAYER);

  constructor(table: FaceTable) {
    this.#table = table;
  }

  /** Takes in the chunk that `find` will be given. Returns the box of it in which anything is drawn. */
  load(ids: Uint16Array): Box | undefined {
    const [pairs, { kinds }] = [pairsOf(ids), this.#table];
    let [usedX, usedY, usedZ] = [0, 0, 0];
    for (let row = 0; row < CHUNK_LAYER; row++) {
      let drawn = 0;
      let opaque = 0;
      let water = 0;
      let byCell = 0;
      for (let x = 0, at = 16 * row; x < CHUNK_SIDE; x += 8, at += 4) {
        const a = pairs[at];
        const b = pairs[at + 1];
        const c = pairs[at + 2];
        const d = pairs[at + 3];
        const first = a & 0xffff;
        const eight =
          ((a ^ b) | (a ^ c) | (a ^ d) | (first ^ (a >>> 16))) === 0
            ? Math.imul(kinds[first], 0xff)
            : kinds[first] |
              (kinds[a >>> 16] << 1) |
              (kinds[b & 0xffff] << 2) |
              (kinds[b >>> 16] << 3) |
              (kinds[c & 0xffff] << 4) |
              (kinds[c >>> 16] << 5) |
              (kinds[d & 0xffff] << 6) |
              (kinds[d >>> 16] << 7);
        drawn |= (eight & 0xff) << x;
        opaque |= ((eight >> 8) & 0xff) << x;
        water |= ((eight >> 16) & 0xff) << x;
        byCell |= (eight >>> 24) << x;
      }
      this.#drawn[row] = drawn;
      this.#opaque[row] = opaque;
      this.#water[row] = water;
      this.#byCell[row] = byCell;
      if (drawn === 0) continue;
      usedX |= drawn;
      usedY |= 1 << (row >> 5);
      usedZ |= 1 << (row & LAST);
    }
    return boxOfBits([usedX, usedY, usedZ]);
  }

  /** Of the loaded chunk, as in a `ChunkMesh`. */
  copyOpaqueCubes(): Int32Array {
    return this.#opaque.slice();
  }

  /** Offers each loaded model, block in water, and fluid but water under water. `find` passes over those that `take` answers true for. */
  handOver(take: (cell: number) => boolean): void {
    const water = this.#water;
    for (let row = 0; row < CHUNK_LAYER; row++) {
      if (this.#byCell[row] === 0) continue;
      const submerged = row + CHUNK_SIDE < CHUNK_LAYER ? water[row] & water[row + CHUNK_SIDE] : 0;
      for (let cells = this.#byCell[row] & ~submerged; cells !== 0; cells &= cells - 1)
        if (take(CHUNK_SIDE * row + lowestBit(cells))) this.#drawn[row] ^= cells & -cells;
    }
  }

  /** `beyond` is the chunk that the faces point to. */
  find(face: number, ids: Uint16Array, beyond: Uint16Array): void {
    const [drawn, opaque, water, { rows, keys }] = [this.#drawn, this.#opaque, this.#water, this];
    const axis = face >> 1;
    const [shift, shiftU, shiftV] = [AXIS_SHIFTS[axis], AXIS_SHIFTS[(axis + 1) % 3], AXIS_SHIFTS[(axis + 2) % 3]];
    const step = (face & 1 ? 1 : -1) << shift;
    const outermost = (face & 1) * LAST;
    for (let row = 0; row < CHUNK_LAYER; row++) {
      if (drawn[row] === 0) continue;
      let opaqueAhead = 0;
      let waterAhead = 0;
      if (axis === 0) {
        const isCovered = this.#table.kinds[beyond[32 * row + LAST - outermost]] & BlockKind.opaqueCube ? 1 : 0;
        opaqueAhead = (face === 0 ? opaque[row] << 1 : opaque[row] >>> 1) | (isCovered << outermost);
        waterAhead = face === 0 ? water[row] << 1 : water[row] >>> 1;
      } else if ((((32 * row) >> shift) & LAST) !== outermost) {
        opaqueAhead = opaque[row + (step >> 5)];
        waterAhead = water[row + (step >> 5)];
      }
      const hidden = ((opaque[row] | water[row]) & opaqueAhead) | (water[row] & waterAhead);
      for (let cells = drawn[row] & ~hidden; cells !== 0; cells &= cells - 1) {
        const cell = 32 * row + lowestBit(cells);
        const slice = (cell >> shift) & LAST;
        const id = ids[cell];
        const next = slice === outermost ? beyond[cell - LAST * step] : ids[cell + step];
        const own = this.#table.flags[6 * id + face];
        const shows =
          (own & FaceFlag.inner ? SHOWS_INNER : 0) |
          (own & FaceFlag.border && !this.#table.hides(next, id, face) ? SHOWS_BORDER : 0);
        if (shows === 0) continue;
        const at = 32 * slice + ((cell >> shiftV) & LAST);
        const u = (cell >> shiftU) & LAST;
        rows[at] |= 1 << u;
        keys[32 * at + u] = shows | id;
      }
    }
  }

  /** The hidden faces on one side of a box of the chunk, measured from that box. Returns their slice. */
  findCut(face: number, ids: Uint16Array, beyond: Uint16Array, { origin, size }: Box): number {
    const { rows, keys } = this;
    const [axis, axisU, axisV] = [face >> 1, ((face >> 1) + 1) % 3, ((face >> 1) + 2) % 3];
    // The inner loop takes the axis along which cells lie closer together.
    const [inner, outer] = axis === 2 ? [axisU, axisV] : [axisV, axisU];
    const [length, cellStep, keyStep] = [size[inner] | 0, 1 << AXIS_SHIFTS[inner], axis === 2 ? 1 : CHUNK_SIDE];
    const slice = face & 1 ? (size[axis] - 1) | 0 : 0;
    const step = (face & 1 ? 1 : -1) << AXIS_SHIFTS[axis];
    const isOutermost = origin[axis] + slice === (face & 1) * LAST;
    const [ahead, toNext] = isOutermost ? [beyond, -LAST * step] : [ids, step];
    const start = (origin[0] | (origin[1] << 10) | (origin[2] << 5)) + (slice << AXIS_SHIFTS[axis]);
    // Most cells repeat the pair of blocks before them.
    let lastPair = 0;
    let key = 0;
    for (let line = 0; line < size[outer]; line++) {
      let at = CHUNK_LAYER * slice + (axis === 2 ? CHUNK_SIDE * line : line);
      for (
        let left = length, cell = start + (line << AXIS_SHIFTS[outer]);
        left > 0;
        left--, cell += cellStep, at += keyStep
      ) {
        const pair = ids[cell] | (ahead[cell + toNext] << 16);
        if (pair !== lastPair) {
          const id = pair & 0xffff;
          const isCut = this.#table.flags[6 * id + face] & FaceFlag.border && this.#table.hides(pair >>> 16, id, face);
          key = isCut ? id | SHOWS_BORDER | IS_CUT : 0;
          lastPair = pair;
        }
        keys[at] = key;
        rows[at >> 5] |= ((key >> 16) & 1) << at;
      }
    }
    return slice;
  }
}
