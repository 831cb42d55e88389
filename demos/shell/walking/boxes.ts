// Turns painted boxes into a mesh with one texture.
import type { Face, Pixels, Vec3 } from 'fulgur';
import { clamp } from '../space.js';
import { randomFrom } from './random.js';

export const TEXELS_PER_BLOCK = 16;
const ATLAS_SIDE = 64;
const GRAIN = 0.12;

export interface Texel {
  readonly face: Face;
  /** From the top left of the face, seen from outside. */
  readonly column: number;
  readonly row: number;
  /** The texel's middle in the model, so that a pattern can run around edges. */
  readonly point: Vec3;
}

/** Gives sRGB as 0xrrggbb. */
export type Paint = number | ((texel: Texel) => number);

/** Measured in texels. The size is whole. */
export type PaintedBox = readonly [corner: Vec3, size: Vec3, paint: Paint];

export interface BoxMesh {
  readonly positions: number[];
  readonly normals: number[];
  readonly uvs: number[];
  readonly indices: number[];
  readonly texture: Pixels;
}

/** Each face's normal, and the ways that its columns and rows run. */
const FACES: readonly (readonly [Face, normal: Vec3, across: Vec3, down: Vec3])[] = [
  ['-x', [-1, 0, 0], [0, 0, 1], [0, -1, 0]],
  ['+x', [1, 0, 0], [0, 0, -1], [0, -1, 0]],
  ['-z', [0, 0, -1], [-1, 0, 0], [0, -1, 0]],
  ['+z', [0, 0, 1], [1, 0, 0], [0, -1, 0]],
  ['-y', [0, -1, 0], [1, 0, 0], [0, 0, -1]],
  ['+y', [0, 1, 0], [1, 0, 0], [0, 0, 1]],
];
/** Counter-clockwise from outside. */
const CORNERS = [
  [0, 0],
  [0, 1],
  [1, 1],
  [1, 0],
];

/** Hands out rectangles of the atlas, in rows. */
function shelves(): (width: number, height: number) => number[] {
  let [left, top, bottom] = [0, 0, 0];
  return (width, height) => {
    if (left + width > ATLAS_SIDE) [left, top] = [0, bottom];
    bottom = Math.max(bottom, top + height);
    if (bottom > ATLAS_SIDE) throw new Error('The boxes do not fit in one texture.');
    left += width;
    return [left - width, top];
  };
}

export function meshBoxes(boxes: readonly PaintedBox[]): BoxMesh {
  const data = new Uint8Array(4 * ATLAS_SIDE ** 2).fill(255);
  const texture = { width: ATLAS_SIDE, height: ATLAS_SIDE, data };
  const mesh: BoxMesh = { positions: [], normals: [], uvs: [], indices: [], texture };
  const [reserve, random] = [shelves(), randomFrom(1)];
  for (const [corner, size, paint] of boxes) {
    for (const [face, normal, across, down] of FACES) {
      const [width, height] = [across, down].map((way) => size[way.findIndex(Boolean)]);
      const pointAt = (column: number, row: number): Vec3 =>
        corner.map(
          (start, axis) =>
            start +
            (size[axis] * (1 + normal[axis])) / 2 +
            across[axis] * (column - width / 2) +
            down[axis] * (row - height / 2),
        );
      // A border of one texel keeps the neighbours in the atlas from bleeding in.
      const [left, top] = reserve(width + 2, height + 2);
      for (let y = 0; y < height + 2; y++) {
        for (let x = 0; x < width + 2; x++) {
          const [column, row] = [clamp(x - 1, 0, width - 1), clamp(y - 1, 0, height - 1)];
          const color =
            typeof paint === 'number' ? paint : paint({ face, column, row, point: pointAt(column + 0.5, row + 0.5) });
          const shade = 1 - GRAIN * random();
          const bytes = [16, 8, 0].map((shift) => ((color >> shift) & 255) * shade);
          data.set(bytes, 4 * (left + x + ATLAS_SIDE * (top + y)));
        }
      }
      mesh.indices.push(...[0, 1, 2, 0, 2, 3].map((index) => index + mesh.positions.length / 3));
      for (const [u, v] of CORNERS) {
        mesh.positions.push(...pointAt(u * width, v * height).map((value) => value / TEXELS_PER_BLOCK));
        mesh.normals.push(...normal);
        mesh.uvs.push((left + 1 + u * width) / ATLAS_SIDE, (top + 1 + v * height) / ATLAS_SIDE);
      }
    }
  }
  return mesh;
}
