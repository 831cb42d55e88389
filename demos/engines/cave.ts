// One cave for every engine: a sunlit yard, a lamplit chamber and a sealed room, side by side.
import { VoxelWorld, type Vec3 } from 'fulgur';
import { addBoxFace, type Triangles } from '../shell/triangles.js';

export const bounds = { origin: [-16, -6, -8], size: [32, 16, 16] };
/** With no automatic exposure, lamps must be strong to show beside the sun. */
export const lamps = 4;
export const CAMERA = { position: [0, 4.2, 22], target: [0, 3, 0], fieldOfView: 44 };
/** The middles of the three floors. A character stands on each. */
export const ROOMS: readonly Vec3[] = [
  [-9.5, 0, 0],
  [0, 0, 0],
  [9.5, 0, 0],
];
export const SPARE_LAMP_CELL = [11, 3, 2];
/** The front wall keeps the flood out, but is not drawn. An engine's sun would shine straight through it. */
const FRONT = 4;

export function caveWorld(): VoxelWorld {
  const world = new VoxelWorld({
    palette: [
      { name: 'air' },
      { name: 'rock', color: '#a09a92' },
      { name: 'grass', color: '#6f9a48' },
      { name: 'amber light', opacity: 0, emission: [15, 13, 10] },
      { name: 'blue light', opacity: 0, emission: [9, 12, 15] },
    ],
  });
  world.fill({ origin: [-15, -8, -5], size: [30, 15, 10] }, 1);
  world.fill({ origin: [-14, -1, -4], size: [9, 1, 8] }, 2);
  world.fill({ origin: [-14, 0, -4], size: [9, 7, 8] }, 0);
  world.fill({ origin: [-4, 0, -4], size: [8, 6, 8] }, 0);
  world.fill({ origin: [5, 0, -4], size: [9, 6, 8] }, 0);
  world.fill({ origin: [-4, 0, -4], size: [2, 2, 2] }, 1);
  world.fill({ origin: [12, 0, -4], size: [2, 1, 3] }, 1);
  world.setBlock([2, 3, 2], 3);
  return world;
}

export function caveTriangles(world: VoxelWorld): Triangles {
  const [triangles, { origin, size }] = [{ positions: [], normals: [], colors: [] }, bounds];
  const isDrawn = (cell: Vec3): boolean => cell[2] < FRONT && world.palette[world.getBlock(cell)].opacity > 0;
  for (let at = 0; at < size[0] * size[1] * size[2]; at++) {
    const cell = [at % size[0], Math.floor(at / size[0] / size[2]), Math.floor(at / size[0]) % size[2]].map(
      (step, axis) => origin[axis] + step,
    );
    const grain = 0.85 + 0.2 * (Math.abs(Math.sin(at * 12.9) * 437.5) % 1);
    const color = world.palette[world.getBlock(cell)].color.map((channel) => channel * grain);
    for (let face = 0; face < 6 && isDrawn(cell); face++)
      if (!isDrawn(cell.with(face >> 1, cell[face >> 1] + 2 * (face & 1) - 1)))
        addBoxFace(triangles, cell, [1, 1, 1], face, color);
  }
  return triangles;
}
