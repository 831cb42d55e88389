import { holdsCell, type Box } from '../core/box.js';
import { FACES } from '../core/faces.js';
import { type Vec3 } from '../core/vector.js';
import { opticsIn } from '../grid/optics.js';
import type { RoofMap } from '../grid/roof-map.js';
import type { Block } from '../world/block.js';
import { meanLookOf } from '../world/mean-color.js';
import { tintAt } from '../world/tints.js';
import type { VoxelWorld } from '../world/voxel-world.js';

const isWater = ({ material, shape }: Block): boolean => material === 'water' && shape.length > 0;

/** The linear colour and the alpha of the drawn water that a point is in, if any. */
export function waterAround(world: VoxelWorld, point: Vec3, bounds: Box): number[] | undefined {
  const [x, y, z] = point.map(Math.floor);
  if (!holdsCell(bounds, [x, y, z])) return undefined;
  const fillingAt = (height: number): Block => {
    const id = world.idAt(x, height, z);
    return world.palette[world.palette[id].standsIn ?? id];
  };
  const water = fillingAt(y);
  if (!isWater(water)) return undefined;
  const level = isWater(fillingAt(y + 1)) ? 1 : Math.max(...water.shape.map(({ max }) => max[1]));
  if (point[1] >= y + level) return undefined;
  const tint = water.tint && { ...water.tint, color: tintAt(world, water.tint.name, [x, y, z]) ?? water.tint.color };
  const { color, cover } = meanLookOf({ ...water, tint }, FACES.indexOf('+y'));
  return [...color, cover];
}

/** In cells. */
const OVERHEAD_REACH = 2;

/** From 0 to 1: how much of the roof around a point is water, as in a dry room under a lake. It changes smoothly as the point moves. */
export function waterOverhead(world: VoxelWorld, roofs: RoofMap, [x, y, z]: Vec3): number {
  const shareAt = (cell: number, point: number): number =>
    Math.max(1 - Math.abs(cell + 0.5 - point) / OVERHEAD_REACH, 0) / OVERHEAD_REACH;
  let share = 0;
  for (let cellZ = Math.floor(z) - OVERHEAD_REACH; cellZ <= z + OVERHEAD_REACH; cellZ++) {
    for (let cellX = Math.floor(x) - OVERHEAD_REACH; cellX <= x + OVERHEAD_REACH; cellX++) {
      const roof = roofs.heightAt(cellX, cellZ) ?? y;
      if (roof > y && opticsIn(world)[world.idAt(cellX, roof - 1, cellZ)].water)
        share += shareAt(cellX, x) * shareAt(cellZ, z);
    }
  }
  return share;
}
