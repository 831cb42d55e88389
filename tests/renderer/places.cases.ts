// Places with no sky, ambient light and fog. models.test.ts runs these.
import { Clock, Weather } from 'fulgur';
import { CpuFloodLight, meterLight } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { readFloatPicture } from '../support/float-target.js';
import { countCalls, submit } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';
import {
  ahead,
  AMBIENT,
  bounds,
  dim,
  expectLight,
  grey,
  LAMP,
  otherTarget,
  renderer,
  see,
  target,
  WATER,
  WHITE,
  world,
} from './light-bench.js';

test('with no sky, faces show their share of the ambient light, whatever the hour, the weather or a roof', async () => {
  world.fill({ origin: [-4, 0, -4], size: [4, 4, 4] }, WHITE);
  const frame = { ...dim, camera: { position: [7, 6, 6], target: [-1, 1, -1] } };
  const open = await see(frame);
  expectLight(open.at([-2, 4, -2]), grey(AMBIENT));
  expectLight(open.at([-2, 2, 0]), grey(0.75 * AMBIENT));
  expectLight(open.at([0, 2, -2]), grey(0.55 * AMBIENT));
  expect(open.at([-2, 0.25, 0])[0]).toBeLessThan(0.85 * open.at([-2, 2, 0])[0]);
  expect([0, 1, 2, 3].map((channel) => open.picture.at(24, 0, channel))).toEqual([0, 0, 0, 1]);

  const stormy = { ...frame, clock: new Clock({ time: 'night' }), weather: new Weather({ kind: 'storm' }), shafts: 1 };
  const calls = ['beginRenderPass', 'beginComputePass'] as const;
  const passes = countCalls(GPUCommandEncoder.prototype, [...calls], () =>
    submit((encoder) => renderer.encode(encoder, { ...stormy, bloom: 0, target })),
  );
  // The meter, the scene and the tone mapping.
  expect(passes).toHaveLength(3);
  world.fill({ origin: [-30, 40, -40], size: [60, 1, 60] }, WHITE);
  const roofed = await see(stormy);
  world.fill({ origin: [-30, 40, -40], size: [60, 1, 60] }, 0);
  expect(maxDifference(roofed.picture.data, open.picture.data)).toBe(0);
});

test('the exposure follows the ambient light as its twin does, and keeps a Nether between day and black', async () => {
  world.setBlock([3, 0, -2], LAMP);
  const [ambient, flood] = ['#543', new CpuFloodLight({ world, bounds })];
  const nether = await see({ camera: ahead, sky: false, ambient });
  expect(nether.exposure / meterLight(flood, false, ahead, 1, [], ambient)).toBeCloseTo(1, 2);
  const day = await see({ camera: ahead, ambient });
  expect(day.exposure / meterLight(flood, await renderer.sky.read(), ahead, 1, [], ambient)).toBeCloseTo(1, 2);
  const [inNether, byDay] = [nether, day].map(({ picture }) => picture.at(2, 32, 1));
  expect(inNether / byDay).toSatisfy((share: number) => share > 0.1 && share < 0.4);
});

test('with a sky, the ambient light reaches a sealed cave', async () => {
  world.fill({ origin: [-5, 0, -3], size: [11, 7, 11] }, WHITE);
  world.fill({ origin: [-4, 0, -2], size: [9, 6, 9] }, 0);
  expectLight((await see({ ...dim, sky: true })).at([0.5, 2.5, -2]), grey(0.75 * AMBIENT));
});

test('fog hides half at half its distance, and is the background, also for water and under a sky', async () => {
  world.fill({ origin: [-2, 0, -7], size: [5, 5, 1] }, WHITE);
  world.fill({ origin: [-8, -3, -5], size: [5, 3, 12] }, WATER);
  const frame = { ...dim, fog: { color: [0.2, 0, 0], distance: 24 } };
  const [wall, behind] = [
    [0.5, 2.5, -6],
    [0.5, 6, -6],
  ];
  const seen = await see(frame);
  const fog = 0.2 / seen.exposure;
  expectLight(seen.at(behind), [fog, 0, 0]);
  expectLight(seen.at(wall), [(0.75 * AMBIENT + fog) / 2, (0.75 * AMBIENT) / 2, (0.75 * AMBIENT) / 2]);
  const clear = await see({ ...frame, transparent: true });
  expect([clear.picture.at(24, 0, 3), clear.picture.at(24, 24, 3)]).toEqual([0, 1]);

  const camera = { position: [-5.5, 0.5, 6.5], target: [-5.5, 0.5, -6] };
  const pond = await see({ ...frame, camera, ambient: '#000', fog: { color: [0.2, 0, 0], distance: 1000 } });
  // At a slope of 1 in 6, water mirrors about half.
  expect(pond.at([-5.5, 0, 3.5])[0] / (0.2 / pond.exposure)).toSatisfy((share: number) => share > 0.35 && share < 0.6);

  const thick = await see({ ...frame, sky: true, fog: { color: [0.2, 0, 0], distance: 10 } });
  for (const point of [wall, behind]) expectLight(thick.at(point), [0.2 / thick.exposure, 0, 0]);
  const zenith = { position: [0, 2, 0], target: [0.1, 9, 0] };
  const [red, , blue] = (await see({ camera: zenith, fog: { color: [0.2, 0, 0], distance: 300 } })).at(zenith.target);
  expect(blue).toBeGreaterThan(red);
});

test('two cameras of one encoder may be in different places, and trade them', async () => {
  const frames = [{ ...dim, fog: { color: '#300', distance: 30 } }, { camera: ahead }];
  const alone = [await see(frames[0]), await see(frames[1])];
  for (const order of [
    [0, 1],
    [1, 0],
  ]) {
    const targets = [target, otherTarget];
    submit((encoder) =>
      order.forEach((at) => renderer.encode(encoder, { ...frames[at], bloom: 0, target: targets[at] })),
    );
    for (const at of order)
      expect(maxDifference((await readFloatPicture(targets[at])).data, alone[at].picture.data)).toBeLessThan(0.001);
  }
});
