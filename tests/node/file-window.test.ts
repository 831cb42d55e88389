import fc from 'fast-check';
import { VoxelWorld } from 'fulgur';
import { expect, test } from 'vitest';
import { boxContains } from '../../src/core/box.js';
import { cellAt, windowFor } from '../../src/node/file-window.js';

/** Rock from y = -64 to 99, with a mountain up to 199 in one corner. */
const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }] });
world.fill({ origin: [0, -64, 0], size: [224, 164, 224] }, 1);
world.fill({ origin: [0, 100, 0], size: [32, 100, 32] }, 1);
const content = world.contentBounds()!;
const point = fc
  .tuple(fc.nat(2239), fc.integer({ min: -640, max: 1999 }), fc.nat(2239))
  .map((tenths) => tenths.map((value) => value / 10));

test("a region's window holds the eye and the target, wherever they are", () => {
  const property = fc.property(point, fc.option(point, { nil: undefined, freq: 2 }), (eye, target) => {
    const bounds = windowFor(world, content, true, { eye, target });
    expect([eye, target ?? eye].map((each) => boxContains(bounds, cellAt(each)))).toEqual([true, true]);
    // An eye in the air must not lift the window off the ground.
    expect(bounds.origin[1]).toBeLessThan(100);
  });
  fc.assert(property, { seed: 1, numRuns: 12, examples: [[[48, 40, 150], undefined]] });
});

test('it keeps its size for an eye in a cave, and its given side for a far target', () => {
  expect(windowFor(world, content, true, { eye: [48, -20, 150] }).size).toEqual([144, 72, 144]);
  const narrow = windowFor(world, content, true, { eye: [200, 110, 200], target: [40, 100, 40], side: 20 });
  expect([narrow.size[0], narrow.size[2], boxContains(narrow, cellAt([200, 110, 200]))]).toEqual([20, 20, true]);
});
