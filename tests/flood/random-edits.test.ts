import fc from 'fast-check';
import { VoxelWorld, type Box, type Vec3 } from 'fulgur';
import { expect, test } from 'vitest';
import { add } from '../../src/core/vector.js';
import { block, PLAIN_PALETTE, scatter, seededRuns, triple } from './arbitraries.js';
import { differences, oracleLight, unreported } from './oracle.js';
import { cpuSolver, gpuSolver } from './solvers.js';

const step = fc.oneof(
  fc.record({ kind: fc.constant('cell'), at: triple(-16, 46), id: fc.nat() }),
  fc.record({ kind: fc.constant('fill'), at: triple(-20, 40), size: triple(1, 40), id: fc.nat() }),
  fc.record({ kind: fc.constant('roof'), at: triple(-20, 20), height: fc.integer({ min: 20, max: 90 }), id: fc.nat() }),
  fc.record({ kind: fc.constant('noise'), at: triple(-20, 30), size: triple(4, 36), seed: fc.nat() }),
  fc.record({ kind: fc.constant('move'), by: fc.oneof(triple(-3, 3), triple(-20, 20), triple(-90, 90)) }),
  fc.record({ kind: fc.constant('grow'), at: triple(0, 20), block }),
);

test('after any edits and moves, GPU and CPU equal a fresh solve and report every change', async () => {
  const scenario = fc.record({
    origin: fc.oneof(triple(-70, 40), triple(-999_999_000, 999_999_000)),
    size: fc.array(fc.constantFrom(1, 7, 19, 30, 37), { minLength: 3, maxLength: 3 }),
    blocks: fc.array(block, { maxLength: 6 }),
    seed: fc.nat(),
    frames: fc.array(fc.array(step, { minLength: 1, maxLength: 4 }), { minLength: 3, maxLength: 6 }),
  });
  const property = fc.asyncProperty(scenario, async ({ origin, size, blocks, seed, frames }) => {
    const world = new VoxelWorld({ palette: [...PLAIN_PALETTE, ...blocks] });
    let bounds: Box = { origin, size };
    scatter(world, { origin: add(origin, [-18, -18, -18]), size: add(size, [36, 20, 36]) }, seed);
    // The least scratch memory, so that even these windows take several batches.
    const solvers = [await gpuSolver({ world, bounds, scratchBytes: 5 * 2 ** 20 }), await cpuSolver({ world, bounds })];
    let before: Uint16Array | undefined;
    for (const steps of [[], ...frames]) {
      const place = (at: Vec3): Vec3 => add(bounds.origin, at);
      for (const edit of steps) {
        const id = 'id' in edit ? edit.id % world.palette.length : 0;
        if (edit.kind === 'cell') world.setBlock(place(edit.at), id);
        if (edit.kind === 'fill') world.fill({ origin: place(edit.at), size: edit.size }, id);
        if (edit.kind === 'roof') world.fill({ origin: place(edit.at.with(1, edit.height)), size: [33, 1, 35] }, id);
        if (edit.kind === 'noise') scatter(world, { origin: place(edit.at), size: edit.size }, edit.seed);
        if (edit.kind === 'grow') world.setBlock(place(edit.at), world.addBlockType(edit.block));
        if (edit.kind === 'move') {
          [bounds, before] = [{ origin: place(edit.by), size }, undefined];
          for (const solver of solvers) solver.moveTo(bounds.origin);
        }
      }
      const expected = oracleLight(world, bounds);
      for (const solver of solvers) {
        const reported = solver.update();
        expect(differences(await solver.read(), expected, bounds)).toEqual([]);
        expect(unreported(before ?? expected, expected, bounds, reported)).toEqual([]);
      }
      before = expected;
    }
    for (const solver of solvers) solver.destroy();
  });
  await fc.assert(property, seededRuns(2, 16));
});
