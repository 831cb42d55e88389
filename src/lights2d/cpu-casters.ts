// What may stand between lamps and points, for the twin. It walks no grid: walls are their merged outlines.
import { constants as cell } from '../../wgsl/lights2d/cell.wgsl';
import type { Color } from '../core/color.js';
import type { Lamp2D } from './lamp-list.js';
import type { MapMoment } from './moment.js';
import { holdsPoint, type Outline } from './outlines.js';
import { intersection, rectsTouch, scaled, type Rect } from './rect.js';
import { cellColor, packCellColor } from './tile-cells.js';
import type { Patch, TileGrid } from './tile-grid.js';
import type { SceneSpace } from './view-frame.js';

export const filterDensity = (look: number): number[] =>
  Array.from(cellColor(look), (passed) => Math.log2(Math.max(passed, cell.LEAST_PASSED)));

/** Measured from a lamp's bulb, with the inside on the right. */
export interface CastingEdge {
  readonly fromX: number;
  readonly fromY: number;
  readonly toX: number;
  readonly toY: number;
  /** The unit vector to its open side, and how far the bulb lies on that side of its line. */
  readonly outX: number;
  readonly outY: number;
  readonly bulbHeight: number;
  /** From the bulb's centre to its nearest point. */
  readonly nearest: number;
  /** How deep light gets in behind it. */
  readonly thickness: number;
}

function edgeOf(fromX: number, fromY: number, toX: number, toY: number, thickness: number): CastingEdge {
  const length = Math.sqrt((toX - fromX) ** 2 + (toY - fromY) ** 2) || 1;
  const outX = (toY - fromY) / length;
  const outY = (fromX - toX) / length;
  const bulbHeight = -(outX * fromX + outY * fromY);
  const start = outX * fromY - outY * fromX;
  const beside = Math.max(start, -start - length, 0);
  return {
    fromX,
    fromY,
    toX,
    toY,
    outX,
    outY,
    bulbHeight,
    nearest: Math.sqrt(bulbHeight ** 2 + beside ** 2),
    thickness,
  };
}

/** Tiles of one glass, with the base 2 logarithm of what a unit of length passes. */
export interface FilterBox extends Rect {
  readonly density: readonly number[];
}

/** Measured from its bulb. Edges come in the order of their `nearest`. */
export interface LampCasters {
  readonly walls: readonly CastingEdge[];
  readonly edges: readonly CastingEdge[];
  readonly filters: readonly FilterBox[];
  /** Also the walls beside the way, by which the inside of a wall is lit. */
  readonly allWalls: readonly CastingEdge[];
}

const byNearest = (a: CastingEdge, b: CastingEdge): number => a.nearest - b.nearest;

/** From and to, for each. */
function wholeEdgesOf({ points }: Outline): readonly (readonly number[])[] {
  return points.map((to, at) => {
    const from = points[(at || points.length) - 1];
    return [from[0], from[1], to[0], to[1]];
  });
}

/** Of the occluders that touch a rectangle of the scene and can shade a lamp. One that holds its bulb does not. */
export function edgesOf(
  outlines: readonly Outline[],
  { bulbX, bulbY, shadowMask }: Lamp2D,
  within: Rect,
  endsOf = wholeEdgesOf,
): CastingEdge[] {
  const edges: CastingEdge[] = [];
  for (const outline of outlines) {
    const { bounds, mask, thickness } = outline;
    if ((mask & shadowMask) === 0 || !rectsTouch(bounds, within) || holdsPoint(outline, bulbX, bulbY)) continue;
    for (const ends of endsOf(outline))
      edges.push(edgeOf(ends[0] - bulbX, ends[1] - bulbY, ends[2] - bulbX, ends[3] - bulbY, thickness));
  }
  return edges.sort(byNearest);
}

/** A filter has no effect on a solid tile. */
function openParts(patch: Rect, solid: TileGrid<true>): Rect[] {
  const parts: Rect[] = [];
  let hasSolid = false;
  for (let top = patch.top; top < patch.bottom; top++) {
    for (let left = patch.left; left < patch.right; left++) {
      if (solid.get(left, top)) hasSolid = true;
      else parts.push({ left, top, right: left + 1, bottom: top + 1 });
    }
  }
  return hasSolid ? parts : [patch];
}

/** The walls, glass and occluders of a part of the map, in a scene's space. */
export class CpuCasters {
  readonly #outlines: readonly Outline[];
  readonly #endsOf: typeof wholeEdgesOf;
  readonly #tileSide: number;
  /** Of tile (0, 0). */
  readonly #cornerX: number;
  readonly #cornerY: number;
  readonly #solid: TileGrid<true>;
  /** These two are in tiles. */
  readonly #range: Rect;
  readonly #filters: FilterBox[] = [];

  /** `within` is in the map's pixels. `endsOf` may cut an outline's edges into pieces. */
  constructor(
    { map, tiles }: MapMoment,
    within: Rect,
    { origin, zoom }: SceneSpace,
    outlines: readonly Outline[],
    endsOf = wholeEdgesOf,
  ) {
    const range = scaled(within, 1 / map.tileSize);
    this.#outlines = outlines;
    this.#endsOf = endsOf;
    this.#tileSide = map.tileSize * zoom;
    this.#cornerX = -origin[0] * zoom;
    this.#cornerY = -origin[1] * zoom;
    this.#solid = tiles.solid;
    this.#range = range;
    for (const patch of tiles.filters.patches(range)) this.#addFilter(patch);
  }

  /** Those that can shade what a lamp lights of a rectangle of the scene, and those within `margin` of that way. */
  of(lamp: Lamp2D, lit: Rect, margin: number): LampCasters {
    const { bulbX, bulbY, radius } = lamp;
    const side = this.#tileSide;
    const width = lamp.softness + margin;
    const left = Math.min(Math.max(lit.left, lamp.x - radius), bulbX) - width;
    const top = Math.min(Math.max(lit.top, lamp.y - radius), bulbY) - width;
    const right = Math.max(Math.min(lit.right, lamp.x + radius), bulbX) + width;
    const bottom = Math.max(Math.min(lit.bottom, lamp.y + radius), bulbY) + width;
    const inTiles = {
      left: (left - this.#cornerX) / side,
      top: (top - this.#cornerY) / side,
      right: (right - this.#cornerX) / side,
      bottom: (bottom - this.#cornerY) / side,
    };
    const xOf = (tile: number): number => this.#cornerX + tile * side - bulbX;
    const yOf = (tile: number): number => this.#cornerY + tile * side - bulbY;
    const isPoint = lit.left === lit.right && lit.top === lit.bottom;
    const wayX = isPoint ? lit.left - bulbX : 0;
    const wayY = isPoint ? lit.top - bulbY : 0;
    const widthTimesWay = width * Math.sqrt(wayX * wayX + wayY * wayY);
    const walls: CastingEdge[] = [];
    for (const wall of this.#solid.edges(intersection(inTiles, this.#range))) {
      // For one point, most of those in the box lie wholly to one side of the way.
      const first = xOf(wall.left) * wayY - yOf(wall.top) * wayX;
      const second = xOf(wall.right) * wayY - yOf(wall.bottom) * wayX;
      if (Math.min(first, second) > widthTimesWay || Math.max(first, second) < -widthTimesWay) continue;
      const { from, to } = wall;
      walls.push(edgeOf(xOf(from[0]), yOf(from[1]), xOf(to[0]), yOf(to[1]), side));
    }
    walls.sort(byNearest);
    const filters = this.#filters
      .filter((box) => rectsTouch(box, inTiles))
      .map((box) => ({
        left: xOf(box.left),
        top: yOf(box.top),
        right: xOf(box.right),
        bottom: yOf(box.bottom),
        density: box.density,
      }));
    return {
      walls,
      allWalls: walls,
      filters,
      edges: edgesOf(this.#outlines, lamp, { left, top, right, bottom }, this.#endsOf),
    };
  }

  #addFilter(patch: Patch<Color>): void {
    const density = filterDensity(packCellColor(patch.value)).map((perTile) => perTile / this.#tileSide);
    for (const { left, top, right, bottom } of openParts(patch, this.#solid))
      this.#filters.push({ left, top, right, bottom, density });
  }
}
