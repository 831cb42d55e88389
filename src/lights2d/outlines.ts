// Occluders as polygons in the scene, and their edges sorted into squares, so that a shadow visits only those on its way.
import { OCCLUDER_EDGE } from '../../wgsl/lights2d/scene.wgsl';
import type { Color } from '../core/color.js';
import { FulgurError } from '../core/errors.js';
import { clamp } from '../core/scalar.js';
import { intersection, NOWHERE, rectAround, rectsTouch, union, type Rect } from './rect.js';
import { GROUND_MASK, type Occluder } from './schema.js';
import { boundsOf, holds, signedAreaOf, signedGapTo, type Polygon } from './shapes.js';
import { toScene, type SceneSpace } from './view-frame.js';

/** In texels: how far a circle's sides may cut inside it, and the least side of a square of edges. */
const CIRCLE_ERROR = 0.1;
const LEAST_SQUARE_SIDE = 24;
const MOST_SQUARES_ACROSS = 96;
/** In tiles. A large occluder is lit to this depth, as if it were a wall. */
const MOST_THICKNESS = 3;
const MAX_EDGES = 2 ** 20;
/** In the map's pixels: feet mostly stand on the border of their occluder. */
export const FOOT_REACH = 0.75;
/** As many as the shader's `Spared.underFeet` holds. */
const MOST_UNDER_FEET = 4;

interface Circle {
  readonly centre: readonly number[];
  readonly radius: number;
}

export interface Outline {
  /** Clockwise. */
  readonly points: Polygon;
  /** What `points` stand for, if that is a circle. */
  readonly circle?: Circle;
  readonly bounds: Rect;
  readonly thickness: number;
  readonly color?: Color;
  readonly glow?: Color;
  readonly mask: number;
}

/** As the shader's `OccluderEdge`, with its square. `owner` counts the outlines from 1. */
type EdgePiece = Record<'thickness' | 'owner' | 'mask' | 'square', number> & { readonly ends: readonly number[] };

function circlePoints({ centre: [x, y], radius }: Circle): Polygon {
  const sides = clamp(Math.ceil(Math.PI * Math.sqrt(radius / (2 * CIRCLE_ERROR))), 8, 256);
  return Array.from({ length: sides }, (_, side) => {
    const angle = (2 * Math.PI * side) / sides;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

export function outlineOf(occluder: Occluder, space: SceneSpace, tileSide: number): Outline {
  const circle = occluder.centre && {
    centre: toScene(space, occluder.centre[0], occluder.centre[1]),
    radius: occluder.radius * space.zoom,
  };
  const given = circle ? circlePoints(circle) : occluder.points!.map(([x, y]) => toScene(space, x, y));
  const area = signedAreaOf(given);
  const points = area < 0 ? given.toReversed() : given;
  const perimeter = points.reduce((sum, [x, y], at) => {
    const before = points.at(at - 1)!;
    return sum + Math.hypot(x - before[0], y - before[1]);
  }, 0);
  // A circle's diameter, and a square's side.
  const thickness = clamp((4 * Math.abs(area)) / (perimeter || 1), 0.01, MOST_THICKNESS * tileSide);
  const { color, glow, mask = GROUND_MASK } = occluder;
  return { points, circle, bounds: boundsOf({ points }), thickness, color, glow, mask };
}

export const holdsPoint = ({ bounds, points }: Outline, x: number, y: number): boolean =>
  x > bounds.left && x < bounds.right && y > bounds.top && y < bounds.bottom && holds(points, x, y);

/**
 * Those that count as the own of something that stands at a point, and so do not shade it: those that hold it, or else one
 * that it all but touches. `zoom` is the scene's.
 */
export function outlinesUnderFeet(outlines: readonly Outline[], x: number, y: number, zoom: number): Outline[] {
  const holding = outlines.filter((outline) => holdsPoint(outline, x, y));
  if (holding.length > 0) return holding.slice(0, MOST_UNDER_FEET);
  const reach = FOOT_REACH * zoom;
  const around = rectAround([x, y], reach);
  const touched = outlines.find(
    ({ bounds, points }) => rectsTouch(bounds, around) && signedGapTo({ points }, x, y) < reach,
  );
  return touched ? [touched] : [];
}

/** The shares of the way along a segment at which it enters and leaves a rectangle. */
function stretchWithin(from: readonly number[], to: readonly number[], { left, top, right, bottom }: Rect): number[] {
  const alongX = to[0] - from[0] || 1e-12;
  const alongY = to[1] - from[1] || 1e-12;
  const [atLeft, atRight] = [(left - from[0]) / alongX, (right - from[0]) / alongX];
  const [atTop, atBottom] = [(top - from[1]) / alongY, (bottom - from[1]) / alongY];
  return [
    Math.max(0, Math.min(atLeft, atRight), Math.min(atTop, atBottom)),
    Math.min(1, Math.max(atLeft, atRight), Math.max(atTop, atBottom)),
  ];
}

export class Outlines {
  readonly all: readonly Outline[];
  readonly edgeCorner: readonly number[];
  readonly edgeSquares: readonly number[];
  readonly edgeSide: number;
  /** For each square, where its edges start, and then where the last one's end. */
  readonly edgeStarts: Uint32Array<ArrayBuffer>;
  /** Those of the squares, and then the whole outlines of those that glow. */
  readonly edges: ArrayBuffer;
  /** The edges of the squares, for the twin. */
  readonly pieces: readonly EdgePiece[];
  readonly glowing: readonly { outline: Outline; firstEdge: number }[];
  /** For each square, the outlines whose bounds touch it. */
  readonly #near: (number[] | undefined)[] = [];

  /** No shadow in the picture comes from beyond `within`. */
  constructor(all: readonly Outline[], within: Rect) {
    const { left, top, right, bottom } = intersection(all.map(({ bounds }) => bounds).reduce(union, NOWHERE), within);
    const isEmpty = left > right || top > bottom;
    const extent = isEmpty ? [0, 0] : [right - left, bottom - top];
    this.all = isEmpty ? [] : all;
    this.edgeCorner = isEmpty ? [0, 0] : [left, top];
    this.edgeSide = Math.max(LEAST_SQUARE_SIDE, Math.max(...extent) / MOST_SQUARES_ACROSS);
    this.edgeSquares = extent.map((side) => (isEmpty ? 0 : Math.floor(side / this.edgeSide) + 1));
    this.all.forEach((outline, index) => this.#listNear(outline.bounds, index));

    const pieces = this.#cutEdges(within);
    const starts = new Uint32Array(this.edgeSquares[0] * this.edgeSquares[1] + 1);
    for (const { square } of pieces) starts[square + 1]++;
    for (let square = 1; square < starts.length; square++) starts[square] += starts[square - 1];
    this.edgeStarts = starts;
    this.pieces = pieces.sort((a, b) => a.square - b.square);
    const edges = [...pieces];
    this.glowing = this.all
      .filter(({ glow }) => glow !== undefined)
      .map((outline) => {
        const { points } = outline;
        const whole = points.map((to, at) => ({
          ends: [...points.at(at - 1)!, ...to],
          thickness: 1,
          owner: 0,
          mask: 0,
          square: 0,
        }));
        return { outline, firstEdge: edges.push(...whole) - whole.length };
      });
    this.edges = OCCLUDER_EDGE.packAll(edges);
  }

  /** The `owner` of the edges of each outline that holds a point, in ascending order. */
  ownersAt(x: number, y: number): number[] {
    const owners = [];
    for (const index of this.#near[this.#squareAt(x, y)] ?? [])
      if (holdsPoint(this.all[index], x, y)) owners.push(index + 1);
    return owners;
  }

  /** The `owner` of the edges of each of `outlinesUnderFeet`, in any order. */
  ownersUnderFeet(x: number, y: number, zoom: number): number[] {
    if (this.all.length === 0) return [];
    const { left, top, right, bottom } = rectAround([x, y], FOOT_REACH * zoom);
    const owners = new Map<Outline, number>();
    for (let row = this.#placeOn(1, top); row <= this.#placeOn(1, bottom); row++) {
      for (let column = this.#placeOn(0, left); column <= this.#placeOn(0, right); column++)
        for (const index of this.#near[column + this.edgeSquares[0] * row] ?? [])
          owners.set(this.all[index], index + 1);
    }
    return outlinesUnderFeet([...owners.keys()], x, y, zoom).map((outline) => owners.get(outline)!);
  }

  #placeOn(axis: number, value: number): number {
    return clamp(Math.floor((value - this.edgeCorner[axis]) / this.edgeSide), 0, this.edgeSquares[axis] - 1);
  }

  #squareAt(x: number, y: number): number {
    return this.#placeOn(0, x) + this.edgeSquares[0] * this.#placeOn(1, y);
  }

  #listNear({ left, top, right, bottom }: Rect, index: number): void {
    for (let y = this.#placeOn(1, top); y <= this.#placeOn(1, bottom); y++) {
      for (let x = this.#placeOn(0, left); x <= this.#placeOn(0, right); x++)
        (this.#near[x + this.edgeSquares[0] * y] ??= []).push(index);
    }
  }

  /** Into pieces no longer than a square, each of which belongs to the square of its middle. */
  #cutEdges(within: Rect): EdgePiece[] {
    const pieces = [];
    for (const [index, { points, thickness, mask }] of this.all.entries()) {
      for (let at = 0; at < points.length; at++) {
        const [from, to] = [points.at(at - 1)!, points[at]];
        const [enters, leaves] = stretchWithin(from, to, within);
        const [alongX, alongY] = [to[0] - from[0], to[1] - from[1]];
        const count = Math.ceil(((leaves - enters) * Math.max(Math.abs(alongX), Math.abs(alongY))) / this.edgeSide);
        if (pieces.length + count > MAX_EDGES)
          throw new FulgurError('limit-exceeded', `The occluders around a view may have ${MAX_EDGES} edges.`);
        for (let piece = 0; piece < count; piece++) {
          const start = enters + ((leaves - enters) * piece) / count;
          const end = enters + ((leaves - enters) * (piece + 1)) / count;
          const ends = [
            from[0] + start * alongX,
            from[1] + start * alongY,
            from[0] + end * alongX,
            from[1] + end * alongY,
          ];
          const square = this.#squareAt((ends[0] + ends[2]) / 2, (ends[1] + ends[3]) / 2);
          pieces.push({ ends, thickness, owner: index + 1, mask, square });
        }
      }
    }
    return pieces;
  }
}
