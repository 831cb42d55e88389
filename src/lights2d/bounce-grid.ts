// The cells through which light bounces. They are fixed in the map, and cover the view and a margin around it.
import { constants } from '../../wgsl/lights2d/cell.wgsl';
import { checkInteger } from '../core/checks.js';
import { checkFields } from '../core/fields.js';
import { clamp, modulo } from '../core/scalar.js';
import type { Outline } from './outlines.js';
import { grown, intersection, rectAround, squaresOf, type Rect } from './rect.js';
import type { Area2D } from './scene.js';
import { crossingsAt } from './shapes.js';
import { packCellColor, packCellGlow, type CellWindow } from './tile-cells.js';
import { TILE_CHUNK } from './tile-grid.js';
import { toScene, turn, type Picture2D, type ViewFrame } from './view-frame.js';

const { SOLID } = constants;

export interface Bounce2DOptions {
  /** How often light is reflected, from 0 to 32. Each time is one more pass. Default 8. */
  readonly reflections?: number;
  /** The most cells along the longer side of the view and its margins, from 32 to 384. Default 256. */
  readonly cells?: number;
}

export type BounceSettings = Required<Bounce2DOptions>;

export function checkBounce(bounce: boolean | Bounce2DOptions = false): BounceSettings | undefined {
  if (bounce === false) return undefined;
  const given = checkFields('bounce', bounce === true ? {} : bounce, { reflections: 'number', cells: 'number' });
  return {
    reflections: checkInteger('bounce.reflections', given.reflections ?? 8, 0, 32),
    cells: checkInteger('bounce.cells', given.cells ?? 256, 32, 384),
  };
}

/** Of the view's longer side: how far beyond it sources count, and over how much of that they fade out. */
const MARGIN = 0.25;
const FADE = 0.08;
const LEAST_CELL_TEXELS = 2;
/** The words of the shader's `BounceCell`. */
export const [LOOK, CELL_GLOW, ROOF, COVER, CELL_WORDS] = [0, 1, 2, 3, 4];

/** As a picture, its texels are the cells. */
export interface BounceLayout extends Picture2D {
  /** In the map's pixels. */
  readonly covered: Rect;
  /** The map's own number for cell (0, 0). */
  readonly firstCell: readonly number[];
  readonly first: readonly number[];
  readonly tilesPerCell: number;
  readonly topLevel: number;
  readonly fadeLow: readonly number[];
  readonly fadeHigh: readonly number[];
  readonly fadeWidth: number;
}

export interface BounceGrid extends BounceLayout {
  readonly cells: Uint32Array<ArrayBuffer>;
  /** 0 if nothing has a colour to reflect. */
  readonly reflections: number;
}

/** Cells are a tile times a power of two, so that walls fall on their borders. Their number stays as the view pans. */
export function layBounceGrid(frame: ViewFrame, tileSize: number, { cells }: BounceSettings): BounceLayout {
  const longer = Math.max(...frame.size) / frame.zoom;
  const widest = (1 + 2 * MARGIN) * longer;
  const tilesPerCell =
    2 ** Math.ceil(Math.log2(Math.max(widest / (cells - 2), LEAST_CELL_TEXELS / frame.zoom) / tileSize));
  const side = tilesPerCell * tileSize;
  // However small the view, its border must have a cell beyond it to blend with.
  const wanted = grown(
    intersection(grown(frame.seen, MARGIN * longer), rectAround(frame.centre, widest / 2)),
    side / 2,
  );
  const { left, top } = squaresOf(wanted, side);
  const size = [wanted.right - wanted.left, wanted.bottom - wanted.top].map(
    (span) => Math.ceil(span / side - 1e-6) + 1,
  );
  const topLevel = Math.ceil(Math.log2(Math.max(...size)));
  return {
    size,
    corner: toScene(frame, left * side, top * side),
    step: [side * frame.zoom, 0],
    covered: { left: left * side, top: top * side, right: (left + size[0]) * side, bottom: (top + size[1]) * side },
    firstCell: [left, top],
    first: [left, top].map((cell) => modulo(cell, 2 ** (topLevel + 1))),
    tilesPerCell,
    topLevel,
    fadeLow: [wanted.left / side - left, wanted.top / side - top],
    fadeHigh: [wanted.right / side - left, wanted.bottom / side - top],
    fadeWidth: (FADE * longer) / side,
  };
}

/** Where the grid lies in a picture of the view that has `scale` pixels for a texel. */
export function gridInPicture(
  grid: Picture2D,
  view: Picture2D,
  scale: number,
): Record<'glowCorner' | 'glowStep', number[]> {
  const back = [scale * view.step[0], -scale * view.step[1]];
  return {
    glowCorner: turn(back, grid.corner[0] - view.corner[0], grid.corner[1] - view.corner[1]),
    glowStep: turn(back, grid.step[0], 0),
  };
}

export const raysOf = (level: number): number => Math.max(2 ** level + 1, 3);

/** The angle of cone i of level n, at 2ⁿ + i, for the levels up to one above `topLevel`. */
export function coneAngles(topLevel: number): Float32Array<ArrayBuffer> {
  return new Float32Array(4 << topLevel).map((_, at) => {
    const count = 2 ** Math.floor(Math.log2(at || 1));
    return Math.atan((2 * (at - count + 1)) / count - 1) - Math.atan((2 * (at - count)) / count - 1);
  });
}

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

  tiles({ chunks }: CellWindow): void {
    const { firstCell, tilesPerCell, size } = this.#layout;
    const span = Math.ceil(1 / tilesPerCell);
    for (const { x, y, words } of chunks) {
      for (let at = 0; at < TILE_CHUNK ** 2; at++) {
        if (words[2 * at] === 0 && words[2 * at + 1] === 0) continue;
        const left = Math.floor((TILE_CHUNK * x + (at % TILE_CHUNK)) / tilesPerCell) - firstCell[0];
        const top = Math.floor((TILE_CHUNK * y + Math.floor(at / TILE_CHUNK)) / tilesPerCell) - firstCell[1];
        for (let row = Math.max(top, 0); row < Math.min(top + span, size[1]); row++)
          this.#row(row, left, left + span, words[2 * at], words[2 * at + 1]);
      }
    }
  }

  /** The cells whose middles it holds. One that is too thin for that takes all that its edges cross, or it would leak. */
  outline({ points, bounds, thickness, color, glow }: Outline): void {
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

  roof({ low, high, shade }: Area2D, index: number): void {
    if (!shade.some((value) => value < 0)) return;
    const [left, right] = [this.#firstPast(0, low[0]), this.#firstPast(0, high[0])];
    for (let y = this.#firstPast(1, low[1]); y < this.#firstPast(1, high[1]); y++)
      for (let x = left; x < right; x++) this.cells[CELL_WORDS * (x + this.#layout.size[0] * y) + ROOF] = index + 1;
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
}

export function paintBounceGrid(
  layout: BounceLayout,
  { reflections }: BounceSettings,
  things: { tiles: CellWindow; outlines: readonly Outline[]; areas: readonly Area2D[] },
): BounceGrid {
  const painter = new CellPainter(layout);
  painter.tiles(things.tiles);
  for (const outline of things.outlines) painter.outline(outline);
  things.areas.forEach((area, index) => painter.roof(area, index));
  return { ...layout, cells: painter.cells, reflections: painter.hasColors ? reflections : 0 };
}
