import fc from 'fast-check';
import { LightMap, Lights2D, traceOccluder, type Lights2DState, type OccluderInput, type Pixels } from 'fulgur';
import { CpuLights2D } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { holds } from '../../src/lights2d/shapes.js';
import { expectRefusal } from '../support/errors.js';
import { countCalls, device, encode } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';
import { drawnMap, errorAgainst, lightWith, type Lit } from './drawn-map.js';

const lights = await Lights2D.create(device, { maxSize: [128, 96] });
/** Its top left corner is the map's origin. */
const view = { centre: [64, 48], size: [128, 96] };
/** It hardly fades with distance. */
const lamp = { position: [10.5, 48.5], radius: 1e6, softness: 4 };
const light = (state: Partial<Lights2DState>): Promise<Lit> =>
  lightWith(lights, { map: new LightMap(), view, lights: [lamp], ...state });
const box = (left: number, top: number, right: number, bottom: number): number[][] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

function filled(rgba: readonly number[], size = view.size, format: GPUTextureFormat = 'rgba8unorm'): GPUTexture {
  const texture = device.createTexture({
    size,
    format,
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  const bytes = new Uint8Array(4 * size[0] * size[1]).map((_, at) => rgba[at % 4]);
  device.queue.writeTexture({ texture }, bytes, { bytesPerRow: 4 * size[0] }, size);
  return texture;
}

test("a circle's shadow ends at its tangents, with a penumbra, and its own lit side faces the lamp", async () => {
  const lit = await light({ occluders: [{ centre: [50.5, 48.5], radius: 10 }] });
  const edge = 48 + Math.round(108 * Math.tan(Math.asin(10 / 40)));
  expect(lit.at(118, 48)[0]).toBe(0);
  expect(lit.at(118, edge)[0]).toBeCloseTo(0.5, 1);
  expect(lit.at(118, edge + 3)[0]).toBeLessThan(0.9);
  expect(lit.at(118, edge + 10)[0]).toBeCloseTo(1, 2);
  expect(lit.at(43, 48)[0]).toBeCloseTo(1, 2);
  expect(lit.at(59, 48)[0]).toBeLessThan(0.25);
});

test('a point outside a polygon is dark just if the polygon lies on its way to the lamp', async () => {
  const radii = fc.array(fc.integer({ min: 5, max: 28 }), { minLength: 3, maxLength: 12 });
  const property = fc.asyncProperty(radii, fc.boolean(), fc.boolean(), async (spokes, isReversed, isStored) => {
    const star = spokes.map((radius, at) => {
      const angle = (2 * Math.PI * at) / spokes.length;
      return [60 + radius * Math.cos(angle), 45 + radius * Math.sin(angle)];
    });
    const [map, occluder] = [new LightMap(), { points: isReversed ? star.toReversed() : star }];
    if (isStored) map.addOccluder(occluder);
    const lit = await light({ map, occluders: isStored ? [] : [occluder], lights: [{ ...lamp, softness: 1 }] });
    for (let pixel = 0; pixel < 128 * 96; pixel += 97) {
      const [x, y] = [(pixel % 128) + 0.5, (pixel >> 7) + 0.5];
      const hidden = [46.5, 48.5, 50.5].map((lampY) =>
        Array.from({ length: 300 }, (_, step) => step / 300).some((t) =>
          holds(star, x + t * (10.5 - x), y + t * (lampY - y)),
        ),
      );
      if (holds(star, x, y) || new Set(hidden).size > 1) continue;
      expect(lit.data[3 * pixel]).toBeCloseTo(Number(!hidden[0]), 1);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test('an occluder does not shade a lamp that it holds, and shows its own glow', async () => {
  const lit = await light({ occluders: [{ points: box(0, 40, 20, 60), glow: [0, 2, 0] }] });
  expect(maxDifference(lit.at(100, 10), [1, 1, 1])).toBeLessThan(0.01);
  expect(maxDifference(lit.at(15, 45), [1, 3, 1])).toBeLessThan(0.01);
});

test('a torch shines out of any number of occluders, and the others still shade it', async () => {
  const property = fc.asyncProperty(fc.integer({ min: 3, max: 40 }), fc.nat(40), async (count, place) => {
    const crowd = Array.from({ length: count }, (_, at) => ({
      centre: [8 + (at % 5), 46 + (at % 7)],
      radius: 9 + at / 9,
    }));
    const occluders = crowd.toSpliced(place, 0, { centre: [50.5, 48.5], radius: 10 });
    const state = { map: new LightMap(), view, lights: [lamp], occluders, ambient: 0 };
    const [lit, twin] = [await light(state), new CpuLights2D(state)];
    expect([lit.at(100, 5)[0], twin.sumLight(100.5, 5.5)[0]]).toEqual([expect.closeTo(1, 2), expect.closeTo(1, 2)]);
    expect([lit.at(118, 48)[0], twin.sumLight(118.5, 48.5)[0]]).toEqual([0, 0]);
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test('filters multiply by the tiles crossed, and a glowing tile shows its glow', async () => {
  const row = '    ab b    *';
  const map = drawnMap(Array<string>(12).fill(row), {
    a: { filter: '#ff0' },
    b: { filter: [0.5, 1, 1] },
    '*': { solid: true, glow: [0, 0, 3] },
  });
  const lit = await light({ map });
  const expected = [
    [1, 1, 1],
    [0.5, 1, 0],
    [0.25, 1, 0],
    [0.25, 1, 3],
    [0, 0, 0],
  ];
  expect(
    maxDifference(
      [20, 52, 80, 97, 120].flatMap((x) => lit.at(x, 48)),
      expected.flat(),
    ),
  ).toBeLessThan(0.01);
});

test('any mix of walls, filters and occluders, at any angle, equals the twin', async () => {
  const place = fc
    .tuple(fc.integer({ min: -300, max: 1500 }), fc.integer({ min: -300, max: 1200 }))
    .map(([x, y]) => [x / 10.3, y / 10.3]);
  const occluder = fc.oneof(
    fc.record<OccluderInput>({
      centre: place,
      radius: fc.constantFrom(2, 9),
      glow: fc.constantFrom(undefined, '#f80'),
    }),
    place.map(([x, y]) => ({
      points: [
        [x, y],
        [x + 70, y + 9],
        [x + 8, y + 6],
        [x - 3, y + 20],
      ],
    })),
  );
  const lamps = fc.array(fc.record({ position: place, softness: fc.constantFrom(1, 6, 25) }), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.asyncProperty(
    fc.array(place, { maxLength: 60, size: 'max' }),
    fc.array(occluder, { maxLength: 6 }),
    lamps,
    fc.constantFrom(0, 5, -120),
    async (tiles, occluders, shining, angle) => {
      const map = new LightMap({ tileSize: 9 });
      tiles.forEach((point, at) =>
        map.setTile(map.tileAt(point), at % 4 ? { solid: true } : { filter: '#c84', glow: '#123' }),
      );
      const state = {
        map,
        view: { centre: [64.13, 48.21], size: [67, 49], zoom: 0.6, angle },
        occluders,
        lights: shining,
        ambient: 0,
      };
      expect(errorAgainst(new CpuLights2D(state, { culls: false }), await lightWith(lights, state))).toBeLessThan(1);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a view that is turned a quarter clockwise shows the map turned so', async () => {
  const state = { view: { centre: [0, 0], size: [41, 41], angle: 90 }, lights: [{ position: [10, 0], radius: 5 }] };
  expect((await light(state)).at(20, 30)[0]).toBeCloseTo(1, 2);
});

test('walls go to the GPU once, and an edit sends its own chunk only', async () => {
  const map = drawnMap(Array<string>(40).fill('  #'.repeat(14)), { '#': { solid: true } }, 3);
  const writes = (): number =>
    countCalls(device.queue, ['writeBuffer'], () => {
      lights.set({ map, view, lights: [lamp] });
      encode(lights);
    }).length;
  const [first, steady] = [writes(), writes()];
  map.setTile([5, 5], { solid: false });
  expect(first - steady).toBeGreaterThanOrEqual(9);
  expect(writes() - steady).toBe(1);
  expect((await light({ map })).at(100, 48)[0]).toBe(0);
  for (let tile = 0; tile < 42 * 40; tile++) map.setTile([tile % 42, Math.floor(tile / 42)], { solid: false });
  expect((await light({ map })).at(100, 48)[0]).toBeCloseTo(1, 2);
});

test("a flat normal changes nothing, and a leaning one follows Lambert's law", async () => {
  const state = { lights: [{ position: [64.5, 48.5], radius: 1e6, height: 40 }] };
  const plain = await light(state);
  for (const flat of [
    [128, 128, 255, 255],
    [0, 0, 0, 0],
  ])
    expect(maxDifference((await light({ ...state, normals: filled(flat) })).data, plain.data)).toBeLessThan(0.001);
  // It leans up the picture: (0, 0.6, 0.8) with green up.
  const leaning = await light({ ...state, normals: filled([128, 204, 230, 255]) });
  for (const [x, y] of [
    [64, 88],
    [64, 8],
    [20, 48],
    [100, 70],
  ])
    expect(leaning.at(x, y)[0]).toBeCloseTo((0.6 * (y - 48) + 0.8 * 40) / 40, 1);
  expect((await light({ lights: [], glow: filled([255, 188, 0, 255]) })).at(5, 5)).toEqual([
    1,
    expect.closeTo(0.5, 2),
    0,
  ]);
});

test('a bad picture or occluder is refused by name', async () => {
  await expectRefusal(() => light({ normals: filled([0], [64, 96]) }), /size of normals is \[64, 96\].*128×96/);
  await expectRefusal(() => light({ normals: filled([0], view.size, 'rgba8unorm-srgb') }), /normals.format/);
  const lost = { centre: [0, 0], radius: 1, layer: 'cellar' };
  await expectRefusal(() => light({ occluders: [lost] }), /occluders\[0\].layer is "cellar".*"ground"/);
  await expectRefusal(() => light({ lights: [{ ...lamp, layer: 'cellar' }] }), /lights\[0\].layer is "cellar"/);
  await expectRefusal(() => light({ glow: 'lava.png' as never }), /glow is "lava.png"/);
  await expectRefusal(() => light({ occluders: [{ points: box(0, 0, NaN, 1) }] }), /occluders\[0\].points\[1\]\[0\]/);
});

const sprite = (side: number, isCovered: (x: number, y: number) => boolean): Pixels => ({
  width: side,
  height: side,
  data: new Uint8Array(4 * side * side).map(
    (_, at) => 255 * Number(isCovered((at >> 2) % side, Math.floor(at / 4 / side))),
  ),
});

test('a traced outline follows the largest shape within its tolerance, in few points', async () => {
  expect(traceOccluder(sprite(8, (x, y) => (x > 2 && y > 3) || x + y === 0)).points).toEqual(box(3, 4, 8, 8));
  const property = fc.property(fc.nat(5), fc.constantFrom(0, 1, 2), (lobes, tolerance) => {
    const depthAt = (x: number, y: number): number =>
      20 + 6 * Math.cos(lobes * Math.atan2(y - 32, x - 32)) - Math.hypot(x - 32, y - 32);
    const { points } = traceOccluder(
      sprite(64, (x, y) => depthAt(x + 0.5, y + 0.5) > 0),
      { tolerance },
    );
    for (let pixel = 0; pixel < 64 * 64; pixel += 3) {
      const [x, y] = [(pixel % 64) + 0.5, (pixel >> 6) + 0.5];
      if (Math.abs(depthAt(x, y)) <= 2.5 * tolerance) continue;
      expect(holds(points, x, y)).toBe(depthAt(x, y) > 0);
    }
    expect(points.length).toBeLessThan(tolerance > 0 ? 50 : 250);
  });
  fc.assert(property, { seed: 1, numRuns: 10 });
  expect(traceOccluder(sprite(3, (x, y) => x === 1 && y === 1)).points).toEqual(box(1, 1, 2, 2));
  await expectRefusal(() => traceOccluder(sprite(4, () => false)), /no pixel/);
});
