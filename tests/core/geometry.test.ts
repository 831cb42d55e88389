import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boxVolume, intersectBoxes, splitBox, subtractBox, type Box } from '../../src/core/box.js';
import { RangeAllocator } from '../../src/core/range-allocator.js';

const triple = (min: number, max: number): fc.Arbitrary<number[]> =>
  fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });
const box = fc.record({ origin: triple(-9, 9), size: triple(1, 14) });
const volumeOf = (boxes: readonly (Box | undefined)[]): number =>
  boxes.reduce((sum, each) => sum + (each ? boxVolume(each) : 0), 0);

test('subtracting and splitting boxes keep every cell once', () => {
  const property = fc.property(box, box, (a, b) => {
    const rest = subtractBox(a, b);
    expect(volumeOf([...rest, intersectBoxes(a, b)])).toBe(boxVolume(a));
    expect(volumeOf(rest.map((piece) => intersectBoxes(piece, b)))).toBe(0);
    expect(volumeOf(splitBox(a, b.size))).toBe(boxVolume(a));
  });
  fc.assert(property, { seed: 1 });
});

test('allocated ranges never overlap, and freeing all of them leaves nothing', () => {
  const property = fc.property(fc.array(fc.integer({ min: -20, max: 30 }), { maxLength: 80, size: 'max' }), (steps) => {
    const allocator = new RangeAllocator();
    const live: number[][] = [];
    for (const step of steps) {
      if (step > 0) live.push([allocator.allocate(step), step]);
      else for (const [start, length] of live.splice(-step % (live.length || 1), 1)) allocator.free(start, length);
      const sorted = live.toSorted((a, b) => a[0] - b[0]);
      expect(sorted.every(([start, length], at) => start + length <= (sorted[at + 1]?.[0] ?? allocator.end))).toBe(
        true,
      );
    }
    for (const [start, length] of live) allocator.free(start, length);
    expect(allocator.end).toBe(0);
  });
  fc.assert(property, { seed: 1 });
});
