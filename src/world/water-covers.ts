// What is left of a water's faces in a cell that a block shares with it. Two faces in one plane would flicker, so the
// water leaves out what the block hides, and steps back behind what is seen through.
import { clamp, mix } from '../core/scalar.js';
import type { Block } from './block.js';
import { drawnAs, type FaceRect, type FaceTable } from './face-table.js';
import { clearnessOf, facetsOf, vertexOf, type Facet } from './facets.js';
import { SLOPE_STEPS, SUBCELL } from './quads.js';
import type { WorldView } from './voxel-world.js';

const [BOTTOM, TOP] = [2, 3];
/** Of a side with a slanted edge, where it has to be made of rectangles. */
const MOST_STRIPS = 16;
/** With more in one plane, the water steps back as a whole, and is not cut to shreds. */
const MOST_COVERS = 64;

type Area = Pick<FaceRect, 'u' | 'v' | 'width' | 'height'>;

/** A part of a block that lies in the plane of a water's face. */
interface Cover extends Area {
  readonly isOpaque: boolean;
}

const WHOLE: Area = { u: 0, v: 0, width: SUBCELL, height: SUBCELL };

const areaBetween = (u: number, v: number, endU: number, endV: number): Area => ({
  u,
  v,
  width: endU - u,
  height: endV - v,
});
const hasArea = ({ width, height }: Area): boolean => width > 0 && height > 0;
const stepsOf = (fluidHeight: number): number => Math.round((fluidHeight * SUBCELL) / SLOPE_STEPS);

/** The part of a rectangle under a cover, if there is one, and the parts around that. */
function split(rect: FaceRect, cover: Area): { under?: FaceRect; around: FaceRect[] } {
  const [endU, endV] = [rect.u + rect.width, rect.v + rect.height];
  const [fromU, toU] = [Math.max(rect.u, cover.u), Math.min(endU, cover.u + cover.width)];
  const [fromV, toV] = [Math.max(rect.v, cover.v), Math.min(endV, cover.v + cover.height)];
  const under = areaBetween(fromU, fromV, toU, toV);
  if (!hasArea(under)) return { around: [rect] };
  const around = [
    areaBetween(rect.u, rect.v, endU, fromV),
    areaBetween(rect.u, toV, endU, endV),
    areaBetween(rect.u, fromV, fromU, toV),
    areaBetween(toU, fromV, endU, toV),
  ];
  return { under: { ...rect, ...under }, around: around.filter(hasArea).map((area) => ({ ...rect, ...area })) };
}

/** A face of a fluid's cell, but not a sloping top. `heights` are those of its corners, at x + 2z. */
function rectsOfFluid(heights: readonly number[], face: number): FaceRect[] {
  const depth = face === TOP ? stepsOf(heights[0]) : (face & 1) * SUBCELL;
  if (face === TOP || face === BOTTOM) return [{ ...WHOLE, depth, onBorder: depth % SUBCELL === 0 }];
  const isAcrossX = face < BOTTOM;
  const [first, last] = heights.filter((_, corner) => (isAcrossX ? corner & 1 : corner >> 1) === (face & 1));
  const strips = clamp(Math.abs(last - first), 1, MOST_STRIPS);
  return Array.from({ length: strips }, (_, strip) => {
    const [from, to] = [strip, strip + 1].map((edge) => Math.round((edge * SUBCELL) / strips));
    const top = stepsOf(mix(first, last, (strip + 0.5) / strips));
    const area = isAcrossX ? areaBetween(0, from, top, to) : areaBetween(from, 0, to, top);
    return { ...area, depth, onBorder: true };
  });
}

/** The rectangle around a facet that lies in a plane. It is opaque only if the facet fills it. */
function coverOfFacet(block: Block, { part, vertices }: Facet, face: number, depth: number): Cover[] {
  const [depths, us, vs] = [0, 1, 2].map((turn) =>
    vertices.map((vertex) => Math.round(SUBCELL * vertexOf(part, vertex)[((face >> 1) + turn) % 3])),
  );
  if (depths.some((each) => each !== depth)) return [];
  const isRectangle = new Set(us).size === 2 && new Set(vs).size === 2 && new Set(vertices).size === 4;
  const area = areaBetween(Math.min(...us), Math.min(...vs), Math.max(...us), Math.max(...vs));
  return [{ ...area, isOpaque: isRectangle && clearnessOf(block, part) === 'opaque' }];
}

export class WaterCovers {
  readonly #world: WorldView;
  readonly #table: FaceTable;
  /** By block, face and depth. */
  readonly #ofModels = new Map<number, readonly Cover[]>();

  constructor(world: WorldView, table: FaceTable) {
    this.#world = world;
    this.#table = table;
  }

  /** What block `id` leaves of a water's rectangles. `isCut` says that the bounds close this face of the block too. */
  leftOf(rects: readonly FaceRect[], id: number, face: number, isCut = false): FaceRect[] {
    return rects.flatMap((rect) => {
      const covers = this.#coversAt(id, face, rect.depth, isCut);
      const steppedBack = { depth: rect.depth + (face & 1 ? -1 : 1), onBorder: false };
      const behind: FaceRect[] = [];
      let open = [rect];
      for (const cover of covers.toSorted((a, b) => Number(b.isOpaque) - Number(a.isOpaque))) {
        const parts = open.map((each) => split(each, cover));
        open = parts.flatMap(({ around }) => around);
        for (const { under } of parts) if (under && !cover.isOpaque) behind.push({ ...under, ...steppedBack });
      }
      return [...open, ...behind];
    });
  }

  /** The same for a face of a fluid with these heights at its corners. Undefined if all of it is left. */
  leftOfFluid(heights: readonly number[], id: number, face: number, isCut = false): FaceRect[] | undefined {
    const [lowest, highest] = [Math.min(...heights), Math.max(...heights)];
    // A slope shares no plane with a box.
    if (face === TOP && lowest < highest) return this.#buries(id, stepsOf(lowest), stepsOf(highest)) ? [] : undefined;
    const rects = rectsOfFluid(heights, face);
    const left = this.leftOf(rects, id, face, isCut);
    return left.length === rects.length && left.every((rect, at) => rect === rects[at]) ? undefined : left;
  }

  /** Whether one opaque box fills the cell between two heights. */
  #buries(id: number, low: number, high: number): boolean {
    const block = this.#world.palette[id];
    if (block.model || drawnAs(block) !== 'opaque') return false;
    return this.#boxesOf(id, TOP).some(
      ({ width, height, from, to }) => width === SUBCELL && height === SUBCELL && from <= low && to >= high,
    );
  }

  #coversAt(id: number, face: number, depth: number, isCut: boolean): readonly Cover[] {
    const block = this.#world.palette[id];
    if (block.crossed) return [];
    const facets = block.model ? this.#facetsAt(id, face, depth) : [];
    // A model's boxes are drawn only where the bounds cut it.
    if (block.model && !isCut) return facets;
    const isOpaque = drawnAs(block) === 'opaque';
    const boxes = this.#boxesOf(id, face)
      .filter(({ from, to }) => (isOpaque ? from <= depth && depth <= to : from === depth || to === depth))
      .map((box) => ({ ...box, isOpaque }));
    return [...facets, ...boxes];
  }

  /** A block's boxes as seen along a face's axis, with the depths that they span. */
  #boxesOf(id: number, face: number): (Area & { from: number; to: number })[] {
    const [near, far] = [face & ~1, face | 1].map((side) => this.#table.faces[6 * id + side].rects);
    return near.map((rect, at) => ({ ...rect, from: rect.depth, to: far[at].depth }));
  }

  #facetsAt(id: number, face: number, depth: number): readonly Cover[] {
    const key = (6 * id + face) * (SUBCELL + 1) + depth;
    if (!this.#ofModels.has(key)) {
      const block = this.#world.palette[id];
      const covers = facetsOf(block).flatMap((facet) => coverOfFacet(block, facet, face, depth));
      this.#ofModels.set(key, covers.length > MOST_COVERS ? [{ ...WHOLE, isOpaque: false }] : covers);
    }
    return this.#ofModels.get(key)!;
  }
}
