// Transforms of the plane: a, b, c, d, e and f, as for a 2D canvas.
import { radians } from '../core/scalar.js';
import type { Rect } from '../lights2d/rect.js';

export type Affine = readonly number[];

export interface CheckedView {
  readonly centre: readonly number[];
  readonly size: readonly number[];
  readonly zoom: number;
  readonly angle: number;
}

/** From the unit square to a rectangle. */
export const onto = (x: number, y: number, width: number, height: number): Affine => [width, 0, 0, height, x, y];

export const applied = (by: Affine, x: number, y: number): number[] => [
  by[0] * x + by[2] * y + by[4],
  by[1] * x + by[3] * y + by[5],
];

/** `inner` acts first. */
export const composed = (outer: Affine, inner: Affine): Affine => [
  outer[0] * inner[0] + outer[2] * inner[1],
  outer[1] * inner[0] + outer[3] * inner[1],
  outer[0] * inner[2] + outer[2] * inner[3],
  outer[1] * inner[2] + outer[3] * inner[3],
  outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
  outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
];

export const determinantOf = (of: Affine): number => of[0] * of[3] - of[1] * of[2];

export function inverted(of: Affine): Affine {
  const [a, b, c, d, e, f] = of;
  const scale = 1 / determinantOf(of);
  return [d * scale, -b * scale, -c * scale, a * scale, (c * f - d * e) * scale, (b * e - a * f) * scale];
}

/** Around where it takes the unit square. */
export const boundsOfSquare = ([a, b, c, d, e, f]: Affine): Rect => ({
  left: e + Math.min(a, 0) + Math.min(c, 0),
  top: f + Math.min(b, 0) + Math.min(d, 0),
  right: e + Math.max(a, 0) + Math.max(c, 0),
  bottom: f + Math.max(b, 0) + Math.max(d, 0),
});

export const boundsOfRect = (by: Affine, { left, top, right, bottom }: Rect): Rect =>
  boundsOfSquare(composed(by, onto(left, top, right - left, bottom - top)));

/** From the map to the pixels of a view's picture. */
export function toPicture({ centre, size, zoom, angle }: CheckedView): Affine {
  const [cos, sin] = [zoom * Math.cos(radians(angle)), zoom * Math.sin(radians(angle))];
  return composed([cos, sin, -sin, cos, size[0] / 2, size[1] / 2], [1, 0, 0, 1, -centre[0], -centre[1]]);
}
