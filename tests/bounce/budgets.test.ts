import { BouncedLight, PassTimer, Tracer, VoxelWorld } from 'fulgur';
import { CpuBouncedLight } from 'fulgur/cpu';
import { expect, test, vi } from 'vitest';
import { exposedFaces } from '../../bench/bounce/path-tracer.js';
import { errorOf } from '../../bench/bounce/scenes.js';
import { CpuField } from '../../src/bounce/cpu-field.js';
import { RayPace } from '../../src/bounce/ray-pace.js';
import { forEachCell, growBox } from '../../src/core/box.js';
import { hashPair } from '../../src/core/hash.js';
import { expectRefusal } from '../support/errors.js';
import { creationsDuring, device, encode, submit } from '../support/gpu.js';
import { ON_FACE, sample } from './sample.js';
import { BLOCKS, DAY, field, meanOf, room, settle, solved } from './solved.js';

/** The rays of each frame, as the GPU counts them, until it has settled or for so many frames. */
async function raysByFrame(bounce: BouncedLight, most = Infinity, timer?: PassTimer): Promise<number[]> {
  const totals = [(await bounce.readCounts()).rays];
  while (!bounce.settled && totals.length <= most) {
    submit((encoder) => bounce.encode(encoder, timer));
    await timer?.read();
    totals.push((await bounce.readCounts()).rays);
  }
  return totals.slice(1).map((total, at) => total - totals[at]);
}

test('no frame casts more rays than its budget, and the GPU counts as many as the twin casts', async () => {
  const options = { ...room([8, 5, 8], BLOCKS), raysPerFace: 32, raysPerFrame: 2 ** 13 };
  options.world.setBlock([4, 2, 4], 3);
  options.world.setBlock([0, 2, 3], 0);
  const [bounce, twin] = [await BouncedLight.create(device, options), new CpuBouncedLight(options)];
  for (const part of [bounce, twin]) part.set(DAY);
  const first = await raysByFrame(bounce);
  const traces = vi.spyOn(CpuField.prototype, 'trace');
  twin.update();
  expect(first.reduce((sum, rays) => sum + rays) / traces.mock.calls.length).toBeCloseTo(1, 1.5);

  options.world.setBlock([2, 1, 2], 1);
  bounce.set({ ...DAY, lights: [{ position: [2, 3, 5] }] });
  const all = [...first, ...(await raysByFrame(bounce))];
  bounce.destroy();
  expect(Math.max(...all)).toBeLessThanOrEqual(2 ** 13);
  expect(Math.max(...all)).toBeGreaterThan(2 ** 12);
});

test('the pace drops at once after a dear frame, and recovers slowly, within its bounds', () => {
  const pace = new RayPace(2 ** 21, 2);
  pace.learn(500_000, 20);
  expect(pace.rays).toBeCloseTo(50_000, -1);
  pace.learn(50_000, 0.01);
  expect(pace.rays).toBeLessThan(60_000);
  for (let frame = 0; frame < 100; frame++) pace.learn(pace.rays, 0);
  expect(pace.rays).toBe(2 ** 21);
  pace.learn(2 ** 21, 1e6);
  expect(pace.rays).toBe(2 ** 12);
});

test.each([false, true])(
  'a time that no adapter can keep cuts the rays of a frame (with a timer: %s)',
  async (isTimed) => {
    const options = { ...room([24, 8, 24]), raysPerFrame: 2 ** 21, millisecondsPerFrame: 0.01 };
    const [bounce, timer] = [await BouncedLight.create(device, options), isTimed ? new PassTimer(device) : undefined];
    const rays = await raysByFrame(bounce, 100, timer);
    for (const owned of [bounce, timer]) owned?.destroy();
    expect(Math.max(...rays.slice(-10))).toBeGreaterThan(0);
    expect(Math.max(...rays.slice(-10))).toBeLessThan(0.25 * Math.max(...rays));
  },
);

test('a window with too many faces is held around the viewer, fades out at the rim, and follows them', async () => {
  const { world, bounds } = field([512, 8, 64]);
  const options = { world, bounds, raysPerFace: 32, raysPerFrame: 2 ** 21, maxByteLength: 2 ** 23 };
  const grid = await Tracer.create(device, { world, bounds: growBox(bounds, 8) });
  const bounce = await solved(options, { sky: [1, 1, 1], focus: [0, 3, 32] });
  const knownAlong = async (from: number, step: number): Promise<number[]> => {
    const points = Array.from({ length: 400 }, (_, at) => [from + step * at, 0.5, 32.5, 3]);
    return (await sample(bounce, ON_FACE, points)).map((value) => value[3]);
  };
  for (const [x, step] of [
    [0.5, 1],
    [511.5, -1],
  ]) {
    bounce.set({ sky: [1, 1, 1], focus: [x, 3, 32] });
    settle(bounce);
    const known = await knownAlong(x, step);
    expect(bounce.reach).toBeGreaterThan(60);
    expect([known[0], known[30], known[Math.ceil(bounce.reach) + 1]]).toEqual([1, 1, 0]);
    expect(Math.max(...known.slice(1).map((value, at) => Math.abs(value - known[at])))).toBeLessThan(0.07);
    expect(meanOf(await bounce.readFaces([{ cell: [Math.floor(x), 0, 32], face: '+y' }]))).toBeCloseTo(1, 2);
    expect(bounce.byteLength - grid.byteLength).toBeLessThan(2 ** 23);
  }
  grid.destroy();

  world.setBlock([505, 1, 40], 4);
  encode(bounce);
  expect(meanOf(await bounce.readFaces([{ cell: [506, 0, 40], face: '+y' }])), 'the next frame').toBeGreaterThan(1.05);
  world.setBlock([505, 1, 40], 0);

  // Where the memory is full, what is built takes the room of what is farthest.
  forEachCell({ origin: [480, 1, 16], size: [16, 6, 32] }, (x, y, z) => world.setBlock([x, y, z], (x + y + z) & 1));
  const built = exposedFaces(world, { origin: [480, 5, 16], size: [16, 3, 32] }).filter(({ face }) => face === '+y');
  const reach = bounce.reach;
  settle(bounce);
  expect(bounce.reach).toBeLessThan(reach);
  const alone = await solved(
    { world, bounds: { origin: [448, 0, 0], size: [64, 8, 64] }, raysPerFace: 32 },
    { sky: [1, 1, 1] },
  );
  expect(errorOf(await bounce.readFaces(built), await alone.readFaces(built))).toBeLessThan(0.03);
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
  const bounce = await BouncedLight.create(device, { world, bounds, raysPerFace: 32 });
  settle(bounce);
  const empty = bounce.byteLength;
  // The grid covers the bounds and a margin of 8.
  const grid = await Tracer.create(device, { world, bounds: growBox(bounce.bounds, 8) });
  expect(empty - grid.byteLength).toBeLessThan(0.5 * 96 ** 3);
  grid.destroy();
  forEachCell({ origin: [0, 0, 0], size: [32, 32, 32] }, (x, y, z) =>
    world.setBlock([x, y, z], Number(hashPair(x + 32 * y, z) % 8 === 0)),
  );
  settle(bounce);
  const { faces } = await bounce.readCounts();
  expect(faces).toBeGreaterThan(20_000);
  expect((bounce.byteLength - empty) / faces).toBeLessThan(330);
  bounce.destroy();
});

test('bad input is refused by name', async () => {
  const scene = room([4, 4, 4]);
  const bounce = await solved(scene);
  await expectRefusal(() => BouncedLight.create(device, { ...scene, raysPerFace: 3 }), /raysPerFace/);
  await expectRefusal(() => BouncedLight.create(device, { ...scene, rays: 64 } as never), /"rays"/);
  await expectRefusal(
    () => BouncedLight.create(device, { ...scene, bounds: { origin: [0, 0, 0], size: [2000, 2000, 2000] } }),
    /bricks/,
    'limit-exceeded',
  );
  await expectRefusal(() => bounce.set({ sun: { direction: [0, 0, 0], color: '#fff' } }), /sun.direction/);
  await expectRefusal(() => BouncedLight.create(device, { ...scene, maxByteLength: 128 }), /maxByteLength/);
  await expectRefusal(() => BouncedLight.create(device, { ...scene, millisecondsPerFrame: 0 }), /millisecondsPerFrame/);
  await expectRefusal(() => bounce.set({ lights: [{ position: [0, NaN, 0] }] }), /lights\[0\].position/);
  await expectRefusal(() => bounce.set({ sky: [0, NaN, 0] }), /sky/);
  await expectRefusal(() => bounce.readFaces([{ cell: [9, 0, 0], face: '+y' }]), /faces\[0\].cell.*within the bounds/);
  await expectRefusal(() => bounce.readFaces([{ cell: [0, 0, 0], face: 'up' as never }]), /faces\[0\].face/);
  await expectRefusal(() => scene.world.addBlockType({ name: 'sun', radiance: [1e6, 0, 0] }), /radiance/);
  expect(bounce.settled).toBe(true);
  bounce.destroy();
  await expectRefusal(() => encode(bounce), /destroyed/, 'destroyed');
});
