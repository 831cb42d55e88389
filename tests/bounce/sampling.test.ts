import { CpuBouncedLight } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { exposedFaces } from '../../bench/bounce/path-tracer.js';
import { errorOf } from '../../bench/bounce/scenes.js';
import { FACES } from '../../src/core/faces.js';
import { IN_AIR, ON_FACE, sample } from './sample.js';
import { room, solved } from './solved.js';

const WHITE_DAY = { sky: [1, 1, 1], sun: { direction: [-3, 4, 1], color: [1, 1, 1] } };

/** Left of a wall at x = 9 are a lamp, a red wall and a window. Right of it is a sealed room. */
function twoRooms(): ReturnType<typeof room> {
  const scene = room(
    [16, 7, 9],
    [
      { name: 'lamp', opacity: 0, emission: 13 },
      { name: 'red', color: '#e11' },
    ],
  );
  scene.world.fill({ origin: [9, 0, 0], size: [1, 7, 9] }, 1);
  scene.world.fill({ origin: [1, 1, 0], size: [8, 5, 1] }, 3);
  scene.world.fill({ origin: [0, 2, 3], size: [1, 2, 2] }, 0);
  scene.world.setBlock([7, 3, 5], 2);
  return scene;
}

test('on faces the light is that of the twin, has no step from one to the next, and does not pass a wall', async () => {
  const options = { ...twoRooms(), raysPerFace: 32 };
  const [bounce, twin] = [await solved(options, WHITE_DAY), new CpuBouncedLight(options)];
  twin.set(WHITE_DAY);
  const faces = exposedFaces(options.world, options.bounds);
  const middles = await sample(
    bounce,
    ON_FACE,
    faces.map(({ cell, face }) => [...cell.map((value) => value + 0.5), FACES.indexOf(face)]),
  );
  expect(
    errorOf(
      middles.flatMap((value) => value.slice(0, 3)),
      twin.sampleFaces(faces),
    ),
  ).toBeLessThan(0.005);
  expect(new Set(middles.map((value) => value[3]))).toEqual(new Set([1]));

  const line = await sample(
    bounce,
    ON_FACE,
    Array.from({ length: 511 }, (_, at) => [1 + (at + 1) / 64, 0.5, 4.3, 3]),
  );
  const steps = line.slice(1).map(([red], at) => Math.abs(red / line[at][0] - 1));
  expect(Math.max(...steps)).toBeLessThan(0.015);
  expect(
    await sample(bounce, ON_FACE, [
      [10.01, 0.5, 4.3, 3],
      [40, 0.5, 4, 3],
    ]),
  ).toEqual([
    [0, 0, 0, 1],
    [0, 0, 0, 0],
  ]);
});

test('in the air it is like that on a face nearby, is red towards the red wall, and does not pass a wall', async () => {
  const bounce = await solved(twoRooms(), WHITE_DAY);
  const [[floor], [above, towards, away]] = [
    await sample(bounce, ON_FACE, [[4.5, 0.5, 4.5, 3]]),
    await sample(bounce, IN_AIR, [
      [4.5, 1.5, 4.5, 3],
      [4.5, 2.5, 2.5, 4],
      [4.5, 2.5, 2.5, 5],
    ]),
  ];
  expect(above[1] / floor[1]).toBeGreaterThan(0.7);
  expect(above[1] / floor[1]).toBeLessThan(1.5);
  expect(towards[0] / towards[1]).toBeGreaterThan((1.5 * away[0]) / away[1]);
  const sealed = await sample(
    bounce,
    IN_AIR,
    Array.from({ length: 60 }, (_, at) => [10.01 + (at % 3), 1.2 + (at % 5), 1.1 + (at % 7), at % 6]),
  );
  expect(new Set(sealed.flatMap((value) => value.slice(0, 3)))).toEqual(new Set([0]));
});

test('in the empty half of a slab, the daylight above that is not taken', async () => {
  const scene = room([8, 5, 8], [{ name: 'top slab', opacity: 0, closedFaces: ['+y'] }]);
  scene.world.fill({ origin: [1, 4, 1], size: [6, 1, 6] }, 2);
  const bounce = await solved(
    { ...scene, bounds: { origin: [0, 0, 0], size: [8, 16, 8] }, raysPerFace: 32 },
    WHITE_DAY,
  );
  const [above, within] = await sample(bounce, IN_AIR, [
    [4.5, 5.2, 4.5, 3],
    [4.5, 4.2, 4.5, 3],
  ]);
  expect(above[0]).toBeGreaterThan(0.5);
  expect(within[0] * within[3]).toBe(0);
});

test('a point that is NaN ends, and is not known to be lit', async () => {
  const bounce = await solved({ ...twoRooms(), raysPerFace: 32 }, WHITE_DAY);
  // As WebKit converts a NaN, the cell is 0 from the origin, and what lies within it is NaN.
  const nowhere = 'sum(bounceInAir(index, light, vec3i(input.xyz), normalize(vec3f(input.w)), vec3f(0.0, 1.0, 0.0)))';
  const cells = Array.from({ length: 24 }, (_, at) => [2 + (at % 6), 1 + (at % 4), 2 + (at % 5), 0]);
  expect((await sample(bounce, nowhere, cells)).map((value) => value[3] > 0)).not.toContain(true);
});
