import fc from 'fast-check';
import { Clock, Weather, type Camera } from 'fulgur';
import { expect, test, vi } from 'vitest';
import { srgbToLinear } from '../../src/core/color.js';
import { hashPair } from '../../src/core/hash.js';
import { device } from '../support/gpu.js';
import { changedShare, maxDifference, meanColor, meanValue, pixelsIn, pictureOf } from '../support/pictures.js';
import { colorAt, createStudio, lookingDown, plain, shadowOf, valueAt } from './studio.js';

const clock = new Clock({ time: '10:00' });
const GREEN = [40, 140, 40];
const CROWN = { origin: [-2, 5, -2], size: [5, 3, 5] };
const MIDDLE = [0.3, 0.3, 0.7, 0.7] as const;

test('a crown with one clear texel in 256 is matt and casts nearly the full shadow, and one that is all clear is unseen', async () => {
  const scene = plain([
    { name: 'hedge', opacity: 1, textures: { all: pictureOf(GREEN) } },
    { name: 'leaves', opacity: 1, textures: { all: pictureOf(GREEN, (x, y) => (x + y === 0 ? 0 : 255)) } },
    { name: 'nothing', opacity: 0, textures: { all: pictureOf(GREEN, () => 0) } },
  ]);
  const studio = await createStudio(scene);
  const camera = { position: [-14, 16, -18], target: [-1, 2, -2] };
  const pictures = [];
  for (const id of [0, 2, 3, 4]) {
    scene.world.fill(CROWN, id);
    pictures.push(await studio.shoot({ camera, clock }));
  }
  const [bare, hedge, leaves, nothing] = pictures;
  const [shade, top] = [shadowOf([0.5, 6.5, 0.5], clock), [0.5, 8, 0.5]];
  expect(valueAt(hedge, camera, shade)).toBeLessThan(0.7 * valueAt(bare, camera, shade));
  expect(maxDifference(colorAt(leaves, camera, shade), colorAt(hedge, camera, shade))).toBeLessThan(4);
  expect(maxDifference(colorAt(leaves, camera, top), colorAt(hedge, camera, top))).toBeLessThan(4);
  expect(maxDifference(nothing.data, bare.data)).toBe(0);
});

test('a lattice casts a dappled shadow, shows its far side, and has crisp edges with a blended pixel on them', async () => {
  const bars = pictureOf([200, 30, 30], (x) => (x < 8 ? 255 : 0));
  const scene = plain([{ name: 'lattice', opacity: 0, textures: { '+y': bars, all: pictureOf(GREEN, () => 0) } }]);
  scene.world.fill({ origin: [-3, 3, -3], size: [6, 1, 6] }, 2);
  const studio = await createStudio(scene);
  const under = lookingDown(shadowOf([0, 4, 0], clock), 2.5);
  const shadows = await studio.shoot({ camera: under, clock });
  const [covered, open] = [0.25, 0.75].map((x) => valueAt(shadows, under, shadowOf([x, 4, 0], clock)));
  expect(covered).toBeLessThan(0.7 * open);

  const fromBelow: Camera = { position: [0.5, 2, 0.5], target: [0.5, 4, 0.5], up: [0.3, 0, 1] };
  const picture = await studio.shoot({ camera: fromBelow, clock });
  const redness = ([red, , blue]: readonly number[]): number => red - blue;
  const [bar, sky] = [0.25, 0.75].map((x) => redness(colorAt(picture, fromBelow, [x, 4, 0.5])));
  expect(bar).toBeGreaterThan(sky + 80);
  const shares = pixelsIn(picture).map((pixel) => (redness(pixel) - sky) / (bar - sky));
  const blended = shares.filter((share) => share > 0.4 && share < 0.75).length;
  // Four edges cross the picture.
  expect(blended).toBeGreaterThan(0.25 * picture.height);
  expect(blended).toBeLessThan(6 * picture.height);
});

test.each(['low', 'medium'] as const)(
  'a thin cut-out keeps its cover at a distance, at %s quality',
  async (quality) => {
    const sparse = pictureOf([0, 0, 0], (x, y) => (hashPair(x, y) % 4 === 0 ? 255 : 0));
    const scene = plain([{ name: 'twigs', opacity: 0, textures: { all: sparse } }], 32);
    const studio = await createStudio({ ...scene, quality });
    const brightness = async (height: number): Promise<number> => {
      const camera = { position: [20, 60, 10], target: [0, 0, 0], orthographicHeight: height };
      const pixels = pixelsIn(await studio.shoot({ camera, clock, bloom: 0, exposure: 0.5 }));
      return pixels.reduce((sum, [, green]) => sum + srgbToLinear(green / 255), 0);
    };
    await studio.renderer.setLighting('face');
    const bare = await brightness(8);
    scene.world.fill({ origin: [-32, 2, -32], size: [64, 1, 64] }, 2);
    const [near, far] = [(await brightness(3)) / bare, (await brightness(48)) / bare];
    expect(near).toBeCloseTo(0.75 ** 2, 1);
    expect(far).toBeCloseTo(near, 1);
  },
);

test('a crossed plant shows from every side, and sways only in a wind and at its top', async () => {
  const scene = plain([
    {
      name: 'reed',
      opacity: 0,
      shape: 'cross',
      textures: { all: pictureOf([220, 20, 20], (x) => (x > 3 && x < 12 ? 255 : 0)) },
    },
  ]);
  scene.world.setBlock([0, 0, 0], 2);
  const studio = await createStudio(scene);
  const blowing = (windX: number): Weather => new Weather({ kind: 'own', kinds: { own: { windX, windZ: 0 } } });
  const from = (x: number, z: number): Camera => ({
    position: [0.5 + x, 0.5, 0.5 + z],
    target: [0.5, 0.5, 0.5],
    fieldOfView: 30,
  });
  for (const camera of [from(2, 0), from(-2, 0), from(0, 2), from(0, -2), from(1.4, 1.4)]) {
    const [red, green] = colorAt(await studio.shoot({ camera, clock, weather: blowing(0) }), camera, [0.5, 0.5, 0.5]);
    expect(red).toBeGreaterThan(2 * green);
  }
  const redIn = async (windX: number, time: number, top: number): Promise<number[]> => {
    const picture = await studio.shoot({ camera: from(0, 2), clock, weather: blowing(windX), time });
    return pixelsIn(picture, [0, top, 1, top + 0.005]).map(([red, green]) => Number(red > 2 * green));
  };
  const moved = async (windX: number, top: number): Promise<number> => {
    const [before, after] = [await redIn(windX, 0, top), await redIn(windX, 0.9, top)];
    return before.filter((isRed, at) => isRed !== after[at]).length;
  };
  expect(await moved(0, 0.1)).toBe(0);
  expect(await moved(6, 0.1)).toBeGreaterThan(4 * (await moved(6, 0.92)) + 4);
});

test('an animated block shows each of its frames in turn, and metal mirrors in its own colour', async () => {
  const frames = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
  ].map((color) => ({ all: pictureOf(color) }));
  const scene = plain([
    { name: 'beacon', animation: { frames, seconds: 0.5 } },
    { name: 'ochre', color: '#fc4' },
    { name: 'gold', color: '#fc4', metal: 1, roughness: 0.2 },
  ]);
  const floor = { origin: [-8, -1, -8], size: [16, 1, 16] };
  scene.world.fill(floor, 2);
  const studio = await createStudio(scene, [32, 32]);
  const shown = [];
  for (const time of [0, 0.6, 1.1, 1.6, -0.1]) {
    const color = meanColor(await studio.shoot({ camera: lookingDown([0, 0, 0], 3), clock, time }));
    shown.push(color.indexOf(Math.max(...color)));
  }
  expect(shown).toEqual([0, 1, 2, 0, 2]);

  const [x, y, z] = clock.heavens.sun;
  const glare = async (id: number): Promise<number[][]> => {
    scene.world.fill(floor, id);
    const cameras = [-4, 4].map((side) => ({
      position: [side * x, 4 * y, side * z],
      target: [0, 0, 0],
      fieldOfView: 5,
    }));
    return Promise.all(cameras.map(async (camera) => meanColor(await studio.shoot({ camera, clock, exposure: 0.05 }))));
  };
  const [matt, metal] = [await glare(3), await glare(4)];
  expect(maxDifference(matt[0], matt[1])).toBeLessThan(4);
  expect(metal[0][0]).toBeGreaterThan(3 * matt[0][0]);
  expect(metal[1][0]).toBeLessThan(matt[1][0]);
  expect(metal[0][0]).toBeGreaterThan(1.5 * metal[0][2]);
});

const GLASSES = [
  { name: 'red', opacity: 0, color: '#f00', alpha: 0.7 },
  { name: 'green', opacity: 0, color: '#0f0', alpha: 0.7 },
];

test('of two glass blocks the nearer is on top, from every side and across chunks', async () => {
  const scene = plain(GLASSES);
  const studio = await createStudio({ ...scene, quality: 'low' }, [16, 16]);
  await studio.renderer.setLighting('face');
  const cell = fc.tuple(
    fc.integer({ min: -2, max: 1 }),
    fc.integer({ min: 8, max: 11 }),
    fc.integer({ min: -2, max: 1 }),
  );
  const property = fc.asyncProperty(
    cell,
    cell,
    fc.double({ min: 0.8, max: 2, noNaN: true }),
    async (near, far, back) => {
      fc.pre(near.join() !== far.join());
      scene.world.fill({ origin: [-2, 8, -2], size: [4, 4, 4] }, 0);
      [near, far].forEach((place, index) => scene.world.setBlock(place, 2 + index));
      const position = near.map((value, axis) => value + 0.47 + back * (value - far[axis]));
      const camera = { position, target: near.map((value) => value + 0.53), fieldOfView: 1 };
      const [red, green] = meanColor(await studio.shoot({ camera, clock }), MIDDLE);
      expect(red).toBeGreaterThan(green + 10);
    },
  );
  await fc.assert(property, { seed: 13, numRuns: 40 });
});

test('glass does not ripple, and tints the sunlight behind it but not before it', async () => {
  const scene = plain([{ name: 'red', opacity: 0, color: '#f22', alpha: 0.4 }]);
  scene.world.fill({ origin: [-2, 6, -2], size: [4, 1, 4] }, 2);
  const studio = await createStudio(scene);
  const camera = { position: [9, 14, 12], target: [-1, 3, -1] };
  const picture = await studio.shoot({ camera, clock });
  expect(changedShare(picture, await studio.shoot({ camera, clock, time: 3.3 }), 0)).toBe(0);
  const [red, green] = colorAt(picture, camera, shadowOf([0, 6.5, 0], clock));
  expect(red).toBeGreaterThan(1.3 * green);

  scene.world.fill({ origin: [-2, 7, -2], size: [4, 1, 4] }, 1);
  const roofed = await studio.shoot({ camera, clock });
  expect(maxDifference(colorAt(roofed, camera, [0, 8, 0]), colorAt(roofed, camera, [4, 0, 1]))).toBeLessThan(6);
});

test('pipelines that are fitted to a scene draw what the general ones do', async () => {
  const scene = plain([...GLASSES, { name: 'water', material: 'water', opacity: 1 }]);
  scene.world.fill({ origin: [-3, -2, -3], size: [6, 2, 6] }, 4);
  scene.world.fill({ origin: [3, 0, -2], size: [1, 3, 2] }, 2);
  const studio = await createStudio({ ...scene, quality: 'low' }, [48, 48]);
  const frame = { camera: { position: [-5, 4, 7], target: [0, 0, 0] }, clock, lights: [{ position: [0, 1, 4] }] };
  const compiles = vi.spyOn(device, 'createRenderPipelineAsync');
  const general = await studio.shoot(frame);
  for (let count = 0; count < 10; count++) studio.draw(frame);
  const fitted = await Promise.all(compiles.mock.results.map(({ value }) => value));
  expect(fitted.length).toBeGreaterThanOrEqual(3);
  const used = vi.spyOn(GPURenderPassEncoder.prototype, 'setPipeline');
  expect(maxDifference((await studio.shoot(frame)).data, general.data)).toBeLessThanOrEqual(1);
  expect(fitted.filter((pipeline) => !used.mock.calls.flat().includes(pipeline))).toEqual([]);
  expect(meanValue(general)).toBeGreaterThan(60);
});
