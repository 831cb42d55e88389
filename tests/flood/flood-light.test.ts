import { FloodLight, VoxelWorld } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { expect, onTestFinished, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { countCalls, creationsDuring, device, encode } from '../support/gpu.js';
import { differences, oracleLight } from './oracle.js';

const palette = [{ name: 'air' }, { name: 'stone' }, { name: 'torch', opacity: 0, emission: [14, 11, 6] }];
const BOUNDS = { origin: [-10, 0, -10], size: [19, 30, 50] };

async function setUp(bounds = BOUNDS): Promise<{ world: VoxelWorld; light: FloodLight }> {
  const world = new VoxelWorld({ palette });
  world.fill({ origin: bounds.origin, size: bounds.size.with(1, 9) }, 1);
  const light = await FloodLight.create(device, { world, bounds });
  onTestFinished(() => light.destroy());
  encode(light);
  return { world, light };
}

test('an idle frame records and uploads nothing', async () => {
  const { world, light } = await setUp();
  world.setBlock([0, 0, 0], 1);
  world.setBlock([500, 0, 0], 2);
  light.moveTo(BOUNDS.origin);
  const encoder = device.createCommandEncoder();
  let passes: string[] = [];
  const uploads = countCalls(device.queue, ['writeBuffer', 'writeTexture'], () => {
    passes = countCalls(encoder, ['beginComputePass'], () => light.encode(encoder));
  });
  expect([passes, uploads, light.changed]).toEqual([[], [], []]);
});

test('an edit relights only its surroundings, and after the first creates nothing', async () => {
  const { world, light } = await setUp({ origin: [0, 0, 0], size: [100, 60, 100] });
  world.setBlock([20, 30, 20], 2);
  encode(light);
  world.setBlock([50, 30, 50], 2);
  expect(creationsDuring(() => encode(light))).toEqual([]);
  expect(light.changed).toEqual([{ origin: [36, 16, 36], size: [29, 29, 29] }]);
});

test('invalidate recovers from a dropped encoder, and read sees submitted work only', async () => {
  const { world, light } = await setUp();
  const before = await light.read();
  world.setBlock([0, 9, 0], 2);
  light.encode(device.createCommandEncoder());
  expect(differences(await light.read(), before, BOUNDS)).toEqual([]);
  light.invalidate();
  encode(light);
  expect(differences(await light.read(), oracleLight(world, BOUNDS), BOUNDS)).toEqual([]);
});

test('two floods and a twin follow one world without taking changes from each other', async () => {
  const { world, light } = await setUp();
  const [second, twin] = [
    await FloodLight.create(device, { world, bounds: BOUNDS }),
    new CpuFloodLight({ world, bounds: BOUNDS }),
  ];
  encode(second);
  expect(twin.lightAt([1, 9, 0])).toBe(0xf000);
  world.setBlock([0, 9, 0], 2);
  encode(light, second);
  const cell = { origin: [1, 9, 0], size: [1, 1, 1] };
  expect([...(await light.read(cell)), ...(await second.read(cell)), twin.lightAt(cell.origin)]).toEqual([
    0xfda5, 0xfda5, 0xfda5,
  ]);
  second.destroy();
});

test('a 512×256×512 window works under default limits, within 6 bytes a cell plus 128 MiB', async () => {
  const { world, light } = await setUp({ origin: [-256, 0, -256], size: [512, 256, 512] });
  world.setBlock([250, 250, 250], 2);
  world.setBlock([250, 9, 250], 2);
  encode(light);
  const corner = { origin: [236, 0, 236], size: [20, 256, 20] };
  expect(differences(await light.read(corner), oracleLight(world, corner), corner)).toEqual([]);
  expect(light.byteLength).toBeLessThanOrEqual(6 * 540 * 284 * 540 + 128 * 2 ** 20);
});

test('bad input is refused and changes nothing', async () => {
  const { world, light } = await setUp();
  const create = (size: number[]): Promise<FloodLight> =>
    FloodLight.create(device, { world, bounds: { origin: [0, 0, 0], size } });
  await expectRefusal(() => create([3000, 1, 1]), /3000×1×1.*2020 cells a side/, 'limit-exceeded');
  await expectRefusal(() => create([2000, 2000, 2000]), /at most 268435456/, 'limit-exceeded');
  await expectRefusal(() => create([8, 0, 8]), /bounds.size/);
  await expectRefusal(() => FloodLight.create(device, { world: {} as never, bounds: BOUNDS }), /a VoxelWorld/);
  await expectRefusal(() => FloodLight.create(undefined as never, { world, bounds: BOUNDS }), /a GPUDevice/);
  await expectRefusal(() => light.moveTo([0, 0.5, 0]), /origin is \[0, 0.5, 0\]/);
  await expectRefusal(() => light.read({ origin: [0, 0, 0], size: [40, 1, 1] }), /must lie in the lit bounds/);
  await expectRefusal(() => new CpuFloodLight({ world, bounds: BOUNDS }).lightAt([9, 0, 0]), /within the bounds/);
  expect(light.bounds).toEqual(BOUNDS);
  light.destroy();
  await expectRefusal(() => encode(light), /destroyed/, 'destroyed');
});
