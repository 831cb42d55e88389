import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LampSieve } from '../../src/rays/lamp-sieve.js';
import { snapLamp } from '../../src/rays/lamps.js';

const triple = (each: fc.Arbitrary<number>): fc.Arbitrary<number[]> => fc.array(each, { minLength: 3, maxLength: 3 });

test('a sieve finds the lamps in front of a patch that reach it or its padding, and no others', () => {
  const origin = [-64, 999_999_968, 32];
  const lamp = fc.record({ at: triple(fc.integer({ min: -300, max: 620 })), range: fc.integer({ min: 1, max: 64 }) });
  const patch = fc.record({
    low: triple(fc.integer({ min: 0, max: 31 })),
    size: triple(fc.integer({ min: 1, max: 12 })),
    face: fc.integer({ min: 0, max: 5 }),
    depth: fc.constantFrom(0, 0.5, 1),
  });
  let [passed, refused] = [0, 0];
  const property = fc.property(
    fc.array(lamp, { maxLength: 100, size: 'max' }),
    patch,
    (given, { low, size, face, depth }) => {
      const axis = face >> 1;
      const lamps = given.map(({ at, range }) =>
        snapLamp({ position: at.map((tenths, k) => origin[k] + tenths / 10), range, radius: 0, color: [1, 1, 1] }),
      );
      const min = low.with(axis, low[axis] + depth);
      const max = low.map((start, k) => Math.min(start + size[k], 32)).with(axis, min[axis]);
      const extents = Int32Array.from([...min, ...max].map((cells) => 256 * cells).concat(face));
      const sieve = new LampSieve(lamps, origin);
      sieve.sift(extents, 0);
      const found = new Set(sieve.found.subarray(0, sieve.find(extents, 0)));
      lamps.forEach(({ position, range }, index) => {
        const at = position.map((steps, k) => steps / 256 - origin[k]);
        const gaps = at.map((value, k) =>
          Math.max(Math.max(min[k] - value, value - max[k]) - (k === axis ? 0 : 0.5), 0),
        );
        const beyond = (at[axis] - min[axis]) * (face & 1 ? 1 : -1) > 0 ? Math.hypot(...gaps) - range / 256 : Infinity;
        // It may err only towards finding, and by a few steps.
        if (beyond > 0 && beyond < 0.03) return;
        expect(found.has(index)).toBe(beyond <= 0);
        if (beyond <= 0) passed++;
        else refused++;
      });
    },
  );
  fc.assert(property, { seed: 17, numRuns: 200 });
  expect(Math.min(passed, refused)).toBeGreaterThan(500);
});
