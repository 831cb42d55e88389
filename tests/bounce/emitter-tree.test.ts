import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EmitterTree, powerOf, type Emitter, type LampNode } from '../../src/bounce/emitter-tree.js';
import { add } from '../../src/core/vector.js';

const leavesOf = (node: LampNode): Emitter[] => (node.emitter ? [node.emitter] : node.halves.flatMap(leavesOf));
const within = fc.integer({ min: -1000, max: 1000 });
const emitter = fc
  .record({
    low: fc.tuple(within, fc.integer({ min: -3, max: 3 }), within),
    side: fc.nat(5),
    red: fc.integer({ min: 1, max: 9 }),
  })
  .map(({ low, side, red }): Emitter => ({
    low,
    high: add(low, [1, 1, 1]),
    sides: 1 << side,
    radiance: [red, 1, 1],
    small: 0,
  }));

test('whatever came and went before, clusters hold each emitter once, in its box and with its power, and are the same', () => {
  const emitters = fc.uniqueArray(emitter, { maxLength: 80, selector: ({ low, sides }) => [low, sides].join() });
  fc.assert(
    fc.property(emitters, fc.nat(80), (all, removed) => {
      const [tree, fresh, kept] = [new EmitterTree(), new EmitterTree(), all.slice(removed)];
      for (const each of all) tree.add(each);
      tree.refit();
      for (const each of all.slice(0, removed)) tree.remove(each);
      for (const each of kept.toReversed()) fresh.add(each);
      const clusters = tree.clustersAt([0, 0, 0]);
      expect(new Set(clusters.flatMap(leavesOf))).toEqual(new Set(kept));
      expect(clusters.flatMap(leavesOf)).toHaveLength(kept.length);
      expect(clusters.map(leavesOf)).toEqual(fresh.clustersAt([0, 0, 0]).map(leavesOf));
      for (const cluster of clusters) {
        const leaves = leavesOf(cluster);
        expect(cluster.power).toBeCloseTo(leaves.reduce((sum, leaf) => sum + powerOf(leaf), 0));
        expect(cluster.low[0]).toBe(Math.min(...leaves.map(({ low }) => low[0])));
        expect(cluster.high[2]).toBe(Math.max(...leaves.map(({ high }) => high[2])));
      }
    }),
    { seed: 25 },
  );
});
