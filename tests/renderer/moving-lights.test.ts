import { room } from '../bounce/solved.js';
import fc from 'fast-check';
import { Clock, Weather, type Pixels, type PointLight } from 'fulgur';
import { CpuFloodLight, meterLight } from 'fulgur/cpu';
import { expect, test, vi } from 'vitest';
import { asOtherKind } from '../../bench/verify/other-kind.js';
import { checkLights } from '../../src/core/point-light.js';
import { distance } from '../../src/core/vector.js';
import { thinOut } from '../../src/renderer/light-crowds.js';
import { device } from '../support/gpu.js';
import { expectRefusal } from '../support/errors.js';
import { changedShare, maxDifference, meanError, meanValue } from '../support/pictures.js';
import { colorAt, createStudio, lookingDown, plain, valueAt } from './studio.js';

/** Sealed, with a wall across it at x = 2. */
function cave(): ReturnType<typeof plain> {
  const scene = plain([]);
  scene.world.fill(scene.bounds, 1);
  scene.world.fill({ origin: [-14, 0, -14], size: [28, 22, 28] }, 0);
  scene.world.fill({ origin: [2, 0, -14], size: [1, 4, 28] }, 1);
  return scene;
}
const camera = lookingDown([2.5, 0, 0], 20);
const torch: PointLight = { position: [-1, 1.5, 0], color: '#f83' };

test.each(['flood', 'vertex', 'rays'] as const)(
  'a torch lights a cave in its colour, and not behind a wall, in the %s mode',
  async (lighting) => {
    const studio = await createStudio({ ...cave(), lighting, quality: 'low' });
    const [dark, lit] = [
      await studio.shoot({ camera, bloom: 0 }),
      await studio.shoot({ camera, bloom: 0, lights: [torch] }),
    ];
    const [red, , blue] = colorAt(lit, camera, [-1, 0, 0]);
    expect(red).toBeGreaterThan(150);
    expect(blue).toBeLessThan(0.5 * red);
    const fading = [0, 2, 4, 6, 8].map((z) => valueAt(lit, camera, [-1, 0, z]));
    expect(fading).toEqual(fading.toSorted((a, b) => b - a));
    expect(valueAt(lit, camera, [5, 0, 0])).toBeLessThanOrEqual(valueAt(dark, camera, [5, 0, 0]) + 1);
  },
);

test('with movingLights, no frame waits for what shades a torch, in the first mode or the next', async () => {
  const studio = await createStudio({ ...cave(), quality: 'low', movingLights: true }, [16, 16]);
  const waits = [vi.spyOn(device, 'createRenderPipeline'), vi.spyOn(device, 'createComputePipeline')];
  await studio.shoot({ camera, lights: [torch] });
  await studio.renderer.setLighting('vertex');
  await studio.shoot({ camera, lights: [torch] });
  expect(waits.flatMap((spy) => spy.mock.calls.map(([{ label }]) => label))).toEqual([]);
});

test('a light moves smoothly from one cell into the next, and the meter sees it as its twin does', async () => {
  const scene = cave();
  const studio = await createStudio({ ...scene, quality: 'low' }, [64, 64]);
  const lightsAt = (x: number): PointLight[] => [{ ...torch, position: [x, 1.5, 0.3] }];
  const [before, after] = [
    await studio.shoot({ camera, lights: lightsAt(-3.01) }),
    await studio.shoot({ camera, lights: lightsAt(-2.99) }),
  ];
  expect(maxDifference(before.data, after.data)).toBeLessThan(12);
  const [flood, sky] = [new CpuFloodLight(scene), await studio.renderer.sky.read()];
  const expected = meterLight(flood, sky, camera, 1, lightsAt(-2.99));
  expect((await studio.renderer.readExposure()) / expected).toBeCloseTo(1, 2);
  expect(expected).toBeLessThan(0.9 * meterLight(flood, sky, camera, 1));
});

test('the meter gives the same in the shape for the other kind of adapter', async () => {
  const scene = cave();
  const studio = await createStudio({ ...scene, quality: 'low' }, [16, 16], asOtherKind(device));
  studio.draw({ camera, lights: [torch] });
  const expected = meterLight(new CpuFloodLight(scene), await studio.renderer.sky.read(), camera, 1, [torch]);
  expect((await studio.renderer.readExposure()) / expected).toBeCloseTo(1, 2);
});

test('each of 300 lights shines, also far from the eye, and they add', async () => {
  const studio = await createStudio({ ...cave(), quality: 'low' });
  const spots = Array.from({ length: 300 }, (_, at) => [-13 + 0.7 * (at % 20), 0.3, -13 + 1.8 * Math.floor(at / 20)]);
  const far = { position: [-6, 21, 0], target: [-6, 0, 0], orthographicHeight: 28 };
  const picture = await studio.shoot({ camera: far, lights: spots.map((position) => ({ position, range: 0.6 })) });
  expect(spots.filter((spot) => valueAt(picture, far, spot) < 60)).toEqual([]);
  const many = Array.from({ length: 200 }, () => ({ ...torch, intensity: 1 / 200 }));
  const [one, sum] = [await studio.shoot({ camera, lights: [torch] }), await studio.shoot({ camera, lights: many })];
  expect(maxDifference(one.data, sum.data)).toBeLessThanOrEqual(1);
  await expectRefusal(
    () => studio.draw({ camera, lights: [torch, { position: [0, NaN, 0] }] }),
    /lights\[1\].position/,
  );
  await expectRefusal(() => studio.draw({ camera, lights: Array(65_537).fill(torch) }), /lights.length.*65536/);
});

test('in a crowd of torches the strongest keep their shadows, the rest still add, and none shines through a wall', async () => {
  const scene = cave();
  scene.world.fill({ origin: [2, 0, -14], size: [1, 22, 28] }, 1);
  scene.world.fill({ origin: [-4, 0, 1], size: [1, 3, 1] }, 1);
  const studio = await createStudio({ ...scene, quality: 'low' }, [48, 48]);
  const above = { position: [0, 21, 0], target: [0, 0, 0], orthographicHeight: 28, near: 0.01 };
  const shoot = (lights: PointLight[]): Promise<Pixels> => studio.shoot({ camera: above, lights, bloom: 0 });
  const swarm = (count: number): PointLight[] =>
    Array.from({ length: count }, (_, at) => ({
      position: [-9.5 + (at % 5), 6.5, -8.5 + (Math.floor(at / 5) % 5)],
      color: '#48f',
      intensity: 0.5 / count,
    }));
  // These are few enough for a ray each.
  const exact = await shoot([...swarm(25), torch]);
  const shaded = colorAt(exact, above, [-6.5, 0, 3.3]);
  expect(shaded[0]).toBeLessThan(0.6 * colorAt(exact, above, [-6.5, 0, -3.3])[0]);
  for (const count of [200, 5000]) {
    const crowded = await shoot([...swarm(count), torch]);
    expect(maxDifference(colorAt(crowded, above, [-6.5, 0, 3.3]), shaded)).toBeLessThan(6);
    expect(meanError(crowded, exact)).toBeLessThan(1);
    expect(valueAt(crowded, above, [5, 0, -3])).toBeLessThanOrEqual(valueAt(exact, above, [5, 0, -3]) + 1);
  }
});

test('however many lights there are, at most 255 reach a point, and sparse ones all stay', () => {
  const light = fc.record({
    position: fc.tuple(...[0, 1, 2].map(() => fc.double({ min: -20, max: 20, noNaN: true }))),
    range: fc.integer({ min: 1, max: 64 }),
  });
  const property = fc.property(fc.array(light, { minLength: 300, maxLength: 900 }), (lights) => {
    const kept = thinOut(checkLights([...lights, { position: [9, 9, 9], intensity: 50 }]), [0, 0, 0]).lights;
    expect(kept.some(({ color }) => color[0] >= 50)).toBe(true);
    for (const { position } of lights.slice(0, 20))
      expect(kept.filter((each) => distance(each.position, position) < each.range).length).toBeLessThanOrEqual(255);
  });
  fc.assert(property, { seed: 27, numRuns: 10 });
  const field = checkLights(
    Array.from({ length: 10_000 }, (_, at) => ({ position: [5 * (at % 100), 0, at / 20], range: 4 })),
  );
  expect(thinOut(field, [0, 0, 0]).lights).toHaveLength(field.length);
  // About 53 of these reach each point.
  const wide = checkLights(
    Array.from({ length: 4096 }, (_, at) => ({ position: [8 * (at % 64), 0, 8 * (at >> 6)], range: 33 })),
  );
  expect(thinOut(wide, [0, 0, 0]).lights).toHaveLength(wide.length);
});

test('a light shows on the rain around it', async () => {
  const studio = await createStudio({ ...plain([]), quality: 'low' });
  const weather = new Weather({ kind: 'rain' });
  weather.advance(30);
  const frame = { camera: { position: [0, 18, 0], target: [0, 24, -8] }, clock: new Clock({ time: '00:30' }), weather };
  const lights = [{ position: [0, 20, -3], color: '#f00', intensity: 4, range: 8 }];
  const [plainRain, litRain] = [await studio.shoot(frame), await studio.shoot({ ...frame, lights })];
  expect(changedShare(plainRain, litRain, 16)).toBeGreaterThan(0.005);
  expect(meanValue(litRain)).toBeGreaterThan(meanValue(plainRain));
});

test("no diagonal shows in a hall whose corners lie in the eye's plane, or near it", async () => {
  const hall = room([20, 8, 11]);
  hall.world.fill({ origin: [8, 1, 4], size: [1, 3, 1] }, 1);
  const studio = await createStudio(hall, [96, 64]);
  const from = (shift: number): Promise<Pixels> =>
    studio.shoot({
      camera: { position: [15, 5, 5.5], target: [11, 1 + shift, 5.5] },
      lights: [{ position: [5.5, 3, 5.5] }],
    });
  const inPlane = await from(0);
  for (const shift of [-0.003, 0.0005, 0.003]) expect(changedShare(inPlane, await from(shift), 12)).toBeLessThan(0.003);
});
