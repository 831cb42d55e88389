import fc from 'fast-check';
import { LightMap, Lights2D, type Color, type TileInput } from 'fulgur';
import { CpuLights2D } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { creationsDuring, device, encode } from '../support/gpu.js';
import { drawnMap, errorAgainst, lightWith } from './drawn-map.js';
import { PathTracer } from './path-tracer.js';

const lights = await Lights2D.create(device, { maxSize: [256, 256], bounce: true });
/** 16×12 tiles of 8 pixels, from the map's origin. */
const view = { centre: [64, 48], size: [128, 96] };

const LEGEND: Record<string, TileInput> = {
  '#': { solid: true, color: [0.7, 0.7, 0.7] },
  R: { solid: true, color: [0.8, 0.1, 0.1] },
  G: { solid: true, color: [0.1, 0.8, 0.1] },
  X: { solid: true },
  '*': { solid: true, glow: [4, 3.5, 3] },
  '.': { region: 'cave' },
  o: { region: 'cave', filter: [0.9, 0.4, 0.1] },
};
const ROOM = [
  '######****######',
  'R              G',
  'R              G',
  'R              G',
  'R              G',
  'R   ##         G',
  'R   ##         G',
  'R   ##    ###  G',
  'R         ###  G',
  'R              G',
  'R              G',
  '################',
];
const BEND = [
  '################',
  '#              R',
  '#              R',
  '#              R',
  '############   R',
  '############   R',
  '############   R',
  '#              R',
  '#              R',
  '#              R',
  '#              R',
  'GGGGGGGGGGGGGGGG',
];
const CAVE = [
  '                ',
  '   XXXXXXXXXXXXX',
  '   X############',
  '   o...........#',
  '   o...........#',
  '   X...........#',
  '   ........##..#',
  '   ........##..#',
  '   ............#',
  '   ............#',
  'XXXXGGGGGGGGGGGG',
  'XXXXXXXXXXXXXXXX',
];

function lampInBend(): LightMap {
  const map = drawnMap(BEND, LEGEND);
  map.lights.add({ position: [70, 20], radius: 160, softness: 1, luminosity: 2 });
  return map;
}

test.each([
  ['upright', (along: number) => [12, along], 96, 0],
  ['level', (along: number) => [along + 2, 10], 80, 1],
] as const)('a glowing wall that stands %s adds its glow times θ / 2π', async (_, tileOf, face, axis) => {
  const map = new LightMap({ tileSize: 8 });
  for (let along = 3; along < 9; along++) map.setTile(tileOf(along), { solid: true, glow: '#fff' });
  const [start, end] = [3, 9].map((along) => 8 * tileOf(along)[1 - axis]);
  const lit = await lightWith(lights, { map, view });
  let worst = 0;
  for (let away = 6; away < 76; away += 3) {
    for (let along = start - 20; along < end + 20; along += 5) {
      const [x, y] = axis === 0 ? [face - away, along] : [along, face - away];
      const [from, to] = [start, end].map((edge) => edge - along - 0.5);
      // From beyond an end, that end of the wall shows too.
      const angle = Math.atan2(to, away - 0.5 + (to < 0 ? 8 : 0)) - Math.atan2(from, away - 0.5 + (from > 0 ? 8 : 0));
      const seen = Math.max(angle, Math.atan2(to, away - 0.5) - Math.atan2(from, away - 0.5));
      worst = Math.max(worst, Math.abs(lit.at(x, y)[0] / (seen / (2 * Math.PI)) - 1));
    }
  }
  expect(worst).toBeLessThan(0.05);
});

test.each([
  ['a coloured room under a glowing panel', drawnMap(ROOM, LEGEND), [0, 0, 0], 1],
  ['the far arm of a bent tunnel with a lamp', lampInBend(), [0, 0, 0], 7],
  ['a cave with a stained window, by day', drawnMap(CAVE, LEGEND), [0.8, 0.9, 1], 3],
] as [string, LightMap, Color, number][])(
  '%s is within 8 percent of a path tracer',
  async (_, map, ambient, firstRow) => {
    const [lit, tracer] = [await lightWith(lights, { map, view, ambient }), new PathTracer(map, ambient)];
    let [error, total] = [0, 0];
    for (let y = 8 * firstRow + 3; y < 88; y += 15) {
      for (let x = 28; x < 120; x += 18) {
        if (map.getTile(map.tileAt([x, y])).solid) continue;
        tracer.lightAt([x + 0.5, y + 0.5], 1500).forEach((expected, channel) => {
          error += Math.abs(lit.at(x, y)[channel] - expected);
          total += expected;
        });
      }
    }
    expect(error / total).toBeLessThan(0.08);
  },
);

test('a single glowing tile of four cells is within 10% in every direction', async () => {
  const map = new LightMap({ tileSize: 8 });
  map.setTile([2, 2], { solid: true, glow: '#fff' });
  const lit = await lightWith(lights, { map, view });
  let worst = 0;
  for (let pixel = 0; pixel < 70 * 70; pixel++) {
    const [x, y] = [20 + (pixel % 70), 20 + Math.floor(pixel / 70)];
    if (Math.hypot(x - 20, y - 20) < 16) continue;
    const angles = [16, 24].flatMap((left) => [16, 24].map((top) => Math.atan2(y + 0.5 - top, x + 0.5 - left)));
    const expected = (Math.max(...angles) - Math.min(...angles)) / (2 * Math.PI);
    worst = Math.max(worst, Math.abs(lit.at(x, y)[0] / expected - 1));
  }
  expect(worst).toBeLessThan(0.1);
});

test('equals its twin, in a turned view with all kinds of sources', async () => {
  const map = drawnMap(CAVE, LEGEND);
  map.setTile([9, 9], { glow: '#f40' });
  map.lights.add({ position: [60, 40], radius: 70 });
  const occluders = [
    { centre: [70.3, 60.2], radius: 7, glow: '#08f' },
    {
      points: [
        [40, 50],
        [58, 71],
        [41, 51],
      ],
      color: '#fa0',
    },
  ];
  const size = [60, 45];
  const [glow, normals] = [3, 7].map((seed) => ({
    width: 60,
    height: 45,
    data: new Uint8Array(4 * 60 * 45).map((_, at) => (at % 240 < 200 ? 0 : at % 4 === 3 ? 255 : (seed * at) % 256)),
  }));
  const [glowTexture, normalTexture] = [glow, normals].map(({ data }) => {
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const texture = device.createTexture({ size, format: 'rgba8unorm', usage });
    device.queue.writeTexture({ texture }, data, { bytesPerRow: 240 }, size);
    return texture;
  });
  const state = { map, view: { centre: [61.3, 50.1], size, zoom: 0.5, angle: 17 }, ambient: '#9af', occluders };
  const lit = await lightWith(lights, { ...state, glow: glowTexture, normals: normalTexture });
  expect(errorAgainst(new CpuLights2D({ ...state, glow, normals }, { bounce: true }), lit)).toBeLessThan(1);
});

test('nothing passes a wall one tile thick, straight or diagonal', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(0, 1, -1),
    fc.constantFrom(0.4, 1),
    fc.nat(7),
    async (slope, zoom, pan) => {
      const map = new LightMap({ tileSize: 8 });
      const wallAt = (y: number): number => 8 + slope * (y - 6);
      for (let y = -40; y < 40; y++) {
        map.setTile([wallAt(y), y], { solid: true });
        map.setTile([wallAt(y) - 3, y], { glow: [16, 16, 16] });
      }
      const lit = await lightWith(lights, { map, view: { centre: [64 + pan, 48], size: [64, 48], zoom } });
      const brightest = [0, 0];
      for (let pixel = 0; pixel < 64 * 48; pixel++) {
        const [x, y] = map.tileAt([64 + pan + ((pixel % 64) - 31.5) / zoom, 48 + ((pixel >> 6) - 23.5) / zoom]);
        if (x !== wallAt(y))
          brightest[Number(x > wallAt(y))] = Math.max(brightest[Number(x > wallAt(y))], lit.data[3 * pixel]);
      }
      expect(brightest[0]).toBeGreaterThan(1);
      expect(brightest[1]).toBe(0);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test('each point keeps its light as the view pans, also when the source leaves it', async () => {
  const map = new LightMap({ tileSize: 8 });
  map.setTile([0, 5], { solid: true, glow: [8, 8, 8] });
  map.setTile([4, 6], { solid: true });
  const first = await lightWith(lights, { map, view });
  for (const [right, down] of [
    [1, 0],
    [6, 3],
    [13, -10],
    [20, 7],
  ]) {
    const lit = await lightWith(lights, { map, view: { ...view, centre: [64 + right, 48 + down] } });
    for (let x = 24; x < 128; x += 5)
      for (const y of [20, 50, 70]) expect(lit.at(x - right, y - down)[0]).toBeCloseTo(first.at(x, y)[0], 3);
  }
  expect(first.at(24, 20)[0]).toBeGreaterThan(0.2);
  lights.set({ map, view });
  expect(creationsDuring(() => encode(lights))).toEqual([]);
});

test('outdoors, coloured walls leave the ambient light as it is', async () => {
  const lit = await lightWith(lights, {
    map: drawnMap(BEND, LEGEND),
    view: { ...view, size: [40, 30] },
    ambient: [0.5, 0.5, 0.5],
  });
  expect(new Set(lit.data)).toEqual(new Set([0.5]));
});

test.each([1e-6, 1e4])('a zoom of %d gives finite light', async (zoom) => {
  const map = drawnMap(ROOM, LEGEND, 4096);
  const { data } = await lightWith(lights, { map, view: { centre: [32768, 4096], size: [9, 5], zoom, angle: 45 } });
  expect(data.filter((value) => !(value >= 0 && value < 100))).toHaveLength(0);
});

test('bad options are refused', async () => {
  await expectRefusal(() => Lights2D.create(device, { bounce: { cells: 5000 } }), /bounce.cells is 5000.*32 to 384/);
  await expectRefusal(() => Lights2D.create(device, { bounce: 'yes' as never }), /bounce is "yes"/);
});
