import fc from 'fast-check';
import { LightMap, Lights2D, loadLightMap, saveLightMap, type Lights2DState } from 'fulgur';
import { CpuLights2D } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { dungeon, walkersAt } from '../../bench/lights2d/dungeon.js';
import { maze } from '../../bench/lights2d/maps.js';
import { lightOfStanding } from '../../bench/verify/feet.js';
import { expectRefusal } from '../support/errors.js';
import { device } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';
import { drawnMap, errorAgainst, lightWith } from './drawn-map.js';

const lights = await Lights2D.create(device, { maxSize: [128, 96] });
const view = { centre: [64, 48], size: [128, 96] };
/** It hardly fades with distance. */
const lamp = { position: [10, 48], radius: 1e6, softness: 1 };
const redAt = (state: Partial<Lights2DState>, ...asked: Parameters<CpuLights2D['lightAt']>): number =>
  new CpuLights2D({ map: new LightMap(), ambient: 0, lights: [lamp], ...state }).lightAt(...asked)[0];

test('beside a lamp that is off screen, both `lightAt` and `sumLight` have its light', () => {
  const map = new LightMap();
  map.lights.add({ position: [5000, 48], radius: 100 });
  const twin = new CpuLights2D({ map, view, ambient: 0 });
  expect([twin.lightAt({ x: 5010, y: 48 })[0], twin.sumLight(5010, 48)[0]]).toEqual(
    [0, 1].map(() => expect.closeTo(0.81, 5)),
  );
});

test('anywhere in a dungeon, with no view, it is what the screen shows there', async () => {
  const { map, size } = dungeon(6, 6);
  map.setTile([3, 3], { glow: '#f80' });
  map.lights.add({ position: [300, 300], radius: 400, texture: 'rays', shadows: false });
  const centres = fc.tuple(fc.nat(size[0]), fc.nat(size[1]));
  const property = fc.asyncProperty(centres, async (centre) => {
    const state = { map, time: 3, ambient: '#234', ...walkersAt(centre, 1) };
    const [lit, twin] = [await lightWith(lights, { ...state, view: { ...view, centre } }), new CpuLights2D(state)];
    for (let pixel = 0; pixel < 128 * 96; pixel += 29) {
      const [x, y] = [pixel % 128, pixel >> 7];
      expect(maxDifference(twin.lightAt([centre[0] + x - 63.5, centre[1] + y - 47.5]), lit.at(x, y))).toBeLessThan(
        0.01,
      );
    }
  });
  await fc.assert(property, { numRuns: 8, examples: [[[60, 60]]] });
});

test('`sumLight` agrees with it when wide lamps meet more walls than it keeps lists of', () => {
  const nearLamps = [24, 56, 88].map((at) => ({ position: [at, at], radius: 6000 }));
  const twin = new CpuLights2D({ map: maze(100), view, ambient: 0, lights: nearLamps });
  const points = Array.from({ length: 40 }, (_, index) => [(37 * index) % 128, (23 * index) % 96]);
  const sums = points.map(([x, y]) => twin.sumLight(x, y)[0]);
  const asked = points.map((point) => twin.lightAt(point)[0]);
  expect(sums.filter((red) => red > 0.1).length).toBeGreaterThan(10);
  expect(maxDifference(sums, asked)).toBeLessThan(1e-4);
});

test('in view it has the bounced light too', () => {
  const map = drawnMap(['', '', '', '', '  gg'], { g: { glow: [4, 4, 4] } });
  const twin = new CpuLights2D({ map, view, ambient: 0 }, { bounce: { cells: 32, reflections: 0 } });
  expect(twin.lightAt([50, 36])[0]).toBeGreaterThan(0.05);
  expect(maxDifference(twin.lightAt([50, 36]), twin.sumLight(50, 36))).toBeLessThan(1e-6);
});

test('what stands is shaded by other occluders, and not by its own, even a hollow one', () => {
  const points = [
    [40, 20],
    [62, 20],
    [62, 50],
    [58, 50],
    [58, 24],
    [44, 24],
    [44, 70],
    [40, 70],
  ];
  const [feet, stands] = [[60, 50], { stands: true }];
  expect(redAt({ occluders: [{ points }] }, feet)).toBe(0);
  expect(redAt({ occluders: [{ points }] }, [45, 60], stands)).toBe(0);
  expect(redAt({ occluders: [{ points }] }, feet, stands)).toBeCloseTo(1, 3);
  expect(redAt({ occluders: [{ points }, { centre: [25, 49], radius: 5 }] }, feet, stands)).toBe(0);
});

test('the GPU lights the feet of sprites as `lightAt` does, in view or not', async () => {
  const state = {
    map: dungeon(3, 3).map,
    ambient: '#234',
    view: { ...view, angle: 30 },
    ...walkersAt([280, 200], 1),
  };
  const points = [
    ...state.occluders.map(({ centre }) => centre),
    ...Array.from({ length: 300 }, (_, at) => [(at * 37.3) % 570, (at * 11.7) % 430]),
  ];
  const standing = points.map((feet, at) => ({ feet, mask: at % 7 === 6 ? 2 : 1 }));
  const twin = new CpuLights2D(state);
  const expected = standing.flatMap(({ feet, mask }) => twin.lightAt(feet, { stands: true, mask }));
  expect(maxDifference(await lightOfStanding(device, lights, state, standing), expected)).toBeLessThan(0.01);
});

test('masks keep a lamp to some sprites and some occluders, but every wall shades it', async () => {
  const occluders = [{ centre: [40, 48], radius: 6, mask: 0b110 }];
  const behind = (shadowMask?: number): number => redAt({ occluders, lights: [{ ...lamp, shadowMask }] }, [90, 48]);
  expect([behind(), behind(0b1001), behind(0b100)].map(Math.round)).toEqual([1, 1, 0]);
  const of = (lampMask?: number, mask?: number): number =>
    redAt({ lights: [{ ...lamp, mask: lampMask }] }, [90, 48], { mask });
  expect([of(), of(2), of(2, 6), of(undefined, 2), of(3)].map(Math.round)).toEqual([1, 0, 1, 0, 1]);
  const map = drawnMap(Array<string>(12).fill('     #'), { '#': { solid: true } });
  expect(redAt({ map, lights: [{ ...lamp, shadowMask: 0 }] }, [90, 48])).toBe(0);

  const masked = [
    { ...lamp, shadowMask: 2, color: '#f00' },
    { ...lamp, color: '#0f0' },
    { ...lamp, mask: 2, color: '#00f' },
  ];
  for (const state of [{ occluders, lights: masked }, { lights: masked }]) {
    const whole = { map: new LightMap(), view, ambient: 0, ...state };
    const lit = await lightWith(lights, whole);
    expect(lit.at(90, 48).map(Math.round)).toEqual([Number(!state.occluders), 1, 0]);
    expect(errorAgainst(new CpuLights2D(whole), lit)).toBeLessThan(1);
  }
});

test('masks are saved only where they are set, and bad ones are refused', async () => {
  const map = new LightMap();
  map.lights.add({ position: [0, 0] });
  expect(saveLightMap(map)).not.toMatch(/mask/i);
  map.lights.add({ position: [0, 0], mask: 6, shadowMask: 0 });
  map.addOccluder({ centre: [0, 0], radius: 1, mask: 65_535 });
  const opened = loadLightMap(saveLightMap(map));
  expect([opened.lights.get(2), opened.occluders.get(1)]).toMatchObject([{ mask: 6, shadowMask: 0 }, { mask: 65_535 }]);
  await expectRefusal(() => map.lights.add({ position: [0, 0], mask: 65_536 }), /light.mask/);
  await expectRefusal(() => redAt({}, [0, 0], { mask: 0.5 }), /options.mask/);
  await expectRefusal(() => redAt({}, [0, NaN]), /point/);
  await expectRefusal(() => new CpuLights2D({ map }).read(), /needs a state with a view/);
});
