// The points at which a view is lit without a GPU. They are fixed in the map, so nothing shimmers as the view moves.
//
// Every face of a wall runs through points, and those take the light of its open side. So between them, the floor never
// gets any from inside a wall or from beyond it.
import { clamp } from '../core/scalar.js';
import { scaled, squaresOf, type Rect } from './rect.js';
import type { TileGrid } from './tile-grid.js';
import type { SceneSpace, ViewFrame } from './view-frame.js';

/** About how many points a view gets, and the most that it gets for the sake of small tiles. */
const WANTED_POINTS = 8000;
const MOST_POINTS = 40_000;
/** In the picture's pixels. */
const LEAST_STEP = 2;

/** Bits for the four squares that meet at a point. */
export const [ABOVE_LEFT, ABOVE_RIGHT, BELOW_LEFT, BELOW_RIGHT] = [1, 2, 4, 8];

/** As a scene's space, it has its points at whole numbers. */
export class Lattice implements SceneSpace {
  readonly origin: readonly number[];
  readonly zoom: number;
  readonly columns: number;
  readonly rows: number;
  /** In the map's pixels. */
  readonly covered: Rect;
  /** Steps to a tile. Below 1 only if the tiles are too many. */
  readonly perTile: number;
  /** The map's own numbers for its first and last points. */
  readonly points: Rect;

  static over({ seen, size, zoom }: ViewFrame, tileSize: number): Lattice {
    const shownArea = (size[0] * size[1]) / zoom ** 2;
    const wantedStep = Math.max(Math.sqrt(shownArea / WANTED_POINTS), LEAST_STEP / zoom);
    const tilesPerStep = Math.ceil(Math.sqrt(shownArea / MOST_POINTS) / tileSize);
    const perTile = tilesPerStep > 1 ? 1 / tilesPerStep : Math.max(Math.round(tileSize / wantedStep), 1);
    return new Lattice(squaresOf(seen, tileSize / perTile), perTile, tileSize);
  }

  constructor(points: Rect, perTile: number, tileSize: number) {
    const step = tileSize / perTile;
    this.points = points;
    this.perTile = perTile;
    this.origin = [points.left * step, points.top * step];
    this.zoom = 1 / step;
    this.columns = points.right - points.left + 1;
    this.rows = points.bottom - points.top + 1;
    this.covered = scaled(points, step);
  }

  /** The points in a rectangle of the scene, from the first to the last. */
  pointsIn({ left, top, right, bottom }: Rect): Rect {
    return {
      left: clamp(Math.ceil(left), 0, this.columns),
      top: clamp(Math.ceil(top), 0, this.rows),
      right: clamp(Math.floor(right), -1, this.columns - 1),
      bottom: clamp(Math.floor(bottom), -1, this.rows - 1),
    };
  }

  /** For each point on a wall's face, the open squares around it. All others have 0. */
  openSides(solid: TileGrid<true>): Uint8Array {
    const { columns, rows, perTile } = this;
    const sides = new Uint8Array(columns * rows);
    if (perTile < 1) return sides;
    const { left: firstX, top: firstY } = this.points;
    let above = new Uint8Array(columns + 1);
    let below = new Uint8Array(columns + 1);
    for (let row = -1; row < rows; row++) {
      [above, below] = [below, above];
      const tileY = Math.floor((firstY + row) / perTile);
      for (let column = -1; column < columns; column++)
        below[column + 1] = solid.get(Math.floor((firstX + column) / perTile), tileY) ? 0 : 1;
      for (let column = 0; column < columns && row >= 0; column++) {
        const open = above[column] | (above[column + 1] << 1) | (below[column] << 2) | (below[column + 1] << 3);
        sides[column + columns * row] = open === 15 ? 0 : open;
      }
    }
    return sides;
  }
}
