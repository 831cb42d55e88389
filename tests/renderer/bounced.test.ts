import { Clock, Weather, type BlockFace, type Camera, type Pixels } from 'fulgur';
import { createPictureTarget } from 'fulgur/node';
import { expect, test } from 'vitest';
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
    bounce: { raysPerFace: 2048 },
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
