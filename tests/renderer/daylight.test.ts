// No daylight where none can reach.
import { Clock, stormStrikes, VoxelWorld, Weather, type Pixels, type Vec3 } from 'fulgur';
import { expect, test } from 'vitest';
import { randomStream } from '../../src/core/hash.js';
import { changedShare, meanValue, pixelAt, pixelsIn } from '../support/pictures.js';
import { createStudio, plain } from './studio.js';

const palette = [{ name: 'air' }, { name: 'stone' }, { name: 'brick', color: '#a44' }];
/** A sealed room shows only the least light, which is far below this. */
const DARK = 20;
const brightest = (picture: Pixels): number => Math.max(...pixelsIn(picture).flat());

function hollow(world: VoxelWorld, origin: Vec3, size: Vec3): VoxelWorld {
  world.fill({ origin: origin.map((start) => start - 1), size: size.map((side) => side + 2) }, 1);
  world.fill({ origin, size }, 0);
  return world;
}

test('a sealed tunnel is dark past the horizon and past the bounds, in the rain too', async () => {
  const world = hollow(new VoxelWorld({ palette }), [0, 0, -66], [5, 5, 66]);
  const studio = await createStudio({ world, bounds: { origin: [-8, -8, -72], size: [24, 24, 80] }, quality: 'low' });
  const frame = { camera: { position: [2.5, 2, -1], target: [2.5, 2, -60], fieldOfView: 30 } };
  expect(brightest(await studio.shoot({ ...frame, horizon: 48 }))).toBeLessThan(DARK);
  const exposure = await studio.renderer.readExposure();
  for (const z of [-30, -3]) {
    studio.renderer.moveTo([-8, -8, z]);
    for (const more of [{}, { horizon: 20 }, { weather: new Weather({ kind: 'rain' }) }])
      expect(brightest(await studio.shoot({ ...frame, ...more }))).toBeLessThan(DARK);
  }
  expect(await studio.renderer.readExposure()).toBeCloseTo(exposure, 4);

  // Its open end is no such place.
  world.fill({ origin: [0, 0, -67], size: [5, 5, 1] }, 0);
  studio.renderer.moveTo([-8, -8, -72]);
  expect(meanValue(await studio.shoot({ ...frame, horizon: 48 }), [0.48, 0.44, 0.52, 0.48])).toBeGreaterThan(150);
});

test('a hall that is larger than the bounds is dark on every side, and a tunnel is from outside its mouth', async () => {
  const world = hollow(new VoxelWorld({ palette }), [-20, -20, -20], [40, 40, 40]);
  const studio = await createStudio(
    { world, bounds: { origin: [-8, -8, -8], size: [16, 16, 16] }, quality: 'low' },
    [48, 48],
  );
  for (const target of [
    [1, 1, 1],
    [-1, -1, -1],
  ])
    expect(
      brightest(await studio.shoot({ camera: { position: [0.5, 0.2, 0], target, fieldOfView: 130 } })),
    ).toBeLessThan(DARK);

  const cliff = hollow(new VoxelWorld({ palette }), [0, 0, -90], [5, 5, 90]);
  cliff.fill({ origin: [0, 0, 0], size: [5, 5, 1] }, 0);
  const outside = await createStudio({
    world: cliff,
    bounds: { origin: [-8, -8, -64], size: [24, 24, 80] },
    quality: 'low',
  });
  const camera = { position: [2.5, 2.5, 3], target: [2.5, 2.5, -60], fieldOfView: 30 };
  for (const horizon of [undefined, 48]) {
    const farEnd = pixelsIn(
      await outside.shoot({
        camera,
        horizon,
        bloom: 0,
        weather: new Weather({ kind: 'dry', kinds: { dry: { haze: 0 } } }),
      }),
      [0.46, 0.46, 0.54, 0.54],
    );
    expect(Math.max(...farEnd.flat())).toBeLessThan(DARK);
  }
});

test('the space under a floating island stays open to the view', async () => {
  const world = new VoxelWorld({ palette });
  world.fill({ origin: [-30, 7, -30], size: [60, 1, 60] }, 1);
  const studio = await createStudio(
    { world, bounds: { origin: [-30, 0, -30], size: [60, 8, 60] }, quality: 'low' },
    [48, 48],
  );
  const below = await studio.shoot({ camera: { position: [0, 6, 40], target: [0, 0, 0], fieldOfView: 5 } });
  expect(Math.min(...pixelsIn(below).flat())).toBeGreaterThan(60);
});

test.each(['low', 'medium'] as const)(
  'no sky shows between the quads of a dark room at %s quality',
  async (quality) => {
    const [world, random] = [hollow(new VoxelWorld({ palette }), [0, 0, 0], [46, 10, 46]), randomStream(3)];
    const walls = { origin: [-1, -1, -1], size: [48, 12, 48] };
    world.setBlocks(
      walls,
      world.getBlocks(walls).map((id) => (id && random() < 0.2 ? 2 : id)),
    );
    const studio = await createStudio({ world, bounds: walls, quality }, [320, 180]);
    const sparkles: number[] = [];
    for (let shot = 0; shot < (quality === 'low' ? 24 : 6); shot++) {
      // Close to a wall, the floor or the ceiling, and looking along it.
      const near = (side: number): number => (random() < 0.5 ? 0.1 + random() ** 2 : side - 0.1 - random() ** 2);
      const position = [near(46), near(10), 46 * random()];
      const picture = await studio.shoot({
        camera: { position, target: [46 * random(), 10 * random(), 46 * random()] },
        bloom: 0,
      });
      sparkles.push(pixelsIn(picture).filter((rgb) => Math.max(...rgb) >= DARK).length);
    }
    expect(sparkles).toEqual(sparkles.map(() => 0));
  },
);

test('no dark line runs along the far edge of ground that the bounds cut', async () => {
  // About as bright as the sky behind it.
  const scene = plain([{ name: 'rock', color: '#707070' }], 8);
  scene.world.fill({ origin: [-16, -8, -16], size: [32, 8, 32] }, 2);
  const studio = await createStudio(scene, [96, 64]);
  const camera = { position: [5, 3, 6], target: [-2, 0, -8], fieldOfView: 40 };
  const picture = await studio.shoot({ camera, clock: new Clock({ time: '12:00' }), bloom: 0 });
  let deepestDip = 0;
  // Below the clouds.
  for (let y = 20; y < 63; y++) {
    for (let x = 0; x < 96; x++) {
      const [above, here, below] = [y - 1, y, y + 1].map((row) => pixelAt(picture, x, row)[1]);
      deepestDip = Math.max(deepestDip, Math.min(above, below) - here);
    }
  }
  expect(deepestDip).toBeLessThan(4);
});

test("a storm's bolt stays where it struck when the bounds move", async () => {
  const studio = await createStudio({
    world: new VoxelWorld({ palette }),
    bounds: { origin: [-16, 0, -16], size: [32, 8, 32] },
    quality: 'low',
  });
  const weather = new Weather({ kind: 'dry', kinds: { dry: { strikesPerMinute: 18 } } });
  weather.advance(stormStrikes(weather, { centre: [0, 0], radius: 1 }, 0, 60)[0].time + 0.22);
  const frame = { camera: { position: [0, 30, 120], target: [0, 30, 0] }, flashes: false };
  const struck = await studio.shoot({ ...frame, weather });
  studio.renderer.moveTo([16, 0, -16]);
  expect(changedShare(struck, await studio.shoot({ ...frame, weather }), 1)).toBe(0);
  weather.advance(2);
  expect(changedShare(struck, await studio.shoot({ ...frame, weather }), 20)).toBeGreaterThan(0.001);
});
