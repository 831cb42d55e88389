// What has happened to some cells, as far as light is concerned.
import { boxBetween, boxCentre, growBox, joinBoxes, type Box } from '../core/box.js';
import { add, subtract, type Vec3 } from '../core/vector.js';
import type { ColumnHeights } from '../world/column-heights.js';
import { solidCellsOf } from './air.js';
import type { Brick } from './brick.js';
import { AXIS_SHIFTS, CELLS, paddedAt } from './cells.js';
import { powerOf } from './emitter-tree.js';
import { BRICK_SIDE, BRICK_SIZE } from './options.js';
import type { Surfaces } from './surfaces.js';

/** Ground that comes or goes at the window's edge counts as this much surface a brick, in the open and under cover. */
const GROUND_AREAS = { open: 0.1, covered: 0.01 };
/** Its blocks seldom fill a brick, so its shadow is taken as that of the core. */
const GROUND_CORE_INSET = 3;
/** A brick stands out like a wall if its bottom is this many cells above all that lies one brick farther in. */
const WALL_RISE = 4;
/** It must have this many solid cells, which a tree's trunk has not, and then counts as this much surface. */
const WALL_CELLS = 48;
const WALL_AREA = 24;
/** Of the light of lamps at the edge, what goes into the window and not along it. */
const EDGE_LAMP_SHARE = 0.04;

export interface Change {
  readonly box: Box;
  /** The parts of it that may cast another shadow in the sun than before. */
  readonly casters: readonly Box[];
  /** About how much surface now stops, passes or reflects light in another way. */
  readonly area: number;
  /** The sum over all faces of the lamps' light that has come or gone. */
  readonly lampFlux: number;
  /** False for what has only come into the window, or left it. */
  readonly isEdit: boolean;
  /** Whether it is only ground at the window's edge. */
  readonly isEdgeOn: boolean;
  /** Whether it may have left a place without any light. */
  readonly darkens: boolean;
}

/** From no side does a box show more than its three faces, or their share of that. */
const areaOf = ({ size: [x, y, z] }: Box, cells = Infinity): number => Math.min(cells, Math.hypot(x * y, y * z, z * x));

export function joinChanges(a: Change | undefined, b: Change): Change {
  if (!a) return b;
  const box = joinBoxes(a.box, b.box);
  return {
    box,
    casters: [...a.casters, ...b.casters],
    area: areaOf(box, a.area + b.area),
    lampFlux: a.lampFlux + b.lampFlux,
    isEdit: a.isEdit || b.isEdit,
    isEdgeOn: a.isEdgeOn && b.isEdgeOn,
    darkens: a.darkens || b.darkens,
  };
}

/** Between two readings of a brick. Undefined if its own cells are alike to light in both. */
export function changeBetween(
  before: Uint16Array | number,
  after: Uint16Array | number,
  origin: Vec3,
  blocks: readonly Surfaces[],
): Change | undefined {
  const [low, high] = [
    [8, 8, 8],
    [0, 0, 0],
  ];
  let [cells, lampFlux, darkens] = [0, 0, false];
  for (let bit = 0; bit < CELLS; bit++) {
    const old = blocks[typeof before === 'number' ? before : before[paddedAt(bit)]];
    const now = blocks[typeof after === 'number' ? after : after[paddedAt(bit)]];
    if (old === now) continue;
    cells += Number(old.isMatter || now.isMatter);
    lampFlux += old.flux + now.flux;
    darkens ||= now.isMatter || old.flux > 0;
    for (let axis = 0; axis < 3; axis++) {
      const place = (bit >> AXIS_SHIFTS[axis]) & 7;
      low[axis] = Math.min(low[axis], place);
      high[axis] = Math.max(high[axis], place + 1);
    }
  }
  if (cells + lampFlux === 0) return undefined;
  const box = boxBetween(add(origin, low), add(origin, high));
  return {
    box,
    casters: cells > 0 ? [box] : [],
    area: areaOf(box, cells),
    lampFlux,
    isEdit: true,
    isEdgeOn: false,
    darkens,
  };
}

/** Of blocks in `cause` that are known no better than that, and act on the cells in `box`. */
export function changeWithin(box: Box, cause = box): Change {
  return { box, casters: [box], area: areaOf(cause), lampFlux: 0, isEdit: true, isEdgeOn: false, darkens: true };
}

/** From the highest ground one brick farther from the window's nearest side, up to a brick's bottom. */
function riseOf(box: Box, heights: ColumnHeights): number {
  const window = heights.window!;
  const offset = subtract(boxCentre(window), boxCentre(box));
  const axis = window.size[0] / 2 - Math.abs(offset[0]) < window.size[2] / 2 - Math.abs(offset[2]) ? 0 : 2;
  const origin = box.origin.with(axis, box.origin[axis] + BRICK_SIDE * Math.sign(offset[axis]));
  return box.origin[1] - heights.spanUnder({ origin, size: box.size })[1];
}

/** What a brick's coming into the window or leaving it is to those that stay. */
export function changeAtEdge({ origin, contents, air, isInOpen }: Brick, heights: ColumnHeights): Change {
  const box = { origin, size: BRICK_SIZE };
  const lampFlux = EDGE_LAMP_SHARE * contents!.emitters.reduce((sum, emitter) => sum + powerOf(emitter), 0);
  const ground = {
    box,
    casters: [],
    area: GROUND_AREAS.covered,
    lampFlux,
    isEdit: false,
    isEdgeOn: true,
    darkens: true,
  };
  if (!isInOpen) return ground;
  const rise = riseOf(box, heights);
  const isWall = rise >= WALL_RISE && heights.spanUnder(box)[1] > origin[1] && solidCellsOf(air) >= WALL_CELLS;
  if (isWall) return { ...ground, casters: [box], area: WALL_AREA, isEdgeOn: false };
  // The shadow of what is lower falls no farther than the bricks beside it, which are solved again anyway.
  const casters = rise > -GROUND_CORE_INSET ? [growBox(box, -GROUND_CORE_INSET)] : [];
  return { ...ground, casters, area: GROUND_AREAS.open };
}
