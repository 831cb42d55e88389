import fc from 'fast-check';
import { MeshSet, unpackQuad, VoxelWorld, type Box, type Vec3 } from 'fulgur';
import { expect, test } from 'vitest';
import { forEachCell } from '../../src/core/box.js';
import { FACE_NORMALS } from '../../src/core/faces.js';
import { add } from '../../src/core/vector.js';
import { QUAD_SLOPE, QUAD_WORDS, quadCount } from '../../src/world/quads.js';

const LEVELS = [0.125, 0.5, 0.875];
const FIRST_FLUID = 2;

const worldOf = (material: 'water' | 'opaque'): VoxelWorld =>
  new VoxelWorld({
    palette: [
      { name: 'air' },
      { name: 'stone' },
      ...LEVELS.map((level) => ({ name: 'fluid', fluid: 'a', level, material })),
    ],
  });

/** The corners of each of the fluid's faces, one cell's at a time, anticlockwise from outside. */
function facesOf(world: VoxelWorld, bounds: Box): Vec3[][] {
  const faces: Vec3[][] = [];
  for (const mesh of new MeshSet(world, bounds, 1).update().values()) {
    for (let at = 0; at < quadCount(mesh); at++) {
      const { face, id, flags, min, max } = unpackQuad(mesh!.quads, at);
      if (id < FIRST_FLUID) continue;
      const [first, second] = mesh!.quads.subarray(QUAD_WORDS * at);
      const bits = (first & 255) | (((first >> 16) & 255) << 8) | ((second & 255) << 16);
      const corners = (face & 1 ? [0, 1, 3, 2] : [0, 2, 3, 1]).map((corner) => {
        const [x, y, z] = [0, 1, 2].map((axis) => [face & 1, corner & 1, corner >> 1][(axis - (face >> 1) + 3) % 3]);
        const point = [x, y, z].map((isHigh, axis) => (isHigh ? max : min)[axis]);
        return flags & QUAD_SLOPE ? point.with(1, min[1] + (y * (((bits >> (6 * (x + 2 * z))) & 63) + 1)) / 64) : point;
      });
      faces.push(corners.map((corner) => add(corner, mesh!.box.origin)));
    }
  }
  return faces;
}

/** In a closed skin, each edge is walked as often one way as the other. */
function openEdgesOf(faces: readonly Vec3[][]): string[] {
  const balance = new Map<string, number>();
  for (const corners of faces) {
    corners.forEach((from, at) => {
      const ends = [from.join(), corners[(at + 1) % 4].join()];
      const key = ends.toSorted().join(' ');
      balance.set(key, (balance.get(key) ?? 0) + (ends[0] < ends[1] ? 1 : -1));
    });
  }
  return [...balance].filter(([, sum]) => sum !== 0).map(([key]) => key);
}

const HEAP = { origin: [-2, -2, -2], size: [4, 4, 4] };
const ids = fc.array(fc.constantFrom(0, 2, 3, 4), { minLength: 64, maxLength: 64 });

test.each(['water', 'opaque'] as const)(
  'any heap of %s fluid over a corner of chunks has a closed skin',
  (material) => {
    const property = fc.property(ids, (heap) => {
      const world = worldOf(material);
      world.setBlocks(HEAP, Uint16Array.from(heap));
      const faces = facesOf(world, { origin: [-8, -8, -8], size: [16, 16, 16] });
      let wanted = 0;
      forEachCell(HEAP, (...cell) => {
        if (world.getBlock(cell) > 0)
          wanted += FACE_NORMALS.filter((step) => world.getBlock(add(cell, step)) === 0).length;
      });
      expect(faces).toHaveLength(wanted);
      expect(openEdgesOf(faces)).toEqual([]);
    });
    fc.assert(property, { seed: 23, numRuns: 25 });
  },
);

test('a lake that the bounds cut is closed at its own level, shows under a ceiling, and has a quad for a row', () => {
  const world = worldOf('water');
  world.fill({ origin: [-40, -3, -40], size: [80, 3, 80] }, 4);
  world.fill({ origin: [-40, 0, -40], size: [80, 1, 80] }, 1);
  const bounds = { origin: [1, -2, 1], size: [20, 5, 6] };
  const faces = facesOf(world, bounds);
  expect(openEdgesOf(faces)).toEqual([]);
  expect(Math.max(...faces.flat().map(([, y]) => y))).toBe(-0.125);
  const meshes = [...new MeshSet(world, { origin: [1, -1, 1], size: [20, 1, 6] }).update().values()];
  const tops = Array.from({ length: quadCount(meshes[0]) }, (_, at) => unpackQuad(meshes[0]!.quads, at)).filter(
    ({ face }) => face === 3,
  );
  expect(tops).toHaveLength(6);
});

test('a stream falls evenly from cell to cell, and rises to meet a fall', () => {
  const world = worldOf('water');
  world.setBlocks({ origin: [0, 0, 0], size: [4, 2, 1] }, Uint16Array.of(4, 4, 3, 2, 4, 0, 0, 0));
  const tops = facesOf(world, { origin: [0, 0, 0], size: [4, 2, 1] })
    .flat()
    .filter(([, y]) => y > 0 && y <= 1);
  const heights = [1, 2, 3, 4].map((along) => [...new Set(tops.filter(([x]) => x === along).map(([, y]) => y))]);
  expect(heights).toEqual([[1], [0.6875], [0.3125], [0.125]]);
});
