// The form that meshes take, on the CPU and on the GPU.
import type { Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';

/** Quads measure in this many steps per cell. */
export const SUBCELL = 256;

/**
 * A quad is four words, measured in `SUBCELL` steps from its mesh's origin:
 * `x | y << 16`, `z | face << 16 | flags`, `width | height << 16`, and the block id.
 */
export const QUAD_WORDS = 4;
/** The quad lies inside its cell, and takes that cell's light instead of its neighbour's. */
export const QUAD_LIT_FROM_WITHIN = 1 << 19;
/** The quad closes a cut through solid ground at the edge of the drawn box. */
export const QUAD_CUT = 1 << 20;
/** The quad is drawn turned by 45° about its upright middle, onto a diagonal of its box. */
export const QUAD_CROSSED = 1 << 21;
/** Groups 0 to 5 hold the opaque quads by face, and these the others. */
export const QUAD_GROUPS = { cutout: 6, water: 7, glass: 8 } as const;

export interface Mesh {
  readonly quads: Uint32Array<ArrayBuffer>;
  /** The first quad of each group, then the total. */
  readonly groupStarts: readonly number[];
}

export interface Quad {
  readonly face: number;
  readonly id: number;
  readonly flags: number;
  /** In cells from the mesh's origin. They are equal along the face's axis. */
  readonly min: Vec3;
  readonly max: Vec3;
}

export function unpackQuad(quads: Uint32Array, index: number): Quad {
  const at = index * QUAD_WORDS;
  const face = (quads[at + 1] >> 16) & 7;
  const min = [(quads[at] & 0xffff) / SUBCELL, (quads[at] >>> 16) / SUBCELL, (quads[at + 1] & 0xffff) / SUBCELL];
  const max = [...min];
  max[((face >> 1) + 1) % 3] += (quads[at + 2] & 0xffff) / SUBCELL;
  max[((face >> 1) + 2) % 3] += (quads[at + 2] >>> 16) / SUBCELL;
  return {
    face,
    id: quads[at + 3] & 0xffff,
    flags: quads[at + 1] & (QUAD_LIT_FROM_WITHIN | QUAD_CUT | QUAD_CROSSED),
    min,
    max,
  };
}

export const quadCount = (mesh: Mesh | undefined): number => (mesh?.quads.length ?? 0) / QUAD_WORDS;

/** The top bit of each half of a word. */
const SIGNS = 0x80008000 | 0;
const GROUP_COUNT = QUAD_GROUPS.glass + 1;

/** Gathers quads by group. Its memory serves one mesh after another. */
export class MeshBuilder {
  readonly #groups = Array.from({ length: GROUP_COUNT }, () => new Int32Array(256 * QUAD_WORDS));
  /** In words. */
  readonly #ends = new Int32Array(GROUP_COUNT);

  add(group: number, first: number, second: number, third: number, id: number): void {
    const words = this.#roomIn(group, QUAD_WORDS);
    const at = this.#ends[group];
    words[at] = first;
    words[at + 1] = second;
    words[at + 2] = third;
    words[at + 3] = id;
    this.#ends[group] = at + QUAD_WORDS;
  }

  /** Adds the parts of a mesh's quads that belong to a box of its cells, measured from that box. */
  addWithin({ quads, groupStarts }: Mesh, { origin, size }: Box): void {
    const from = new Int32Array(quads.buffer);
    // x and y are worked on side by side, as a quad holds them.
    const startXy = (origin[0] * SUBCELL) | ((origin[1] * SUBCELL) << 16);
    const startZ = (origin[2] * SUBCELL) | 0;
    const sizeXy = (size[0] * SUBCELL) | ((size[1] * SUBCELL) << 16);
    const sizeZ = (size[2] * SUBCELL) | 0;
    for (let group = 0; group < GROUP_COUNT; group++) {
      const end = groupStarts[group + 1] * QUAD_WORDS;
      const words = this.#roomIn(group, end - groupStarts[group] * QUAD_WORDS);
      let to = this.#ends[group];
      for (let at = groupStarts[group] * QUAD_WORDS; at < end; at += QUAD_WORDS) {
        const first = from[at];
        const second = from[at + 1];
        const sides = from[at + 2];
        const axis = (second >> 17) & 3;
        // It is taken as one step thick, on the side of the cell that it belongs to.
        const back = (second >> 16) & ~(second >> 21) & 1;
        const lowXy = first - (axis === 0 ? back : axis === 1 ? back << 16 : 0);
        const lowZ = (second & 0xffff) - (axis === 2 ? back : 0) - startZ;
        const highXy = lowXy + (axis === 0 ? (sides << 16) | 1 : axis === 1 ? (sides >> 16) | 0x10000 : sides);
        const highZ = lowZ + (axis === 0 ? sides >> 16 : axis === 1 ? sides & 0xffff : 1);
        // A negative difference sets the top bit of its half. A borrow from the other half only adds to such a case.
        const outside =
          ((((highXy - startXy - 0x10001) | (startXy + sizeXy - lowXy - 0x10001)) & SIGNS) |
            (((highZ - 1) | (sizeZ - lowZ - 1)) >> 31)) !==
          0;
        const sticksOut =
          ((((lowXy - startXy) | (startXy + sizeXy - highXy)) & SIGNS) | ((lowZ | (sizeZ - highZ)) >> 31)) !== 0;
        words[to] = first - startXy;
        words[to + 1] = second - startZ;
        words[to + 2] = sides;
        words[to + 3] = from[at + 3];
        if (+sticksOut > +outside) trim(words, to, from, at, origin, size);
        to += +!outside << 2;
      }
      this.#ends[group] = to;
    }
  }

  /** What was added since the last call, or undefined if nothing was. */
  take(): Mesh | undefined {
    const groupStarts = [0];
    for (let group = 0; group < GROUP_COUNT; group++) groupStarts.push(groupStarts[group] + (this.#ends[group] >> 2));
    if (groupStarts[GROUP_COUNT] === 0) return undefined;
    const quads = new Int32Array(groupStarts[GROUP_COUNT] * QUAD_WORDS);
    this.#ends.forEach(
      (end, group) => end > 0 && quads.set(this.#groups[group].subarray(0, end), groupStarts[group] * QUAD_WORDS),
    );
    this.#ends.fill(0);
    return { quads: new Uint32Array(quads.buffer), groupStarts };
  }

  #roomIn(group: number, words: number): Int32Array {
    if (this.#ends[group] + words > this.#groups[group].length) {
      const grown = new Int32Array(2 * (this.#ends[group] + words));
      grown.set(this.#groups[group]);
      this.#groups[group] = grown;
    }
    return this.#groups[group];
  }
}

/** Writes the part of a quad that lies in a box. */
function trim(words: Int32Array, to: number, from: Int32Array, at: number, origin: Vec3, size: Vec3): void {
  const axis = (from[at + 1] >> 17) & 3;
  const x = (from[at] & 0xffff) - origin[0] * SUBCELL;
  const y = (from[at] >> 16) - origin[1] * SUBCELL;
  const z = (from[at + 1] & 0xffff) - origin[2] * SUBCELL;
  const width = overlap(axis === 0 ? y : axis === 1 ? z : x, from[at + 2] & 0xffff, size[(axis + 1) % 3] * SUBCELL);
  const height = overlap(axis === 0 ? z : axis === 1 ? x : y, from[at + 2] >> 16, size[(axis + 2) % 3] * SUBCELL);
  words[to] = Math.max(x, 0) | (Math.max(y, 0) << 16);
  words[to + 1] = Math.max(z, 0) | (from[at + 1] & ~0xffff);
  words[to + 2] = width | (height << 16);
}

/** How much of a span lies between 0 and `limit`. */
function overlap(start: number, length: number, limit: number): number {
  return Math.min(start + length, limit) - Math.max(start, 0);
}
