import { checkCell, checkObject, MAX_COORDINATE } from './checks.js';
import { modulo } from './scalar.js';
import { add, subtract, type Vec3 } from './vector.js';

/** A box of whole cells. Arrays over a box are indexed `x + sx * (z + sz * y)`. */
export interface Box {
  readonly origin: Vec3;
  readonly size: Vec3;
}

export const NOWHERE: Box = { origin: [0, 0, 0], size: [0, 0, 0] };

/** Checks a caller's box and returns a copy of it. */
export function checkBox(name: string, box: Box, minSize = 0, limit = MAX_COORDINATE): Box {
  const origin = checkCell(`${name}.origin`, checkObject(name, box).origin, -limit, limit);
  const size = checkCell(`${name}.size`, box.size, minSize, 2 * limit + 1);
  checkCell(`${name}.origin + ${name}.size`, add(origin, size), -limit, limit + 1);
  return { origin, size };
}

/** For handing out a box that a part keeps. A frozen one would slow down every loop over boxes. */
export const copyBox = ({ origin, size }: Box): Box => ({ origin: [...origin], size: [...size] });

/** The corner just past the box's last cell. */
export const boxEnd = (box: Box): Vec3 => add(box.origin, box.size);
export const boxVolume = ({ size }: Box): number => size[0] * size[1] * size[2];
export const boxBetween = (origin: Vec3, end: Vec3): Box => ({ origin, size: subtract(end, origin) });
export const describeBox = (box: Box): string => `${box.size.join('×')} at [${box.origin.join(', ')}]`;

export const boxCentre = ({ origin, size }: Box): Vec3 => origin.map((start, axis) => start + size[axis] / 2);

export function cornersOf({ origin, size }: Box): Vec3[] {
  return Array.from({ length: 8 }, (_, corner) =>
    origin.map((start, axis) => start + size[axis] * ((corner >> axis) & 1)),
  );
}

export function cellIndex({ origin, size }: Box, x: number, y: number, z: number): number {
  return x - origin[0] + size[0] * (z - origin[2] + size[2] * (y - origin[1]));
}

export function growBox({ origin, size }: Box, margin: number): Box {
  return { origin: origin.map((start) => start - margin), size: size.map((side) => side + 2 * margin) };
}

/** A box's columns, as one layer of cells at a height of 0. */
export const footprintOf = ({ origin, size }: Box): Box => ({ origin: origin.with(1, 0), size: size.with(1, 1) });

/** The common cells of two boxes, or undefined if there are none. */
export function intersectBoxes(a: Box, b: Box): Box | undefined {
  const origin = [0, 0, 0];
  const size = [0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    origin[axis] = Math.max(a.origin[axis], b.origin[axis]);
    size[axis] = Math.min(a.origin[axis] + a.size[axis], b.origin[axis] + b.size[axis]) - origin[axis];
    if (size[axis] <= 0) return undefined;
  }
  return { origin, size };
}

/** The smallest box that holds both. */
export function joinBoxes(a: Box | undefined, b: Box): Box {
  if (!a) return b;
  return boxBetween(
    a.origin.map((start, axis) => Math.min(start, b.origin[axis])),
    a.origin.map((start, axis) => Math.max(start + a.size[axis], b.origin[axis] + b.size[axis])),
  );
}

export function boxContains(outer: Box, { origin, size }: Box): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (origin[axis] < outer.origin[axis] || origin[axis] + size[axis] > outer.origin[axis] + outer.size[axis])
      return false;
  }
  return true;
}

export function holdsCell({ origin, size }: Box, cell: Vec3): boolean {
  for (let axis = 0; axis < 3; axis++) {
    if (cell[axis] < origin[axis] || cell[axis] >= origin[axis] + size[axis]) return false;
  }
  return true;
}

/** The square of the least distance from a box to the cube with this corner and side, which is a point by default. */
export function squaredGapOf({ origin, size }: Box, corner: Vec3, side = 0): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const offset = corner[axis] - origin[axis];
    const gap = Math.max(offset - size[axis], -offset - side, 0);
    squared += gap * gap;
  }
  return squared;
}

export const isSameBox = (a: Box, b: Box): boolean => a === b || (boxContains(a, b) && boxContains(b, a));

/** The cells of `box` outside `hole`, as at most six disjoint boxes. */
export function subtractBox(box: Box, hole: Box): Box[] {
  const common = intersectBoxes(box, hole);
  if (!common) return [box];
  const pieces: Box[] = [];
  let [start, end] = [box.origin, boxEnd(box)];
  for (let axis = 0; axis < 3; axis++) {
    const [low, high] = [common.origin[axis], common.origin[axis] + common.size[axis]];
    if (start[axis] < low) pieces.push(boxBetween(start, end.with(axis, low)));
    if (high < end[axis]) pieces.push(boxBetween(start.with(axis, high), end));
    [start, end] = [start.with(axis, low), end.with(axis, high)];
  }
  return pieces;
}

/** The tiles of a grid of `tile`-sized boxes that `box` touches, as a box of tile coordinates. */
export function tilesOf(box: Box, tile: Vec3): Box {
  return boxBetween(
    box.origin.map((start, axis) => Math.floor(start / tile[axis])),
    boxEnd(box).map((end, axis) => Math.ceil(end / tile[axis])),
  );
}

/** Visits every cell of a box in index order. */
export function forEachCell({ origin, size }: Box, visit: (x: number, y: number, z: number) => void): void {
  for (let y = origin[1]; y < origin[1] + size[1]; y++) {
    for (let z = origin[2]; z < origin[2] + size[2]; z++) {
      for (let x = origin[0]; x < origin[0] + size[0]; x++) visit(x, y, z);
    }
  }
}

/** Cuts a box along the borders of a grid of `tile`-sized boxes. */
export function splitBox(box: Box, tile: Vec3): Box[] {
  const pieces: Box[] = [];
  if (boxVolume(box) === 0) return pieces;
  forEachCell(tilesOf(box, tile), (x, y, z) => {
    pieces.push(intersectBoxes(box, { origin: [x * tile[0], y * tile[1], z * tile[2]], size: tile })!);
  });
  return pieces;
}

/** Where a cell is stored in a wrap-around window of the given size. */
export const wrapCell = (cell: Vec3, size: Vec3): Vec3 => cell.map((value, axis) => modulo(value, size[axis]));
