// How much of each cell a small shape covers. Whole cells would make it several times too wide, and pulse as it moves.
import { clamp, saturate } from '../core/scalar.js';
import type { Outline } from './outlines.js';
import { signedGapTo, type Polygon } from './shapes.js';
import type { Picture2D } from './view-frame.js';

/** The cells around a shape, row by row. */
export interface CoverPatch {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly covers: Float64Array;
  /** The shape's mean width over that of its cells, by which its glow is scaled. */
  readonly gain: number;
}

/** In cells. A smaller shape is spread this far, and is fainter for that. A narrower source would have strong spokes. */
const LEAST_RADIUS = 1.8;

/** Unit vectors across the rows, the columns and the two diagonals. */
const ACROSS = [
  [0, 1],
  [1, 0],
  [Math.SQRT1_2, Math.SQRT1_2],
  [Math.SQRT1_2, -Math.SQRT1_2],
];

function meanWidthOf(points: Polygon): number {
  let sum = 0;
  for (const [acrossX, acrossY] of ACROSS) {
    let [low, high] = [Infinity, -Infinity];
    for (const point of points) {
      const place = point[0] * acrossX + point[1] * acrossY;
      low = Math.min(low, place);
      high = Math.max(high, place);
    }
    sum += high - low;
  }
  return sum / ACROSS.length;
}

/** The mean width that the cascades' rays find. A diagonal ray steps through the sides of cells, so each cell lies on two. */
function meanWidthOfCells(covers: Float64Array, width: number): number {
  const height = covers.length / width;
  const diagonals = width + height;
  const straight = new Float64Array(height + width).fill(1);
  const slanted = new Float64Array(2 * diagonals).fill(1);
  for (let at = 0; at < covers.length; at++) {
    if (covers[at] === 0) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    straight[y] *= 1 - covers[at];
    straight[height + x] *= 1 - covers[at];
    const passed = (1 - covers[at]) ** Math.SQRT1_2;
    for (let side = 0; side < 2; side++) {
      slanted[x + y + side] *= passed;
      slanted[diagonals + x + (height - 1 - y) + side] *= passed;
    }
  }
  const stopped = (rays: Float64Array): number => rays.reduce((sum, passed) => sum + 1 - passed, 0);
  return (stopped(straight) + Math.SQRT1_2 * stopped(slanted)) / ACROSS.length;
}

/** Clears the covers that lie in a wall or behind one. The cells in the shape itself stay, or else the nearest. */
function stopAtWalls(covers: Float64Array, depths: Float64Array, width: number, isWall: (at: number) => boolean): void {
  const deepest = Math.min(Math.max(...depths), 0);
  const reached = new Set<number>();
  depths.forEach((depth, at) => depth >= deepest && reached.add(at));
  for (const at of reached) {
    if (isWall(at)) continue;
    const beside = [at - width, at + width, at % width > 0 ? at - 1 : at, (at + 1) % width > 0 ? at + 1 : at];
    for (const next of beside) if (covers[next] > 0 && !isWall(next)) reached.add(next);
  }
  for (let at = 0; at < covers.length; at++) if (!reached.has(at)) covers[at] = 0;
}

export function coverOf(
  { points, circle, bounds, thickness }: Outline,
  { corner, step }: Picture2D,
  isSolid: (x: number, y: number) => boolean,
): CoverPatch {
  const side = step[0];
  const meanWidth = meanWidthOf(points) / side;
  // In cells. The cover falls over `ramp`, and ends `reach` outside. A large shape just has a smooth edge.
  const radius = thickness / side / 2;
  const ramp = clamp(LEAST_RADIUS + 1 - radius, 1, LEAST_RADIUS);
  const reach = Math.max(ramp / 2, LEAST_RADIUS - radius);
  // The covers of a faint one add up to its width. Their cone has a volume of πr² / 3.
  const peak = Math.min(meanWidth / ((Math.PI * LEAST_RADIUS ** 2) / 3), 1);

  const firstPast = (axis: number, place: number): number => Math.ceil((place - corner[axis]) / side - 0.5);
  const [left, top] = [firstPast(0, bounds.left - reach * side), firstPast(1, bounds.top - reach * side)];
  const width = firstPast(0, bounds.right + reach * side) - left;
  const height = firstPast(1, bounds.bottom + reach * side) - top;
  const shape = circle ?? { points };
  const depths = new Float64Array(width * height);
  const covers = new Float64Array(width * height);
  let meetsWall = false;
  for (let at = 0; at < covers.length; at++) {
    const [x, y] = [left + (at % width), top + Math.floor(at / width)];
    depths[at] = -signedGapTo(shape, corner[0] + (x + 0.5) * side, corner[1] + (y + 0.5) * side) / side;
    covers[at] = peak * saturate((reach + depths[at]) / ramp);
    meetsWall ||= covers[at] > 0 && isSolid(x, y);
  }
  if (meetsWall) stopAtWalls(covers, depths, width, (at) => isSolid(left + (at % width), top + Math.floor(at / width)));
  return { left, top, width, covers, gain: meanWidth / Math.max(meanWidthOfCells(covers, width), 1e-9) };
}
