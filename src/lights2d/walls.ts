// The walls that can shade a lamp, and where among them its bulb hangs. Lengths are in tiles.
import { clamp } from '../core/scalar.js';
import type { Rect } from './rect.js';
import type { Edge, TileGrid } from './tile-grid.js';

/** How deep a wall is fully lit, and where its light has gone. */
export const WALL_LIT_DEPTH = 0.6;
export const WALL_DARK_DEPTH = 1.15;
/** A lamp that is buried deeper than this stays dark. */
const MAX_BURIAL = 16;
/** Keeps a point that lies on a wall's face on the open side of it. */
const HAIR = 1e-4;

/** The disc that casts a lamp's shadows. */
export interface Bulb {
  readonly centre: readonly number[];
  readonly radius: number;
}

const nearestIn = ({ left, top, right, bottom }: Rect, [x, y]: readonly number[], inset = 0): number[] => [
  clamp(x, left + inset, right - inset),
  clamp(y, top + inset, bottom - inset),
];
const gapBetween = (a: readonly number[], b: readonly number[]): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The nearest point in an open tile, within `reach`. Of two, the lower wins: walls are mostly seen from that side. */
export function nearestOpenPoint(solid: TileGrid<true>, point: readonly number[], reach: number): number[] | undefined {
  const [x, y] = point.map(Math.floor);
  let nearest: number[] | undefined;
  let gap = Math.min(reach, MAX_BURIAL) + 2 * HAIR;
  for (let ring = 0; ring - 1 < gap; ring++) {
    for (let top = y + ring; top >= y - ring; top--) {
      for (let left = x + ring; left >= x - ring; left -= Math.abs(top - y) === ring ? 1 : 2 * ring) {
        if (solid.get(left, top)) continue;
        const open = nearestIn({ left, top, right: left + 1, bottom: top + 1 }, point, HAIR);
        if (ring === 0) return open;
        if (gapBetween(open, point) < gap - HAIR / 2) [nearest, gap] = [open, gapBetween(open, point)];
      }
    }
  }
  return nearest;
}

/** A bulb that reached into a wall would shade itself, so it is pushed clear, and shrunk where there is no room. */
export function hangBulb(openPoint: readonly number[], radius: number, edges: readonly Edge[]): Bulb {
  const clearance = Math.min(radius, 0.5);
  let centre = openPoint;
  // Once for each wall of a corner.
  for (let pushes = 0; ; pushes++) {
    let [wall, gap] = [centre, Infinity];
    for (const edge of edges) {
      const point = nearestIn(edge, centre);
      if (gapBetween(point, centre) < gap) [wall, gap] = [point, gapBetween(point, centre)];
    }
    if (gap >= clearance - HAIR || pushes === 2) return { centre, radius: clamp(gap, HAIR, radius) };
    centre = centre.map((value, axis) => wall[axis] + ((value - wall[axis]) * clearance) / gap);
  }
}

/** The tiles whose edges matter to the lit part of the view, which is `lit`, from a bulb hung near `openPoint`. */
export function tilesBetween([x, y]: readonly number[], radius: number, lit: Rect): Rect {
  const margin = Math.max(radius + 2 * Math.min(radius, 0.5), WALL_DARK_DEPTH);
  return {
    left: Math.min(x, lit.left) - margin,
    top: Math.min(y, lit.top) - margin,
    right: Math.max(x, lit.right) + margin,
    bottom: Math.max(y, lit.bottom) + margin,
  };
}
