import { VoxelWorld, type Box, type Vec3 } from 'fulgur';
import { add } from '../../src/core/vector.js';
import { AIR, caveWorld, STONE } from '../flood/cave-world.js';

/** The caves at 384×128×384 with 8,000 lamps, and a cell on the floor of one near the middle. */
export function caves(): { world: VoxelWorld; bounds: Box; floor: Vec3 } {
  const { palette, ids, size } = caveWorld(384, 8000);
  const [world, bounds] = [new VoxelWorld({ palette }), { origin: [0, 0, 0], size }];
  world.setBlocks(bounds, ids);
  const isFloor = (cell: Vec3): boolean =>
    world.getBlock(cell) === AIR && world.getBlock(add(cell, [0, -1, 0])) === STONE;
  const floor = Array.from({ length: 1024 }, (_, at) => [192 + (at >> 5), 8 + (at & 31), 192]).find(isFloor)!;
  return { world, bounds, floor };
}
