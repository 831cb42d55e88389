import { VoxelWorld, type BlockDefinition, type BlockFace } from 'fulgur';
import { CpuBouncedLight } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { createPathTracer, exposedFaces } from '../../bench/bounce/path-tracer.js';
import { errorOf, errorPercentileOf, loadScene, SCENE_NAMES, type LitScene } from '../../bench/bounce/scenes.js';
import { asOtherKind } from '../../bench/verify/other-kind.js';
import { forEachCell } from '../../src/core/box.js';
import { FACE_NORMALS, FACES } from '../../src/core/faces.js';
import { pointFacing, pointFalloff } from '../../src/core/falloff.js';
import { hashPair } from '../../src/core/hash.js';
import { constants as falloff } from '../../wgsl/core/falloff.wgsl';
import { device, encode } from '../support/gpu.js';
import { pictureOf } from '../support/pictures.js';
import { DAY, meanOf, room, settle, solved } from './solved.js';

test.each(SCENE_NAMES)('%s is within 5% of Cycles on the mean, and few faces are far off', async (name) => {
  const { world, bounds, state, faces, light } = await loadScene(name);
  const bounce = await solved({ world, bounds }, state);
  const got = await bounce.readFaces(faces);
  expect(errorOf(got, light)).toBeLessThanOrEqual(0.05);
  expect(errorPercentileOf(got, light, 0.95)).toBeLessThanOrEqual(0.11);
  expect(errorPercentileOf(got, light, 0.99)).toBeLessThanOrEqual(0.25);
});

const lamp = (radiance: number[]): BlockDefinition => ({ name: 'lamp', color: [0, 0, 0], emission: 15, radiance });
const NIGHT = { sky: [0, 0, 0] };
const OTHER_SCENES: Record<string, () => Omit<LitScene, 'faces'>> = {
  'a room under the sky alone, with one small window'() {
    const scene = room([10, 6, 9]);
    scene.world.fill({ origin: [0, 2, 4], size: [1, 2, 2] }, 0);
    return { ...scene, state: { sky: [1, 1, 1] } };
  },
  'a hall of pillars with thirty lamps'() {
    const scene = room([20, 6, 12], [lamp([20, 8, 2]), lamp([1, 4, 12])], 0.5);
    for (let at = 0; at < 30; at++)
      scene.world.setBlock([1 + (hashPair(at, 0) % 18), 5, 1 + (hashPair(at, 1) % 10)], 2 + (at % 2));
    for (let at = 0; at < 8; at++)
      scene.world.fill({ origin: [3 + 4 * (at >> 1), 1, 3 + 5 * (at & 1)], size: [1, 4, 1] }, 1);
    return { ...scene, state: NIGHT };
  },
  'a very white room with a glowing floor'() {
    const scene = room([9, 6, 9], [lamp([1, 0.4, 0.1])], 0.9);
    scene.world.fill({ origin: [1, 0, 1], size: [3, 1, 7] }, 2);
    scene.world.fill({ origin: [5, 1, 1], size: [1, 4, 5] }, 1);
    return { ...scene, state: NIGHT };
  },
  'a gallery that one lamp lights from 70 blocks away'() {
    const scene = room([72, 4, 4], [lamp([300, 300, 300])], 0.3);
    scene.world.setBlock([0, 2, 1], 2);
    return { ...scene, state: NIGHT };
  },
};

test.each(Object.keys(OTHER_SCENES))('%s is within 5% of a path tracer', async (name) => {
  const { world, bounds, state } = OTHER_SCENES[name]();
  const faces = exposedFaces(world, bounds).filter(({ cell }, at) => at % 9 === 0 && world.getBlock(cell) === 1);
  const tracer = await createPathTracer(device, { world, bounds, state, faces });
  const wanted = await tracer.trace(name.includes('window') ? 16_384 : 4096);
  tracer.destroy();
  expect(errorOf(await (await solved({ world, bounds }, state)).readFaces(faces), wanted)).toBeLessThanOrEqual(0.05);
});

test('each of 500 sealed cells with a lamp is lit as one alone is', async () => {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'wall', color: [0, 0, 0] }, lamp([4, 4, 4])] });
  const bounds = { origin: [0, 0, 0], size: [41, 16, 31] };
  world.fill(bounds, 1);
  const floors: BlockFace[] = [];
  forEachCell({ origin: [0, 0, 0], size: [10, 5, 10] }, (x, y, z) => {
    world.fill({ origin: [4 * x + 1, 3 * y + 1, 3 * z + 1], size: [3, 2, 1] }, 0);
    world.setBlock([4 * x + 1, 3 * y + 2, 3 * z + 1], 2);
    floors.push({ cell: [4 * x + 2, 3 * y, 3 * z + 1], face: '+y' });
  });
  const lightIn = async (size: number[], faces: BlockFace[]): Promise<Float32Array> =>
    (await solved({ world, bounds: { ...bounds, size }, raysPerFace: 32 }, NIGHT)).readFaces(faces);
  const [alone] = await lightIn([5, 4, 3], floors.slice(0, 1));
  const errors = Array.from(await lightIn(bounds.size, floors), (light) => Math.abs(light / alone - 1));
  expect(meanOf(errors)).toBeLessThan(0.1);
  expect(Math.max(...errors)).toBeLessThan(0.5);
});

test('a room that has all its light through a hole of one block is within 8% of a path tracer', async () => {
  const { world, bounds } = room([8, 5, 7]);
  world.setBlock([0, 3, 3], 0);
  const faces = exposedFaces(world, bounds).filter((_, at) => at % 8 === 0);
  const tracer = await createPathTracer(device, { world, bounds, state: DAY, faces });
  const wanted = await tracer.trace(2 ** 16);
  tracer.destroy();
  expect(errorOf(await (await solved({ world, bounds })).readFaces(faces), wanted)).toBeLessThanOrEqual(0.08);
});

test('in a closed room a moving light bounces as much as the walls reflect, not past a wall, and not once it is gone', async () => {
  const [albedo, position] = [0.6, [4.2, 3.1, 3.7]];
  const { world, bounds } = room([16, 7, 8], [], albedo);
  world.fill({ origin: [8, 0, 0], size: [1, 7, 8] }, 1);
  const [lit, beyond] = [0, 8].map((x) => exposedFaces(world, { origin: [x, 0, 0], size: [9 - x / 8, 7, 8] }));
  const bounce = await solved({ world, bounds }, { lights: [{ position, range: 24 }] });
  const direct = lit.map(({ cell, face }) => {
    const normal = FACE_NORMALS[FACES.indexOf(face)];
    const toLight = position.map((value, axis) => value - cell[axis] - 0.5 - 0.5 * normal[axis]);
    return falloff.POINT_LIGHT * pointFalloff(toLight, 24) * pointFacing(normal, toLight);
  });
  // Nothing escapes, so the bounces sum as a series.
  expect(meanOf(await bounce.readFaces(lit)) / meanOf(direct) / (albedo / (1 - albedo))).toBeCloseTo(1, 1.2);
  expect(new Set(await bounce.readFaces(beyond))).toEqual(new Set([0]));
  bounce.set({});
  expect(settle(bounce)).toBe(1);
  expect(new Set(await bounce.readFaces(lit))).toEqual(new Set([0]));
});

test('open ground reads the sky and the sun by its cosine, in whatever colours are set later', async () => {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'ground' }] });
  const bounds = { origin: [-900_000_004, 0, 900_000_000], size: [8, 4, 8] };
  world.fill({ ...bounds, size: [8, 1, 8] }, 1);
  const bounce = await solved({ world, bounds }, { sky: [1, 1, 1], sun: { direction: [0, 3, 4], color: [1, 1, 1] } });
  bounce.set({ sky: [0.1, 0.2, 0.3], sun: { direction: [0, 3, 4], color: [1, 0, 2] } });
  expect(bounce.settled).toBe(true);
  const [red, green, blue] = await bounce.readFaces([{ cell: [-900_000_001, 0, 900_000_004], face: '+y' }]);
  expect([red, green, blue]).toEqual([0.7, 0.2, 1.5].map((value) => expect.closeTo(value, 2)));
});

const FLOOR: BlockFace[] = [2, 3, 4].map((x) => ({ cell: [x, 0, 3], face: '+y' }));

test('a roof of glass tints, one of leaves passes a share, and a texture reflects its mean', async () => {
  const halved = { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 0, 255) };
  const scene = room(
    [7, 4, 7],
    [
      { name: 'red glass', opacity: 0, color: '#f11', alpha: 0.5 },
      { name: 'leaves', opacity: 1, textures: { all: pictureOf([40, 150, 40], (x) => (x < 11 ? 255 : 0)) } },
      { name: 'striped', textures: { all: halved } },
      { name: 'dark red', color: [0.5, 0, 0] },
    ],
  );
  const bounce = await solved(scene, { sky: [1, 1, 1] });
  const under = async (id: number, box = { origin: [1, 3, 1], size: [5, 1, 5] }): Promise<number[]> => {
    scene.world.fill(box, id);
    while (!bounce.settled) encode(bounce);
    const light = await bounce.readFaces(FLOOR);
    return [0, 1, 2].map((channel) => meanOf(light, channel));
  };
  const [glass, leaves, open] = [await under(2), await under(3), await under(0)];
  expect(glass[0] / open[0]).toBeGreaterThan(0.6);
  expect(glass[1] / open[1]).toBeLessThan(0.02);
  expect(leaves[1] / open[1]).toBeGreaterThan(0.15);
  expect(leaves[1] / open[1]).toBeLessThan(0.6);
  expect(leaves[0]).toBeLessThan(0.8 * leaves[1]);
  const wall = { origin: [0, 1, 0], size: [1, 3, 7] };
  expect(await under(4, wall)).toEqual(await under(5, wall));
});

test('every kind of block gives the same light in the twin, and in both shapes of the kernels', async () => {
  const scene = room(
    [9, 6, 8],
    [
      { name: 'slab', opacity: 0, closedFaces: ['-y'] },
      { name: 'stairs', opacity: 0, closedFaces: ['-y', '+x'], color: '#c84' },
      { name: 'post', opacity: 0, shape: [{ min: [0.4, 0, 0.4], max: [0.6, 1, 0.6] }], color: '#864' },
      { name: 'glass', opacity: 0, filter: [0, 4, 6] },
      { name: 'water', opacity: 1, material: 'water' },
      { name: 'leaves', opacity: 1, textures: { all: pictureOf([40, 150, 40], (x) => (x < 11 ? 255 : 0)) } },
      { name: 'torch', opacity: 0, emission: [14, 11, 7] },
      { name: 'glowstone', emission: [9, 13, 15] },
    ],
  );
  forEachCell(scene.bounds, (x, y, z) => {
    const lot = hashPair(x + 16 * y, z) % 50;
    if (lot < 10) scene.world.setBlock([x, y, z], lot);
  });
  const options = { ...scene, raysPerFace: 32 };
  const twin = new CpuBouncedLight(options);
  const state = { ...DAY, lights: [{ position: [4.3, 3.2, 4.1], color: '#fc8' }] };
  twin.set(state);
  const faces = exposedFaces(scene.world, scene.bounds);
  const wanted = twin.readFaces(faces);
  expect(meanOf(wanted)).toBeGreaterThan(0.1);
  for (const each of [device, asOtherKind(device)])
    expect(errorOf(await (await solved(options, state, each)).readFaces(faces), wanted)).toBeLessThan(0.005);
});
