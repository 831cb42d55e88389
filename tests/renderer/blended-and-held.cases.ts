// Vertex colours, and blended and held models. models.test.ts runs these.
import { Clock, type Frame, type ModelPlacement, type Vec3 } from 'fulgur';
import { expect, test } from 'vitest';
import { checkModel } from '../../src/renderer/model-data.js';
import { expectRefusal } from '../support/errors.js';
import { creationsDuring, submit } from '../support/gpu.js';
import { pictureOf } from '../support/pictures.js';
import { cubeMesh } from './cube.js';
import {
  ahead,
  AMBIENT,
  box,
  dim,
  expectLight,
  GLASS,
  grey,
  LAMP,
  renderer,
  see,
  target,
  WATER,
  WHITE,
  world,
} from './light-bench.js';

test("vertex colours run linearly, and multiply an instance's", async () => {
  const camera = { position: [0, 9, 0], target: [0, 0, 0], up: [0, 0, -1], orthographicHeight: 4.8 };
  const seen = await see({ ...dim, camera, models: [box([-2, 1, -2], [4, 1, 4], { color: [1, 1, 0.5] })] });
  for (const x of [-1.45, 0.05, 1.05]) {
    const along = (x + 2) / 4;
    expectLight(seen.at([x, 2, 0]), [AMBIENT * (1 - along), 0, 0.5 * AMBIENT * along]);
  }
});

/** A square across the view, `z` along it. */
const sheet = (z: number, color: Vec3, alpha: number): ModelPlacement => ({
  ...box([-1, 1, z], [3, 3, 0.01], { color }),
  // Each of a box's two faces lets this root through.
  alpha: 1 - Math.sqrt(1 - alpha),
});
const ON_SHEET = 0.75 * AMBIENT;

test('blended models lie over each other from far to near, in any order, and on the right side of glass', async () => {
  const [red, green, blue] = [sheet(2.5, [1, 0, 0], 0.5), sheet(0.5, [0, 1, 0], 0.5), sheet(-2.5, [0, 0, 1], 0.5)];
  const layered = await see({ ...dim, models: [red, blue, green] });
  expectLight(layered.at(ahead.target), [ON_SHEET / 2, ON_SHEET / 4, ON_SHEET / 8]);
  // No speckles.
  const row = Array.from({ length: 10 }, (_, x) => layered.picture.at(19 + x, 23));
  expect(Math.max(...row) - Math.min(...row)).toBeLessThan(0.002);

  world.fill({ origin: [-3, 0, 1], size: [7, 6, 1] }, GLASS);
  const frame = { ...dim, models: [red, green], bloom: 0, target };
  expectLight((await see(frame)).at(ahead.target), [ON_SHEET / 2, ON_SHEET / 8, 0]);
  expect(creationsDuring(() => submit((encoder) => renderer.encode(encoder, frame)))).toEqual([]);
});

test('water dims what is blended behind it, and not what is before it', async () => {
  world.fill({ origin: [-3, 0, -4], size: [7, 6, 3] }, WHITE);
  world.fill({ origin: [-3, 0, -1], size: [7, 6, 2] }, WATER);
  const without = (await see(dim)).at(ahead.target);
  world.fill({ origin: [-3, 0, -3], size: [7, 6, 2] }, WATER);
  const [red, green, blue] = (
    await see({
      ...dim,
      models: [sheet(2.5, [1, 0, 0], 0.5), sheet(-1, [0, 1, 0], 0.99), sheet(-6, [0, 0, 1], 0.99)],
    })
  ).at(ahead.target);
  // The green sheet stands where the white wall did, and the blue one is hidden by what is left of that.
  expectLight([red, green, blue], [ON_SHEET / 2, without[1] / 2, 0], 0.015 * AMBIENT);
  expect(without[1]).toSatisfy((light: number) => light > 0.05 * ON_SHEET && light < 0.5 * ON_SHEET);
});

test('what is blended or held casts no shadow', async () => {
  const frame = { camera: { position: [0, 3, 0], target: [0, 0, 0.1] }, clock: new Clock({ time: '12:00' }) };
  const floorUnder = async (more: Partial<ModelPlacement>): Promise<number> =>
    (await see({ ...frame, exposure: 0.2, models: [box([-8, 4, -8], [16, 0.1, 16], more)] })).at([0, 0, 0])[1];
  const open = (await see({ ...frame, exposure: 0.2 })).at([0, 0, 0])[1];
  expect(await floorUnder({})).toBeLessThan(0.6 * open);
  expect([await floorUnder({ alpha: 0.5 }), await floorUnder({ held: true })]).toEqual([open, open]);
});

test('a held thing looks the same in a wall as before it, hides its own parts, and its torch lights both', async () => {
  const held = true;
  const models = [
    box([0.3, 2.3, 5], [0.4, 0.4, 0.1], { held }),
    box([0.4, 2.4, 4.7], [0.2, 0.2, 0.1], { held, color: '#f00' }),
  ];
  const lights = [{ position: [0.5, 2.5, 5.3], intensity: 0.1, held }];
  const frame = { ...dim, camera: { ...ahead, position: [0.5, 2.5, 6.4] }, models, exposure: 0.5 };
  const [onTool, onWall] = [
    [0.5, 2.5, 5.1],
    [0.65, 2.5, 6],
  ];
  const free = [await see(frame), await see({ ...frame, lights })];
  expectLight(free[0].at(onTool), grey(0.75 * AMBIENT));
  // A light of intensity 1 shows about 1 on white, from close by.
  expectLight(free[1].at(onTool), grey(0.75 * AMBIENT + 0.1), 0.01);

  world.fill({ origin: [-3, 0, 3], size: [7, 6, 3] }, WHITE);
  const walled = [await see(frame), await see({ ...frame, lights })];
  for (const lit of [0, 1]) expectLight(walled[lit].at(onTool), free[lit].at(onTool), 0.001);
  expect(walled[1].at(onWall)[1] - walled[0].at(onWall)[1]).toBeGreaterThan(0.07);

  // Neither a lamp beyond the wall nor the water in which the tool lies gets at it.
  world.fill({ origin: [0, 2, 4], size: [1, 1, 1] }, LAMP);
  expectLight((await see(frame)).at(onTool), free[0].at(onTool), 0.001);
  world.fill({ origin: [-3, 0, 3], size: [7, 6, 3] }, WATER);
  expectLight((await see(frame)).at(onTool), free[0].at(onTool), 0.001);
  // But a lamp behind the player does.
  world.setBlock([0, 2, 7], LAMP);
  expect((await see({ ...frame, exposure: 0.2 })).at(onTool)[1]).toBeGreaterThan(0.5);
});

test('bad places, colours and alphas are refused by name', async () => {
  const frames: [Partial<Frame>, RegExp][] = [
    [{ ambient: [-1, 0, 0] }, /ambient/],
    [{ fog: { color: '#300', distance: 0 } }, /fog.distance/],
    [{ fog: { distance: 9 } as never }, /fog.color/],
    [{ models: [box([0, 0, 0], [1, 1, 1], { alpha: 2 })] }, /models\[0\].alpha/],
  ];
  for (const [change, message] of frames) await expectRefusal(() => see({ ...dim, ...change }), message);
  await expectRefusal(() => renderer.createModel({ ...cubeMesh(), colors: [1, 1, 1] }), /colors.length.*72 or 96/);
  await expectRefusal(
    () => renderer.createModel({ ...cubeMesh(), colors: Array(72).fill(255) }),
    /colors\[0\].*0 to 1/,
  );
});

test('a clear vertex, a soft texture or an alpha each make a model blended, and a hard texture does not', () => {
  const looks = [
    { colors: Array(96).fill(1).with(7, 0.5) },
    { texture: pictureOf([9, 9, 9], () => 128) },
    { alpha: 0.5 },
    { texture: pictureOf([9, 9, 9], (x) => (x < 8 ? 255 : 0)) },
    { colors: Array(96).fill(1) },
  ];
  const materials = looks.map((look) => checkModel({ ...cubeMesh(), ...look }).material);
  expect(materials).toEqual(['blended', 'blended', 'blended', 'cutout', 'opaque']);
});
