import fc from 'fast-check';
import { VoxelWorld } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { GroundMap } from '../../src/grid/ground-map.js';
import type { TexelStore } from '../../src/grid/texel-store.js';
import { allowanceOf } from '../../src/grid/upload-queue.js';
import { BOTTOMLESS } from '../../src/world/column-heights.js';

interface Texels {
  readonly width: number;
  readonly words: Uint32Array;
}

/** The map is made on the CPU, so arrays can hold it. */
const inMemory: TexelStore<Texels> = {
  maxSide: 2048,
  create: (_, [width, height]) => ({ width, words: new Uint32Array(4 * width * height) }),
  write({ width, words }, [x, y], [count, rows], texels) {
    for (let row = 0; row < rows; row++)
      words.set(texels.subarray(4 * count * row, 4 * count * (row + 1)), 4 * (x + width * (y + row)));
  },
  release: () => {},
};

const palette = [
  { name: 'air' },
  { name: 'rock' },
  { name: 'leaves', opacity: 1 },
  { name: 'top slab', opacity: 0, closedFaces: ['+y'] as const },
];
const SIZE = [40, 40, 40];

function wordsOfColumn(world: VoxelWorld, x: number, z: number): number[] {
  const isGround = (y: number): boolean => world.getBlock([x, y, z]) % 2 === 1;
  let top = 100;
  while (top > -60 && !isGround(top - 1)) top--;
  if (top === -60) return [0, 0];
  const open = Array.from({ length: 32 }, (_, depth) => (isGround(top - 1 - depth) ? 0 : 2 ** depth));
  return [top - BOTTOMLESS, open.reduce((sum, bit) => sum + bit)];
}

const place = fc.integer({ min: -400, max: 400 });
const side = fc.integer({ min: 1, max: 45 });
const step = fc.record({
  origin: fc.tuple(place, fc.integer({ min: -50, max: 50 }), place),
  size: fc.tuple(side, side, side),
  id: fc.nat(3),
  moves: fc.boolean(),
  isHurried: fc.boolean(),
});

test('the map has the ground of each column that it claims, and none of another place while it catches up', () => {
  let [checked, narrowed] = [0, 0];
  const property = fc.property(fc.array(step, { minLength: 4, maxLength: 8 }), (steps) => {
    const world = new VoxelWorld({ palette });
    const map = new GroundMap(world, inMemory, SIZE);
    let window = { origin: [0, 0, 0], size: SIZE };
    const corners: number[][] = [];
    const expectColumns = (): void => {
      const { low, high, base, size } = map.placement;
      // A column shares its texel with those a whole map away.
      for (const column of corners.flatMap(([x, z]) => [-1, 0, 1].map((turns) => [x + turns * size[0], z]))) {
        if (column.some((value, axis) => value < low[axis] || value >= high[axis])) continue;
        const [x, z] = column.map((value, axis) => (value - base[axis]) % size[axis]);
        const at = 2 * (x + size[0] * z);
        expect([...map.texture.words.subarray(at, at + 2)]).toEqual(wordsOfColumn(world, column[0], column[1]));
        checked++;
      }
    };
    for (const { origin, size, id, moves, isHurried } of steps) {
      world.fill({ origin, size }, id);
      world.fill({ origin: origin.with(1, origin[1] - 9), size: [2, 3, 1] }, 1);
      corners.push(
        [origin[0], origin[2]],
        [origin[0] + size[0] - 1, origin[2] + size[2] - 1],
        [origin[0] - 1, origin[2]],
      );
      map.follow(window);
      expectColumns();
      if (moves) window = { origin: origin.map((value) => -value >> 1), size: SIZE };
      map.follow(window, isHurried ? allowanceOf(0) : undefined);
      narrowed += Number(map.isPending);
      expectColumns();
    }
  });
  fc.assert(property, { seed: 5, numRuns: 12 });
  expect(checked).toBeGreaterThan(500);
  expect(narrowed).toBeGreaterThan(5);
});
