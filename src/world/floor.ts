import { splitBox, type Box } from '../core/box.js';
import { CHUNK_SIZE } from './chunk.js';
import type { VoxelWorld } from './voxel-world.js';

/** The cells just below a box. */
export const layerUnder = ({ origin, size }: Box): Box => ({
  origin: origin.with(1, origin[1] - 1),
  size: size.with(1, 1),
});

/** Whether the world goes on below a box. If not, the box hangs in the sky. */
export function hasFloor(world: VoxelWorld, box: Box): boolean {
  return splitBox(layerUnder(box), CHUNK_SIZE).some((part) => {
    const chunk = world.chunkAt(part.origin[0], part.origin[1], part.origin[2]);
    return typeof chunk === 'number' ? chunk !== 0 : world.idsIn(part).some(Boolean);
  });
}
