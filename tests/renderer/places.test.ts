// Places with no sky, fog, and blended and held models. One renderer serves them all, since compiling is what takes time.
import { Clock, Renderer, VoxelWorld, Weather, type Camera, type Frame, type ModelPlacement, type Vec3 } from 'fulgur';
import { CpuFloodLight, meterLight } from 'fulgur/cpu';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { checkModel } from '../../src/renderer/model-data.js';
import { expectRefusal } from '../support/errors.js';
import { readFloatPicture, type FloatPicture } from '../support/float-target.js';
import { countCalls, creationsDuring, device, submit } from '../support/gpu.js';
import { maxDifference, pictureOf } from '../support/pictures.js';
import { cubeMesh } from './cube.js';
import { projected } from './studio.js';

type Shot = Omit<Frame, 'target'>;

const [WHITE, LAMP, GLASS, WATER] = [1, 2, 3, 4];
const world = new VoxelWorld({
  palette: [
    { name: 'air' },
    { name: 'white', color: '#fff' },
    { name: 'lamp', emission: 15 },
    { name: 'black glass', color: '#000', alpha: 0.5, opacity: 0, material: 'glass', roughness: 1 },
    { name: 'water', color: '#000', alpha: 0.9, opacity: 1, material: 'water', roughness: 0 },
  ],
});
const bounds = { origin: [-16, -4, -24], size: [32, 16, 32] };
const format = 'rgba16float';
const renderer = await Renderer.create(device, { world, bounds, format, encoding: 'linear', quality: 'low' });
const { RENDER_ATTACHMENT, COPY_SRC } = GPUTextureUsage;
const [target, otherTarget] = [0, 1].map(() =>
  device.createTexture({ size: [48, 48], format, usage: RENDER_ATTACHMENT | COPY_SRC }),
);
const corners = { red: [1, 0, 0], blue: [0, 0, 1] };
/** White, but for its top, which runs from red at -x to blue at +x. */
const cube = renderer.createModel({
  ...cubeMesh(),
  colors: Array.from({ length: 24 }, (_, vertex) =>
    vertex >> 2 === 3 ? (cubeMesh().positions[3 * vertex] ? corners.blue : corners.red) : [1, 1, 1],
  ).flat(),
});
afterAll(() => renderer.destroy());

/** A floor with its top at a height of 0, under nothing. */
beforeEach(() => {
  world.fill(bounds, 0);
  world.fill({ origin: bounds.origin, size: [32, 4, 32] }, WHITE);
});

const ahead: Camera = { position: [0.5, 2.5, 6], target: [0.5, 2.5, 0] };
const AMBIENT = 0.1;
const dim = { camera: ahead, sky: false, ambient: [AMBIENT, AMBIENT, AMBIENT] };

/** Undoes the tone curve's toe, which is all of it for a colour below a half. */
function beforeToe(shown: number[]): number[] {
  const gain = (peak: number): number => 1.12 - 0.5 / (1 + peak / 0.08);
  let peak = Math.max(...shown);
  for (let round = 0; round < 20; round++) peak = Math.max(...shown) / gain(peak);
  return shown.map((value) => value / gain(peak));
}

interface Seen {
  readonly picture: FloatPicture;
  readonly exposure: number;
  /** The light from a point of the world, before exposure. */
  at(point: Vec3): number[];
}

async function see(frame: Shot): Promise<Seen> {
  submit((encoder) => renderer.encode(encoder, { bloom: 0, ...frame, target }));
  const [picture, exposure] = [await readFloatPicture(target), await renderer.readExposure()];
  const at = (point: Vec3): number[] => {
    const [x, y] = projected({ ...picture, data: new Uint8Array() }, frame.camera as Camera, point);
    const shown = [0, 1, 2].map((channel) => picture.at(x, y, channel));
    return beforeToe(shown).map((value) => value / exposure / (frame.exposure ?? 1));
  };
  return { picture, exposure, at };
}

/** To within 3% of the ambient light, unless told otherwise. */
function expectLight(got: number[], wanted: number[], tolerance = 0.03 * AMBIENT): void {
  expect(maxDifference(got, wanted), `${got.join()} for ${wanted.join()}`).toBeLessThan(tolerance);
}

const grey = (value: number): number[] => [value, value, value];

function box([x, y, z]: Vec3, [width, height, depth]: Vec3, more: Partial<ModelPlacement> = {}): ModelPlacement {
  return { model: cube, transform: [width, 0, 0, 0, 0, height, 0, 0, 0, 0, depth, 0, x, y, z, 1], ...more };
}

test('with no sky, faces show their share of the ambient light, whatever the hour, the weather or a roof', async () => {
  world.fill({ origin: [-4, 0, -4], size: [4, 4, 4] }, WHITE);
  const frame = { ...dim, camera: { position: [7, 6, 6], target: [-1, 1, -1] } };
  const open = await see(frame);
  expectLight(open.at([-2, 4, -2]), grey(AMBIENT));
  expectLight(open.at([-2, 2, 0]), grey(0.75 * AMBIENT));
  expectLight(open.at([0, 2, -2]), grey(0.55 * AMBIENT));
  expect(open.at([-2, 0.25, 0])[0]).toBeLessThan(0.85 * open.at([-2, 2, 0])[0]);
  expect([0, 1, 2, 3].map((channel) => open.picture.at(24, 0, channel))).toEqual([0, 0, 0, 1]);

  const stormy = { ...frame, clock: new Clock({ time: 'night' }), weather: new Weather({ kind: 'storm' }), shafts: 1 };
  const calls = ['beginRenderPass', 'beginComputePass'] as const;
  const passes = countCalls(GPUCommandEncoder.prototype, [...calls], () =>
    submit((encoder) => renderer.encode(encoder, { ...stormy, bloom: 0, target })),
  );
  // The meter, the scene and the tone mapping.
  expect(passes).toHaveLength(3);
  world.fill({ origin: [-30, 40, -40], size: [60, 1, 60] }, WHITE);
  const roofed = await see(stormy);
  world.fill({ origin: [-30, 40, -40], size: [60, 1, 60] }, 0);
  expect(maxDifference(roofed.picture.data, open.picture.data)).toBe(0);
});

test('the exposure follows the ambient light as its twin does, and keeps a Nether between day and black', async () => {
  world.setBlock([3, 0, -2], LAMP);
  const [ambient, flood] = ['#543', new CpuFloodLight({ world, bounds })];
  const nether = await see({ camera: ahead, sky: false, ambient });
  expect(nether.exposure / meterLight(flood, false, ahead, 1, [], ambient)).toBeCloseTo(1, 2);
  const day = await see({ camera: ahead, ambient });
  expect(day.exposure / meterLight(flood, await renderer.sky.read(), ahead, 1, [], ambient)).toBeCloseTo(1, 2);
  const [inNether, byDay] = [nether, day].map(({ picture }) => picture.at(2, 32, 1));
  expect(inNether / byDay).toSatisfy((share: number) => share > 0.1 && share < 0.4);
});

test('with a sky, the ambient light reaches a sealed cave', async () => {
  world.fill({ origin: [-5, 0, -3], size: [11, 7, 11] }, WHITE);
  world.fill({ origin: [-4, 0, -2], size: [9, 6, 9] }, 0);
  expectLight((await see({ ...dim, sky: true })).at([0.5, 2.5, -2]), grey(0.75 * AMBIENT));
});

test('fog hides half at half its distance, and is the background, also for water and under a sky', async () => {
  world.fill({ origin: [-2, 0, -7], size: [5, 5, 1] }, WHITE);
  world.fill({ origin: [-8, -3, -5], size: [5, 3, 12] }, WATER);
  const frame = { ...dim, fog: { color: [0.2, 0, 0], distance: 24 } };
  const [wall, behind] = [
    [0.5, 2.5, -6],
    [0.5, 6, -6],
  ];
  const seen = await see(frame);
  const fog = 0.2 / seen.exposure;
  expectLight(seen.at(behind), [fog, 0, 0]);
  expectLight(seen.at(wall), [(0.75 * AMBIENT + fog) / 2, (0.75 * AMBIENT) / 2, (0.75 * AMBIENT) / 2]);
  const clear = await see({ ...frame, transparent: true });
  expect([clear.picture.at(24, 0, 3), clear.picture.at(24, 24, 3)]).toEqual([0, 1]);

  const camera = { position: [-5.5, 0.5, 6.5], target: [-5.5, 0.5, -6] };
  const pond = await see({ ...frame, camera, ambient: '#000', fog: { color: [0.2, 0, 0], distance: 1000 } });
  // At a slope of 1 in 6, water mirrors about half.
  expect(pond.at([-5.5, 0, 3.5])[0] / (0.2 / pond.exposure)).toSatisfy((share: number) => share > 0.35 && share < 0.6);

  const thick = await see({ ...frame, sky: true, fog: { color: [0.2, 0, 0], distance: 10 } });
  for (const point of [wall, behind]) expectLight(thick.at(point), [0.2 / thick.exposure, 0, 0]);
  const zenith = { position: [0, 2, 0], target: [0.1, 9, 0] };
  const [red, , blue] = (await see({ camera: zenith, fog: { color: [0.2, 0, 0], distance: 300 } })).at(zenith.target);
  expect(blue).toBeGreaterThan(red);
});

test('two cameras of one encoder may be in different places, and trade them', async () => {
  const frames = [{ ...dim, fog: { color: '#300', distance: 30 } }, { camera: ahead }];
  const alone = [await see(frames[0]), await see(frames[1])];
  for (const order of [
    [0, 1],
    [1, 0],
  ]) {
    const targets = [target, otherTarget];
    submit((encoder) =>
      order.forEach((at) => renderer.encode(encoder, { ...frames[at], bloom: 0, target: targets[at] })),
    );
    for (const at of order)
      expect(maxDifference((await readFloatPicture(targets[at])).data, alone[at].picture.data)).toBeLessThan(0.001);
  }
});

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
  world.fill({ origin: [-3, 0, -3], size: [7, 6, 4] }, WATER);
  world.fill({ origin: [-3, 0, -4], size: [7, 6, 1] }, WHITE);
  const without = (await see(dim)).at(ahead.target);
  const [red, green, blue] = (
    await see({
      ...dim,
      models: [sheet(2.5, [1, 0, 0], 0.5), sheet(-1.5, [0, 1, 0], 0.99), sheet(-6, [0, 0, 1], 0.99)],
    })
  ).at(ahead.target);
  // The green sheet takes the place of the white wall, and the blue one is hidden by that wall.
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
