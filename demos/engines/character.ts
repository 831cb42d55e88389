// A figure of boxes on three bones, whose joints blend.
import type { Vec3 } from 'fulgur';
import { addBoxFace, type Triangles } from '../shell/triangles.js';

/** Each is this far above the one before. */
export const BONE_HEIGHTS = [0, 1.2, 1.1];
const [CLOTH, SKIN, BOOTS] = [
  [0.75, 0.75, 0.75],
  [0.8, 0.55, 0.4],
  [0.2, 0.2, 0.25],
];
const BOXES: readonly (readonly [low: Vec3, size: Vec3, color: Vec3])[] = [
  [[-0.45, 0, -0.2], [0.4, 1.2, 0.4], BOOTS],
  [[0.05, 0, -0.2], [0.4, 1.2, 0.4], BOOTS],
  [[-0.55, 1.2, -0.3], [1.1, 1.1, 0.6], CLOTH],
  [[-0.9, 1.25, -0.17], [0.3, 1.05, 0.34], SKIN],
  [[0.6, 1.25, -0.17], [0.3, 1.05, 0.34], SKIN],
  [[-0.35, 2.3, -0.35], [0.7, 0.7, 0.7], SKIN],
];

/** `joints` and `weights` have four numbers for each vertex. */
export function characterTriangles(): Triangles & { joints: number[]; weights: number[] } {
  const triangles: Triangles = { positions: [], normals: [], colors: [] };
  for (const [low, size, color] of BOXES)
    for (let face = 0; face < 6; face++) addBoxFace(triangles, low, size, face, color);
  const heights = triangles.positions.filter((_, at) => at % 3 === 1);
  return {
    ...triangles,
    joints: heights.flatMap(() => [0, 1, 2, 0]),
    weights: heights.flatMap((y) =>
      y < 1 ? [1, 0, 0, 0] : y < 2 ? [0.5, 0.5, 0, 0] : y < 2.5 ? [0, 0.8, 0.2, 0] : [0, 0, 1, 0],
    ),
  };
}

/** How far each bone leans to the side, in radians. */
export const leansAt = (time: number): number[] => [0, 0.2 * Math.cos(2 * time), -0.3 * Math.cos(2 * time)];
