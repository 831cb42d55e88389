import fc from 'fast-check';
import { VoxelWorld, type Box } from 'fulgur';
import { expect, test } from 'vitest';
import { boxBetween, boxContains, forEachCell } from '../../src/core/box.js';
import { FACE_NORMALS } from '../../src/core/faces.js';
import { randomStream } from '../../src/core/hash.js';
import { add } from '../../src/core/vector.js';
import { MeshSet } from '../../src/world/mesh-set.js';
import { QUAD_CUT, unpackQuad, type Quad } from '../../src/world/quads.js';

const palette = [
  { name: 'air' },
  { name: 'stone' },
  { name: 'dirt' },
  { name: 'glass', opacity: 0, alpha: 0.3, color: '#fff' },
  { name: 'slab', opacity: 0, closedFaces: ['-y' as const] },
];
const [AIR, STONE, DIRT, GLASS, SLAB] = palette.keys();
const BOUNDS = { origin: [-64, -64, -64], size: [128, 128, 128] };

/** Every quad, in world coordinates. */
function quadsOf(world: VoxelWorld, bounds: Box = BOUNDS): Quad[] {
  return [...new MeshSet(world, bounds).update().values()].flatMap((mesh) =>
    Array.from({ length: mesh?.groupStarts.at(-1) ?? 0 }, (_, index) => {
      const quad = unpackQuad(mesh!.quads, index);
      return { ...quad, min: add(quad.min, mesh!.box.origin), max: add(quad.max, mesh!.box.origin) };
    }),
  );
}

test.each([STONE, SLAB])('a 20×7 floor of block %i is six quads', (id) => {
  const world = new VoxelWorld({ palette });
  world.fill({ origin: [1, 1, 1], size: [20, 1, 7] }, id);
  const top = id === SLAB ? 1.5 : 2;
  expect(quadsOf(world)).toHaveLength(6);
  expect(quadsOf(world)[3]).toMatchObject({ face: 3, id, min: [1, top, 1], max: [21, top, 8] });
});

test('quads cover each visible face exactly once', () => {
  const property = fc.property(fc.nat(), fc.integer({ min: -40, max: 20 }), (seed, start) => {
    const [world, random] = [new VoxelWorld({ palette }), randomStream(seed)];
    const box = { origin: [start, start, start], size: [19, 13, 17] };
    const density = random();
    world.setBlocks(
      box,
      new Uint16Array(19 * 13 * 17).map(() =>
        random() < density ? STONE : [AIR, AIR, DIRT, GLASS][Math.floor(4 * random())],
      ),
    );
    const expected: string[] = [];
    forEachCell(box, (...cell) => {
      FACE_NORMALS.forEach((normal, face) => {
        const [id, next] = [world.getBlock(cell), world.getBlock(add(cell, normal))];
        if (id !== AIR && id !== next && (next === AIR || next === GLASS)) expected.push([cell, face, id].join());
      });
    });
    const covered: string[] = [];
    for (const { min, max, face, id } of quadsOf(world)) {
      const layer = min[face >> 1] - (face & 1);
      forEachCell(boxBetween(min.with(face >> 1, layer), max.with(face >> 1, layer + 1)), (...cell) =>
        covered.push([cell, face, id].join()),
      );
    }
    expect(covered.sort().join(' ')).toBe(expected.sort().join(' '));
  });
  fc.assert(property, { seed: 1, numRuns: 12 });
});

test('ground that goes on past the bounds is closed with cut faces', () => {
  const world = new VoxelWorld({ palette });
  world.fill({ origin: [0, 0, 0], size: [30, 5, 30] }, STONE);
  const bounds = { origin: [3, 0, 3], size: [10, 10, 10] };
  const quads = quadsOf(world, bounds);
  expect(quads.map(({ flags }) => flags === QUAD_CUT)).toEqual([true, true, false, false, true, true]);
  expect(quads.every(({ min, max }) => boxContains(bounds, boxBetween(min, max)))).toBe(true);
});

test('an edit remeshes its chunk, and a neighbour only when it touches their border', () => {
  const world = new VoxelWorld({ palette });
  const meshes = new MeshSet(world, BOUNDS);
  meshes.update();
  world.setBlock([5, 5, 5], STONE);
  expect([...meshes.update().keys()]).toEqual(['0,0,0']);
  world.setBlock([0, 5, 5], STONE);
  expect([...meshes.update().keys()]).toEqual(['-1,0,0', '0,0,0']);
  expect(meshes.update().size).toBe(0);
});
