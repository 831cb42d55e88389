import fc from 'fast-check';
import type { BlockDefinition, Box, VoxelWorld } from 'fulgur';
import { FACES } from '../../src/core/faces.js';
import { randomStream } from '../../src/core/hash.js';

export const triple = (min: number, max: number): fc.Arbitrary<number[]> =>
  fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });

export const block: fc.Arbitrary<BlockDefinition> = fc.record(
  {
    name: fc.constant('random'),
    opacity: fc.oneof(fc.constantFrom(0, 0, 1, 2, 15), fc.integer({ min: 0, max: 15 })),
    emission: triple(0, 15),
    filter: triple(0, 15),
    closedFaces: fc.subarray([...FACES]),
  },
  { requiredKeys: ['name', 'opacity'] },
);

export const PLAIN_PALETTE = [{ name: 'air' }, { name: 'stone' }, { name: 'lamp', opacity: 0, emission: [15, 12, 9] }];

export function scatter(world: VoxelWorld, box: Box, seed: number): void {
  const random = randomStream(seed);
  const [stone, others] = [random() * 0.6, random() ** 3 * 0.4];
  const pick = (): number =>
    random() < others ? Math.floor(random() * world.palette.length) : Number(random() < stone);
  world.setBlocks(box, Uint16Array.from({ length: box.size[0] * box.size[1] * box.size[2] }, pick));
}

/** The environment can ask for another seed, and for a longer search. */
export const seededRuns = (seed: number, runs: number): { seed: number; numRuns: number; endOnFailure: boolean } => ({
  seed: Number(process.env.FULGUR_SEED ?? seed),
  numRuns: Number(process.env.FULGUR_RUNS ?? runs),
  endOnFailure: true,
});
