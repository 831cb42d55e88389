// Where among the walls a lamp's bulb hangs. Lengths are in tiles. It runs for every lamp, so it allocates nothing.
import { clamp } from '../core/scalar.js';
import type { TileGrid } from './tile-grid.js';

/** A lamp that is buried deeper than this stays dark, and no bulb has a larger radius. */
const MAX_BULB_REACH = 16;
/** Keeps a point that lies on a wall's face on the open side of it. */
const HAIR = 1e-4;

/** The disc that casts a lamp's shadows. */
export interface Bulb {
  x: number;
  y: number;
  radius: number;
}

const nearest = { x: 0, y: 0, gap: 0 };

/** Sets `nearest` to a point of the nearest solid, or open, tile. Of two, the lower wins: walls are mostly seen from there. */
function findNearest(solid: TileGrid<true>, isSolid: boolean, { x, y }: Bulb, reach: number): boolean {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const inset = isSolid ? 0 : HAIR;
  nearest.gap = reach;
  for (let ring = 0; ring - 1 < nearest.gap; ring++) {
    for (let top = row + ring; top >= row - ring; top--) {
      const atY = clamp(y, top + inset, top + 1 - inset);
      const stride = Math.abs(top - row) === ring ? 1 : 2 * ring;
      for (let left = column + ring; left >= column - ring; left -= stride) {
        const atX = clamp(x, left + inset, left + 1 - inset);
        const gap = Math.sqrt((atX - x) * (atX - x) + (atY - y) * (atY - y));
        if (gap >= nearest.gap - HAIR / 2 || (solid.get(left, top) === true) !== isSolid) continue;
        nearest.x = atX;
        nearest.y = atY;
        nearest.gap = gap;
        if (ring === 0) return true;
      }
    }
  }
  return nearest.gap < reach;
}

/**
 * Moves a bulb to the nearest open tile, and returns false if there is none within `reach`. One that reached into a wall
 * would shade itself, so it is pushed clear, and shrunk where there is no room.
 */
export function hangBulb(solid: TileGrid<true>, bulb: Bulb, reach: number): boolean {
  if (!findNearest(solid, false, bulb, Math.min(reach, MAX_BULB_REACH) + 2 * HAIR)) return false;
  bulb.x = nearest.x;
  bulb.y = nearest.y;
  bulb.radius = Math.min(bulb.radius, MAX_BULB_REACH);
  const clearance = Math.min(bulb.radius, 0.5);
  // Once for each wall of a corner.
  for (let pushes = 0; findNearest(solid, true, bulb, bulb.radius); pushes++) {
    if (nearest.gap >= clearance - HAIR || pushes === 2) {
      bulb.radius = Math.max(nearest.gap, HAIR);
      break;
    }
    bulb.x = nearest.x + ((bulb.x - nearest.x) * clearance) / nearest.gap;
    bulb.y = nearest.y + ((bulb.y - nearest.y) * clearance) / nearest.gap;
  }
  return true;
}
