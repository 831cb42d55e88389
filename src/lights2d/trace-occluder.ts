// The outline of a sprite, from its alpha.
import { checkNumber } from '../core/checks.js';
import { FulgurError } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import { checkPixels, type Pixels } from '../world/picture.js';
import { MAX_POLYGON_POINTS } from './schema.js';
import { gapToSegment, signedAreaOf } from './shapes.js';

const MAX_SIDE = 2048;
/** Clockwise from +x, with y down. */
const STEPS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
/** For each step from a pixel's corner, the pixel on its right. */
const ON_THE_RIGHT = [
  [0, 0],
  [-1, 0],
  [-1, -1],
  [0, -1],
];

export interface TraceOptions {
  /** A pixel counts from this alpha, from 0 to 1. Default 0.5. */
  readonly threshold?: number;
  /** How far the outline may stray from the pixels' own, in pixels. Default 1. */
  readonly tolerance?: number;
}

/** The corners of the border that runs along the top of a pixel, with the covered ones on its right. */
function followBorder(
  start: readonly number[],
  isCovered: (x: number, y: number) => boolean,
  onTop: (x: number, y: number) => void,
): number[][] {
  const corners = [];
  let [[x, y], heading] = [start, 0];
  const hasOnRight = (way: number): boolean => isCovered(x + ON_THE_RIGHT[way][0], y + ON_THE_RIGHT[way][1]);
  do {
    if (heading === 0) onTop(x, y);
    x += STEPS[heading][0];
    y += STEPS[heading][1];
    // Trying the left turn first joins pixels that only share a corner.
    const next = hasOnRight((heading + 3) % 4) ? (heading + 3) % 4 : hasOnRight(heading) ? heading : (heading + 1) % 4;
    if (next !== heading) corners.push([x, y]);
    heading = next;
  } while (x !== start[0] || y !== start[1] || heading !== 0);
  return [corners.pop()!, ...corners];
}

/** Ramer, Douglas and Peucker's method, for a ring. */
function simplified(ring: readonly number[][], tolerance: number): number[][] {
  const kept = new Set([0]);
  for (const stretches = [[0, ring.length]]; stretches.length > 0;) {
    const [from, to] = stretches.pop()!;
    let [farthest, most] = [-1, tolerance];
    for (let at = from + 1; at < to; at++) {
      const gap = gapToSegment(ring[at][0], ring[at][1], ring[from], ring[to % ring.length]);
      if (gap > most) [farthest, most] = [at, gap];
    }
    if (farthest < 0) continue;
    kept.add(farthest);
    stretches.push([from, farthest], [farthest, to]);
  }
  return ring.filter((_, at) => kept.has(at));
}

/** An occluder around the largest shape of a picture, in its pixels. Holes are filled. */
export function traceOccluder(picture: Pixels, options: TraceOptions = {}): { points: number[][] } {
  const { width, height, data } = checkPixels('picture', picture, MAX_SIDE);
  const { threshold = 0.5, tolerance = 1 } = checkFields('options', options, {
    threshold: 'number',
    tolerance: 'number',
  });
  const least = Math.max(255 * checkNumber('threshold', threshold, 0, 1), 1);
  checkNumber('tolerance', tolerance, 0, MAX_SIDE);
  const isCovered = (x: number, y: number): boolean =>
    x >= 0 && x < width && y >= 0 && y < height && data[4 * (x + width * y) + 3] >= least;
  const followed = new Uint8Array(width * height);
  let [largest, area]: [number[][], number] = [[], 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (followed[x + width * y] || !isCovered(x, y) || isCovered(x, y - 1)) continue;
      const ring = followBorder([x, y], isCovered, (column, row) => (followed[column + width * row] = 1));
      if (signedAreaOf(ring) > area) [largest, area] = [ring, signedAreaOf(ring)];
    }
  }
  if (area === 0)
    throw new FulgurError('invalid-argument', `The picture has no pixel with an alpha of ${threshold} or more.`);
  let points = simplified(largest, tolerance);
  // A shape that is thinner than the tolerance would vanish, and a ragged one have too many points.
  for (let finer = tolerance / 2; points.length < 3; finer /= 2) points = simplified(largest, finer);
  for (let coarser = tolerance + 1; points.length > MAX_POLYGON_POINTS; coarser *= 2)
    points = simplified(largest, coarser);
  return { points };
}
