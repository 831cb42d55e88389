// Where an eye may be among the blocks that are drawn.
import type { Block, Box, ShapeBox, Vec3, VoxelWorld } from 'fulgur';
import { clamp, isInBox, plus } from './space.js';

export interface Surroundings {
  readonly world: VoxelWorld;
  readonly bounds: Box;
  /** The ground is taken to go on beyond the bounds, so that the eye never gets below it. */
  readonly isLandscape?: boolean;
  /** The eye stays in here, whatever openings the walls have. */
  readonly room?: Box;
}

/** Half the side of the box around the eye. It holds the near plane, and fits past the leaf of an open door. */
const EYE_RADIUS = 0.35;
/** Left between the eye's box and an edge that it slips past, against rounding. */
const PLAY = 0.01;
/** The eye is led around an edge that it would pass by moving this far aside. */
const MAX_SLIP = 0.6;
const CUBE: readonly ShapeBox[] = [{ min: [0, 0, 0], max: [1, 1, 1] }];
export const EYE_HEIGHT = 1.5;
/** The skyline falls away this steeply, and for this far, around a tree or a house, so that the eye glides over it. */
const [SKYLINE_SLOPE, SKYLINE_REACH] = [2, 8];
/** Where on the way to its target an eye's sight must clear the skyline. */
const SIGHT_SHARES = [0, 0.15, 0.3];
/** Beyond a landscape's edge the skyline rises, so that the eye looks over the land and not at its cut side. */
const RISE_BEYOND = 0.6;

const isDrawn = (block: Block): boolean => block.shape.length > 0;

export class Clearance {
  readonly #surroundings: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  isInBounds(point: Vec3): boolean {
    return isInBox(this.#surroundings.bounds, point);
  }

  /** Whether an eye here is clear of every block but see-through ones, such as water. */
  isClear(eye: Vec3): boolean {
    const { room } = this.#surroundings;
    const leaves = (start: number, axis: number): boolean =>
      eye[axis] - EYE_RADIUS < start || eye[axis] + EYE_RADIUS > start + room!.size[axis];
    return !room?.origin.some(leaves) && this.#obstaclesAt(eye).length === 0;
  }

  isUnderRoof(eye: Vec3): boolean {
    return this.isInBounds(eye) && eye[1] < this.#topOf(Math.floor(eye[0]), Math.floor(eye[2]));
  }

  /** The top of the first block below a point of the bounds' columns. The search ends at `lowest`. */
  floorUnder([x, y, z]: Vec3, lowest = -Infinity): number {
    const { world, bounds } = this.#surroundings;
    const [column, row, end] = [Math.floor(x), Math.floor(z), Math.max(bounds.origin[1], lowest - 1)];
    for (let level = Math.min(Math.floor(y), bounds.origin[1] + bounds.size[1] - 1); level >= end; level--)
      if (isDrawn(world.palette[world.getBlock([column, level, row])])) return level + 1;
    return -Infinity;
  }

  /**
   * Raises an eye until it has the open sky above it, room around it, and no slope right before it on the way to
   * `target`. One that is right below a model stays.
   */
  lift(eye: Vec3, target: Vec3): Vec3 {
    const { bounds, isLandscape } = this.#surroundings;
    if (!isLandscape && eye[1] < bounds.origin[1] - EYE_RADIUS) return eye;
    const heights = SIGHT_SHARES.map((share) => {
      const onSight = eye.map((value, axis) => value + share * (target[axis] - value));
      return eye[1] + (this.#skylineAt(onSight) - onSight[1]) / (1 - share);
    });
    return eye.with(1, Math.max(...heights));
  }

  /** Moves an eye by an offset, sliding along whatever is in the way. One that is already walled in is let out. */
  glide(from: Vec3, offset: Vec3): Vec3 {
    const steps = Math.ceil(Math.hypot(...offset) / EYE_RADIUS);
    const lengths = offset.map(Math.abs);
    const mainAxis = lengths.indexOf(Math.max(...lengths));
    let eye = from;
    for (let step = 0; step < steps; step++) {
      for (const axis of [0, 1, 2]) {
        const next = eye.with(axis, eye[axis] + offset[axis] / steps);
        if (this.isClear(next) || !this.isClear(eye)) eye = next;
        else if (axis === mainAxis) eye = this.#slip(eye, next, axis);
      }
    }
    return eye;
  }

  /** An eye that only grazes an edge on its way along `axis`, as that of a doorway, turns its step aside to pass it. */
  #slip(eye: Vec3, next: Vec3, axis: number): Vec3 {
    const obstacles = this.#obstaclesAt(next);
    const shiftsAlong = (side: number): number[] => {
      const pastEdges = obstacles.flatMap(({ min, max }) => [
        min[side] - EYE_RADIUS - PLAY,
        max[side] + EYE_RADIUS + PLAY,
      ]);
      const shifts = pastEdges.map((place) => place - next[side]);
      return [0, ...shifts.filter((shift) => Math.abs(shift) <= MAX_SLIP)];
    };
    const [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
    const shortest = shiftsAlong(first)
      .flatMap((a) => shiftsAlong(second).map((b) => [0, 0, 0].with(first, a).with(second, b)))
      .toSorted((a, b) => Math.hypot(...a) - Math.hypot(...b))
      .find((shift) => this.isClear(plus(next, shift)));
    if (!shortest) return eye;
    const share = Math.abs(next[axis] - eye[axis]) / Math.hypot(...shortest);
    if (share >= 1) return plus(next, shortest);
    const aside = plus(eye, shortest, share);
    return this.isClear(aside) ? aside : eye;
  }

  /** The boxes that the one around an eye overlaps. */
  #obstaclesAt(eye: Vec3): ShapeBox[] {
    const boxes: ShapeBox[] = [];
    for (let corner = 0; corner < 8; corner++) {
      const cell = eye.map((value, axis) => Math.floor(value + ((corner >> axis) & 1 ? EYE_RADIUS : -EYE_RADIUS)));
      for (const { min, max } of this.#shapeAt(cell)) boxes.push({ min: plus(min, cell), max: plus(max, cell) });
    }
    return boxes.filter(({ min, max }) =>
      eye.every((value, axis) => value + EYE_RADIUS >= min[axis] && value - EYE_RADIUS < max[axis]),
    );
  }

  #shapeAt(cell: Vec3): readonly ShapeBox[] {
    const { world, isLandscape } = this.#surroundings;
    if (!this.isInBounds(cell)) return isLandscape && cell[1] < this.#topOf(cell[0], cell[2], cell[1]) ? CUBE : [];
    const { shape, alpha } = world.palette[world.getBlock(cell)];
    return alpha === 1 ? shape : [];
  }

  /** The lowest height, from a point's own upward, that keeps clear of the columns around it. */
  #skylineAt([x, y, z]: Vec3): number {
    const { isLandscape } = this.#surroundings;
    const beyond = Math.hypot(x - this.#nearest(x, 0), z - this.#nearest(z, 2));
    const rise = isLandscape ? RISE_BEYOND * Math.max(0, beyond - 1) : 0;
    let height = y - rise;
    for (let column = Math.floor(x) - SKYLINE_REACH; column <= x + SKYLINE_REACH; column++) {
      for (let row = Math.floor(z) - SKYLINE_REACH; row <= z + SKYLINE_REACH; row++) {
        const away = Math.max(0, Math.hypot(column + 0.5 - x, row + 0.5 - z) - 1.5);
        const above = EYE_HEIGHT - SKYLINE_SLOPE * away;
        height = Math.max(height, this.#topOf(column, row, height - above) + above);
      }
    }
    return height + rise;
  }

  /** The nearest cell of the bounds along an axis. */
  #nearest(value: number, axis: number): number {
    const { origin, size } = this.#surroundings.bounds;
    return clamp(value, origin[axis], origin[axis] + size[axis] - 1);
  }

  #topOf(x: number, z: number, lowest?: number): number {
    const { bounds, isLandscape } = this.#surroundings;
    const [column, row] = [this.#nearest(x, 0), this.#nearest(z, 2)];
    if (!isLandscape && (column !== x || row !== z)) return -Infinity;
    return Math.max(this.floorUnder([column, Infinity, row], lowest), isLandscape ? bounds.origin[1] : -Infinity);
  }
}
