import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { readWorld } from 'fulgur/formats';
import { expect, test } from 'vitest';
import { hasData, readData } from '../support/data.js';
import { expectRefusal } from '../support/errors.js';
import { litematic } from './pack-writer.js';
import { countBlocks, nameAt, readWithWarnings } from './reading.js';

test('any region comes back as it was packed, whichever corner it was drawn from', async () => {
  const triple = (each: fc.Arbitrary<number>): fc.Arbitrary<number[]> => fc.tuple(each, each, each);
  const sizes = triple(fc.integer({ min: -5, max: 5 }).filter(Boolean));
  const property = fc.asyncProperty(
    triple(fc.integer({ min: -99, max: 99 })),
    sizes,
    fc.integer({ min: 1, max: 40 }),
    async (position, size, kinds) => {
      const sides = size.map(Math.abs);
      const cells = Array.from({ length: sides[0] * sides[1] * sides[2] }, (_, at) => `stone[n=${(7 * at) % kinds}]`);
      const world = await readWorld(gzipSync(await litematic({ position, size, cells })));
      const origin = position.map((start, axis) => Math.min(start, start + size[axis] - Math.sign(size[axis])));
      expect(world.contentBounds()).toEqual({ origin, size: sides });
      expect(Array.from(world.getBlocks({ origin, size: sides }), (id) => world.palette[id].name)).toEqual(cells);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a region's air does not erase another's blocks", async () => {
  const row = { position: [0, 0, 0], size: [2, 1, 1] };
  const world = await readWorld(
    await litematic({ ...row, cells: ['stone', 'dirt'] }, { ...row, cells: ['air', 'sand'] }),
  );
  expect([nameAt(world, [0, 0, 0]), nameAt(world, [1, 0, 0])]).toEqual(['stone', 'sand']);
});

test.each([
  [[40, 40, 40], /"part 0" is truncated/, 'corrupt-file'],
  [[9000, 9000, 9000], /chunks of 32³ cells/, 'limit-exceeded'],
  [[-(2 ** 31), 1, 1], /its size \[-2147483648/, 'corrupt-file'],
] as const)('a region that claims the size %j is refused', async (size, message, code) => {
  const file = await litematic({ position: [0, 0, 0], size, cells: ['stone'] });
  await expectRefusal(() => readWorld(file), message, code);
});

test.skipIf(!hasData).each([
  ['rose-farm', 979],
  ['sliding-door', 791],
  ['trencher', 4191],
  ['all-items', 860],
])('%s has the %i blocks that it counts itself, all known', async (name, count) => {
  const { world, warnings } = await readWithWarnings(readData(`litematic/${name}.litematic`));
  expect([countBlocks(world), warnings]).toEqual([count, []]);
});
