// The planner decides what needs no solving. Here light comes from as far as it can.
import { VoxelWorld } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { differences, oracleLight } from './oracle.js';

const palette = [{ name: 'air' }, { name: 'lamp', opacity: 0, emission: 15 }];

// Bricks are 8×32×8 here, with a corner at [0, 18, 0].
test.each([
  [7, 17, 7],
  [0, 18, 0],
  [7, 13, 7],
  [0, 22, 0],
  [3, 4, 3],
  [3, 31, 3],
])('a lamp at [%i, %i, %i] lights the farthest bricks that it reaches', (...cell) => {
  const [world, bounds] = [new VoxelWorld({ palette }), { origin: [-15, 0, -15], size: [38, 36, 38] }];
  world.setBlock(cell, 1);
  expect(differences(new CpuFloodLight({ world, bounds }).read(), oracleLight(world, bounds), bounds)).toEqual([]);
});

test.each([0, 1, 2])(
  'a lamp placed just outside the halo is found once the bounds move to it along axis %i',
  (axis) => {
    const world = new VoxelWorld({ palette });
    const light = new CpuFloodLight({ world, bounds: { origin: [0, 0, 0], size: [5, 5, 5] } });
    light.update();
    world.setBlock([2, 2, 2].with(axis, 21), 1);
    light.update();
    light.moveTo([0, 0, 0].with(axis, 8));
    expect(light.lightAt([2, 2, 2].with(axis, 12))).toBe(0xf666);
  },
);
