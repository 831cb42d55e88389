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
    const [startX, startY, startZ] = Int32Array.from(origin, (start) => start * SUBCELL);
    const [sizeX, sizeY, sizeZ] = Int32Array.from(size, (side) => side * SUBCELL);
    for (let group = 0; group < GROUP_COUNT; group++) {
      const end = groupStarts[group + 1] * QUAD_WORDS;
      const words = this.#roomIn(group, end - groupStarts[group] * QUAD_WORDS);
      let to = this.#ends[group];
      for (let at = groupStarts[group] * QUAD_WORDS; at < end; at += QUAD_WORDS) {
        const second = from[at + 1];
        const x = (from[at] & 0xffff) - startX;
        const y = (from[at] >> 16) - startY;
        const z = (second & 0xffff) - startZ;
        if (x > sizeX || y > sizeY || z > sizeZ) continue;
        const axis = (second >> 17) & 3;
        // A face that points up its axis belongs to the cell behind it.
        const depth = (axis === 0 ? x : axis === 1 ? y : z) - (second & QUAD_CROSSED ? 0 : (second >> 16) & 1);
        if (depth < 0 || depth >= (axis === 0 ? sizeX : axis === 1 ? sizeY : sizeZ)) continue;
        const width = overlap(
          axis === 0 ? y : axis === 1 ? z : x,
          from[at + 2] & 0xffff,
          axis === 0 ? sizeY : axis === 1 ? sizeZ : sizeX,
        );
        const height = overlap(
          axis === 0 ? z : axis === 1 ? x : y,
          from[at + 2] >> 16,
          axis === 0 ? sizeZ : axis === 1 ? sizeX : sizeY,
        );
        if (width <= 0 || height <= 0) continue;
        words[to] = Math.max(x, 0) | (Math.max(y, 0) << 16);
        words[to + 1] = Math.max(z, 0) | (second & ~0xffff);
        words[to + 2] = width | (height << 16);
        words[to + 3] = from[at + 3];
        to += QUAD_WORDS;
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

/** How much of a span lies between 0 and `limit`. */
function overlap(start: number, length: number, limit: number): number {
  return Math.min(start + length, limit) - Math.max(start, 0);
}
