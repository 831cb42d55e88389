import { Clock, LEADER_SECONDS, Weather, type Camera } from 'fulgur';
import { expect, test } from 'vitest';
import { changedShare, meanColor, meanValue, pixelsIn } from '../support/pictures.js';
import { colorAt, createStudio, lookingDown, plain, valueAt } from './studio.js';

const [GROUND, WATER, RED_GLASS, RED, LAMP] = [1, 2, 3, 4, 5];
const [noon, night] = (['12:00', '00:30'] as const).map((time) => new Clock({ time }));
const calm = new Weather({ kind: 'calm', kinds: { calm: { windX: 0, windZ: 0, cloudCover: 0 } } });

/** Six deep, with its surface at a height of 0. */
function lake(half = 16): ReturnType<typeof plain> {
  const scene = plain(
    [
      { name: 'water', opacity: 1, material: 'water' },
      { name: 'red glass', opacity: 0, color: '#f00', alpha: 0.6 },
      { name: 'red', color: '#f00' },
      { name: 'lamp', emission: 15, color: '#fff' },
    ],
    half,
  );
  scene.world.fill({ origin: [1 - half, -6, 1 - half], size: [2 * half - 2, 6, 2 * half - 2] }, WATER);
  return scene;
}

test('red glass on a lake is red from every side, and under the lake it shows through', async () => {
  const scene = lake();
  scene.world.fill({ origin: [-15, 0, -15], size: [30, 3, 30] }, WATER);
  scene.world.setBlock([2, 3, 2], RED_GLASS);
  scene.world.setBlock([-4, 1, 2], RED_GLASS);
  const studio = await createStudio(scene);
  const places = [
    [4.5, 7, 9.5],
    [-5, 6, 3],
    [9, 5, -2],
    [1, 9, -5],
    [2.5, 12, 2.6],
  ];
  for (const position of places) {
    const camera = { position, target: [2.5, 3.5, 2.5] };
    const [red, green, blue] = colorAt(await studio.shoot({ camera, clock: noon }), camera, camera.target);
    expect.soft(red, `from ${position.join()}`).toBeGreaterThan(Math.max(green, blue) + 35);
  }
  const camera = lookingDown([-3.5, 0, 2.5], 9);
  const picture = await studio.shoot({ camera, clock: noon });
  const [sunk, beside] = [-3.5, -6].map((x) => colorAt(picture, camera, [x, 2, 2.5]));
  expect(sunk[0] - sunk[1]).toBeGreaterThan(beside[0] - beside[1] + 12);
  expect(sunk[1]).toBeLessThan(beside[1]);
  expect(sunk[2]).toBeGreaterThan(20);
});

test('water darkens with depth, bends its bed as it ripples, and does not repeat', async () => {
  const scene = lake(48);
  scene.world.fill({ origin: [-8, -6, -4], size: [8, 5, 8] }, GROUND);
  scene.world.setBlock([-4, -2, 0], RED);
  const studio = await createStudio(scene);
  const camera = lookingDown([0, 0, 0], 14);
  const picture = await studio.shoot({ camera, clock: noon });
  const [shallow, deep] = [-2, 4].map((x) => colorAt(picture, camera, [x, 0, 2]));
  expect(deep[0]).toBeLessThan(0.6 * shallow[0]);
  expect(deep[2]).toBeGreaterThan(1.4 * deep[0]);

  const close = lookingDown([-3.5, 0, 0.5], 1);
  const redness = async (time: number): Promise<number[]> =>
    pixelsIn(await studio.shoot({ camera: close, clock: noon, time })).map(([red, green]) => Number(red > 2 * green));
  const [before, after] = [await redness(0), await redness(2)];
  expect(before.filter((isRed, at) => isRed !== after[at]).length).toBeGreaterThan(30);

  const [x, y, z] = noon.heavens.sun;
  const glitterAt = (offset: number): ReturnType<typeof studio.shoot> =>
    studio.shoot({ camera: { position: [offset - 6 * x, 6 * y, 20 - 6 * z], target: [offset, 0, 20] }, clock: noon });
  const first = await glitterAt(-32);
  for (const offset of [-24, -16, 0, 32]) expect(changedShare(first, await glitterAt(offset))).toBeGreaterThan(0.01);
});

test('water mirrors the shore, a lamp and lightning', async () => {
  const scene = lake();
  const studio = await createStudio(scene);
  const camera: Camera = { position: [0, 1.2, 14], target: [0, 0, -10] };
  const shoot = (clock: Clock, extra = {}): ReturnType<typeof studio.shoot> =>
    studio.shoot({ camera, clock, weather: calm, ...extra });
  const [day, dark] = [await shoot(noon), await shoot(night)];

  const strikes = [{ from: [0, 60, -10], to: [0, 0, -10], time: -LEADER_SECONDS - 0.01 }];
  const struck = await shoot(night, { strikes, flashes: false });
  const brightest = (picture: typeof day): number =>
    Math.max(...pixelsIn(picture, [0.2, 0.56, 0.8, 0.75]).map(([red]) => red));
  expect(brightest(struck)).toBeGreaterThan(brightest(dark) + 50);

  scene.world.fill({ origin: [-8, 0, -8], size: [6, 6, 1] }, RED);
  scene.world.fill({ origin: [4, 2, -8], size: [2, 2, 1] }, LAMP);
  const [wall, lamp] = [
    [-5, -3, -7],
    [5, -3, -7],
  ];
  const mirrored = colorAt(await shoot(noon), camera, wall);
  expect(mirrored[0] - mirrored[2]).toBeGreaterThan(colorAt(day, camera, wall)[0] - colorAt(day, camera, wall)[2] + 50);
  const lit = await shoot(night);
  expect(valueAt(lit, camera, lamp)).toBeGreaterThan(2 * valueAt(lit, camera, [9, -3, -7]));
});

test('three cells deep there is tint, fog and a surface overhead', async () => {
  const scene = lake(48);
  scene.world.fill({ origin: [-2, -6, -3], size: [1, 5, 1] }, RED);
  scene.world.fill({ origin: [4, -6, -40], size: [10, 5, 1] }, RED);
  const studio = await createStudio(scene);
  const camera = { position: [0.5, -3, 2], target: [0.5, -3, -10] };
  const picture = await studio.shoot({ camera, clock: noon });
  const [red, , blue] = meanColor(picture, [0.4, 0.85, 1, 1]);
  expect(blue).toBeGreaterThan(1.4 * red);
  const [near, far, open] = [
    [-1.5, -3, -2],
    [9, -3, -39],
    [-2, -3, -39],
  ].map((point) => colorAt(picture, camera, point));
  expect(near[0]).toBeGreaterThan(open[0] + 30);
  expect(far[0]).toBeLessThan(open[0] + 5);

  const upward = { position: camera.position, target: [0.5, 0, -1], fieldOfView: 70 };
  const [first, later] = await Promise.all(
    [0, 2].map((time) => studio.shoot({ camera: upward, clock: noon, weather: calm, time })),
  );
  expect(changedShare(first, later)).toBeGreaterThan(0.1);
  expect(meanValue(first, [0.3, 0, 0.7, 0.2])).toBeGreaterThan(meanValue(picture, [0.5, 0.47, 1, 0.53]));
});
