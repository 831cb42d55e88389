// A quad as the triangles that an engine draws.
import type { unpackQuad } from 'fulgur';

type Quad = ReturnType<typeof unpackQuad>;

/** In zigzag order, from the origin of its mesh. */
export function quadCorners({ face, min, max }: Quad): number[][] {
  const axis = face >> 1;
  return [0, 1, 2, 3].map((corner) => {
    const isHigh = [0, corner & 1, corner >> 1];
    return [0, 1, 2].map((along) => (isHigh[(along - axis + 3) % 3] ? max : min)[along]);
  });
}

/** Places among those corners, wound to face outwards. */
export const quadTriangles = ({ face }: Quad): number[] => (face & 1 ? [0, 1, 3, 0, 3, 2] : [0, 3, 1, 0, 2, 3]);
