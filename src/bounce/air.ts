// How the cells of a brick that let any light through hang together. A change of the light can only travel along these.
import { clamp, countBits } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import type { ColumnHeights } from '../world/column-heights.js';
import { AXIS_SHIFTS, BIT_STEPS, CELLS, ID_STEPS, paddedAt } from './cells.js';
import { BRICK_SIDE } from './options.js';
import { ALL_CLOSED, type Surfaces } from './surfaces.js';

/** Any more in one brick count as the last. */
const MOST_REGIONS = 16;
export const NO_REGION = 255;

export interface AirRegion {
  /** Two words for each side of the brick: the cells by which it goes on into the next one. */
  readonly openings: number[];
  /** A bit for each side on which it lights faces of the next brick. */
  walls: number;
  /** The number of faces that it lights. */
  area: number;
  /** What the lamps in it and around it give off, as the sum of their light over all faces. */
  lampFlux: number;
}

export interface BrickAir {
  readonly regions: readonly AirRegion[];
  /** Each cell's region. Undefined where all cells are alike. */
  readonly labels?: Uint8Array;
}

const newRegion = (): AirRegion => ({ openings: Array<number>(12).fill(0), walls: 0, area: 0, lampFlux: 0 });

export const NO_AIR: BrickAir = { regions: [] };
const ALL_AIR: BrickAir = /* @__PURE__ */ (() => ({
  regions: [{ ...newRegion(), openings: Array<number>(12).fill(-1) }],
}))();

/** Of a brick that lies amid one kind of block. */
export const airOfUniform = ({ closedFaces }: Surfaces): BrickAir => (closedFaces === ALL_CLOSED ? NO_AIR : ALL_AIR);

const waiting = /* @__PURE__ */ new Uint16Array(CELLS);

function fill(
  ids: Uint16Array,
  blocks: readonly Surfaces[],
  labels: Uint8Array,
  first: number,
  region: AirRegion,
): void {
  waiting[0] = first;
  for (let next = 0, end = 1; next < end; next++) {
    const bit = waiting[next];
    const at = paddedAt(bit);
    const own = blocks[ids[at]];
    region.lampFlux += own.flux;
    for (let side = 0; side < 6; side++) {
      const other = blocks[ids[at + ID_STEPS[side]]];
      const axis = side >> 1;
      const isOnBorder = ((bit >> AXIS_SHIFTS[axis]) & 7) === 7 * (side & 1);
      const isClosed = ((own.closedFaces >> side) | (other.closedFaces >> (side ^ 1))) & 1;
      if (other.faces) {
        region.area++;
        if (isOnBorder) region.walls |= 1 << side;
      }
      if (isClosed) {
        if (other.closedFaces === ALL_CLOSED) region.lampFlux += other.flux / 6;
      } else if (isOnBorder) {
        const place = ((bit >> AXIS_SHIFTS[(axis + 1) % 3]) & 7) + 8 * ((bit >> AXIS_SHIFTS[(axis + 2) % 3]) & 7);
        region.openings[2 * side + (place >> 5)] |= 1 << place;
      } else if (labels[bit + BIT_STEPS[side]] === NO_REGION) {
        labels[bit + BIT_STEPS[side]] = labels[first];
        waiting[end++] = bit + BIT_STEPS[side];
      }
    }
  }
}

export function findAir(ids: Uint16Array, blocks: readonly Surfaces[]): BrickAir {
  const labels = new Uint8Array(CELLS).fill(NO_REGION);
  const regions: AirRegion[] = [];
  for (let bit = 0; bit < CELLS; bit++) {
    if (labels[bit] !== NO_REGION || blocks[ids[paddedAt(bit)]].closedFaces === ALL_CLOSED) continue;
    if (regions.length < MOST_REGIONS) regions.push(newRegion());
    labels[bit] = regions.length - 1;
    fill(ids, blocks, labels, bit, regions[regions.length - 1]);
  }
  return { regions, labels };
}

export const solidCellsOf = ({ regions, labels }: BrickAir): number =>
  labels?.filter((label) => label === NO_REGION).length ?? (regions.length > 0 ? 0 : CELLS);

export const opensOn = ({ openings }: AirRegion, side: number): boolean =>
  (openings[2 * side] | openings[2 * side + 1]) !== 0;

/** The share of a side through which a region goes on into one of the next brick. */
export function openingBetween({ openings: own }: AirRegion, side: number, { openings: other }: AirRegion): number {
  const facing = side ^ 1;
  const cells = countBits(own[2 * side] & other[2 * facing]) + countBits(own[2 * side + 1] & other[2 * facing + 1]);
  return cells / BRICK_SIDE ** 2;
}

/** For each region, the share of its cells that have the sky straight above. */
export function openSharesOf({ regions, labels }: BrickAir, origin: Vec3, heights: ColumnHeights): number[] {
  if (regions.length === 0) return [];
  const [open, all] = [regions.map(() => 0), regions.map(() => 0)];
  for (let column = 0; column < BRICK_SIDE ** 2; column++) {
    const roof = heights.at(origin[0] + (column & 7), origin[2] + (column >> 3)) - origin[1];
    if (!labels) {
      all[0] += BRICK_SIDE;
      open[0] += BRICK_SIDE - clamp(roof, 0, BRICK_SIDE);
      continue;
    }
    for (let y = 0; y < BRICK_SIDE; y++) {
      const label = labels[column + 64 * y];
      if (label === NO_REGION) continue;
      all[label]++;
      if (y >= roof) open[label]++;
    }
  }
  return open.map((count, label) => count / all[label]);
}
