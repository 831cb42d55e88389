import fc from 'fast-check';
import { BouncedLight, Tracer, VoxelWorld } from 'fulgur';
import { CpuBouncedLight } from 'fulgur/cpu';
import { expect, test, vi } from 'vitest';
import { exposedFaces } from '../../bench/bounce/path-tracer.js';
import { errorOf } from '../../bench/bounce/scenes.js';
import { CpuField } from '../../src/bounce/cpu-field.js';
import { BouncePlanner } from '../../src/bounce/planner.js';
import { forEachCell, growBox } from '../../src/core/box.js';
import { hashPair } from '../../src/core/hash.js';
import { expectRefusal } from '../support/errors.js';
import { creationsDuring, device, encode } from '../support/gpu.js';
import { DAY, meanOf, room, settle, solved } from './solved.js';

const BLOCKS = [
  { name: 'red', color: '#c33' },
  { name: 'lamp', emission: 15 },
  { name: 'torch', opacity: 0, emission: [14, 11, 7] },
  { name: 'glass', opacity: 0, filter: [6, 0, 3] },
  { name: 'slab', opacity: 0, closedFaces: ['-y' as const] },
];
const WINDOW = { origin: [0, 2, 3], size: [1, 3, 4] };

test("after random edits, moves and turns of the sun, the settled light is a fresh one's", async () => {
  const cell = fc.tuple(
    fc.integer({ min: -10, max: 20 }),
    fc.integer({ min: -2, max: 9 }),
    fc.integer({ min: -6, max: 14 }),
  );
  const change = fc.record({ cell, id: fc.integer({ min: 0, max: 9 }), frames: fc.integer({ min: 0, max: 12 }) });
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 12, maxLength: 20 }), async (changes) => {
      const { world } = room([12, 7, 10], BLOCKS);
      world.fill({ origin: [-12, -1, -8], size: [36, 1, 28] }, 1);
      world.fill(WINDOW, 0);
      const options = {
        world,
        bounds: { origin: [-2, -1, -2], size: [15, 8, 13] },
        raysPerFace: 32,
        raysPerFrame: 4096,
      };
      const bounce = await BouncedLight.create(device, options);
      let state = { ...DAY, focus: [4, 2, 4] };
      for (const { cell: place, id, frames } of changes) {
        if (id <= 6) world.fill({ origin: place, size: [1 + (frames % 3), 1, 2] }, id);
        else if (id < 9) bounce.moveTo(place.map((value) => (value >> 1) - 4));
        else state = { ...state, sun: { ...DAY.sun, direction: place.with(1, 9) } };
        bounce.set(state);
        for (let frame = 0; frame < frames; frame++) encode(bounce);
      }
      settle(bounce);
      const { bounds } = bounce;
      const [fresh, faces] = [
        await solved({ ...options, bounds, raysPerFrame: undefined }, { ...state, focus: undefined }),
        exposedFaces(world, bounds),
      ];
      expect(errorOf(await bounce.readFaces(faces), await fresh.readFaces(faces))).toBeLessThan(0.001);
      bounce.destroy();
    }),
    { seed: 14, numRuns: 4 },
  );
});

test.each([0, 40])(
  'within 30 frames of opening or closing a window, a room amid %i blocks of ground is within 10% of settled',
  async (around) => {
    const { world, bounds: house } = room([12, 7, 10], [], 0.6);
    const bounds = { origin: [-around, -8, -around], size: [12 + 2 * around, 16, 10 + 2 * around] };
    // It goes on below and beside the bounds, so that only its top has faces.
    if (around > 0) world.fill({ origin: [-64, -16, -64], size: [128, 16, 128] }, 1);
    world.fill({ origin: [11, 3, 7], size: [1, 1, 1] }, 0);
    const [bounce, faces] = [await solved({ world, bounds }), exposedFaces(world, house)];
    for (const id of [0, 1]) {
      const before = await bounce.readFaces(faces);
      world.fill(WINDOW, id);
      for (let frame = 0; frame < 30; frame++) encode(bounce);
      const soon = await bounce.readFaces(faces);
      settle(bounce);
      const settled = await bounce.readFaces(faces);
      expect(errorOf(before, settled)).toBeGreaterThan(0.5);
      expect(errorOf(soon, settled)).toBeLessThan(0.1);
    }
  },
);

test('a sealed room is exactly black: once it is closed again, along an edge, under slabs, and where the bounds cut it', async () => {
  const { world, bounds } = room([20, 6, 8], BLOCKS, 0.9);
  const faces = exposedFaces(world, bounds).filter(({ cell: [x] }) => x < 7);
  world.fill(WINDOW, 0);
  const bounce = await solved({ world, bounds: { origin: [-8, 0, 0], size: [16, 8, 8] }, raysPerFace: 64 });
  expect(meanOf(await bounce.readFaces(faces))).toBeGreaterThan(0.05);
  world.fill(WINDOW, 1);
  world.fill({ origin: [0, 5, 0], size: [20, 1, 1] }, 3);
  world.fill({ origin: [2, 5, 2], size: [4, 1, 4] }, 6);
  settle(bounce);
  expect(new Set(await bounce.readFaces(faces))).toEqual(new Set([0]));
});

test('no frame casts more rays than its budget, counted one by one in the twin', () => {
  const scene = room([8, 5, 8], BLOCKS);
  scene.world.setBlock([4, 2, 4], 3);
  scene.world.setBlock([0, 2, 3], 0);
  const twin = new CpuBouncedLight({ ...scene, raysPerFace: 32, raysPerFrame: 2 ** 13 });
  twin.set(DAY);
  const byFrame: number[] = [];
  const [plan, trace] = [Reflect.get(BouncePlanner.prototype, 'plan'), Reflect.get(CpuField.prototype, 'trace')];
  vi.spyOn(BouncePlanner.prototype, 'plan').mockImplementation(function (this: BouncePlanner) {
    byFrame.push(0);
    return plan.call(this);
  });
  vi.spyOn(CpuField.prototype, 'trace').mockImplementation(function (this: CpuField, ...ray) {
    byFrame[byFrame.length - 1]++;
    return trace.apply(this, ray);
  });
  twin.update();
  expect(byFrame.length).toBeGreaterThan(10);
  expect(Math.max(...byFrame)).toBeLessThanOrEqual(2 ** 13);
  expect(Math.max(...byFrame)).toBeGreaterThan(2 ** 12);
});

test('a settled frame does nothing, and a dropped one is made up for', async () => {
  const scene = room([16, 8, 16], BLOCKS);
  scene.world.setBlock([8, 4, 8], 3);
  const options = { ...scene, raysPerFace: 64 };
  const [bounce, faces] = [
    await BouncedLight.create(device, { ...options, raysPerFrame: 2 ** 15 }),
    exposedFaces(scene.world, scene.bounds),
  ];
  expect([bounce.settled, bounce.progress]).toEqual([false, 0]);
  bounce.encode(device.createCommandEncoder());
  bounce.invalidate();
  settle(bounce);
  expect(await bounce.readFaces(faces)).toEqual(await (await solved(options, {})).readFaces(faces));

  const calls = [
    vi.spyOn(GPUCommandEncoder.prototype, 'beginComputePass'),
    vi.spyOn(GPUQueue.prototype, 'writeBuffer'),
  ];
  scene.world.setBlock([300, 0, 0], 1);
  expect(creationsDuring(() => encode(bounce))).toEqual([]);
  expect(calls.map(({ mock }) => mock.calls.length)).toEqual([0, 0]);
  scene.world.setBlock([3, 3, 3], 1);
  expect(bounce.settled).toBe(false);
  bounce.destroy();
});

test('beyond its grid, memory follows the faces and not the cells', async () => {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone', color: [0, 0, 0] }] });
  const bounds = { origin: [0, 0, 0], size: [96, 96, 96] };
  const bounce = await BouncedLight.create(device, { world, bounds });
  encode(bounce);
  const empty = bounce.byteLength;
  // The grid covers the bounds and a margin of 8.
  const grid = await Tracer.create(device, { world, bounds: growBox(bounce.bounds, 8) });
  expect(empty - grid.byteLength).toBeLessThan(0.5 * 96 ** 3);
  grid.destroy();
  forEachCell({ origin: [0, 0, 0], size: [32, 32, 32] }, (x, y, z) =>
    world.setBlock([x, y, z], Number(hashPair(x + 32 * y, z) % 8 === 0)),
  );
  for (let frame = 0; frame < 2; frame++) encode(bounce);
  const { faces } = await bounce.readCounts();
  expect(faces).toBeGreaterThan(20_000);
  expect((bounce.byteLength - empty) / faces).toBeLessThan(220);
  bounce.destroy();
});

test('bad input is refused by name', async () => {
  const scene = room([4, 4, 4]);
  const bounce = await solved(scene);
  await expectRefusal(() => BouncedLight.create(device, { ...scene, raysPerFace: 3 }), /raysPerFace/);
  await expectRefusal(() => BouncedLight.create(device, { ...scene, rays: 64 } as never), /"rays"/);
  await expectRefusal(
    () => BouncedLight.create(device, { ...scene, bounds: { origin: [0, 0, 0], size: [2000, 200, 2000] } }),
    /bricks/,
    'limit-exceeded',
  );
  await expectRefusal(() => bounce.set({ sun: { direction: [0, 0, 0], color: '#fff' } }), /sun.direction/);
  await expectRefusal(() => bounce.set({ sky: [0, NaN, 0] }), /sky/);
  await expectRefusal(() => bounce.readFaces([{ cell: [9, 0, 0], face: '+y' }]), /faces\[0\].cell.*within the bounds/);
  await expectRefusal(() => bounce.readFaces([{ cell: [0, 0, 0], face: 'up' as never }]), /faces\[0\].face/);
  await expectRefusal(() => scene.world.addBlockType({ name: 'sun', radiance: [1e6, 0, 0] }), /radiance/);
  expect(bounce.settled).toBe(true);
  bounce.destroy();
  await expectRefusal(() => encode(bounce), /destroyed/, 'destroyed');
});

test('an edit counts although the window had shrunk away from it, and the least budget settles', async () => {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }] });
  world.fill({ origin: [19, 0, 8], size: [1, 1, 1] }, 1);
  const bounds = { origin: [4, 0, 0], size: [16, 8, 16] };
  const bounce = await solved({ world, bounds, raysPerFace: 2048, raysPerFrame: 4096 });
  bounce.moveTo([0, 0, 0]);
  encode(bounce);
  world.fill({ origin: [17, 20, -20], size: [20, 1, 60] }, 1);
  encode(bounce);
  bounce.moveTo(bounds.origin);
  settle(bounce);
  const [fresh, faces] = [await solved({ world, bounds, raysPerFace: 2048 }), exposedFaces(world, bounds)];
  expect(errorOf(await bounce.readFaces(faces), await fresh.readFaces(faces))).toBeLessThan(0.001);
});
