import { Clock, Weather, type BlockDefinition, type BlockFace, type Camera, type Frame, type Pixels } from 'fulgur';
import { createPictureTarget } from 'fulgur/node';
import { expect, test } from 'vitest';
import { exposedFaces } from '../../bench/bounce/path-tracer.js';
import { errorOf } from '../../bench/bounce/scenes.js';
import { room } from '../bounce/solved.js';
import { readFloatPicture } from '../support/float-target.js';
import { device, submit } from '../support/gpu.js';
import { maxDifference, meanValue, pixelAt, pixelsIn } from '../support/pictures.js';
import { cubeMesh } from './cube.js';
import { colorAt, createStudio, lookingDown, placedAt, plain, projected, valueAt } from './studio.js';

const clock = new Clock({ time: '15:30', heading: 30 });
const SIZE = [96, 64];
const WINDOW = { origin: [0, 2, 3], size: [1, 4, 4] };
const camera: Camera = { position: [13, 3, 10.6], target: [13, 3, 0], fieldOfView: 90 };

/** Long, with a window at one end and a red wall at the other. */
function hall(): ReturnType<typeof room> {
  const scene = room([26, 8, 12], [{ name: 'red', color: '#e11' }], 0.8);
  scene.world.fill({ origin: [25, 1, 1], size: [1, 6, 10] }, 2);
  scene.world.fill(WINDOW, 0);
  return scene;
}

test('the flood gives way without a pop to a sunbeam that lights the whole room, its models too, and sealed it is black', async () => {
  const scene = hall();
  const studio = await createStudio(
    { ...scene, lighting: 'bounced', quality: 'low', bounce: { raysPerFace: 128 } },
    SIZE,
  );
  const { renderer } = studio;
  const models = [{ model: renderer.createModel(cubeMesh()), transform: placedAt([17, 1, 4]) }];
  const frame = { camera, clock, models, bloom: 0 };
  const pictures: Pixels[] = [];
  do pictures.push(await studio.shoot({ ...frame, elapsed: 1e-6 }));
  while (!renderer.bounce!.settled);
  const [flooded, bounced] = [pictures[0], pictures.at(-1)!];
  const jumps = pictures.slice(1).map((picture, at) => Math.abs(meanValue(picture) - meanValue(pictures[at])));
  expect(Math.max(...jumps)).toBeLessThan(0.3 * (meanValue(bounced) - meanValue(flooded)));
  for (const point of [
    [20, 3, 1],
    [17.5, 1.5, 5],
  ])
    expect(valueAt(bounced, camera, point)).toBeGreaterThan(2 * valueAt(flooded, camera, point));
  const redness = (x: number): number =>
    colorAt(bounced, camera, [x, 3, 1]).reduce((red, other, at) => (at === 1 ? red / other : red));
  expect(redness(24)).toBeGreaterThan(1.15 * redness(12));

  const metered = async (): Promise<number> => studio.shoot(frame).then(() => renderer.readExposure());
  const lit = await metered();
  // With no sky nothing comes through the window, at once and without a new solve.
  expect(Math.max(...pixelsIn(await studio.shoot({ ...frame, sky: false })).flat())).toBeLessThan(16);
  await renderer.settle({ sky: false }, () => expect.fail('solved again'));
  expect(await metered()).toBeCloseTo(lit, 4);
  expect(renderer.bounce!.settled).toBe(true);
  // A second camera gives the sun if the first has none.
  const target = createPictureTarget(device, [8, 8]);
  const frames = [{ sky: false }, { clock: new Clock({ time: '16:30', heading: 30 }) }];
  for (let round = 0; round < 2; round++)
    submit((encoder) => frames.forEach((each) => renderer.encode(encoder, { ...each, camera, target })));
  expect(renderer.bounce!.settled).toBe(false);
  scene.world.fill(WINDOW, 1);
  await expect(renderer.settle({ clok: clock } as never)).rejects.toThrow(/no such field as "clok"/);
  const shares: number[] = [];
  await renderer.settle({ clock }, (share) => shares.push(share));
  expect(shares).toEqual([...shares.slice(0, -1).toSorted((a, b) => a - b), 1]);
  expect(Math.max(...pixelsIn(await studio.shoot(frame)).flat())).toBe(0);
  expect(await metered()).toBeGreaterThan(1.2 * lit);
});

test('the picture shows the light that was solved, in the colours that the part gives', async () => {
  const scene = plain([{ name: 'wall', color: [0.5, 0.5, 0.5] }], 8);
  scene.world.fill({ origin: [-8, -1, -8], size: [16, 1, 16] }, 2);
  scene.world.fill({ origin: [-8, 0, -3], size: [16, 4, 1] }, 2);
  scene.world.fill({ origin: [-4, 0, -2], size: [1, 4, 10] }, 2);
  const { renderer } = await createStudio({
    ...scene,
    lighting: 'bounced',
    quality: 'low',
    bounce: { raysPerFace: 4096 },
  });
  const eye: Camera = { position: [4, 5, 6], target: [-2, 1, -1] };
  const frame = {
    camera: eye,
    clock: new Clock({ time: '13:00', heading: 210 }),
    weather: new Weather({ kind: 'clear' }),
  };
  await renderer.settle(frame);
  let opaque!: GPUTexture;
  const target = createPictureTarget(device, [128, 128]);
  submit((encoder) =>
    renderer.encode(encoder, { ...frame, target, drawTranslucent: (_pass, _view, { color }) => void (opaque = color) }),
  );
  const [picture, sky] = [await readFloatPicture(opaque), await renderer.sky.read()];
  const { colors } = renderer.bounce!;
  for (const [channel, value] of colors.sky.entries()) expect(value / sky.above[channel]).toBeCloseTo(1, 1.5);
  for (const [channel, value] of colors.sun.entries()) expect(value / sky.key[channel]).toBeCloseTo(1, 1.5);

  // The open ground, the ground along a wall, and two walls. Each is wholly in shade or wholly in the sun.
  const faces = [-1, 1].flatMap((step): BlockFace[] => [
    { cell: [1, -1, 1 + step], face: '+y' },
    { cell: [step, -1, -2], face: '+y' },
    { cell: [step, 2, -3], face: '+z' },
    { cell: [-4, 2, 1 + step], face: '+x' },
  ]);
  const solved = await renderer.bounce!.readFaces(faces);
  const errors = faces.flatMap(({ cell, face }, at) => {
    const middle = cell.map((value, axis) => value + ('xyz'[axis] === face[1] ? 1 : 0.5));
    const [x, y] = projected({ ...picture, data: new Uint8Array() }, eye, middle);
    return [0, 1, 2].map((channel) => Math.abs(picture.at(x, y, channel) / (0.5 * solved[3 * at + channel]) - 1));
  });
  // The picture blurs each face's value with its neighbours'.
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.03);
  expect(Math.max(...errors)).toBeLessThan(0.06);
});

test('a torch throws sharp shadows of a post and of a model, and its light still adds up to what was solved', async () => {
  const post = { name: 'post', opacity: 0, shape: [{ min: [0.4, 0, 0.4], max: [0.6, 1, 0.6] }] };
  const scene = room(
    [14, 6, 12],
    [{ name: 'torch', opacity: 0, emission: 14 }, { name: 'lamp', emission: 13 }, post],
    0.3,
  );
  scene.world.setBlock([2, 2, 5], 2);
  scene.world.setBlock([11, 5, 9], 3);
  scene.world.setBlock([12, 3, 1], 2);
  scene.world.setBlock([4, 1, 5], 4);
  const { renderer } = await createStudio({ ...scene, lighting: 'bounced' });
  const eye: Camera = { position: [7, 4.9, 6.01], target: [7, 0, 6], fieldOfView: 115 };
  const target = createPictureTarget(device, [160, 160]);
  const floorOf = async (models: Frame['models']): Promise<(x: number, z: number) => number> => {
    let opaque!: GPUTexture;
    const frame: Frame = {
      target,
      camera: eye,
      sky: false,
      models,
      drawTranslucent: (_pass, _view, { color }) => void (opaque = color),
    };
    submit((encoder) => renderer.encode(encoder, frame));
    const picture = await readFloatPicture(opaque);
    return (x, z) => {
      const [column, row] = projected({ width: 160, height: 160 }, eye, [x, 1, z]);
      return picture.at(column, row, 1) / 0.3;
    };
  };
  await renderer.settle({ sky: false });
  const bare = await floorOf([]);
  const faces = exposedFaces(scene.world, scene.bounds).filter(
    ({ cell: [x, y, z] }) => y === 0 && x > 5 && Math.abs(z - 5) > 1,
  );
  const solved = (await renderer.bounce!.readFaces(faces)).filter((_, at) => at % 3 === 1);
  expect(
    errorOf(
      faces.map(({ cell: [x, , z] }) => bare(x + 0.5, z + 0.5)),
      solved,
    ),
  ).toBeLessThan(0.03);
  // The post's shadow is narrower than the half of a face that a quarter is.
  expect(bare(5.2, 5.5)).toBeLessThan(0.45 * bare(5.2, 5.95));

  const shaded = await floorOf([{ model: renderer.createModel(cubeMesh()), transform: placedAt([3, 1, 2]) }]);
  expect(shaded(4.2, 1.4)).toBeLessThan(0.6 * bare(4.2, 1.4));
  expect(shaded(5, 8)).toBeCloseTo(bare(5, 8), 3);
});

/** A wall at x = 4 hides the left end of a room from the rest of its back wall. */
function screenedRoom(blocks: readonly BlockDefinition[] = []): ReturnType<typeof room> {
  const scene = room([14, 7, 10], blocks, 0.8);
  scene.world.fill({ origin: [4, 1, 1], size: [1, 5, 6] }, 1);
  return scene;
}

const LOW = { lighting: 'bounced', quality: 'low', bounce: { raysPerFace: 128 } } as const;
const BEHIND_SCREEN = {
  camera: { position: [9, 5.5, 8.5], target: [9, 2, 2], fieldOfView: 70 },
  sky: false,
  exposure: 8,
  bloom: 0,
} as const;

test('what bounces of a carried torch lights its shadows from the first frame, and goes with it', async () => {
  const studio = await createStudio({ ...screenedRoom(), ...LOW }, SIZE);
  await studio.renderer.settle(BEHIND_SCREEN);
  const shade = async (lights: Frame['lights']): Promise<number> =>
    valueAt(await studio.shoot({ ...BEHIND_SCREEN, lights }), BEHIND_SCREEN.camera, [7, 3, 1]);
  expect(await shade([{ position: [2, 4, 5.5], intensity: 2 }])).toBeGreaterThan(40);
  expect(await shade([])).toBe(0);
});

test('glass and water take bounced light where the flood has none', async () => {
  const scene = screenedRoom([
    { name: 'glass', opacity: 0, color: '#fff', alpha: 0.99 },
    { name: 'water', material: 'water', color: '#8ad', alpha: 0.99 },
    { name: 'lamp', emission: 1, radiance: [20, 20, 20] },
  ]);
  scene.world.fill({ origin: [7, 2, 1], size: [2, 2, 1] }, 2);
  scene.world.fill({ origin: [1, 0, 1], size: [12, 2, 8] }, 1);
  scene.world.fill({ origin: [9, 1, 2], size: [3, 1, 2] }, 3);
  // Nothing that lies behind them shows any light.
  const black = scene.world.addBlockType({ name: 'black', color: [0, 0, 0] });
  scene.world.fill({ origin: [7, 1, 0], size: [2, 3, 1] }, black);
  scene.world.fill({ origin: [7, 1, 1], size: [2, 1, 1] }, black);
  scene.world.fill({ origin: [9, 0, 2], size: [3, 1, 2] }, black);
  scene.world.setBlock([2, 4, 3], 4);
  const studio = await createStudio({ ...scene, ...LOW }, SIZE);
  await studio.renderer.settle(BEHIND_SCREEN);
  const picture = await studio.shoot(BEHIND_SCREEN);
  const [glass, water, wall] = [
    [8, 3, 2],
    [10.5, 2, 3.6],
    [6, 3, 1],
  ].map((point) => valueAt(picture, BEHIND_SCREEN.camera, point));
  expect(wall).toBeGreaterThan(60);
  expect(glass).toBeGreaterThan(0.7 * wall);
  expect(water).toBeGreaterThan(0.4 * wall);
});

test('a veil in a long dark cave is even, with no outline of the far walls in it', async () => {
  const scene = room([40, 8, 40], [], 0);
  scene.world.fill(scene.bounds, 1);
  scene.world.fill({ origin: [8, 1, 4], size: [24, 4, 32] }, 0);
  scene.world.fill({ origin: [18, 5, 30], size: [4, 3, 4] }, 0);
  const studio = await createStudio(scene, [192, 108]);
  const along: Camera = { position: [20, 2.6, 30], target: [20, 2.6, 0] };
  const picture = await studio.shoot({ camera: along, clock: new Clock({ time: '12:00' }), bloom: 0 });
  let roughest = 0;
  for (let y = 34; y < 74; y++) {
    for (let x = 40; x < 150; x++) {
      const [here, below, beside] = [pixelAt(picture, x, y), pixelAt(picture, x, y + 2), pixelAt(picture, x + 2, y)];
      roughest = Math.max(roughest, Math.abs(here[1] - below[1]), Math.abs(here[1] - beside[1]));
    }
  }
  expect(pixelAt(picture, 96, 54)[1]).toBeGreaterThan(40);
  expect(roughest).toBeLessThanOrEqual(3);
});

test('a shaft stands in the sunbeam and nowhere else, and a sealed room has none', async () => {
  const scene = hall();
  const studio = await createStudio(scene, SIZE);
  const across: Camera = { position: [3, 3.5, 10.6], target: [3, 3.5, 0], fieldOfView: 70 };
  const pair = (): Promise<Pixels[]> =>
    Promise.all([0, undefined].map((shafts) => studio.shoot({ camera: across, clock, shafts, bloom: 0 })));
  const [bare, shafted] = await pair();
  const gain = (point: number[]): number => valueAt(shafted, across, point) - valueAt(bare, across, point);
  const beam = [1, 4, 5].map((start, axis) => start - 1.5 * clock.heavens.sun[axis]);
  expect(gain(beam)).toBeGreaterThan(10);
  expect(gain([7, 6.5, 5])).toBeLessThan(2);
  scene.world.fill(WINDOW, 1);
  const [dark, stillDark] = await pair();
  expect(maxDifference(dark.data, stillDark.data)).toBe(0);
});

test('in rain a lamp has a glow of its own colour, which a wall stops, and in clear air it has none', async () => {
  const scene = plain([{ name: 'lamp', emission: [9, 15, 9] }]);
  scene.world.setBlock([-3, 8, 0], 2);
  scene.world.fill({ origin: [0, 0, -16], size: [1, 24, 28] }, 1);
  const studio = await createStudio(scene, SIZE);
  const eye: Camera = { position: [0.5, 8.5, 17], target: [0.5, 8.5, 0], fieldOfView: 30 };
  const gains = async (kind: string): Promise<number[][]> => {
    const frame = { camera: eye, clock: new Clock({ time: '00:30' }), weather: new Weather({ kind }), bloom: 0 };
    const [bare, glowing] = [await studio.shoot({ ...frame, shafts: 0 }), await studio.shoot(frame)];
    return [-4.5, 5.5].map((x) =>
      colorAt(glowing, eye, [x, 8.5, 0]).map((value, at) => value - colorAt(bare, eye, [x, 8.5, 0])[at]),
    );
  };
  const [[beside, behind], [clear]] = [await gains('rain'), await gains('clear')];
  expect(beside[1]).toBeGreaterThan(10);
  expect(beside[0]).toBeLessThan(0.6 * beside[1]);
  expect(Math.max(...behind, ...clear)).toBeLessThan(2);
});

test('the air ends at a lake, which holds no dust', async () => {
  const scene = plain([{ name: 'water', material: 'water', color: '#26a', opacity: 1 }]);
  scene.world.fill({ origin: [-14, -7, -14], size: [28, 7, 28] }, 2);
  const studio = await createStudio(scene, [48, 32]);
  const frame = { camera: lookingDown([0, 0, 0], 4), clock, bloom: 0 };
  const [bare, shafted] = [await studio.shoot({ ...frame, shafts: 0 }), await studio.shoot(frame)];
  expect(maxDifference(bare.data, shafted.data)).toBeLessThan(3);
});
