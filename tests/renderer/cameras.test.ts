import fc from 'fast-check';
import { cameraRay, raycast, VoxelWorld, Weather, type Camera, type Pixels, type ViewMatrices } from 'fulgur';
import { CpuFloodLight, meterLight } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { mat4d } from 'wgpu-matrix';
import { cameraMatrices } from '../../src/core/camera.js';
import { orthographic } from '../../src/core/matrix.js';
import { add, cross, distance, length, normalize, scale, subtract } from '../../src/core/vector.js';
import { expectRefusal } from '../support/errors.js';
import { changedShare, maxDifference, meanColor, meanValue, pixelAt, pixelsIn } from '../support/pictures.js';
import { createStudio, plain } from './studio.js';

const SIZE = [96, 96];
const bounds = { origin: [-16, -1, -16], size: [32, 8, 32] };
const world = new VoxelWorld({
  palette: [
    { name: 'air' },
    { name: 'grey', color: '#999' },
    { name: 'red', color: '#f00' },
    { name: 'glass', color: '#0c4', alpha: 0.4, opacity: 0 },
  ],
});
world.fill({ origin: [-16, -1, -16], size: [32, 1, 32] }, 1);
world.fill({ origin: [2, 0, -12], size: [2, 2, 2] }, 2);
world.fill({ origin: [-4, 0, 10], size: [2, 2, 2] }, 2);
world.fill({ origin: [8, 0, 4], size: [3, 3, 1] }, 3);
const scene = { world, bounds, quality: 'low' } as const;
const LOOK = { position: [9, 9, 30], target: [0, 1, 0] };

const isRed = ([red, green]: number[]): boolean => red > green + 60;

/** The same camera by wgpu-matrix, with standard depth and a far plane. */
function matricesOf({ position, target, up = [0, 1, 0], orthographicHeight }: Camera): ViewMatrices {
  const half = (orthographicHeight ?? 0) / 2;
  return {
    view: mat4d.lookAt([...position], [...target], [...up]),
    projection: half
      ? mat4d.ortho(-half, half, -half, half, 0.05, 900)
      : mat4d.perspective((55 * Math.PI) / 180, 1, 0.05, 900),
  };
}

function rearranged(picture: Pixels, source: (x: number, y: number) => number[]): Pixels {
  const pixels = Array.from({ length: 96 * 96 }, (_, at) => source(at % 96, Math.floor(at / 96)));
  return { ...picture, data: Uint8Array.from(pixels.flatMap(([x, y]) => [...pixelAt(picture, x, y), 255])) };
}

test('a camera and its matrices give the same rays', () => {
  const point = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -300, max: 300 })));
  const cameras = fc
    .record({
      position: point,
      target: point,
      up: point,
      orthographicHeight: fc.option(fc.integer({ min: 1, max: 99 }), { nil: undefined }),
    })
    .filter(({ position, target, up }) => length(cross(subtract(target, position), up)) > 1);
  fc.assert(
    fc.property(cameras, fc.tuple(fc.nat(96), fc.nat(96)), (camera, pixel) => {
      const [own, other] = [camera, matricesOf(camera)].map((form) => cameraRay(form, pixel, SIZE));
      expect(distance(own.origin, other.origin) + distance(own.direction, other.direction)).toBeLessThan(1e-8);
    }),
    { seed: 1 },
  );
});

test.each([undefined, 36])(
  'with an orthographic height of %s, every form of a camera shows the same',
  async (orthographicHeight) => {
    const studio = await createStudio(scene, SIZE);
    const camera = { ...LOOK, orthographicHeight };
    const picture = await studio.shoot({ camera });
    const seen = meterLight(new CpuFloodLight({ world, bounds }), await studio.renderer.sky.read(), camera, 1);
    expect((await studio.renderer.readExposure()) / seen).toBeCloseTo(1, 2);

    const picked = pixelsIn(picture).map(
      (_, at) => raycast(world, cameraRay(camera, [(at % 96) + 0.5, Math.floor(at / 96) + 0.5], SIZE))?.id === 2,
    );
    expect(picked.filter(Boolean).length).toBeGreaterThan(50);
    expect(pixelsIn(picture).filter((pixel, at) => isRed(pixel) !== picked[at]).length).toBeLessThan(12);

    const matrices = matricesOf(camera);
    expect(changedShare(picture, await studio.shoot({ camera: matrices }))).toBeLessThan(0.002);
    const shifted = {
      ...matricesOf({ ...camera, position: add(camera.position, [64, 0, 0]), target: add(camera.target, [64, 0, 0]) }),
      origin: [-64, 0, 0],
    };
    expect(changedShare(picture, await studio.shoot({ camera: shifted }))).toBeLessThan(0.002);

    const projection = mat4d.multiply(mat4d.scaling([-1, 1, 1]), Array.from(matrices.projection));
    const mirrored = await studio.shoot({ camera: { ...matrices, projection } });
    expect(
      changedShare(
        picture,
        rearranged(mirrored, (x, y) => [95 - x, y]),
      ),
    ).toBeLessThan(0.01);
    const upsideDown = await studio.shoot({ camera: { ...camera, up: [0, -1, 0] } });
    expect(
      changedShare(
        picture,
        rearranged(upsideDown, (x, y) => [95 - x, 95 - y]),
      ),
    ).toBeLessThan(0.01);
  },
);

test('an orthographic picture has no foreshortening, and a whole sky', async () => {
  const studio = await createStudio(scene, SIZE);
  const picture = await studio.shoot({
    camera: { position: [0, 1, 40], target: [0, 1, 0], orthographicHeight: 24 },
    bloom: 0,
  });
  // Two blocks are 8 pixels, at either distance.
  expect(pixelsIn(picture, [0, 0, 0.5, 1]).filter(isRed)).toHaveLength(64);
  expect(pixelsIn(picture, [0.5, 0, 1, 1]).filter(isRed)).toHaveLength(64);
  const [zenith, horizon] = [meanColor(picture, [0, 0, 1, 0.1]), meanColor(picture, [0, 0.4, 0.2, 0.5])];
  expect(zenith[2]).toBeGreaterThan(120);
  expect(horizon[0]).toBeGreaterThan(zenith[0] + 10);
});

test('how far back an orthographic camera stands changes neither haze, horizon nor snow, which fills the picture', async () => {
  const studio = await createStudio(scene, SIZE);
  const back = normalize([3, 4, 5]);
  const weather = new Weather({ kind: 'snow' });
  const from = (away: number, orthographicHeight = 40): Promise<Pixels> =>
    studio.shoot({
      camera: { position: scale(back, away), target: [0, 0, 0], orthographicHeight },
      weather,
      horizon: 60,
    });
  expect(changedShare(await from(90), await from(2000))).toBeLessThan(0.005);

  const before = await from(900, 120);
  weather.advance(0.5);
  const after = await from(900, 120);
  const inCorner = (picture: Pixels): number[] => pixelsIn(picture, [0, 0, 0.15, 0.15]).flat();
  expect(maxDifference(inCorner(before), inCorner(after))).toBeGreaterThan(4);
});

test('refuses a camera that shows nothing', async () => {
  const studio = await createStudio(scene, SIZE);
  const refuses = (camera: object, message: RegExp): Promise<void> =>
    expectRefusal(() => studio.draw({ camera: camera as Camera }), message);
  await refuses({ ...LOOK, up: subtract(LOOK.position, LOOK.target) }, /camera.up .* off the line of sight/);
  await refuses({ ...LOOK, orthographicHeight: 0 }, /camera.orthographicHeight is 0/);
  await refuses({ view: mat4d.identity() }, /projection .* 16 finite numbers/);
  await refuses({ view: mat4d.identity(), projection: new Float32Array(16) }, /can be inverted/);
  await refuses({ ...matricesOf(LOOK), position: [0, 0, 0] }, /no such field as "position"/);
});

test('an oblique near plane, as a mirror has, and an orthographic one behind the eye both draw the scene', async () => {
  const studio = await createStudio({ ...plain([]), quality: 'low' }, [32, 32]);
  const camera = { position: [0, 6, 12], target: [0, 0, 0] };
  const { view, projection, origin } = cameraMatrices(camera, 1, 'standard');
  const oblique = projection.with(6, 0.5).with(10, -0.5).with(14, 0.2);
  for (const horizon of [undefined, 200]) {
    const picture = await studio.shoot({ camera: { view, projection: oblique, origin }, horizon });
    expect(meanValue(picture, [0.4, 0.45, 0.6, 0.55])).toBeGreaterThan(150);
  }
  const from = async (back: number): Promise<Pixels> => {
    const matrices = cameraMatrices({ position: [0, 0.6 * back, 0.8 * back], target: [0, -0.6, -0.8] }, 1, 'standard');
    return studio.shoot({ camera: { ...matrices, projection: orthographic(14, 14, -200, 200) }, horizon: 44 });
  };
  expect(maxDifference((await from(0)).data, (await from(100)).data)).toBeLessThanOrEqual(3);
});
