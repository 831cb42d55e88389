// What stands between a moving light and the floor: blocks of every kind, and models.
import { type BlockDefinition, type Camera, type Frame, type ModelPlacement, type Pixels, type Vec3 } from 'fulgur';
import { expect, test } from 'vitest';
import { fitBoxes } from '../../src/world/fit-boxes.js';
import { room } from '../bounce/solved.js';
import { cubeMesh } from './cube.js';
import { colorAt, createStudio, valueAt } from './studio.js';
import { pictureOf } from '../support/pictures.js';

const BLOCKS: BlockDefinition[] = [
  { name: 'red glass', opacity: 0, color: '#f22', alpha: 0.45 },
  { name: 'post', opacity: 0, shape: [{ min: [0.25, 0, 0.25], max: [0.75, 1, 0.75] }] },
  { name: 'slab', opacity: 0, closedFaces: ['-y'] },
  { name: 'leaves', opacity: 1, textures: { all: pictureOf([20, 60, 20], (x) => (x < 8 ? 255 : 0)) } },
  { name: 'torch', opacity: 0, emission: 13, shape: 'none' },
];
const camera: Camera = { position: [10.5, 8.5, 10.5], target: [10.5, 0, 10.5], orthographicHeight: 16, near: 0.01 };
const lights = [{ position: [10.5, 1.5, 10.5] }];
const floorAt = (x: number, z: number): Vec3 => [x, 1, z];

test.each(['flood', 'rays', 'bounced'] as const)(
  'in the %s mode glass tints a moving light, leaves dapple it, and posts and slabs stop it',
  async (lighting) => {
    const scene = room([21, 10, 21], BLOCKS);
    scene.world.setBlock([12, 1, 10], 2);
    scene.world.setBlock([8, 1, 10], 3);
    scene.world.setBlock([10, 1, 8], 4);
    scene.world.fill({ origin: [8, 1, 12], size: [5, 1, 1] }, 5);
    const studio = await createStudio(
      { ...scene, lighting, quality: 'low', bounce: { raysPerFrame: 4096 } },
      [192, 192],
    );
    const picture = await studio.shoot({ camera, lights, bloom: 0 });
    const open = valueAt(picture, camera, floorAt(14, 7));
    const [red, green] = colorAt(picture, camera, floorAt(15.5, 10.5));
    expect(red).toBeGreaterThan(0.7 * open);
    expect(green).toBeLessThan(0.3 * red);
    for (const behind of [floorAt(5.5, 10.5), floorAt(10.5, 6)])
      expect(valueAt(picture, camera, behind)).toBeLessThan(0.1 * open);
    const dapples = Array.from({ length: 40 }, (_, at) => valueAt(picture, camera, floorAt(8.5 + at / 10, 15)));
    expect(Math.max(...dapples)).toBeGreaterThan(0.7 * open);
    expect(Math.min(...dapples)).toBeLessThan(0.5 * open);
  },
);

/** A box of these sides with its lowest corner at a place, turned about that. */
function boxAt(model: ModelPlacement['model'], place: Vec3, [x, y, z]: Vec3, turn = 0): ModelPlacement {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return { model, transform: [x * cos, 0, x * sin, 0, 0, y, 0, 0, -z * sin, 0, z * cos, 0, ...place, 1] };
}

test('a model casts the shadow of its turned box and darkens the ground, but not from the light that it holds', async () => {
  const scene = room([21, 10, 21], BLOCKS);
  const studio = await createStudio({ ...scene, quality: 'low' }, [192, 192]);
  const cube = studio.renderer.createModel(cubeMesh());
  const shoot = (frame: Partial<Frame>): Promise<Pixels> => studio.shoot({ camera, lights, bloom: 0, ...frame });
  const bare = await shoot({});
  const shareAt = (picture: Pixels, x: number, z: number, of = bare): number =>
    valueAt(picture, camera, floorAt(x, z)) / valueAt(of, camera, floorAt(x, z));

  // A board that stands across the light, and then along it.
  const across = await shoot({ models: [boxAt(cube, [12.5, 1, 9.5], [0.1, 2, 2])] });
  const along = await shoot({ models: [boxAt(cube, [12.5, 1, 10.55], [0.1, 2, 2], -Math.PI / 2)] });
  expect([shareAt(across, 16, 10.5), shareAt(across, 16, 12)].map((share) => share < 0.1)).toEqual([true, true]);
  expect([shareAt(across, 16, 15), shareAt(across, 11.5, 10.5), shareAt(along, 16, 12)]).toEqual(
    [1, 1, 1].map((one) => expect.closeTo(one, 1)),
  );
  const ghost = await shoot({ models: [{ ...boxAt(cube, [12.5, 1, 9.5], [0.1, 2, 2]), castsShadow: false }] });
  expect(shareAt(ghost, 16, 10.5)).toBeCloseTo(1, 1);

  const holding = await shoot({
    models: [boxAt(cube, [10.45, 1.05, 10.45], [0.1, 0.4, 0.1]), boxAt(cube, [10.6, 1.1, 10.35], [0.6, 0.3, 0.3])],
  });
  for (const [x, z] of [
    [13, 10.5],
    [8, 10.5],
    [10.5, 12],
  ])
    expect(shareAt(holding, x, z)).toBeCloseTo(1, 1);

  scene.world.setBlock([10, 3, 10], 6);
  const lamplit = await shoot({ lights: [] });
  const standing = await shoot({ lights: [], models: [boxAt(cube, [12, 1, 10], [1, 1, 1])] });
  const flying = await shoot({ lights: [], models: [boxAt(cube, [12, 3, 10], [1, 1, 1])] });
  expect(shareAt(standing, 13.2, 10.5, lamplit)).toBeLessThan(0.85);
  expect(shareAt(standing, 14.2, 10.5, lamplit)).toBeCloseTo(1, 1);
  expect(shareAt(flying, 13.2, 10.5, lamplit)).toBeCloseTo(1, 1);
});

test('a mesh in parts gets a box for each, and a cube gets one', () => {
  const { positions, indices } = cubeMesh();
  const trunk = Array.from(positions, (value, at) => (at % 3 === 1 ? 2 * value : 0.25 * value));
  const crown = Array.from(positions, (value, at) => 2 * value + (at % 3 === 1 ? 2 : -1));
  const both = Uint32Array.from([...Array.from(indices), ...Array.from(indices, (index) => index + 24)]);
  expect(fitBoxes(Float32Array.from(positions), 3, Uint32Array.from(indices))).toEqual([
    { min: [0, 0, 0], max: [1, 1, 1] },
  ]);
  expect(fitBoxes(Float32Array.from([...trunk, ...crown]), 3, both)).toEqual([
    { min: [0, 0, 0], max: [0.25, 2, 0.25] },
    { min: [-1, 2, -1], max: [1, 4, 1] },
  ]);
});
