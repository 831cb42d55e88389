import {
  Precipitation,
  View,
  VoxelWorld,
  Weather,
  type Particle,
  type PrecipitationOptions,
  type PrecipitationState,
} from 'fulgur';
import { CpuFloodLight, fallingParticles } from 'fulgur/cpu';
import { expect, onTestFinished, test } from 'vitest';
import { randomStream } from '../../src/core/hash.js';
import { distance, subtract } from '../../src/core/vector.js';
import { expectRefusal } from '../support/errors.js';
import { drawFloatPicture, FLOAT_TARGET } from '../support/float-target.js';
import { countCalls, device, encode } from '../support/gpu.js';

const palette = [{ name: 'air' }, { name: 'stone' }, { name: 'glass', opacity: 0, color: '#fff' }];
const bounds = { origin: [-40, -1, -40], size: [80, 30, 80] };
const eye = [0.3, 4, 0.7];

function groundWorld(): VoxelWorld {
  const world = new VoxelWorld({ palette });
  world.fill({ origin: bounds.origin, size: [80, 1, 80] }, 1);
  return world;
}

async function setUp(
  options: Omit<PrecipitationOptions, 'target'>,
): Promise<{ part: Precipitation; at: (state: PrecipitationState, kind?: 'rain' | 'snow') => Promise<Particle[]> }> {
  const part = await Precipitation.create(device, { ...options, target: FLOAT_TARGET });
  onTestFinished(() => part.destroy());
  return {
    part,
    at(state, kind = 'rain') {
      part.set(state);
      encode(part);
      return part.read(kind);
    },
  };
}

test.each(['rain', 'snow'] as const)('%s matches its twin over rough ground, late and far out', async (kind) => {
  const random = randomStream(2);
  const far = { origin: [999_960, -1, -2_000_040], size: bounds.size };
  const world = new VoxelWorld({ palette });
  world.setBlocks(
    far,
    new Uint16Array(80 * 30 * 80).map((_, at) => Number(at < 6400 || random() < 0.004)),
  );
  const options = { world, bounds: far, count: 8192, seed: 9 };
  const state = {
    eye: [1_000_000.3, 9.5, -1_999_999.2],
    time: 86_400.25,
    [kind]: (time: number) => (time > 86_399 ? 0.4 : 0.9),
    wind: [2.5, -1],
  };
  const [actual, expected] = [await (await setUp(options)).at(state, kind), fallingParticles(kind, options, state)];
  const twins = new Map(expected.map((particle) => [particle.index, particle]));
  const differing = actual.filter(
    ({ index, position, isSplash }) =>
      !twins.has(index) ||
      twins.get(index)!.isSplash !== isSplash ||
      distance(twins.get(index)!.position, position) > 1e-3,
  );
  expect(expected.length).toBeGreaterThan(1000);
  // A particle that grazes a block's edge within rounding may go either way.
  expect(differing.length + Math.abs(actual.length - expected.length)).toBeLessThanOrEqual(2);
});

test('particles fall at real speeds with the wind, and stay put in the world when the eye moves', async () => {
  const { at } = await setUp({ count: 1024 });
  for (const [kind, slowest, fastest] of [
    ['rain', 4, 8.8],
    ['snow', 0.8, 1.25],
  ] as const) {
    const state = { eye, time: 3, [kind]: 1, wind: [2, 0] };
    const before = new Map((await at(state, kind)).map(({ index, position }) => [index, position]));
    const steps = (await at({ ...state, eye: [1.5, 4.6, 0], time: 3.1 }, kind))
      .map(({ index, position }) => subtract(position, before.get(index) ?? [NaN]))
      .filter((step) => Math.hypot(...step) < 2);
    expect(steps.length).toBeGreaterThan(900);
    expect([Math.max(...steps.map(([, y]) => y)), Math.min(...steps.map(([, y]) => y))]).toEqual([
      expect.closeTo(-slowest / 10, 3),
      expect.closeTo(-fastest / 10, 3),
    ]);
    expect(steps.reduce((sum, [x]) => sum + x, 0) / steps.length).toBeCloseTo(0.2, 2);
  }
});

test('a glass roof lets the sky in and keeps the rain out, and drops splash on it', async () => {
  const world = groundWorld();
  const { at } = await setUp({ world, bounds });
  const below = (particles: Particle[]): Particle[] =>
    particles.filter(({ position: [x, y, z] }) => Math.abs(x) < 8 && Math.abs(z) < 8 && y < 6.99);
  expect(below(await at({ eye, time: 1, rain: 1 })).length).toBeGreaterThan(100);
  world.fill({ origin: [-8, 6, -8], size: [16, 1, 16] }, 2);
  const particles = await at({ eye, time: 1, rain: 1 });
  expect(below(particles)).toEqual([]);
  expect(
    new Set(particles.filter(({ isSplash }) => isSplash).map(({ position }) => Math.round(1000 * position[1]) + 0)),
  ).toEqual(new Set([0, 7000]));
  expect(new CpuFloodLight({ world, bounds }).lightAt([0, 0, 0]) >> 12).toBe(15);
});

test('no drop at 60 blocks a second gets through a one-block roof in wind, with steps of 0.1 s', async () => {
  const world = groundWorld();
  world.fill({ origin: [-3, 12, -3], size: [6, 1, 6] }, 1);
  const { at } = await setUp({ world, bounds, speed: 60 / 8.8 });
  let beside = 0;
  for (let time = 0; time < 2; time += 0.1) {
    const lower = (await at({ eye, time, rain: 1, wind: [25, -9] })).filter(({ position }) => position[1] < 12);
    const wentThrough = lower.filter(({ position, velocity }) =>
      [12, 12.5, 13].some((y) =>
        [0, 2].every((axis) => Math.abs(position[axis] + (velocity[axis] * (y - position[1])) / velocity[1]) < 2.999),
      ),
    );
    expect(wentThrough).toEqual([]);
    beside += lower.length;
  }
  expect(beside).toBeGreaterThan(50_000);
});

test('when the rain ends, its drops finish falling and then cost nothing', async () => {
  const { part, at } = await setUp({ count: 2048 });
  const weather = new Weather({ kind: 'storm' });
  const after = (seconds: number): Promise<Particle[]> => {
    weather.advance(seconds);
    return at({ eye, time: weather.time, rain: (time) => weather.stateAt(time).rain });
  };
  await after(20);
  weather.set('clear', 0);
  const [early, late] = [await after(2), await after(4)];
  expect([early.length > late.length, late.length > 0]).toEqual([true, true]);
  expect(Math.max(...early.map(({ position }) => position[1]))).toBeLessThan(eye[1] + 18 - 5);
  await after(4);
  expect(countCalls(GPUCommandEncoder.prototype, ['beginComputePass'], () => encode(part))).toEqual([]);
  const view = new View(device);
  await drawFloatPicture([4, 4], (pass) =>
    expect(countCalls(pass, ['drawIndexed'], () => part.draw(pass, view))).toEqual([]),
  );
});

test('particles are drawn in the colour that they are given', async () => {
  const { part } = await setUp({});
  const view = new View(device);
  view.setCamera({ position: eye, target: [0, 4, -9] }, [128, 128]);
  part.set({ eye, time: 1, rain: 1, snow: 1, color: [0, 1, 0] });
  encode(part);
  const { data } = await drawFloatPicture([128, 128], (pass) => part.draw(pass, view));
  expect([0, 1].map((channel) => data.filter((value, at) => at % 4 === channel && value > 0.02).length > 1000)).toEqual(
    [false, true],
  );
  await expectRefusal(() => part.set({ eye, time: 1, rain: 2 }), /rain is 2/);
});
