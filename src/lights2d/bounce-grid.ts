// The cells through which light bounces. They are fixed in the map, and cover the view and a margin around it.
import { checkInteger } from '../core/checks.js';
import { checkFields } from '../core/fields.js';
import { clamp, modulo } from '../core/scalar.js';
import { grown, intersection, rectAround, squaresOf, type Rect } from './rect.js';
import { toScene, turn, type Picture2D, type ViewFrame } from './view-frame.js';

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
/** Along a cell's side, of the picture of glowing sprites. */
const MOST_GLOW_SAMPLES = 8;
/** The words of the shader's `BounceCell`. */
export const [LOOK, CELL_GLOW, ROOF, COVER, CELL_WORDS] = [0, 1, 2, 3, 4];

/** As a picture, its texels are the cells. */
export interface BounceLayout extends Picture2D {
  /** In the map's pixels. */
  readonly covered: Rect;
  /** The map's own number for cell (0, 0). */
  readonly firstCell: readonly number[];
  /** `firstCell`, less a multiple of the top level's spacing. */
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
): Record<'glowCorner' | 'glowStep', number[]> & { glowSamples: number } {
  const back = [scale * view.step[0], -scale * view.step[1]];
  return {
    glowCorner: turn(back, grid.corner[0] - view.corner[0], grid.corner[1] - view.corner[1]),
    glowStep: turn(back, grid.step[0], 0),
    glowSamples: clamp(Math.ceil(scale * grid.step[0]), 2, MOST_GLOW_SAMPLES),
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
