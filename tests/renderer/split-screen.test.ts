import { Clock, LEADER_SECONDS, Weather, type Frame, type Impact, type Model, type Pixels } from 'fulgur';
import { createPictureTarget, readPicture } from 'fulgur/node';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { creationsDuring, device, submit } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';
import { cubeMesh } from './cube.js';
import { createStudio, placedAt, plain } from './studio.js';

const SIZES = [
  [64, 48],
  [40, 40],
];

/** A yard with panes of glass and a pool, and far from it a lamplit cellar. */
function yard(): ReturnType<typeof plain> {
  const scene = plain(
    [
      { name: 'lamp', emission: 9 },
      { name: 'red', color: '#f22', alpha: 0.4, opacity: 0 },
      { name: 'blue', color: '#24f', alpha: 0.4, opacity: 0 },
      { name: 'water', material: 'water', opacity: 1 },
    ],
    32,
  );
  scene.world.fill({ origin: [16, -6, 16], size: [10, 4, 10] }, 0);
  scene.world.setBlock([20, -6, 20], 2);
  scene.world.fill({ origin: [-22, 0, -20], size: [4, 3, 1] }, 3);
  scene.world.fill({ origin: [-22, 0, -18], size: [4, 3, 1] }, 4);
  scene.world.fill({ origin: [-24, -2, -16], size: [8, 2, 3] }, 5);
  return scene;
}

function framesFor(model: Model, step: number): Omit<Frame, 'target'>[] {
  const shared = {
    clock: new Clock({ time: '15:00' }),
    weather: new Weather({ kind: 'rain' }),
    strikes: [{ from: [-20, 60, -40], to: [-20, 0, -28], time: -LEADER_SECONDS + 0.05 }],
    flashes: true,
    time: step / 20,
    elapsed: 1 / 20,
  };
  return [
    {
      ...shared,
      camera: { position: [-20 + step, 3, -10], target: [-20, 1, -20] },
      models: [{ model, transform: placedAt([-17, 0, -17]) }],
    },
    {
      ...shared,
      camera: { position: [25, -4, 25 - step], target: [20, -5, 20] },
      models: [{ model, transform: placedAt([22, -6, 20]) }],
      lights: [{ position: [23, -3, 23], color: '#48f', range: 6 }],
      exposure: 0.7,
    },
  ];
}

test('two cameras in one encoder each show what they would alone, with their own exposure, and thunder sounds once', async () => {
  const scene = yard();
  const impacts: Impact[] = [];
  const { renderer } = await createStudio({ ...scene, onImpact: (impact) => impacts.push(impact) });
  const model = renderer.createModel(cubeMesh());
  const targets = SIZES.map((size) => createPictureTarget(device, size));
  const drawBoth = (step: number): void =>
    submit((encoder) =>
      framesFor(model, step).forEach((frame, at) => renderer.encode(encoder, { ...frame, target: targets[at] })),
    );
  [0, 1, 2].forEach(drawBoth);
  expect(impacts).toHaveLength(1);

  for (const [at, size] of SIZES.entries()) {
    const alone = await createStudio(scene, size);
    const own = alone.renderer.createModel(cubeMesh());
    let wanted!: Pixels;
    for (const step of [0, 1, 2]) wanted = await alone.shoot(framesFor(own, step)[at]);
    expect(maxDifference((await readPicture(device, targets[at])).data, wanted.data)).toBeLessThanOrEqual(1);
    expect(await renderer.readExposure(at)).toBe(await alone.renderer.readExposure());
  }
  expect(creationsDuring(() => drawBoth(2)).filter((kind) => !kind.includes('Pipeline'))).toEqual([]);
});

test('a camera keeps its own by its index in encoders of its own, and gives its memory back once it is idle', async () => {
  const studio = await createStudio({ ...yard(), quality: 'low' }, SIZES[1]);
  const { renderer } = studio;
  const [outside, inside] = framesFor(renderer.createModel(cubeMesh()), 0).map(({ camera }) => ({ camera }));
  const target = createPictureTarget(device, SIZES[1]);
  const rest = (): void => {
    for (let frame = 0; frame <= 600; frame++) renderer.encode(device.createCommandEncoder(), { ...outside, target });
  };
  await studio.shoot(outside);
  rest();
  const [exposure, bytes] = [await renderer.readExposure(), renderer.byteLength];
  await studio.shoot({ ...inside, cameraIndex: 3 });
  expect(await renderer.readExposure()).toBe(exposure);
  expect(await renderer.readExposure(3)).toBeGreaterThan(2 * exposure);
  expect(renderer.byteLength).toBeGreaterThan(bytes);

  const encoder = device.createCommandEncoder();
  renderer.encode(encoder, { ...outside, target });
  await expectRefusal(() => renderer.encode(encoder, { ...inside, target, cameraIndex: 0 }), /cameraIndex is 0/);
  await expectRefusal(() => renderer.encode(encoder, { ...inside, target, cameraIndex: 16 }), /from 0 to 15/);
  renderer.moveTo([-31, -8, -32]);
  await expectRefusal(() => renderer.encode(encoder, { ...inside, target }), /moveTo was called between/);
  renderer.moveTo([-32, -8, -32]);
  device.queue.submit([encoder.finish()]);

  rest();
  await expectRefusal(() => renderer.readExposure(3), /a camera that has been drawn/);
  expect(renderer.byteLength).toBe(bytes);
});

test('a model that is destroyed between encode and submit is drawn, and freed by the next frame', async () => {
  const studio = await createStudio({ ...yard(), quality: 'low' }, SIZES[1]);
  const { renderer } = studio;
  const model = renderer.createModel(cubeMesh());
  const [{ camera, models }] = framesFor(model, 0);
  const wanted = await studio.shoot({ camera, models });
  const [target, bytes] = [createPictureTarget(device, SIZES[1]), renderer.byteLength];
  submit((encoder) => {
    renderer.encode(encoder, { camera, models, target });
    model.destroy();
  });
  expect(maxDifference((await readPicture(device, target)).data, wanted.data)).toBe(0);
  await expectRefusal(() => studio.draw({ camera, models }), /models\[0\].model has been destroyed/, 'destroyed');
  expect(renderer.byteLength).toBeLessThan(bytes);
});
