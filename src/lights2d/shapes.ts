// The geometry of occluders.
import { saturate } from '../core/scalar.js';
import { NOWHERE, rectAround, type Rect } from './rect.js';
import type { Occluder } from './schema.js';

export type Polygon = readonly (readonly number[])[];

export function boundsOf(occluder: Occluder): Rect {
  if (!occluder.points) return rectAround(occluder.centre, occluder.radius);
  let { left, top, right, bottom } = NOWHERE;
  for (const point of occluder.points) {
    left = Math.min(left, point[0]);
    top = Math.min(top, point[1]);
    right = Math.max(right, point[0]);
    bottom = Math.max(bottom, point[1]);
  }
  return { left, top, right, bottom };
}

export function gapToSegment(x: number, y: number, from: readonly number[], to: readonly number[]): number {
  const [alongX, alongY] = [to[0] - from[0], to[1] - from[1]];
  const share = saturate(((x - from[0]) * alongX + (y - from[1]) * alongY) / (alongX ** 2 + alongY ** 2 || 1));
  return Math.sqrt((from[0] + share * alongX - x) ** 2 + (from[1] + share * alongY - y) ** 2);
}

/** Positive for one that runs clockwise, with y down. */
export function signedAreaOf(points: Polygon): number {
  const [x, y] = points[0];
  return points.reduce((sum, to, at) => {
    const from = points.at(at - 1)!;
    return sum + ((from[0] - x) * (to[1] - y) - (to[0] - x) * (from[1] - y)) / 2;
  }, 0);
}

/** The x at which each edge crosses a level, from the left. The inside lies between each pair. */
export function crossingsAt(points: Polygon, y: number): number[] {
  const crossings = [];
  for (let at = 0, from = points.at(-1)!; at < points.length; from = points[at++]) {
    const to = points[at];
    if (from[1] > y !== to[1] > y) crossings.push(from[0] + ((y - from[1]) / (to[1] - from[1])) * (to[0] - from[0]));
  }
  return crossings.sort((a, b) => a - b);
}

export const holds = (points: Polygon, x: number, y: number): boolean =>
  crossingsAt(points, y).filter((crossing) => crossing > x).length % 2 === 1;

/** From a point to the outline: negative inside. */
export function signedGapTo(occluder: Occluder, x: number, y: number): number {
  const { points } = occluder;
  if (!points) return Math.hypot(x - occluder.centre[0], y - occluder.centre[1]) - occluder.radius;
  const gap = points.reduce((least, to, at) => Math.min(least, gapToSegment(x, y, points.at(at - 1)!, to)), Infinity);
  return holds(points, x, y) ? -gap : gap;
}
