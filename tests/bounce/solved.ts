import {
  BouncedLight,
  VoxelWorld,
  type BlockDefinition,
  type BouncedLightOptions,
  type BounceState,
  type Box,
} from 'fulgur';
import { onTestFinished } from 'vitest';
import { device, encode } from '../support/gpu.js';

export const DAY = { sky: [0.18, 0.25, 0.4], sun: { direction: [-0.7, 0.6, 0.25], color: [1, 0.92, 0.8] } };

export const BLOCKS: readonly BlockDefinition[] = [
  { name: 'red', color: '#c33' },
  { name: 'lamp', emission: 15 },
  { name: 'torch', opacity: 0, emission: [14, 11, 7] },
  { name: 'glass', opacity: 0, filter: [6, 0, 3] },
  { name: 'slab', opacity: 0, closedFaces: ['-y'] },
];

/** Returns the number of frames that it took. */
export function settle(bounce: BouncedLight): number {
  let frames = 0;
  for (; !bounce.settled; frames++) encode(bounce);
  return frames;
}

export async function solved(
  options: BouncedLightOptions,
  state: BounceState = DAY,
  on = device,
): Promise<BouncedLight> {
  const bounce = await BouncedLight.create(on, options);
  onTestFinished(() => bounce.destroy());
  bounce.set(state);
  settle(bounce);
  return bounce;
}

/** A box at the origin with walls of entry 1, one block thick. */
export function room(
  size: readonly number[],
  blocks: readonly BlockDefinition[] = [],
  wall = 0.7,
): { world: VoxelWorld; bounds: Box } {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'wall', color: [wall, wall, wall] }, ...blocks] });
  const bounds = { origin: [0, 0, 0], size };
  world.fill(bounds, 1);
  world.fill({ origin: [1, 1, 1], size: size.map((side) => side - 2) }, 0);
  return { world, bounds };
}

/** Level ground in the lowest layer of a box at the origin, which goes on below and beside it. Entries from 2 are `BLOCKS`. */
export function field(size: readonly number[]): { world: VoxelWorld; bounds: Box } {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'ground', color: [0.5, 0.5, 0.5] }, ...BLOCKS] });
  world.fill({ origin: [-16, -1, -16], size: [size[0] + 32, 2, size[2] + 32] }, 1);
  return { world, bounds: { origin: [0, 0, 0], size } };
}

export const meanOf = (values: ArrayLike<number>, channel?: number): number => {
  const chosen = Array.from(values).filter((_, at) => channel === undefined || at % 3 === channel);
  return chosen.reduce((sum, value) => sum + value) / chosen.length;
};
