import fc from 'fast-check';
import { cameraRay, raycast, VoxelWorld, type Vec3 } from 'fulgur';
import { villageScene, type Scene } from 'fulgur/terrain';
import { describe, expect, test } from 'vitest';
import { hallScene } from '../../demos/shadows/hall.js';
import { Viewpoint } from '../../demos/shell/viewpoint.js';
import { bounds, caveWorld } from '../../demos/three/cave.js';

const [hall, village] = [hallScene(), { ...villageScene(), isLandscape: true }];
const cave = { world: caveWorld(), bounds, camera: { position: [6, 6, 22], target: [2, 9.5, 0] }, isLandscape: true };

const number = (min: number, max: number): fc.Arbitrary<number> =>
  fc.integer({ min: 0, max: 1000 }).map((at) => min + ((max - min) * at) / 1000);
const swings = fc.oneof(
  fc.tuple(fc.constant('orbit' as const), number(-1, 1), number(-1, 1)),
  fc.tuple(fc.constant('zoom' as const), number(1, 3), number(0, 1), number(0, 1)),
);
const moves = fc.oneof(
  swings,
  fc.tuple(fc.constant('zoom' as const), number(0.2, 1), number(0, 1), number(0, 1)),
  fc.tuple(fc.constantFrom('look' as const, 'pan' as const), number(-1, 1), number(-1, 1)),
  fc.tuple(fc.constant('fly' as const), number(-30, 30), number(-30, 30), number(-30, 30)),
);

/** Where the eye is after each move of random walks. */
function eyesOf(scene: Scene, move: typeof moves): Vec3[] {
  return fc.sample(fc.array(move, { minLength: 12, maxLength: 12 }), { numRuns: 30, seed: 1 }).flatMap((walk) => {
    const viewpoint = new Viewpoint(scene);
    return walk.map(([name, a, b, c = 0]) => {
      // A zoom aims at some point of the picture.
      if (name === 'zoom') viewpoint.zoom(a, cameraRay(viewpoint.camera, [b, c], [1, 1]).direction);
      else viewpoint[name](a, b, c);
      return viewpoint.camera.position;
    });
  });
}

function isSolid({ world }: Scene, point: Vec3): boolean {
  const { shape, alpha } = world.palette[world.getBlock(point.map(Math.floor))];
  const inCell = point.map((value) => value - Math.floor(value));
  return alpha === 1 && shape.some(({ min, max }) => inCell.every((at, axis) => at >= min[axis] && at <= max[axis]));
}

describe.each([
  ['hall', hall, 0],
  ['village', village, 1],
  ['cave', cave, 2],
])('in the %s', (_, scene, lowest) => {
  test('no move ends in a block, next to one, or under the ground', () => {
    const near = [0, 1, 2].flatMap((axis) => [-0.3, 0.3].map((offset) => [0, 0, 0].with(axis, offset)));
    const touches = (eye: Vec3): boolean =>
      near.some((offset) =>
        isSolid(
          scene,
          eye.map((value, axis) => value + offset[axis]),
        ),
      );
    expect(eyesOf(scene, moves).filter((eye) => touches(eye) || !(eye[1] > lowest))).toEqual([]);
  });

  test('a turn and the same turn back end where they began', () => {
    const viewpoint = new Viewpoint(scene);
    for (const [right, up] of [
      [0.05, -0.02],
      [0, 0.04],
    ])
      for (const sign of [1, -1]) for (let step = 0; step < 20; step++) viewpoint.orbit(right * sign, up * sign);
    const { position } = viewpoint.camera;
    expect(Math.hypot(...position.map((value, axis) => value - scene.camera.position[axis]))).toBeLessThan(0.01);
  });
});

test('the eye never leaves the hall', () => {
  const isInside = ([x, y, z]: Vec3): boolean => x > -16 && x < 17 && y > 0 && y < 9 && z > -14 && z < 18;
  expect(eyesOf(hall, moves).filter((eye) => !isInside(eye))).toEqual([]);
});

test('turning and zooming out keep the open sky overhead', () => {
  for (const scene of [village, cave]) {
    const isCovered = ([x, y, z]: Vec3): boolean =>
      Array.from({ length: 100 }).some((_, up) => scene.world.getBlock([x, y + up, z].map(Math.floor)) !== 0);
    expect(eyesOf(scene, swings).filter(isCovered)).toEqual([]);
  }
});

test('zoomed out beyond the edge of the land, the eye looks down on it', () => {
  const viewpoint = new Viewpoint(village);
  viewpoint.zoom(3, cameraRay(village.camera, [0.5, 0.1], [1, 1]).direction);
  const { position, target } = viewpoint.camera;
  expect([position[2] > 150, position[1] > target[1] + 40]).toEqual([true, true]);
});

test('the wheel keeps the street under the pointer, comes up to it and not past it, and goes back', () => {
  const viewpoint = new Viewpoint(village);
  const ray = (): ReturnType<typeof cameraRay> => cameraRay(viewpoint.camera, [330, 470], [800, 560]);
  const underPointer = (): Vec3 => raycast(village.world, ray())!.point;
  const street = underPointer();
  const turnWheel = (factor: number, notches: number): number => {
    for (let notch = 0; notch < notches; notch++) viewpoint.zoom(factor, ray().direction);
    return Math.hypot(...viewpoint.camera.position.map((value, axis) => value - street[axis]));
  };
  const first = turnWheel(1, 0);
  expect(turnWheel(0.85, 4) / first).toBeCloseTo(0.85 ** 4);
  expect(underPointer()).toEqual(street.map((value) => expect.closeTo(value)));
  expect(turnWheel(1 / 0.85, 4)).toBeCloseTo(first);
  expect(turnWheel(0.85, 30)).toBeLessThan(3);
});

describe.each(['air', 'open door'])('a doorway of %s', (filling) => {
  const leaf = { min: [0, 0, 0], max: [3 / 16, 1, 1] };
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'wall' }, { name: 'open door', shape: [leaf] }] });
  world.fill({ origin: [-4, 0, 0], size: [9, 5, 1] }, 1);
  world.fill({ origin: [0, 0, 0], size: [1, 2, 1] }, world.idOf(filling));
  const depthReached = (x: number, y: number): number => {
    const camera = { position: [x, y, 4], target: [x, y, 0] };
    const viewpoint = new Viewpoint({ world, bounds: { origin: [-4, 0, -8], size: [9, 5, 16] }, camera });
    for (let frame = 0; frame < 30; frame++) viewpoint.fly(16 / 60, 0, 0);
    return viewpoint.camera.position[2];
  };

  test('lets in an eye that is off its middle, or near its top', () => {
    for (const x of [0.1, 0.3, 0.5, 0.7, 0.9]) for (const y of [1, 1.9]) expect(depthReached(x, y)).toBeLessThan(-1);
  });

  test('does not draw in one that flies at the wall beside it', () => {
    for (const x of [-0.5, 1.5]) expect(depthReached(x, 1)).toBeGreaterThan(1.3);
  });
});

test('an eye that has flown up to a cliff does not leap at the next turn', () => {
  const viewpoint = new Viewpoint({ ...cave, camera: { position: [0.5, 4, 22], target: [0.5, 4, 0] } });
  viewpoint.fly(17, 0, 0);
  viewpoint.orbit(0.01, 0);
  expect(viewpoint.camera.position[1]).toBeCloseTo(4, 0);
});

test('the keys still lead into the cave, as far as its back wall', () => {
  const viewpoint = new Viewpoint({ ...cave, camera: { position: [0.5, 5, 22], target: [0.5, 5, 0] } });
  viewpoint.fly(100, 0, 0);
  expect(viewpoint.camera.position[2]).toBeCloseTo(-15.4, 0);
});

test('blocks that are not drawn are not in the way', () => {
  const cut = { origin: hall.bounds.origin, size: hall.bounds.size.with(1, 3) };
  const viewpoint = new Viewpoint({ ...hall, room: undefined, bounds: cut });
  viewpoint.fly(0, 0, 20);
  expect(viewpoint.camera.position[1]).toBeCloseTo(28);
});
