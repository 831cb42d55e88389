import { Clock, LightMap, Lights2D, Weather, type Lights2DState, type View2D } from 'fulgur';
import { CpuLights2D } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { randomStream } from '../../src/core/hash.js';
import { expectRefusal } from '../support/errors.js';
import { creationsDuring, device, encode } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';

const textures = {
  stripes: { width: 3, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 255, 255, 255, 0) },
};
const lights = await Lights2D.create(device, { textures });
const DARK = [0, 0, 0];
/** Its top left corner is the map's origin. */
const VIEW: View2D = { centre: [160, 120], size: [320, 240] };

interface Lit {
  readonly data: Float32Array;
  at(x: number, y: number): number[];
}

async function light(state: Omit<Lights2DState, 'view'> & Partial<Lights2DState>, part = lights): Promise<Lit> {
  part.set({ view: VIEW, ambient: DARK, ...state });
  encode(part);
  const { width, data } = await part.read();
  return { data, at: (x, y) => [...data.subarray(3 * (x + width * y), 3 * (x + width * y) + 3)] };
}

/** The worst error at every `stride`th pixel, as a share of what is allowed: 1/255 or 0.5%, whichever is larger. */
async function errorAgainstBruteForce(state: Lights2DState, stride = 1): Promise<number> {
  const [{ data }, twin, width] = [
    await light(state),
    new CpuLights2D({ ambient: DARK, ...state }, { textures, culls: false }),
    state.view.size[0],
  ];
  let worst = 0;
  for (let pixel = 0; pixel < data.length / 3; pixel += stride) {
    twin.sumLight((pixel % width) + 0.5, Math.floor(pixel / width) + 0.5).forEach((expected, channel) => {
      worst = Math.max(worst, Math.abs(data[3 * pixel + channel] - expected) / Math.max(1 / 255, 0.005 * expected));
    });
  }
  return worst;
}

function randomMap(seed: number, [x, y]: readonly number[], reach: number): LightMap {
  const random = randomStream(seed);
  const pick = <Item>(...items: Item[]): Item => items[Math.floor(random() * items.length)];
  const near = (): number[] => [x, y].map((centre) => centre + reach * (2 * random() - 1));
  const map = new LightMap({
    bucketSize: pick(100, 1280),
    tileSize: pick(16, 32, 45),
    regionBlend: pick(0.5, 3),
    layers: ['ground', 'other'],
  });
  map.addRegion({ name: 'cave', ambient: '#203040' });
  map.addRegion({ name: 'evening', time: 'dusk' });
  for (let stroke = 0; stroke < 26; stroke++) {
    const [[left, top], tile, across] = [
      map.tileAt(near()),
      pick({ solid: true }, { solid: true }, { region: 'cave' }, { region: 'evening' }),
      pick(1, 2, 9),
    ];
    for (let step = 0; step < 9; step++)
      map.setTile(
        [left + (step % across), top + Math.floor(step / across)],
        tile,
        pick('ground', 'ground', 'ground', 'other'),
      );
  }
  for (let count = 0; count < 40; count++) {
    map.lights.add({
      position: near(),
      radius: reach * (0.02 + 0.5 * random() ** 2),
      scale: pick(1, 1, 2.5),
      color: pick('#fff', '#f84', '#4af'),
      luminosity: 3 * random(),
      falloff: 0.5 + 4 * random(),
      texture: pick(undefined, undefined, 'stripes', 'rays'),
      cone: pick(360, 360, 30, 200),
      direction: 360 * random(),
      flicker: pick(0, 0.5),
      softness: pick(1, 6, 30),
      onAtDusk: pick(false, false, true),
      layer: pick(undefined, 'ground', 'other'),
    });
  }
  return map;
}

test.each([
  [1, [640, 480], 1, [0, 0], 1],
  [2, [1001, 703], 2, [-1e6, 3e5], 7],
  [3, [1280, 720], 0.37, [1280, -2560], 11],
  [4, [1900, 1600], 1.5, [77.3, 5.9], 31],
])('random map %i at %j equals the brute-force sum', async (seed, size, zoom, centre, stride) => {
  const map = randomMap(seed, centre, (0.7 * size[0]) / zoom);
  const state = {
    map,
    view: { centre, size, zoom },
    clock: new Clock({ time: '18:40' }),
    ambient: undefined,
    time: 3.3,
  };
  expect(await errorAgainstBruteForce(state, stride)).toBeLessThan(1);
  expect(lights.statistics.visible).toBeGreaterThan(10);
});

test('1,000 lights on one spot give their sum', async () => {
  const map = new LightMap();
  for (let count = 0; count < 1000; count++) map.lights.add({ position: [100.5, 100.5], radius: 40, luminosity: 0.01 });
  const lit = await light({ map });
  expect([lit.at(100, 100)[0] / 10, lit.at(120, 100)[0] / 2.5]).toEqual([expect.closeTo(1, 2), expect.closeTo(1, 2)]);
});

test('more entries than the lists hold at the smallest tiles lose no light', async () => {
  const map = new LightMap();
  for (let count = 0; count < 1500; count++) map.lights.add({ position: [-2000, -2000], radius: 2850, luminosity: 1 });
  // Each lamp's square covers the view, though its circle only touches a corner.
  expect(
    await errorAgainstBruteForce({ map, view: { centre: [400, 400], size: [1600, 1600], zoom: 2 } }, 1601),
  ).toBeLessThan(1);
  expect((await light({ map, view: { centre: [400, 400], size: [1600, 1600], zoom: 2 } })).at(0, 0)[0]).toBeGreaterThan(
    0.05,
  );
});

test('each point of the map keeps its value as the view pans, and the hash is asked only at bucket borders', async () => {
  const [map, random] = [new LightMap({ bucketSize: 330 }), randomStream(9)];
  for (let count = 0; count < 200; count++)
    map.lights.add({
      position: [700 * random() - 150, 500 * random() - 130],
      radius: 20 + 120 * random(),
      luminosity: 0.2,
    });
  const first = await light({ map });
  const before = lights.statistics.lookUps;
  for (let pan = 1; pan <= 20; pan++) {
    const lit = await light({ map, view: { ...VIEW, centre: [160 + pan, 120] } });
    const rowOf = ({ data }: Lit, y: number, x: number): Float32Array =>
      data.subarray(3 * (320 * y + x), 3 * (320 * y + x + 300));
    for (const y of [0, 100, 239]) expect(maxDifference(rowOf(lit, y, 0), rowOf(first, y, pan))).toBeLessThan(1 / 1000);
  }
  expect(lights.statistics.lookUps - before).toBe(1);
});

test.each([0, 1280, -2560])('a light centred outside a view that starts at %i still lights it', async (start) => {
  const map = new LightMap();
  map.lights.add({ position: [start - 50, 100.5], radius: 100 });
  expect((await light({ map, view: { ...VIEW, centre: [start + 160, 120] } })).at(0, 100)[0]).toBeCloseTo(
    (1 - 0.505) ** 2,
    3,
  );
});

test('lights in whole buckets between the corners are drawn, as is a huge one far away', async () => {
  const map = new LightMap();
  for (const x of [-5000, 0, 5000]) map.lights.add({ position: [x + 25, 25], radius: 300, color: '#f00' });
  map.lights.add({ position: [5e7, 0], radius: 1e8, color: '#0f0' });
  const lit = await light({ map, view: { centre: [0, 0], size: [320, 240], zoom: 0.02 } });
  expect([60, 160, 260].map((x) => lit.at(x, 120))).toEqual(Array(3).fill([1, expect.closeTo(0.25, 2), 0]));
});

test('a wall is lit, casts a shadow with a penumbra, and leaks nothing at its joints', async () => {
  const map = new LightMap({ tileSize: 8, layers: ['ground', 'roof'] });
  // It crosses a border of the tiles' chunks, and turns a corner.
  for (let y = 10; y < 20; y++) map.setTile([15, y], { solid: true });
  map.setTile([14, 10], { solid: true });
  const handle = map.lights.add({ position: [60, 160], radius: 1e6, softness: 12 });
  const lit = await light({ map });
  expect([lit.at(124, 130)[0], lit.at(200, 230)[0]]).toEqual([expect.closeTo(1, 2), expect.closeTo(1, 2)]);
  expect(Math.max(...Array.from({ length: 100 }, (_, step) => lit.at(200, 40 + step)[0]))).toBeLessThan(1e-3);
  expect(lit.at(200, 160)[0]).toBeCloseTo(0.5, 1);
  expect((await light({ map, layer: 'roof' })).at(200, 100)[0]).toBeCloseTo(1, 2);
  map.lights.update(handle, { softness: 1 });
  expect([lit.at(200, 164)[0] < 0.8, (await light({ map })).at(200, 164)[0]]).toEqual([true, expect.closeTo(1, 2)]);
});

test('the clock tints the ambient light and lights dusk lamps, and regions override it with a blend', async () => {
  const map = new LightMap({ tileSize: 40 });
  map.addRegion({ name: 'cave', ambient: '#000', weather: 'clear' });
  map.addRegion({ name: 'always night', time: 'night' });
  for (let y = -1; y < 7; y++)
    for (const x of [0, 1, 6, 7]) map.setTile([x, y], { region: x < 2 ? 'cave' : 'always night' });
  for (const x of [160.5, 300.5]) map.lights.add({ position: [x, 20.5], radius: 10, onAtDusk: true });
  const at = (time: 'day' | 'night', weather?: Weather): Promise<Lit> =>
    light({ map, ambient: undefined, clock: new Clock({ time }), weather });
  const [day, night, storm] = [await at('day'), await at('night'), await at('day', new Weather({ kind: 'storm' }))];
  expect([day.at(160, 20), day.at(30, 100), day.at(79, 100)[0]]).toEqual([
    [1, 1, 1],
    [0, 0, 0],
    expect.closeTo(0.48, 1),
  ]);
  expect(night.at(160, 100)[2]).toBeGreaterThan(2 * night.at(160, 100)[0]);
  expect(maxDifference(day.at(300, 20), night.at(160, 20))).toBeLessThan(0.01);
  expect(night.at(160, 20)[0] - night.at(160, 100)[0]).toBeCloseTo(1, 2);
  expect([storm.at(160, 100)[1] < 0.6, lights.falling]).toEqual([true, [1, 0]]);
});

test('twice the pixels at twice the zoom, or a smaller texture, show the same light', async () => {
  const map = randomMap(5, VIEW.centre, 200);
  const [plain, small] = [await light({ map }), await Lights2D.create(device, { maxSize: [320, 400], textures })];
  const dense = await light({ map, view: { centre: VIEW.centre, size: [640, 480], zoom: 2 } }, small);
  expect(maxDifference(dense.data, plain.data)).toBeLessThan(0.005);
  expect(small.uvScale).toEqual([1, 0.6]);
});

test('a steady frame creates nothing, and a bad state keeps the old one', async () => {
  const map = randomMap(6, VIEW.centre, 200);
  const { data } = await light({ map });
  const texture = lights.texture;
  lights.set({ map, view: { ...VIEW, size: [300, 200] } });
  expect([creationsDuring(() => encode(lights)), lights.texture === texture]).toEqual([[], true]);
  await light({ map });
  await expectRefusal(() => lights.set({ map, view: { ...VIEW, zoom: 0 } }), /view.zoom is 0/);
  await expectRefusal(
    () => lights.set({ map, view: VIEW, lights: [{ position: [9, 9], texture: 'lace' }] }),
    /"lace".*rays, window, dapple, stripes/,
  );
  lights.invalidate();
  encode(lights);
  expect(maxDifference((await lights.read()).data, data)).toBe(0);
});
