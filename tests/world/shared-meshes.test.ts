import fc from 'fast-check';
import { MeshSet, VoxelWorld, type ChunkMesh } from 'fulgur';
import { expect, test } from 'vitest';
import { SharedMeshes } from '../../src/world/shared-meshes.js';

const coordinate = fc.integer({ min: -40, max: 40 });
const step = fc.record({ x: coordinate, id: fc.nat(1), slide: coordinate, follower: fc.nat(1) });

test('each follower ends with the meshes of a fresh set, however seldom it looks', () => {
  fc.assert(
    fc.property(fc.array(step, { minLength: 1, maxLength: 12 }), (steps) => {
      const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }] });
      const size = [48, 2, 2];
      const shared = new SharedMeshes(new MeshSet(world, { origin: [0, 0, 0], size }));
      const followers = [0, 1].map(() => ({ source: shared.follow(), held: new Map<string, ChunkMesh | undefined>() }));
      for (const { x, id, slide, follower } of steps) {
        world.fill({ origin: [x, 0, 0], size: [20, 1, 1] }, id);
        const [{ source, held }, bounds] = [followers[follower], { origin: [slide, 0, 0], size }];
        shared.update(bounds);
        for (const [key, mesh] of source.update()) held.set(key, mesh);
        expect(Object.fromEntries(held)).toEqual(Object.fromEntries(new MeshSet(world, bounds).update()));
        expect(source.update().size).toBe(0);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
