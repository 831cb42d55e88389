// The land of this demo: the terrain on a deeper footing, with a stream, a cavern and torches added.
import type { Box, VoxelWorld } from 'fulgur';
import { Terrain } from 'fulgur/terrain';
import { digCavern } from './cavern.js';
import { Plot } from './plot.js';
import { buildStairway } from './stairway.js';
import { layStream } from './stream.js';

/** The x of each door in the village, and the z in front of it. All of them face +z. */
const DOORS = [
  [-12, 16],
  [11, 18],
  [-26, 12],
  [23, 13],
  [-13, -4],
  [13, -3],
  [25, -8],
  [-22, -15],
  [12, -21],
  [0, -19],
];
const TORCH_HEIGHT = 22;

const terrain = new Terrain();

function hangTorches(plot: Plot): void {
  for (const [x, z] of DOORS) for (const side of [-1, 1]) plot.set([x + side, TORCH_HEIGHT, z], 'wall torch +z');
  // Along the street.
  for (const z of [11, 15, -7, -11]) plot.set([z > 0 ? 7 : 9, TORCH_HEIGHT, z], 'wall torch -x');
  plot.set([-7, TORCH_HEIGHT, -8], 'wall torch +x');
}

/** The ids of a box, in the palette of `world`. */
export function generate(world: VoxelWorld, box: Box): Uint16Array<ArrayBuffer> {
  const { origin, size } = box;
  // The terrain has nothing below 0.
  const ids = terrain.generate(box).fill(world.idOf('stone'), 0, Math.max(0, -origin[1]) * size[0] * size[2]);
  const plot = new Plot(world, box, ids);
  layStream(plot, terrain);
  digCavern(plot);
  buildStairway(plot);
  hangTorches(plot);
  return ids;
}
