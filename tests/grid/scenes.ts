// Blocks of every kind, and rays through them, for the tracer in WGSL and in GLSL.
import type { BlockDefinition, Box, ShapeBox } from 'fulgur';
import { VoxelWorld } from 'fulgur/cpu';
import type { ListedRay } from '../../bench/trace/caster.js';
import { boxVolume } from '../../src/core/box.js';
import { randomStream } from '../../src/core/hash.js';
import { subtract } from '../../src/core/vector.js';
import { pictureOf } from '../support/pictures.js';
import type { PlacedBox } from './exact-solver.js';

export const box = (...corners: number[]): ShapeBox => ({ min: corners.slice(0, 3), max: corners.slice(3) });
export const CUBE = box(0, 0, 0, 1, 1, 1);
/** The rails come first and pass through the post, so the first box that a ray touches is often not the nearest. */
export const FENCE = [
  box(0, 0.75, 0.4375, 1, 0.9375, 0.5625),
  box(0, 0.375, 0.4375, 1, 0.5625, 0.5625),
  box(0.375, 0, 0.375, 0.625, 1, 0.625),
];
const DOOR = box(0, 0, 0, 0.1875, 1, 1);
export const STOPPING = {
  stone: [CUBE],
  stairs: [box(0, 0, 0, 1, 0.5, 1), box(0.5, 0, 0, 1, 1, 1)],
  screen: [box(0, 0, 0, 1, 1, 0)],
  fence: FENCE,
  door: [DOOR],
};
export const palette: BlockDefinition[] = [
  { name: 'air' },
  { name: 'stone' },
  { name: 'stairs', opacity: 0, closedFaces: ['-y', '+x'] },
  { name: 'screen', opacity: 0, closedFaces: ['-z'], shape: 'none' },
  { name: 'fence', opacity: 0, shape: FENCE },
  { name: 'door', opacity: 0, shape: [DOOR] },
  { name: 'red gas', opacity: 0, filter: [0, 3, 5], shape: 'none' },
  { name: 'leaves', opacity: 1, textures: { all: pictureOf([40, 150, 40], (x, y) => ((x ^ y) & 4 ? 255 : 0)) } },
  { name: 'pane', opacity: 0, color: '#48f', alpha: 0.4, shape: [box(0, 0, 0.4375, 1, 1, 0.5625)] },
];
export const RED_GAS = 6;

export interface Scene {
  readonly world: VoxelWorld;
  readonly bounds: Box;
}

/** Clumps of blocks up to `lastId`, with empty space between them to leap over, and more blocks just outside the bounds. */
export function clumps(bounds: Box, seed: number, lastId: number): Scene {
  const [world, random] = [new VoxelWorld({ palette }), randomStream(seed)];
  for (let clump = 0; clump < 3 + boxVolume(bounds) / 8000; clump++) {
    const middle = bounds.size.map((side, axis) => bounds.origin[axis] + Math.floor(side * random()));
    for (let block = 0; block < 70; block++)
      world.setBlock(
        middle.map((value) => value + Math.floor(7 * random()) - 3),
        1 + Math.floor(lastId * random()),
      );
  }
  return { world, bounds };
}

/** Aimed at blocks from within the bounds and from outside. Every other one keeps to halves, and so runs along faces and through edges. */
export function raysAt(targets: readonly PlacedBox[], { size }: Box, seed: number, count: number): ListedRay[] {
  const random = randomStream(seed);
  return Array.from({ length: count }, (_, at) => {
    const steps = at % 2 ? 1024 : 2;
    const within = (reach: number): number => Math.round((2 * random() - 1) * reach * steps) / steps;
    const reach = at % 3 ? 3 : Math.max(...size);
    const offset = [0, 1, 2].map(() => (random() < 0.2 ? 0 : within(reach)));
    const aim = [0, 1, 2].map(() => 0.5 + within(1));
    const direction = offset.some(Boolean) ? offset : [0, -1, 0];
    const origin = targets[Math.floor(targets.length * random())].cell;
    return { origin, start: subtract(aim, direction), direction, farthest: at % 5 ? 100 : 1, radius: 0.15 + random() };
  });
}
