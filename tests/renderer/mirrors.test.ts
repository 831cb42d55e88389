// Traced mirror images, held to geometry.
import { Clock, PassTimer, Weather, type Camera, type Vec3 } from 'fulgur';
import { expect, test } from 'vitest';
import { radians } from '../../src/core/scalar.js';
import { creationsDuring, device, submit } from '../support/gpu.js';
import { cubeMesh } from './cube.js';
import {
  add,
  build,
  colorError,
  fresnelReflectance,
  meanOf,
  noon,
  renderer,
  see,
  seeStill,
  SIDE,
  target,
} from './mirror-bench.js';
import type { BlockName, Piece, Seen } from './mirror-bench.js';
import { placedAt } from './studio.js';

const DARK = { sky: false } as const;
/** Its face is the plane z = 0. */
const wallOf = (block: BlockName): Piece => [block, [-12, 0, -1], [24, 12, 1]];
const checkerboard: Piece[] = Array.from({ length: 24 * 8 }, (_, at) => {
  const [x, z] = [(at % 24) - 12, Math.floor(at / 24)];
  return [(x + z) & 1 ? 'tiles' : 'white', [2 * x, -1, 2 * z], [2, 1, 2]];
});
const furniture: Piece[] = [
  ...checkerboard,
  ['red', [-1, 0, 4], [1, 4, 1]],
  ['leaves', [2, 0, 3], [2, 2, 2]],
  ['redGlass', [-4, 0, 3], [2, 3, 1]],
  ['plant', [0, 0, 2]],
  ['slab', [-2, 0, 2]],
  ['post', [1, 0, 1], [1, 3, 1]],
  ['torch', [-3, 0, 1]],
  ['lamp', [3, 4, 5]],
];
const mirroredPiece = ([block, [x, y, z], size = [1, 1, 1]]: Piece): Piece => [block, [x, y, -z - size[2]], size];

/** The mean of |got − want| over the channels of squares of `side` pixels, as a share of the mean. */
function pictureError(got: Seen, wanted: Seen, side: number): number {
  const across = SIDE / side;
  const squaresOf = (seen: Seen): number[] =>
    Array.from({ length: across ** 2 }, (_, square) => [
      side * (square % across),
      side * Math.floor(square / across),
    ]).flatMap(([left, top]) => {
      const pixels = Array.from({ length: side ** 2 }, (_, at) =>
        seen.at(left + (at % side), top + Math.floor(at / side)),
      );
      return [0, 1, 2].map((channel) => meanOf(pixels.map((pixel) => pixel[channel])));
    });
  const [ours, theirs] = [squaresOf(got), squaresOf(wanted)];
  return meanOf(ours.map((value, at) => Math.abs(value - theirs[at]))) / meanOf(theirs);
}

/** Noon, with the sun in the mirror's plane. */
const sunInPlane = [0, 90]
  .map((heading) => new Clock({ time: '12:00', heading }))
  .find(({ heavens }) => Math.abs(heavens.sun[2]) < 0.02)!;

test.each([
  ['lamps', { ...DARK, ambient: [0.02, 0.02, 0.02] }],
  ['the sun', { clock: sunInPlane }],
])("under %s, a mirror's picture is that of the world built mirrored", async (_, light) => {
  // It stands before the furniture, so that all of that is off the screen.
  const camera = { position: [0.3, 4.5, 2.5], target: [0, 1.5, -3], fieldOfView: 50 };
  const frameAndStill = async (): Promise<Seen[]> => [
    await see({ camera, ...light }),
    await seeStill({ camera, ...light }, 8),
  ];
  build(...furniture, ...furniture.map(mirroredPiece));
  const [wanted, wantedStill] = await frameAndStill();
  build(...furniture, wallOf('mirror'));
  const [got, gotStill] = await frameAndStill();
  // A frame has one ray for a pixel in the mirror, and four samples outside it, so only its larger squares compare.
  expect(pictureError(got, wanted, 32)).toBeLessThan(0.03);
  expect(pictureError(gotStill, wantedStill, 8)).toBeLessThan(0.03);
});

test('a mirror shows a mirror, and its overlapping faces show their image once', async () => {
  build(wallOf('mirror'), ['mirror', [-12, 0, 4], [24, 12, 1]], ['lamp', [5, 5, 1], [1, 2, 2]]);
  const camera = { position: [-5, 6, 3], target: [5, 6, -10], fieldOfView: 70 };
  const direct = (await see({ ...DARK, camera: { ...camera, target: [5, 6, 2] } })).around([5, 6, 2]);
  const hall = await see({ ...DARK, camera, elapsed: 1e-9 });
  for (const z of [-2, -6, -10, -14])
    expect.soft(colorError(hall.around([5, 6, z], 0), direct), `at ${z}`).toBeLessThan(0.03);

  build(['mirrorStairs', [0, 0, -1]], ['lamp', [-8, -8, 6], [16, 16, 1]]);
  const stairs = await see({ ...DARK, camera: { position: [0.5, 0.5, 2], target: [0.5, 0.5, 0] } });
  expect(colorError(stairs.around([0.25, 0.25, 0]), stairs.around([0.75, 0.25, 0]))).toBeLessThan(0.02);
});

test('a sealed room stays black in a mirror, with noon and lamps outside', async () => {
  build(['lamp', [-6, -2, -3], [12, 5, 12]], ['white', [-5, -1, -2], [10, 7, 10]], ['air', [-4, 0, 0], [8, 5, 7]]);
  add(['mirror', [-4, 0, -1], [8, 5, 1]], ['mirror', [-4, 4, 0], [8, 1, 7]], ['clearWater', [-4, 0, 0], [4, 1, 4]]);
  const { greens } = await see({ camera: { position: [2, 2.5, 6], target: [-1, 2, 0], fieldOfView: 90 } });
  // The least light, which keeps any place from being a hole.
  expect(Math.max(...greens)).toBeLessThan(0.001);
});

test.each([
  ['blackWater', 1.333],
  ['polished', 1.5],
  ['window', 1.5],
] as const)('%s mirrors the share that Fresnel gives', async (block, ior) => {
  build(
    ['black', [-24, -3, -24], [48, 2, 48]],
    [block, [-24, -1, -24], [48, 1, 48]],
    ['lamp', [-24, 3, -24], [48, 1, 48]],
  );
  for (const degrees of [10, 45, 60, 70, 80]) {
    const angle = radians(degrees);
    const look = (rise: number): Camera => ({
      position: [0, 1.5, 16],
      target: [0, 1.5 + rise, 16 - 1.5 * Math.tan(angle)],
      fieldOfView: 4,
    });
    const scene = { ...DARK, elapsed: 1e-9 };
    const ceiling = meanOf((await see({ ...DARK, camera: look(1.5) })).greens);
    // Ripples tilt the surface by a degree or so, which evens out over time.
    const floors = [];
    for (const time of [0, 3, 6, 9]) floors.push(meanOf((await see({ ...scene, time, camera: look(-1.5) })).greens));
    const wanted = fresnelReflectance(angle, ior);
    expect.soft(Math.abs(meanOf(floors) / ceiling / wanted - 1), `at ${degrees}°`).toBeLessThan(0.06);
  }
});

/** The sum of a picture's light, and its middle and standard deviation across the picture, in pixels. */
function spreadOf({ greens }: Seen): { sum: number; middle: number; deviation: number } {
  const lit = greens.map((value) => Math.max(value - 0.003, 0));
  const sum = lit.reduce((all, value) => all + value);
  const moment = (of: (x: number) => number): number =>
    lit.reduce((all, value, at) => all + value * of((at % SIDE) + 0.5), 0) / sum;
  const middle = moment((x) => x);
  return { sum, middle, deviation: Math.sqrt(moment((x) => (x - middle) ** 2)) };
}

test.each([
  ['crystal', 3, 1.5],
  ['diamondSlab', 0.5, 2.4],
] as const)("a stripe behind %s moves by what Snell's law gives", async (block, thickness, ior) => {
  for (const degrees of [25, 50]) {
    const angle = radians(degrees);
    const stripe = [0.5, 0.5, -5];
    const position = [0.5 + 20 * Math.sin(angle), 0.5, -5 + 20 * Math.cos(angle)];
    const camera = { position, target: stripe, orthographicHeight: 6 };
    build(['black', [-12, -8, -6], [24, 16, 1]], ['lamp', [0, -8, -6], [1, 16, 1]]);
    const bare = spreadOf(await see({ ...DARK, camera }));
    add([block, [-12, -8, -3], [24, 16, Math.ceil(thickness)]]);
    // Fainter images follow it, which have gone back and forth in the glass.
    const seen = await see({ ...DARK, camera });
    const brightest = Math.max(...seen.greens);
    const behind = spreadOf({ ...seen, greens: seen.greens.map((value) => value * Number(value > 0.3 * brightest)) });
    const refraction = Math.asin(Math.sin(angle) / ior);
    const wanted = (thickness * Math.sin(angle - refraction)) / Math.cos(refraction);
    expect.soft(Math.abs(((bare.middle - behind.middle) * 6) / SIDE - wanted), `at ${degrees}°`).toBeLessThan(0.06);
  }
});

test("a rough mirror blurs as a still's scattered rays do, and a lamp in it holds steady in motion", async () => {
  build(wallOf('roughMirror'), ['lamp', [0, 5, 5], [1, 2, 1]]);
  const from = (x: number): Parameters<typeof see>[0] => ({
    ...DARK,
    camera: { position: [x, 6, 0.9], target: [x, 6, 0] },
  });
  const [blurred, scattered] = [spreadOf(await see(from(0.5))), spreadOf(await seeStill(from(0.5), 16))];
  expect(Math.abs(blurred.deviation / scattered.deviation - 1)).toBeLessThan(0.15);
  expect(Math.abs(blurred.sum / scattered.sum - 1)).toBeLessThan(0.1);
  const sums = [];
  for (const x of [0.55, 0.6, 0.65, 0.7, 0.75, 0.8]) sums.push(spreadOf(await see(from(x))).sum);
  expect(Math.max(...sums) / Math.min(...sums)).toBeLessThan(1.1);
  add(wallOf('mirror'));
  expect(blurred.deviation).toBeGreaterThan(1.3 * spreadOf(await see(from(0.5))).deviation);
});

const redness = ([red, green, blue]: readonly number[]): number => red / (green + blue);

test('a mirror shows a model, and a model mirrors the blocks', async () => {
  const [red, chrome] = [{ color: '#f00' }, { metal: 1, roughness: 0 }].map((look) =>
    renderer.createModel({ ...cubeMesh(), ...look }),
  );
  build(['white', [-12, -1, 0], [24, 1, 16]], wallOf('mirror'));
  const camera = { position: [6, 2, 8], target: [0, 1, 1] };
  const seen = await see({ camera, models: [{ model: red, transform: placedAt([0, 0, 3.5]) }] });
  expect(redness(seen.around([1, 0.5, -4.1]))).toBeGreaterThan(3);
  expect(redness(seen.around([3, 0.5, -4.1]))).toBeLessThan(1);

  build(['red', [-8, -8, 9], [16, 16, 1]]);
  const ahead = { position: [0.5, 0.5, 4], target: [0.5, 0.5, 0] };
  const onChrome = await see({ camera: ahead, models: [{ model: chrome, transform: placedAt([0, 0, 0]) }] });
  expect(redness(onChrome.around([0.5, 0.5, 1]))).toBeGreaterThan(3);
});

test('wet ground mirrors a lamp that is off the screen', async () => {
  build(['black', [-24, -1, -24], [48, 1, 48]], ['lamp', [-1, 3, -10], [2, 2, 1]]);
  const rain = new Weather({ kind: 'shower', kinds: { shower: { rain: 1, haze: 0 } } });
  rain.advance(600);
  rain.set('clear', 0);
  const camera = { position: [0, 2, 8], target: [0, -4, -9], fieldOfView: 30 };
  const seen = await see({ camera, weather: rain, clock: new Clock({ time: '00:30' }) });
  const [image, beside]: Vec3[] = [0, 3.5].map((x) => seen.around([x, -4, -9], 3));
  expect(image[1]).toBeGreaterThan(4 * beside[1]);
});

test('a frame with nothing shiny in view has no pass for mirrors, and a steady one with all three layers makes nothing', async () => {
  build(['white', [-12, -1, 0], [24, 1, 16]], ['red', [0, 0, 4]]);
  const frame = { target, clock: noon, camera: { position: [3, 4, 12], target: [0, 0, 0] } };
  const timer = new PassTimer(device);
  const passes = async (): Promise<string[]> => {
    submit((encoder) => renderer.encode(encoder, frame, timer));
    return [...(await timer.read()).keys()].filter((label) => /mirror|water|sky map/.test(label));
  };
  expect(await passes()).toEqual([]);
  add(wallOf('roughMirror'), ['water', [1, -1, 4], [3, 1, 3]], ['redGlass', [-2, 0, 4]]);
  expect(await passes()).toEqual(['sky map', 'water front', 'mirror rays', 'mirrors']);
  expect(creationsDuring(() => submit((encoder) => renderer.encode(encoder, frame)))).toEqual([]);
  timer.destroy();
});
