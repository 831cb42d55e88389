// What the blocks mean to something that moves among them.
import type { Block, Box, ShapeBox, Vec3, VoxelWorld } from 'fulgur';

/** Boxes that overlap by less than this only touch. It is above the rounding of the largest coordinates. */
const TOUCH = 1e-6;
const WALL: readonly ShapeBox[] = [{ min: [0, 0, 0], max: [1, 1, 1] }];

export interface Land {
  readonly world: VoxelWorld;
  readonly bounds: Box;
}

export const isWater = (block: Block): boolean => block.material === 'water';

/** Water, or any other fluid. */
export const isLiquid = (block: Block): boolean => isWater(block) || block.fluid !== undefined;

export const blockAt = ({ world }: Land, point: Vec3): Block => world.palette[world.getBlock(point.map(Math.floor))];

/** The water that the block at a point stands in, or else that block. */
export function fillingAt(land: Land, point: Vec3): Block {
  const block = blockAt(land, point);
  return block.standsIn === undefined ? block : land.world.palette[block.standsIn];
}

/** Plants and fittings on a wall are brushed past. */
export const solidBoxesOf = (block: Block): readonly ShapeBox[] =>
  block.crossed || block.model || isLiquid(block) ? [] : block.shape;

export const shifted = ({ min, max }: ShapeBox, offset: Vec3): ShapeBox => ({
  min: min.map((value, axis) => value + offset[axis]),
  max: max.map((value, axis) => value + offset[axis]),
});

export const overlap = (a: ShapeBox, b: ShapeBox): boolean =>
  a.min.every((start, axis) => start < b.max[axis] - TOUCH && a.max[axis] > b.min[axis] + TOUCH);

/** The bounds have walls and a floor, so that nothing falls into land that is yet to arrive. */
function isWalledOff({ origin, size }: Box, [x, y, z]: Vec3): boolean {
  return y < origin[1] || x < origin[0] || z < origin[2] || x >= origin[0] + size[0] || z >= origin[2] + size[2];
}

export function obstaclesIn(land: Land, space: ShapeBox): ShapeBox[] {
  const found: ShapeBox[] = [];
  for (let y = Math.floor(space.min[1]); y < space.max[1]; y++) {
    for (let z = Math.floor(space.min[2]); z < space.max[2]; z++) {
      for (let x = Math.floor(space.min[0]); x < space.max[0]; x++) {
        const cell = [x, y, z];
        for (const box of isWalledOff(land.bounds, cell) ? WALL : solidBoxesOf(blockAt(land, cell)))
          found.push(shifted(box, cell));
      }
    }
  }
  return found.filter((box) => overlap(box, space));
}

/** How much of a signed distance along an axis a box can go. What it is already inside does not hold it. */
export function sweep(land: Land, box: ShapeBox, axis: number, distance: number): number {
  if (distance === 0) return 0;
  const { min, max } = box;
  const way = {
    min: min.with(axis, min[axis] + Math.min(distance, 0)),
    max: max.with(axis, max[axis] + Math.max(distance, 0)),
  };
  let reach = Math.abs(distance);
  for (const obstacle of obstaclesIn(land, way)) {
    const gap = distance > 0 ? obstacle.min[axis] - max[axis] : min[axis] - obstacle.max[axis];
    if (gap >= -2 * TOUCH) reach = Math.min(reach, gap);
  }
  return Math.sign(distance) * reach;
}

/** The top of the highest block in a column that is solid or liquid. */
export function surfaceAt(land: Land, x: number, z: number): { height: number; block: Block } {
  for (let y = land.bounds.origin[1] + land.bounds.size[1] - 1; ; y--) {
    const block = fillingAt(land, [x, y, z]);
    if (isLiquid(block) || solidBoxesOf(block).length > 0 || y < land.bounds.origin[1]) return { height: y + 1, block };
  }
}
