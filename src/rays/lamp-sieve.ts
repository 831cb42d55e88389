// Finds the lamps that may light a patch without trying them all. Along each axis, a mask for every cell has a bit for
// each lamp that reaches that far, so a few masks leave only those in front whose cube meets the patch.
import { clamp, countBits, lowestBit } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { CHUNK_SIDE } from '../world/chunk.js';
import { SUBCELL } from '../world/quads.js';
import type { Lamp } from './lamps.js';
import { EXTENT_FACE, EXTENT_HIGH, EXTENT_WORDS } from './patches.js';

/** A patch's padding lies up to half a cell outside it, and its texels just off its plane. In steps. */
const PADDING = 131;
const LIFT = 3;
/** The places of a patch's sides, from 0 to 32. */
const PLACES = CHUNK_SIDE + 1;
const FIRST_FACE = 6;

/** Some lamps, as the patches of one chunk see them. */
export class LampSieve {
  /** What the last `sift` left: a bit for each lamp. */
  readonly passed: Int32Array;
  /** What the last `find` found: places among the lamps, in order. */
  readonly found: Int32Array;
  /** The x, y and z of each from the mesh's origin, and its squared range. */
  readonly #spheres: Int32Array;
  readonly #words: number;
  /** By kind, place and word. Kinds 0 to 2 are for a patch's low sides, 3 to 5 for its high ones, and then come its faces. */
  readonly #masks: Int32Array;

  constructor(lamps: readonly Lamp[], origin: Vec3) {
    const words = (lamps.length + 31) >> 5;
    const [spheres, masks] = [new Int32Array(4 * lamps.length), new Int32Array(12 * PLACES * words)];
    const mark = (kind: number, steps: number, lamp: number): void => {
      masks[(kind * PLACES + clamp(steps >> 8, 0, CHUNK_SIDE)) * words + (lamp >> 5)] |= 1 << lamp;
    };
    lamps.forEach(({ position, range }, lamp) => {
      spheres[4 * lamp + 3] = range ** 2 + LIFT ** 2;
      for (let axis = 0; axis < 3; axis++) {
        const at = (spheres[4 * lamp + axis] = position[axis] - origin[axis] * SUBCELL);
        mark(axis, at + range + PADDING, lamp);
        mark(axis + 3, at - range - PADDING, lamp);
        mark(FIRST_FACE + 2 * axis, at + SUBCELL, lamp);
        mark(FIRST_FACE + 2 * axis + 1, at, lamp);
      }
    });
    for (let kind = 0; kind < 12; kind++) {
      const [start, end] = [kind * PLACES * words, (kind + 1) * PLACES * words];
      // A lamp that serves one place serves all those before it, or else all those after it.
      if (kind < FIRST_FACE ? kind < 3 : kind & 1)
        for (let at = end - words - 1; at >= start; at--) masks[at] |= masks[at + words];
      else for (let at = start + words; at < end; at++) masks[at] |= masks[at - words];
    }
    this.passed = new Int32Array(words);
    this.found = new Int32Array(lamps.length + 1);
    this.#spheres = spheres;
    this.#words = words;
    this.#masks = masks;
  }

  /** Counts the lamps that pass the masks. */
  sift(extents: Int32Array, patch: number): number {
    const passed = this.passed;
    const masks = this.#masks;
    const words = this.#words;
    const at = EXTENT_WORDS * patch;
    const face = extents[at + EXTENT_FACE];
    const lowX = (extents[at] >> 8) * words;
    const lowY = (PLACES + (extents[at + 1] >> 8)) * words;
    const lowZ = (2 * PLACES + (extents[at + 2] >> 8)) * words;
    const highX = (3 * PLACES + (extents[at + EXTENT_HIGH] >> 8)) * words;
    const highY = (4 * PLACES + (extents[at + EXTENT_HIGH + 1] >> 8)) * words;
    const highZ = (5 * PLACES + (extents[at + EXTENT_HIGH + 2] >> 8)) * words;
    // A plane within a cell is rounded away from the side that it faces.
    const front =
      ((FIRST_FACE + face) * PLACES + ((extents[at + (face >> 1)] + (face & 1 ? 0 : SUBCELL - 1)) >> 8)) * words;
    let count = 0;
    for (let word = 0; word < words; word++) {
      passed[word] =
        masks[front + word] &
        masks[lowX + word] &
        masks[lowY + word] &
        masks[lowZ + word] &
        masks[highX + word] &
        masks[highY + word] &
        masks[highZ + word];
      if (passed[word] !== 0) count += countBits(passed[word]);
    }
    return count;
  }

  /** After `sift`: counts those that are really in front of the patch, and in range of some texel of it. */
  find(extents: Int32Array, patch: number): number {
    const found = this.found;
    const spheres = this.#spheres;
    const at = EXTENT_WORDS * patch;
    const axis = extents[at + EXTENT_FACE] >> 1;
    const sign = 2 * (extents[at + EXTENT_FACE] & 1) - 1;
    const plane = extents[at + axis];
    const u = axis === 0 ? 1 : 0;
    const v = axis === 2 ? 1 : 2;
    const lowU = (extents[at + u] - PADDING) | 0;
    const lowV = (extents[at + v] - PADDING) | 0;
    const highU = (extents[at + EXTENT_HIGH + u] + PADDING) | 0;
    const highV = (extents[at + EXTENT_HIGH + v] + PADDING) | 0;
    let count = 0;
    for (let word = 0; word < this.#words; word++) {
      for (let lamps = this.passed[word]; lamps !== 0; lamps &= lamps - 1) {
        const lamp = 32 * word + lowestBit(lamps);
        const height = Math.imul(spheres[4 * lamp + axis] - plane, sign);
        const alongU = gap(spheres[4 * lamp + u], lowU, highU);
        const alongV = gap(spheres[4 * lamp + v], lowV, highV);
        const beyond =
          (Math.imul(alongU, alongU) +
            Math.imul(alongV, alongV) +
            Math.imul(height - LIFT, height - LIFT) -
            spheres[4 * lamp + 3]) |
          0;
        // Counted by two sign bits, since a branch here would often be mispredicted.
        found[count] = lamp;
        count += (beyond & (0 - height)) >>> 31;
      }
    }
    return count;
  }
}

/** How far a value lies outside a span. */
function gap(value: number, low: number, high: number): number {
  const below = (low - value) | 0;
  const above = (value - high) | 0;
  return (below & ~(below >> 31)) | (above & ~(above >> 31));
}
