import fc from 'fast-check';
import { raycast, VoxelWorld, type Vec3 } from 'fulgur';
import { expect, test } from 'vitest';
import { add, distance, normalize, scale } from '../../src/core/vector.js';

const [STONE, SLAB, POST, WATER] = [1, 2, 3, 4];

function yard(): VoxelWorld {
  const world = new VoxelWorld({
    palette: [
      { name: 'air' },
      { name: 'stone' },
      { name: 'slab', opacity: 0, closedFaces: ['-y'] },
      { name: 'post', opacity: 0, shape: [{ min: [0.375, 0, 0.375], max: [0.625, 1, 0.625] }] },
      { name: 'water', opacity: 1 },
    ],
  });
  world.fill({ origin: [-8, 0, -8], size: [16, 3, 16] }, STONE);
  world.setBlock([2, 3, 0], SLAB);
  world.setBlock([0, 3, 0], POST);
  world.fill({ origin: [-6, 1, -6], size: [3, 2, 3] }, WATER);
  return world;
}

test('a ray passes beside a post and over a slab, and hits their own sides', () => {
  const world = yard();
  const down = (x: number, y = 9): unknown => raycast(world, { origin: [x, y, 0.5], direction: [0, -1, 0] });
  expect(down(0.2)).toMatchObject({ id: STONE, cell: [0, 2, 0] });
  expect(down(0.5)).toMatchObject({ id: POST, point: [0.5, 4, 0.5] });
  expect(down(2.5, 3.9)).toMatchObject({ id: SLAB, point: [2.5, 3.5, 0.5], normal: [0, 1, 0] });
  expect(raycast(world, { origin: [6, 3.9, 0.5], direction: [-1, 0, 0] })).toEqual({
    id: POST,
    cell: [0, 3, 0],
    point: [0.625, 3.9, 0.5],
    normal: [1, 0, 0],
  });
});

test('a filter passes through water, and bounds through what is not drawn', () => {
  const world = yard();
  const ray = { origin: [-4.5, 2.5, -4.5], direction: [0, -1, 0] };
  expect(raycast(world, ray)?.id).toBe(WATER);
  expect(raycast(world, ray, { filter: ({ name }) => name !== 'water' })?.cell).toEqual([-5, 0, -5]);
  const bounds = { origin: [-8, 0, -8], size: [16, 2, 16] };
  expect(raycast(world, { origin: [5.5, 9, 5.5], direction: [0, -1, 0] }, { bounds })).toMatchObject({
    cell: [5, 1, 5],
    normal: [0, 1, 0],
  });
});

test('any ray ends where small steps along it first enter a shape', () => {
  const world = yard();
  const isInShape = (point: Vec3): boolean =>
    world.palette[world.getBlock(point.map(Math.floor))].shape.some(({ min, max }) =>
      point.every((value, axis) => value - Math.floor(value) >= min[axis] && value - Math.floor(value) <= max[axis]),
    );
  const spot = fc.integer({ min: -100, max: 300 }).map((hundredths) => hundredths / 100 + 0.0013);
  const property = fc.property(spot, spot, spot, spot, (fromX, fromZ, toX, toZ) => {
    const [origin, direction] = [[fromX, 4.5, fromZ], normalize([toX - fromX, -1.5, toZ - fromZ])];
    let point: Vec3 = origin;
    while (!isInShape(point)) point = add(point, scale(direction, 0.002));
    expect(distance(raycast(world, { origin, direction })!.point, point)).toBeLessThan(0.003);
  });
  fc.assert(property, { seed: 4, numRuns: 60 });
});
