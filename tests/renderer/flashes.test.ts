import { Clock, LEADER_SECONDS, VoxelWorld, Weather, type Impact, type Pixels, type Strike } from 'fulgur';
import { expect, test } from 'vitest';
import { luminance, srgbToLinear } from '../../src/core/color.js';
import { randomStream } from '../../src/core/hash.js';
import { mostFlashes } from '../support/flashes.js';
import { changedShare, maxDifference, meanValue, pixelsIn } from '../support/pictures.js';
import { createStudio } from './studio.js';

const bounds = { origin: [-24, -1, -24], size: [48, 12, 48] };
const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'white', color: '#ddd' }] });
world.fill({ origin: bounds.origin, size: [48, 1, 48] }, 1);
world.fill({ origin: [14, 0, -4], size: [5, 5, 5] }, 1);
world.fill({ origin: [15, 0, -3], size: [3, 4, 3] }, 0);
const night = {
  clock: new Clock({ time: 'night' }),
  weather: new Weather({
    kind: 'dry storm',
    kinds: { 'dry storm': { cloudCover: 0.95, cloudDarkness: 0.9, haze: 0.1 } },
  }),
};
const camera = { position: [0, 6, 30], target: [0, 12, 0] };
const strike: Strike = { from: [5, 45, -10], to: [0, 0, 0], seed: 3, time: 0 };
const FRAME_RATE = 30;

const luminances = (picture: Pixels): number[] =>
  pixelsIn(picture).map((rgb) => luminance(rgb.map((value) => srgbToLinear(value / 255))));

test.each([
  [20, 20],
  [20, 0],
  [200, 20],
  [2.5, 10],
])('%f strikes a second within %i blocks make at most 3 flashes in any second', async (rate, reach) => {
  const studio = await createStudio({ world, bounds, quality: 'low' }, [192, 144]);
  const random = randomStream(1);
  const strikes = Array.from({ length: 2.5 * rate }, (_, seed): Strike => {
    const [x, z] = [0, 1].map(() => reach * (2 * random() - 1));
    return { from: [x + 5, 45, z], to: [x, 0, z], seed, time: seed / rate };
  });
  const frames: number[][] = [];
  for (let frame = 0; frame < 2.2 * FRAME_RATE; frame++)
    frames.push(
      luminances(await studio.shoot({ ...night, camera, strikes, time: frame / FRAME_RATE, elapsed: 1 / FRAME_RATE })),
    );
  const flashes = frames[0].map((_, pixel) =>
    mostFlashes(
      frames.map((frame) => frame[pixel]),
      FRAME_RATE,
    ),
  );
  // WCAG excuses an area under a quarter of 341×256 in 1024×768.
  expect(flashes.filter((count) => count > 3).length / flashes.length).toBeLessThan((0.25 * 341 * 256) / (1024 * 768));
  expect(flashes.filter((count) => count >= 1).length / flashes.length).toBeGreaterThan(0.1);
});

test('with flashes off the bolt is drawn, and neither sky nor ground changes', async () => {
  const studio = await createStudio({ world, bounds }, [320, 240]);
  const frame = { ...night, camera, time: LEADER_SECONDS + 0.01 };
  const calm = await studio.shoot({ ...frame, bloom: 0 });
  const plain = await studio.shoot({ ...frame, strikes: [strike], flashes: false, bloom: 0 });
  const flashing = await studio.shoot({ ...frame, strikes: [strike] });
  expect(changedShare(calm, plain, 60)).toBeGreaterThan(0.001);
  for (const region of [
    [0, 0, 0.15, 0.3],
    [0, 0.9, 1, 1],
  ] as const) {
    expect(maxDifference(pixelsIn(plain, region).flat(), pixelsIn(calm, region).flat())).toBe(0);
    expect(meanValue(flashing, region)).toBeGreaterThan(meanValue(calm, region) + 10);
  }
  // A white core in a violet glow.
  const pixels = pixelsIn(flashing, [0.3, 0.1, 0.7, 0.55]);
  expect(pixels.filter((rgb) => Math.min(...rgb) > 240).length).toBeGreaterThan(40);
  expect(pixels.filter(([red, green, blue]) => blue > 150 && blue > red + 10 && red > green).length).toBeGreaterThan(
    400,
  );
});

test('a strike lights the side that faces it, leaves a sealed room dark, and reports its impact once', async () => {
  const impacts: Impact[] = [];
  const studio = await createStudio({ world, bounds, onImpact: (impact) => impacts.push(impact), speedOfSound: 10 });
  const shoot = (position: number[], target: number[], strikes: Strike[]): Promise<Pixels> =>
    studio.shoot({
      ...night,
      camera: { position, target },
      strikes,
      time: LEADER_SECONDS + 0.01,
      elapsed: 1,
      bloom: 0,
    });
  const facing = await shoot([12, 2.5, -1.5], [14, 2.5, -1.5], [strike]);
  const averted = await shoot([21, 2.5, -1.5], [19, 2.5, -1.5], [strike]);
  expect(meanValue(facing)).toBeGreaterThan(1.5 * meanValue(averted));
  const inside = await shoot([17.5, 2, -1.5], [15, 1, -1.5], [strike]);
  expect(Math.max(...pixelsIn(inside).flat())).toBeLessThan(14);
  expect(impacts).toEqual([
    { strike, position: strike.to, thunderDelay: expect.closeTo(Math.hypot(12, 2.5, 1.5) / 10, 5) },
  ]);
});
