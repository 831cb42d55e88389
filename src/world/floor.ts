import { splitBox, type Box } from '../core/box.js';
import { CHUNK_SIZE } from './chunk.js';
import type { VoxelWorld } from './voxel-world.js';

/** The cells just below a box. */
export const layerUnder = ({ origin, size }: Box): Box => ({
  origin: origin.with(1, origin[1] - 1),
  size: size.with(1, 1),
});

/** Whether the world goes on below a box. If not, the box hangs in the sky. */
export const hasFloor = (world: VoxelWorld, box: Box): boolean =>
  splitBox(layerUnder(box), CHUNK_SIZE).some((part) => world.idsIn(part).some(Boolean));
