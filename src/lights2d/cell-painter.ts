// Fills the cells through which light bounces with a view's tiles, occluders and roofs.
import { constants } from '../../wgsl/lights2d/cell.wgsl';
import { checkColor } from '../core/color.js';
import { clamp } from '../core/scalar.js';
import { add, scale, type Vec3 } from '../core/vector.js';
import {
  CELL_GLOW,
  CELL_WORDS,
  COVER,
  LOOK,
  ROOF,
  type BounceGrid,
  type BounceLayout,
  type BounceSettings,
} from './bounce-grid.js';
import { coverOf } from './cell-cover.js';
import type { Outline } from './outlines.js';
import { rectAround } from './rect.js';
import type { Area2D } from './moment.js';
import { GROUND_MASK } from './schema.js';
import { crossingsAt } from './shapes.js';
import { cellColor, packCellColor, packCellGlow, packGlow, unpackGlow, type CellWindow } from './tile-cells.js';
import { TILE_CHUNK, type TileGrid } from './tile-grid.js';
import { groupTiles } from './tile-groups.js';

const { FILTER, SOLID } = constants;

/** In cells. A shape that is longer than this is hardly changed by whole ones. */
const LONGEST_SOFT_SIDE = 16;

class CellPainter {
  readonly cells: Uint32Array<ArrayBuffer>;
  hasColors = false;
  readonly #covers: Float32Array;
  readonly #layout: BounceLayout;

  constructor(layout: BounceLayout) {
    this.#layout = layout;
    this.cells = new Uint32Array(CELL_WORDS * layout.size[0] * layout.size[1]);
    this.#covers = new Float32Array(this.cells.buffer);
  }

  /** For cells that are no larger than a tile. */
  tiles({ chunks }: CellWindow): void {
    const { firstCell, tilesPerCell, size } = this.#layout;
    const span = 1 / tilesPerCell;
    for (const { x, y, words } of chunks) {
      for (let at = 0; at < TILE_CHUNK ** 2; at++) {
        if (words[2 * at] === 0 && words[2 * at + 1] === 0) continue;
        const left = (TILE_CHUNK * x + (at % TILE_CHUNK)) * span - firstCell[0];
        const top = (TILE_CHUNK * y + Math.floor(at / TILE_CHUNK)) * span - firstCell[1];
        for (let row = Math.max(top, 0); row < Math.min(top + span, size[1]); row++)
          this.#row(row, left, left + span, words[2 * at], words[2 * at + 1]);
      }
    }
  }

  /** For cells that are larger. Part of a wall makes a cell solid, or it would leak. All else covers its share. */
  tileGroups(tiles: CellWindow, solid: TileGrid<true>): void {
    for (const { x, y, look, glow, isWall, width, glowWidth } of groupTiles(tiles, solid, this.#layout)) {
      const shownGlow = glow === 0 || glowWidth === 1 ? glow : packGlow(scale(unpackGlow(glow), glowWidth));
      if (isWall || look & FILTER) this.#row(y, x, x + 1, look, isWall ? shownGlow : 0);
      if (!isWall && width > 0) this.#cover(x, y, width, look, unpackGlow(shownGlow));
    }
  }

  /** Paints each glowing tile that stands alone in one cell again as a small square, which has far weaker spokes. */
  softenLoneGlows(): void {
    const { size, corner, step } = this.#layout;
    const { cells } = this;
    const lone: [Outline, number][] = [];
    for (let at = 0; at < cells.length; at += CELL_WORDS) {
      if (cells[at + CELL_GLOW] === 0) continue;
      const [x, y] = [(at / CELL_WORDS) % size[0], Math.floor(at / CELL_WORDS / size[0])];
      if (!this.#isLoneGlow(x, y)) continue;
      const cover = this.#covers[at + COVER];
      const bounds = rectAround(
        [corner[0] + (x + 0.5) * step[0], corner[1] + (y + 0.5) * step[0]],
        (cover * step[0]) / 2,
      );
      const { left, top, right, bottom } = bounds;
      const points = [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
      ];
      const glow = scale(unpackGlow(cells[at + CELL_GLOW]), 1 / cover);
      const color = cells[at + LOOK] & FILTER ? undefined : cellColor(cells[at + LOOK]);
      lone.push([{ points, bounds, thickness: right - left, glow, color, mask: GROUND_MASK }, at]);
    }
    for (const [, at] of lone) {
      if (!(cells[at + LOOK] & FILTER)) cells[at + LOOK] = 0;
      cells[at + CELL_GLOW] = 0;
      this.#covers[at + COVER] = 0;
    }
    for (const [outline] of lone) this.#softOutline(outline);
  }

  /** Polygons that only shade take whole cells, because a game may build a wall of them. */
  outlines(all: readonly Outline[]): void {
    const isSoft = ({ bounds, circle, glow }: Outline): boolean =>
      (circle !== undefined || glow !== undefined) &&
      Math.max(bounds.right - bounds.left, bounds.bottom - bounds.top) <= LONGEST_SOFT_SIDE * this.#layout.step[0];
    for (const outline of all) if (!isSoft(outline)) this.#solidOutline(outline);
    for (const outline of all) if (isSoft(outline)) this.#softOutline(outline);
  }

  roof({ low, high, shade }: Area2D, index: number): void {
    if (!shade.some((value) => value < 0)) return;
    const [left, right] = [this.#firstPast(0, low[0]), this.#firstPast(0, high[0])];
    for (let y = this.#firstPast(1, low[1]); y < this.#firstPast(1, high[1]); y++)
      for (let x = left; x < right; x++) this.cells[CELL_WORDS * (x + this.#layout.size[0] * y) + ROOF] = index + 1;
  }

  #softOutline(outline: Outline): void {
    const { left, top, width, covers, gain } = coverOf(outline, this.#layout, (x, y) => this.#isSolid(x, y));
    const look = SOLID | packCellColor(outline.color);
    const glow = outline.glow === undefined ? undefined : checkColor('glow', outline.glow);
    covers.forEach((cover, at) => {
      if (cover > 0)
        this.#cover(left + (at % width), top + Math.floor(at / width), cover, look, glow && scale(glow, gain * cover));
    });
  }

  /** The cells whose middles it holds. One that is too thin for that takes all that its edges cross, or it would leak. */
  #solidOutline({ points, bounds, thickness, color, glow }: Outline): void {
    const [look, ownGlow] = [SOLID | packCellColor(color), packCellGlow(glow)];
    const { corner, step, size } = this.#layout;
    for (let row = this.#firstPast(1, bounds.top); row < this.#firstPast(1, bounds.bottom); row++) {
      const crossings = crossingsAt(points, corner[1] + (row + 0.5) * step[0]);
      for (let at = 0; at < crossings.length; at += 2)
        this.#row(row, this.#firstPast(0, crossings[at]), this.#firstPast(0, crossings[at + 1]), look, ownGlow);
    }
    if (thickness > 2 * step[0]) return;
    points.forEach((to, at) => {
      const from = points.at(at - 1)!;
      const steps = Math.min(Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / step[0]), 4 * Math.max(...size));
      for (let taken = 0; taken < steps; taken++) {
        const [x, y] = [0, 1].map((axis) =>
          Math.floor((from[axis] + ((to[axis] - from[axis]) * taken) / steps - corner[axis]) / step[0]),
        );
        this.#row(y, x, x + 1, look, ownGlow);
      }
    });
  }

  #isInGrid(x: number, y: number): boolean {
    const { size } = this.#layout;
    return x >= 0 && y >= 0 && x < size[0] && y < size[1];
  }

  #isSolid(x: number, y: number): boolean {
    return this.#isInGrid(x, y) && (this.cells[CELL_WORDS * (x + this.#layout.size[0] * y) + LOOK] & SOLID) !== 0;
  }

  /** Whether no neighbour of a cell glows, and none makes a wall with it. */
  #isLoneGlow(x: number, y: number): boolean {
    const isSolid = this.#isSolid(x, y);
    for (let otherY = y - 1; otherY <= y + 1; otherY++) {
      for (let otherX = x - 1; otherX <= x + 1; otherX++) {
        if ((otherX === x && otherY === y) || !this.#isInGrid(otherX, otherY)) continue;
        const glow = this.cells[CELL_WORDS * (otherX + this.#layout.size[0] * otherY) + CELL_GLOW];
        if (glow !== 0 || (isSolid && this.#isSolid(otherX, otherY))) return false;
      }
    }
    return true;
  }

  /** The first cell whose middle lies past a place in the scene. */
  #firstPast(axis: number, place: number): number {
    const { corner, step, size } = this.#layout;
    return clamp(Math.ceil((place - corner[axis]) / step[0] - 0.5), 0, size[axis]);
  }

  /** Where several things share a cell, a solid one wins, and a glow stays. */
  #row(y: number, left: number, right: number, look: number, glow: number): void {
    const { size } = this.#layout;
    if (y < 0 || y >= size[1]) return;
    for (let x = Math.max(left, 0); x < Math.min(right, size[0]); x++) {
      const at = CELL_WORDS * (x + size[0] * y);
      if (look & SOLID || !(this.cells[at + LOOK] & SOLID)) this.cells[at + LOOK] = look;
      this.hasColors ||= (look & SOLID) !== 0 && look >>> 8 !== 0;
      if (glow === 0) continue;
      this.cells[at + CELL_GLOW] = glow;
      this.#covers[at + COVER] = 1;
    }
  }

  /** Adds a thing that takes a share of a cell, before what is there. `glow` has been multiplied by that share. */
  #cover(x: number, y: number, share: number, look: number, glow: Vec3 | undefined): void {
    if (!this.#isInGrid(x, y)) return;
    const at = CELL_WORDS * (x + this.#layout.size[0] * y);
    const { cells } = this;
    const before = cells[at + LOOK] & SOLID ? 1 : this.#covers[at + COVER];
    if (glow) {
      const stillSeen = Math.min((1 - share) / (before || 1), 1);
      cells[at + CELL_GLOW] = packGlow(add(scale(unpackGlow(cells[at + CELL_GLOW]), stillSeen), glow));
    }
    this.#covers[at + COVER] = Math.min(before + share, 1);
    if (!(look & SOLID)) return;
    if (share === 1) cells[at + LOOK] = look;
    else if (!(cells[at + LOOK] & (SOLID | FILTER))) cells[at + LOOK] = look & ~SOLID;
    this.hasColors ||= look >>> 8 !== 0;
  }
}

export function paintBounceGrid(
  layout: BounceLayout,
  { reflections }: BounceSettings,
  things: { tiles: CellWindow; solid: TileGrid<true>; outlines: readonly Outline[]; areas: readonly Area2D[] },
): BounceGrid {
  const painter = new CellPainter(layout);
  if (layout.tilesPerCell > 1) painter.tileGroups(things.tiles, things.solid);
  else painter.tiles(things.tiles);
  if (layout.tilesPerCell >= 1) painter.softenLoneGlows();
  painter.outlines(things.outlines);
  things.areas.forEach((area, index) => painter.roof(area, index));
  return { ...layout, cells: painter.cells, reflections: painter.hasColors ? reflections : 0 };
}
