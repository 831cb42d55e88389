// The geometry of occluders.
import { saturate } from '../core/scalar.js';
import { rectAround, type Rect } from './rect.js';
import type { Occluder } from './schema.js';

export function boundsOf(occluder: Occluder): Rect {
  if (!occluder.points) return rectAround(occluder.centre, occluder.radius);
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of occluder.points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.max(bounds.bottom, y);
  }
  return bounds;
}

export function gapToSegment(x: number, y: number, from: readonly number[], to: readonly number[]): number {
  const [alongX, alongY] = [to[0] - from[0], to[1] - from[1]];
  const share = saturate(((x - from[0]) * alongX + (y - from[1]) * alongY) / (alongX ** 2 + alongY ** 2 || 1));
  return Math.hypot(from[0] + share * alongX - x, from[1] + share * alongY - y);
}

/** From a point to the outline: negative inside. */
export function signedGapTo(occluder: Occluder, x: number, y: number): number {
  const { points } = occluder;
  if (!points) return Math.hypot(x - occluder.centre[0], y - occluder.centre[1]) - occluder.radius;
  let [gap, sign] = [Infinity, 1];
  points.forEach((to, index) => {
    const from = points.at(index - 1)!;
    gap = Math.min(gap, gapToSegment(x, y, from, to));
    if (from[1] > y !== to[1] > y && x < from[0] + ((y - from[1]) / (to[1] - from[1])) * (to[0] - from[0])) sign *= -1;
  });
  return sign * gap;
}
