// What the tiles of each cell come to, where a cell of bounced light holds several.
import { constants } from '../../wgsl/lights2d/cell.wgsl';
import type { BounceLayout } from './bounce-grid.js';
import type { CellWindow } from './tile-cells.js';
import { TILE_CHUNK, type TileGrid } from './tile-grid.js';

const { SOLID } = constants;

/** The box around some tiles. */
class Extent {
  #left = Infinity;
  #top = Infinity;
  #right = -Infinity;
  #bottom = -Infinity;

  get longerSide(): number {
    return Math.max(this.#right - this.#left, this.#bottom - this.#top, 0);
  }

  include(x: number, y: number): void {
    this.#left = Math.min(this.#left, x);
    this.#top = Math.min(this.#top, y);
    this.#right = Math.max(this.#right, x + 1);
    this.#bottom = Math.max(this.#bottom, y + 1);
  }
}

export interface TileGroup {
  /** The cell, in the grid. */
  readonly x: number;
  readonly y: number;
  /** Of a solid tile if there is one, and of one that glows. */
  look: number;
  glow: number;
  /** Whether its solid tiles go on into another cell. */
  isWall: boolean;
  /** The share of the cell's side that its solid and glowing tiles take, and the glowing ones alone. */
  width: number;
  glowWidth: number;
}

function joinsAnotherCell(solid: TileGrid<true>, x: number, y: number, tilesPerCell: number): boolean {
  const isSameCell = (a: number, b: number): boolean => Math.floor(a / tilesPerCell) === Math.floor(b / tilesPerCell);
  for (let otherY = y - 1; otherY <= y + 1; otherY++) {
    for (let otherX = x - 1; otherX <= x + 1; otherX++)
      if (!(isSameCell(x, otherX) && isSameCell(y, otherY)) && solid.get(otherX, otherY)) return true;
  }
  return false;
}

export function groupTiles({ chunks }: CellWindow, solid: TileGrid<true>, layout: BounceLayout): Iterable<TileGroup> {
  const { firstCell, tilesPerCell, size } = layout;
  const groups = new Map<number, TileGroup & Record<'all' | 'glowing', Extent>>();
  for (const { x: chunkX, y: chunkY, words } of chunks) {
    for (let at = 0; at < TILE_CHUNK ** 2; at++) {
      const [look, glow] = [words[2 * at], words[2 * at + 1]];
      if (look === 0 && glow === 0) continue;
      const tileX = TILE_CHUNK * chunkX + (at % TILE_CHUNK);
      const tileY = TILE_CHUNK * chunkY + Math.floor(at / TILE_CHUNK);
      const x = Math.floor(tileX / tilesPerCell) - firstCell[0];
      const y = Math.floor(tileY / tilesPerCell) - firstCell[1];
      if (x < 0 || y < 0 || x >= size[0] || y >= size[1]) continue;
      let group = groups.get(x + size[0] * y);
      if (!group) {
        group = { x, y, look, glow, isWall: false, width: 0, glowWidth: 0, all: new Extent(), glowing: new Extent() };
        groups.set(x + size[0] * y, group);
      }
      if (look & SOLID || group.look === 0) group.look = look;
      if (look & SOLID) group.isWall ||= joinsAnotherCell(solid, tileX, tileY, tilesPerCell);
      if (look & SOLID || glow !== 0) {
        group.all.include(tileX, tileY);
        group.width = group.all.longerSide / tilesPerCell;
      }
      if (glow === 0) continue;
      group.glow = glow;
      group.glowing.include(tileX, tileY);
      group.glowWidth = group.glowing.longerSide / tilesPerCell;
    }
  }
  return groups.values();
}
