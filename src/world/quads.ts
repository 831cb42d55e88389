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
  if (!(quads instanceof Uint32Array)) throw invalidArgument('quads', quads, "a mesh's Uint32Array");
  const at = checkInteger('index', index, 0, quads.length / QUAD_WORDS - 1) * QUAD_WORDS;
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
