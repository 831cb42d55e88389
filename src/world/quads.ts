// The form that meshes take, on the CPU and on the GPU.
import { checkInteger } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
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
/**
 * These two stand for something in a cell that is no upright rectangle. They have the form of a quad of one step in that
 * cell, whose place within it carries 24 bits: the number of a facet of the block's model, or the heights of a fluid at
 * the cell's four corners.
 */
export const QUAD_FACET = 1 << 22;
export const QUAD_SLOPE = 1 << 23;
/** Where a slope has the face of the cell that it shows. */
export const SLOPE_FACE_SHIFT = 24;
/** A corner's height has 6 bits, and is one more than they say, in this many to the cell. */
export const SLOPE_STEPS = 64;
/** Groups 0 to 5 hold the opaque quads by face, and these the others. `model` has the facets and slopes that are not seen through. */
export const QUAD_GROUPS = { cutout: 6, water: 7, glass: 8, model: 9 } as const;
export type QuadKind = 'opaque' | keyof typeof QUAD_GROUPS;

export interface Mesh {
  readonly quads: Uint32Array<ArrayBuffer>;
  /** The first quad of each group, then the total. */
  readonly groupStarts: readonly number[];
}

export interface Quad {
  readonly face: number;
  readonly id: number;
  readonly flags: number;
  /** In cells from the mesh's origin. They are equal along the face's axis, but for a facet or a slope, whose cell they span. */
  readonly min: Vec3;
  readonly max: Vec3;
}

export function unpackQuad(quads: Uint32Array, index: number): Quad {
  if (!(quads instanceof Uint32Array)) throw invalidArgument('quads', quads, "a mesh's Uint32Array");
  const at = checkInteger('index', index, 0, quads.length / QUAD_WORDS - 1) * QUAD_WORDS;
  const face = (quads[at + 1] >> 16) & 7;
  const min = [(quads[at] & 0xffff) / SUBCELL, (quads[at] >>> 16) / SUBCELL, (quads[at + 1] & 0xffff) / SUBCELL];
  const id = quads[at + 3] & 0xffff;
  const flags = quads[at + 1] & (QUAD_LIT_FROM_WITHIN | QUAD_CUT | QUAD_CROSSED | QUAD_FACET | QUAD_SLOPE);
  if (flags & (QUAD_FACET | QUAD_SLOPE)) {
    const cell = min.map(Math.floor);
    const shown = flags & QUAD_SLOPE ? (quads[at + 1] >> SLOPE_FACE_SHIFT) & 7 : face;
    return { face: shown, id, flags, min: cell, max: cell.map((value) => value + 1) };
  }
  const max = [...min];
  max[((face >> 1) + 1) % 3] += (quads[at + 2] & 0xffff) / SUBCELL;
  max[((face >> 1) + 2) % 3] += (quads[at + 2] >>> 16) / SUBCELL;
  return { face, id, flags, min, max };
}

export const quadCount = (mesh: Mesh | undefined): number => (mesh?.quads.length ?? 0) / QUAD_WORDS;
