import { FloodLight, VoxelWorld } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { expect, onTestFinished, test } from 'vitest';
import { SCRATCH_IDLE_ENCODES } from '../../src/flood/scratch-pool.js';
import { creationsDuring, device, encode, submit } from '../support/gpu.js';
import { differences } from './oracle.js';

const MIB = 2 ** 20;
const palette = [{ name: 'air' }, { name: 'stone' }, { name: 'torch', opacity: 0, emission: [14, 11, 6] }];
const bounds = { origin: [0, 0, 0], size: [100, 60, 100] };
/** The light, the ids and the sun's heights of the window with its halo, and the palette. */
const RESIDENT_BYTES = 128 * (88 * (4 * 128 + 2 * 136) + 4 * 128) + MIB / 2;

interface Scene {
  readonly world: VoxelWorld;
  readonly light: FloodLight;
  readonly scratchMiB: () => number;
  readonly idle: (encodes: number) => void;
  readonly expectExact: () => Promise<void>;
}

/** A floor and a roof, under which the sun comes in from the sides. */
async function setUp(scratchBytes?: number): Promise<Scene> {
  const world = new VoxelWorld({ palette });
  for (const y of [0, 30, 58]) world.fill({ origin: [0, y, 0], size: [100, 1, 100] }, 1);
  for (let spot = 0; spot < 25; spot++) world.setBlock([10 + 20 * (spot % 5), 19, 4 * spot], 2);
  const light = await FloodLight.create(device, { world, bounds, scratchBytes });
  onTestFinished(() => light.destroy());
  const twin = new CpuFloodLight({ world, bounds });
  return {
    world,
    light,
    scratchMiB: () => (light.byteLength - RESIDENT_BYTES) / MIB,
    idle: (encodes) => encode(...Array.from({ length: encodes }, () => light)),
    expectExact: async () => expect(differences(await light.read(), twin.read(), bounds)).toEqual([]),
  };
}

test('scratch memory is taken by need and given back, and the light stays exact', async () => {
  const { world, light, scratchMiB, idle, expectExact } = await setUp();
  encode(light);
  idle(SCRATCH_IDLE_ENCODES - 1);
  expect(scratchMiB()).toBeGreaterThan(16);
  idle(1);
  expect(scratchMiB()).toBeCloseTo(0, 1);

  // On the roof, where sunlit bricks that are not solved shine in.
  world.setBlock([50, 70, 50], 1);
  encode(light);
  expect(scratchMiB()).toBeLessThan(6);
  await expectExact();

  // Growing leaves the buffers of an encoder that is yet to be submitted.
  submit((encoder) => {
    world.setBlock([50, 31, 50], 2);
    light.encode(encoder);
    light.invalidate();
    light.encode(encoder);
    for (let count = 0; count < SCRATCH_IDLE_ENCODES; count++) light.encode(encoder);
  });
  expect(scratchMiB()).toBeGreaterThan(16);
  await expectExact();
});

test.each([1, 240])(
  'edits in one of every %i encodes allocate once, and let go of a load, within the limit',
  async (period) => {
    const { world, light, scratchMiB, idle } = await setUp(24 * MIB);
    // These encoders are dropped.
    light.encode(device.createCommandEncoder());
    const edit = (): void => {
      world.setBlock([50, 31, 50], 2 - world.getBlock([50, 31, 50]));
      light.encode(device.createCommandEncoder());
      idle(period - 1);
    };
    edit();
    expect(scratchMiB()).toBeLessThan(24.5);
    const created = creationsDuring(() => {
      for (let count = 0; count < SCRATCH_IDLE_ENCODES; count += period) edit();
    });
    expect(created).toEqual([]);
    expect(scratchMiB()).toBeLessThan(6);
  },
);
