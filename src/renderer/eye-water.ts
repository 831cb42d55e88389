import { boxContains, type Box } from '../core/box.js';
import { FACES } from '../core/faces.js';
import { type Vec3 } from '../core/vector.js';
import type { Block } from '../world/block.js';
import { meanLookOf } from '../world/mean-color.js';
import { tintAt } from '../world/tints.js';
import type { VoxelWorld } from '../world/voxel-world.js';

export interface EyeWater {
  /** Linear, with alpha. */
  readonly color: readonly number[];
  /** The height of its surface. */
  readonly top: number;
}

/** In cells. No light gets down this far, so it does not matter where the surface is. */
const DEEPEST = 256;

const isWater = ({ material, shape }: Block): boolean => material === 'water' && shape.length > 0;

/** The drawn water that a point is in, if any. */
export function waterAround(world: VoxelWorld, point: Vec3, bounds: Box): EyeWater | undefined {
  const [x, y, z] = point.map(Math.floor);
  if (!boxContains(bounds, { origin: [x, y, z], size: [1, 1, 1] })) return undefined;
  const fillingAt = (height: number): Block => {
    const id = world.idAt(x, height, z);
    return world.palette[world.palette[id].standsIn ?? id];
  };
  const water = fillingAt(y);
  if (!isWater(water)) return undefined;
  let last = y;
  while (last < y + DEEPEST && isWater(fillingAt(last + 1))) last++;
  const top = last + Math.max(...fillingAt(last).shape.map(({ max }) => max[1]));
  const tint = water.tint && { ...water.tint, color: tintAt(world, water.tint.name, [x, y, z]) ?? water.tint.color };
  const { color, cover } = meanLookOf({ ...water, tint }, FACES.indexOf('+y'));
  return point[1] < top ? { color: [...color, cover], top } : undefined;
}
