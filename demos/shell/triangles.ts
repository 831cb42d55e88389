// Blocks and boxes as plain triangles, for another engine to draw.
import type { Vec3 } from 'fulgur';

export interface Triangles {
  readonly positions: number[];
  readonly normals: number[];
  /** Linear, with alpha. */
  readonly colors: number[];
}

/** Anticlockwise from outside. */
export function addBoxFace(
  { positions, normals, colors }: Triangles,
  low: Vec3,
  size: Vec3,
  face: number,
  color: Vec3,
): void {
  const [axis, side] = [face >> 1, face & 1];
  for (const corner of side ? [0, 1, 3, 0, 3, 2] : [0, 3, 1, 0, 2, 3]) {
    const steps = [side, corner & 1, corner >> 1];
    positions.push(...low.map((start, along) => start + size[along] * steps[(along - axis + 3) % 3]));
    normals.push(...[0, 0, 0].with(axis, 2 * side - 1));
    colors.push(...color, 1);
  }
}
