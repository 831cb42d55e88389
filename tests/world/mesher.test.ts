import fc from 'fast-check';
import { VoxelWorld, type Box } from 'fulgur';
import { expect, test } from 'vitest';
import { boxBetween, boxContains, forEachCell } from '../../src/core/box.js';
import { FACE_NORMALS } from '../../src/core/faces.js';
import { randomStream } from '../../src/core/hash.js';
import { add } from '../../src/core/vector.js';
import { MeshSet, type MeshChanges } from '../../src/world/mesh-set.js';
import { QUAD_CUT, unpackQuad, type Quad } from '../../src/world/quads.js';

const palette = [
  { name: 'air' },
  { name: 'stone' },
  { name: 'dirt' },
  { name: 'glass', opacity: 0, alpha: 0.3, color: '#fff' },
  { name: 'slab', opacity: 0, closedFaces: ['-y' as const] },
  { name: 'water', opacity: 2, material: 'water' as const },
  { name: 'plant', opacity: 0, shape: 'cross' as const },
];
const [AIR, STONE, DIRT, GLASS, SLAB, WATER, PLANT] = palette.keys();
const BOUNDS = { origin: [-64, -64, -64], size: [128, 128, 128] };

/** Every quad, in world coordinates. */
function quadsIn(meshes: MeshChanges): Quad[] {
  return [...meshes.values()].flatMap((mesh) =>
    Array.from({ length: mesh?.groupStarts.at(-1) ?? 0 }, (_, index) => {
      const quad = unpackQuad(mesh!.quads, index);
      return { ...quad, min: add(quad.min, mesh!.box.origin), max: add(quad.max, mesh!.box.origin) };
    }),
  );
}

const quadsOf = (world: VoxelWorld, bounds: Box = BOUNDS): Quad[] => quadsIn(new MeshSet(world, bounds).update());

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

/** What shows of each cell in the bounds, worked out one face at a time. */
function facesWithin(world: VoxelWorld, bounds: Box): string[] {
  const faces: string[] = [];
  forEachCell(bounds, (...cell) => {
    const id = world.getBlock(cell);
    FACE_NORMALS.forEach((normal, face) => {
      const beside = add(cell, normal);
      const next = world.getBlock(beside);
      const isInner = id === PLANT || (id === SLAB && face === 3);
      const isHidden = next === STONE || (next === SLAB && face === 3) || (next === id && (id !== SLAB || face !== 2));
      const isCut = isHidden && !isInner;
      if (id === AIR || (id === PLANT && face !== 1 && face !== 5)) return;
      if (!isCut || !boxContains(bounds, { origin: beside, size: [1, 1, 1] }))
        faces.push([cell, face, id, isCut].join());
    });
  });
  return faces.sort();
}

test('as the bounds move and blocks change, quads cover what shows within them, though their memory is given away', () => {
  const triple = (min: number, max: number): fc.Arbitrary<number[]> =>
    fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });
  const step = fc.record({
    origin: triple(-14, 2),
    at: triple(-16, 12),
    size: triple(1, 12),
    id: fc.constantFrom(AIR, STONE, STONE, GLASS, SLAB, WATER, PLANT),
  });
  const property = fc.property(triple(1, 13), fc.array(step, { minLength: 8, maxLength: 8 }), (size, steps) => {
    const world = new VoxelWorld({ palette });
    world.fill({ origin: [-32, -32, -32], size: [64, 32, 32] }, STONE);
    const [meshes, held] = [new MeshSet(world, { origin: [0, 0, 0], size }), new Map() as MeshChanges];
    for (const { origin, at, id, ...edit } of steps) {
      world.fill({ origin: at, size: edit.size }, id);
      for (const [key, mesh] of meshes.update({ origin }))
        held.set(key, mesh && structuredClone(mesh, { transfer: [mesh.quads.buffer] }));
      const covered: string[] = [];
      for (const { min, max, face, id: shown, flags } of quadsIn(held)) {
        const layer = face & 1 ? Math.ceil(min[face >> 1]) - 1 : min[face >> 1];
        const cells = boxBetween(
          min.map(Math.floor).with(face >> 1, layer),
          max.map(Math.ceil).with(face >> 1, layer + 1),
        );
        forEachCell(cells, (...cell) => covered.push([cell, face, shown, (flags & QUAD_CUT) !== 0].join()));
      }
      expect(covered.sort().join(' ')).toBe(facesWithin(world, { origin, size }).join(' '));
    }
  });
  fc.assert(property, { seed: 17, numRuns: 25 });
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
