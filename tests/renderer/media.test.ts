// What a line of sight passes through, and what the sun does in water.
import { Clock, type Camera } from 'fulgur';
import { expect, test } from 'vitest';
import { radians } from '../../src/core/scalar.js';
import { cubeMesh } from './cube.js';
import { add, build, colorError, fresnelReflectance, meanOf, renderer, see, type Piece } from './mirror-bench.js';
import { placedAt } from './studio.js';

const DARK = { sky: false } as const;
/** Its surface is at a height of 0. */
const lake = (depth: number, water: Piece[0] = 'water'): Piece[] => [
  ['white', [-20, -depth - 1, -20], [40, depth + 1, 40]],
  [water, [-19, -depth, -19], [38, depth, 38]],
];

test('a wall stays in the lake when the eye looks down, and a block before the eye leaves no ghost', async () => {
  build(...lake(4), ['black', [-20, 0, -20], [40, 12, 1]]);
  const [position, point] = [
    [0, 2.5, 10],
    [0, 0, -2],
  ];
  const level = { position, target: [0, 2.5, -20] };
  const wanted = (await see({ camera: level })).around(point);
  const lookingDown = await see({ camera: { position, target: [0, -4, 0] } });
  expect(colorError(lookingDown.around(point), wanted)).toBeLessThan(0.06);

  const before = await see({ camera: level });
  add(['red', [-1, 3, 5], [2, 1, 1]]);
  const after = await see({ camera: level });
  for (const z of [-12, -8, -4, -1])
    expect.soft(colorError(after.around([0, 0, z], 0), before.around([0, 0, z], 0))).toBeLessThan(0.06);
});

test('glass and a blended model in a lake are veiled by their own depth, and not by that of the bed', async () => {
  const ghost = renderer.createModel({ ...cubeMesh(), color: '#f00', alpha: 0.6 });
  const camera = { position: [0, 8, 3], target: [0, 0, 0] };
  const redOver = async (depth: number): Promise<number[]> => {
    build(...lake(depth), ['redGlass', [-3, -2, -1], [2, 1, 2]]);
    const seen = await see({ camera, models: [{ model: ghost, transform: placedAt([2, -2, 0]) }] });
    return [
      [-2, -1, 0],
      [2.5, -1, 0.5],
    ].map((point) => seen.around(point)[0] - seen.around([0, -1, -3])[0]);
  };
  const [shallow, deep] = [await redOver(8), await redOver(14)];
  for (const [at, red] of deep.entries()) {
    expect(red).toBeGreaterThan(0.3);
    expect(Math.abs(red / shallow[at] - 1)).toBeLessThan(0.1);
  }
});

// Glass that is all clear does not mirror either, and this water neither glows nor mirrors against it.
test('a lamp is dimmed by the length of water before it, in any order of air, glass and water', async () => {
  const layers = { a: 'air', g: 'clearGlass', w: 'blackWater' } as const;
  const through = async (order: string): Promise<number> => {
    const row = order.split('').map((letter, at): Piece => [layers[letter as 'a'], [-3, -3, -at], [6, 6, 1]]);
    build(['black', [-4, -4, -20], [8, 8, 22]], ...row, ['lamp', [-3, -3, -order.length], [6, 6, 1]]);
    const camera = { position: [0, 0, 0.5], target: [0, 0, -1], fieldOfView: 10 };
    return meanOf((await see({ ...DARK, camera, elapsed: order === 'a' ? 0 : 1e-9 })).greens);
  };
  const lamp = await through('a');
  const perBlock = (await through('agwwg')) / (await through('agwg'));
  expect(perBlock).toBeLessThan(0.9);
  for (const order of ['agwwwg', 'agwgaaagwwgaa', 'agwgwgwga', 'wwwww', 'wgaaaagww', 'wwgaaaaaa', 'agwwww']) {
    // The eye is in the middle of the first cell.
    const length = order.replaceAll(/[ag]/g, '').length - 0.5 * Number(order[0] === 'w');
    expect.soft(Math.abs((await through(order)) / lamp / perBlock ** length - 1), order).toBeLessThan(0.03);
  }
});

test('from a dry room on the bed, the lake has about the fog that a swimmer sees', async () => {
  build(...lake(10));
  const camera: Camera = { position: [0, -8, 12], target: [0, -8, -19] };
  const swimming = (await see({ camera, shafts: 1 })).around(camera.target);
  add(['window', [-3, -10, 9], [6, 5, 6]], ['air', [-2, -10, 10], [4, 4, 4]]);
  expect(colorError((await see({ camera, shafts: 1 })).around(camera.target), swimming)).toBeLessThan(0.25);
});

test("from below, the sky lies in Snell's window, and past its rim the surface mirrors the bed", async () => {
  build(['lamp', [-24, -4, -24], [48, 1, 48]], ['clearWater', [-24, -3, -24], [48, 3, 48]]);
  for (const degrees of [20, 40, 56, 70]) {
    const angle = radians(degrees);
    const look = (rise: number): Camera => ({
      position: [0, -1.5, 10],
      target: [0, -1.5 + rise, 10 - Math.tan(angle)],
      fieldOfView: 2,
    });
    const bed = meanOf((await see({ ...DARK, camera: look(-1) })).greens);
    const share = meanOf((await see({ ...DARK, camera: look(1), elapsed: 1e-9 })).greens) / bed;
    expect.soft(Math.abs(share - fresnelReflectance(angle, 1 / 1.333)), `at ${degrees}°`).toBeLessThan(0.04);
  }
});

test('blocks that stand in water leave its surface whole, and an eye among them is under water', async () => {
  const above = { position: [0, 3, 9], target: [0, 0, 0], fieldOfView: 30 };
  build(...lake(3, 'lowWater'), ['white', [-4, -3, -4], [8, 2, 8]], ['wetSlab', [-4, -1, -4], [8, 1, 8]]);
  const overSlabs = (await see({ camera: above })).around([0, 0, 0], 3);
  add(['slab', [-4, -1, -4], [8, 1, 8]]);
  const inPit = (await see({ camera: above })).around([0, 0, 0], 3);
  expect(overSlabs[2] / overSlabs[0]).toBeGreaterThan(1.2);
  expect(colorError(overSlabs, inPit)).toBeGreaterThan(0.2);

  const within = { position: [0.15, -1.5, 0.15], target: [-10, -1.5, -19] };
  build(...lake(3, 'lowWater'));
  const wanted = (await see({ camera: within })).around(within.target, 0);
  add(['wetPost', [0, -3, 0], [1, 3, 1]]);
  expect(colorError((await see({ camera: within })).around(within.target, 0), wanted)).toBeLessThan(0.05);
});

test('caustics ripple on a sunlit bed, and keep its mean brightness', async () => {
  const camera = { position: [0, 0.5, 0.01], target: [0, -3, 0], fieldOfView: 70 };
  build(...lake(3, 'air'));
  const dry = (await see({ camera })).greens;
  build(...lake(3, 'clearWater'));
  const wet: number[][] = [];
  for (let time = 0; time < 16; time++) wet.push((await see({ camera, time: 1.7 * time })).greens);
  expect(Math.abs(meanOf(wet.flat()) / meanOf(dry) / (1 - fresnelReflectance(0.3, 1.333)) - 1)).toBeLessThan(0.03);
  expect(Math.max(...wet[0])).toBeGreaterThan(1.5 * Math.max(...dry));
  expect(meanOf(wet[0].map((value, at) => Math.abs(value - wet[1][at])))).toBeGreaterThan(0.1 * meanOf(dry));

  add(['white', [-8, 2, -8], [16, 1, 16]]);
  const [shaded, later] = [(await see({ camera })).greens, (await see({ camera, time: 1.7 })).greens];
  expect(meanOf(shaded.map((value, at) => Math.abs(value - later[at])))).toBeLessThan(0.05 * meanOf(shaded));
});

test('sloping water mirrors what is above it, and a sheet of water in a mirror bends nothing', async () => {
  const ceiling: Piece = ['lamp', [-24, 3, -24], [48, 1, 48]];
  const steps = Array.from({ length: 8 }, (_, x): Piece => [
    x % 2 ? 'lowerWater' : 'lowWater',
    [x - 4, -1, -24],
    [1, 1, 48],
  ]);
  build(['black', [-24, -2, -24], [48, 1, 48]], ...steps, ceiling);
  const { greens } = await see({ ...DARK, camera: { position: [0, 1.5, 10], target: [0, 0, 6], fieldOfView: 12 } });
  expect(Math.min(...greens)).toBeGreaterThan(0.5 * meanOf(greens));

  // The ray crosses the sheet at 63°, past the critical angle.
  build(
    ['mirror', [-24, -4, -1], [48, 8, 1]],
    ['clearWater', [-2, -4, 4], [20, 8, 1]],
    ['lamp', [13, -1, 7], [2, 2, 1]],
  );
  const camera = { position: [-4, 0, 2], target: [14, 0, -7], fieldOfView: 20 };
  const through = (await see({ ...DARK, camera })).around(camera.target);
  add(['air', [-2, -4, 4], [20, 8, 1]]);
  const bare = (await see({ ...DARK, camera, elapsed: 1e-9 })).around(camera.target);
  expect(through[1] / bare[1]).toBeCloseTo((1 - fresnelReflectance(Math.atan(2), 1.333)) ** 2, 1);
});

test('the sun that shines past an aqueduct is not dimmed by it', async () => {
  const camera = { position: [0.5, 3, 0.51], target: [0.5, 0, 0.5], fieldOfView: 10 };
  const clock = new Clock({ time: '09:00' });
  build(['white', [-20, -1, -20], [40, 1, 40]], ['white', [0, 14, 0], [1, 2, 1]]);
  const wanted = (await see({ camera, clock })).around(camera.target, 8);
  add(['water', [0, 15, 0]]);
  expect(colorError((await see({ camera, clock })).around(camera.target, 8), wanted)).toBeLessThan(0.01);
});
