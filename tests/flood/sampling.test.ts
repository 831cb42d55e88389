import { FloodLight, floodSamplingWgsl, VoxelWorld } from 'fulgur';
import { CpuFloodLight, floodBrightness, floodSample, floodSampleFace } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { randomStream } from '../../src/core/hash.js';
import { device, encode } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';
import { evaluateWgsl } from '../../bench/verify/evaluate.js';

const world = new VoxelWorld({
  palette: [
    { name: 'air' },
    { name: 'stone' },
    { name: 'lamp', emission: [15, 12, 9] },
    { name: 'stairs', opacity: 0, closedFaces: ['-y', '+x'] },
    { name: 'door', opacity: 0, closedFaces: ['-z'] },
  ],
});
const bounds = { origin: [-9, -9, -9], size: [19, 19, 19] };
const random = randomStream(3);
world.setBlocks(
  bounds,
  new Uint16Array(19 ** 3).map(() => (random() < 0.01 ? 2 : [0, 0, 0, 0, 1, 1, 3, 4][Math.floor(8 * random())])),
);
const light = await FloodLight.create(device, { world, bounds });
const twin = new CpuFloodLight({ world, bounds });
encode(light);

/** Some lie outside the window. The fourth number is an axis. */
const points = Array.from({ length: 1500 }, (_, at) => [
  ...[0, 1, 2].map(() => Math.fround((random() - 0.5) * (at % 10 ? 18 : 70))),
  at % 3,
]);
const SOURCE = `${floodSamplingWgsl}
  @group(0) @binding(0) var light: texture_3d<u32>;
  @group(0) @binding(1) var<uniform> window: GridWindow;`;
const onGpu = (expression: string): Promise<Float32Array> =>
  evaluateWgsl(device, SOURCE, expression, points, [light.texture.createView(), light.windowBuffer]);

test('floodSample and floodBrightness match their twins', async () => {
  const levels = points.map((point) => floodSample(twin, point.slice(0, 3)));
  const call = 'floodSample(light, window, vec3i(), input.xyz)';
  expect(maxDifference(await onGpu(call), levels.flat())).toBeLessThan(1e-4);
  expect(maxDifference(await onGpu(`floodBrightness(${call})`), levels.flatMap(floodBrightness))).toBeLessThan(1e-4);
});

test('floodSampleFace matches its twin', async () => {
  const samples = points.map(([x, y, z, axis]) =>
    floodSampleFace(
      twin,
      [x, y, z].map(Math.floor),
      [x, y, z].map((value) => value - Math.floor(value)),
      axis,
    ),
  );
  const call = 'floodSampleFace(light, window, vec3i(floor(input.xyz)), fract(input.xyz), u32(input.w))';
  expect(
    maxDifference(
      await onGpu(`${call}.levels`),
      samples.flatMap(({ levels }) => levels),
    ),
  ).toBeLessThan(1e-4);
  expect(
    maxDifference(
      await onGpu(`vec4f(${call}.openness)`),
      samples.flatMap(({ openness }) => [openness, openness, openness, openness]),
    ),
  ).toBeLessThan(1e-5);
});

test('no light leaks into a sealed cell across an edge, a corner or a closed face', () => {
  const sealed = new VoxelWorld({
    palette: [
      { name: 'air' },
      { name: 'stone' },
      { name: 'lamp', opacity: 0, emission: 15 },
      { name: 'lit slab', opacity: 0, emission: 15, closedFaces: ['-y'] },
    ],
  });
  sealed.fill(bounds, 1);
  sealed.setBlock([0, 0, 0], 0);
  sealed.setBlock([1, 0, 1], 2);
  sealed.setBlock([-1, -1, -1], 2);
  sealed.setBlock([0, 1, 0], 3);
  const solved = new CpuFloodLight({ world: sealed, bounds });
  const inside = Array.from({ length: 200 }, () => [random(), random(), random()]);
  expect(new Set(inside.flatMap((point) => floodSample(solved, point)))).toEqual(new Set([0]));
  expect(new Set(inside.flatMap((point, at) => floodSampleFace(solved, [0, 0, 0], point, at % 3).levels))).toEqual(
    new Set([0]),
  );
});
