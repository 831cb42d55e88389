import fc from 'fast-check';
import { contentWindow, REGION_WINDOW, VoxelWorld, type Box } from 'fulgur';
import { readWorld } from 'fulgur/formats';
import { describe, expect, test } from 'vitest';
import { boxContains, forEachCell } from '../../src/core/box.js';
import { hasData, readData } from '../support/data.js';
import { expectRefusal } from '../support/errors.js';

const KINDS = 300;
const maxSize = [96, 32, 96];

/** Flat ground, 384 cells a side, whose top layer is y = 0. */
function plain(): VoxelWorld {
  const world = new VoxelWorld({ palette: Array.from({ length: KINDS + 1 }, (_, id) => ({ name: String(id) })) });
  world.fill({ origin: [0, -40, 0], size: [384, 41, 384] }, 1);
  return world;
}

/** Sixteen huts of eight materials. Returns their box. */
function buildHamlet(world: VoxelWorld, x: number, z: number): Box {
  for (let hut = 0; hut < 16; hut++)
    world.fill({ origin: [x + 10 * (hut & 3), 1, z + 10 * (hut >> 2)], size: [6, 4, 6] }, 2 + (hut % 8));
  return { origin: [x, 0, z], size: [36, 5, 36] };
}

test('buildings win over a display of every block, and over a mixture underground', () => {
  const place = fc.integer({ min: 170, max: 345 });
  const property = fc.property(place, fc.nat(345), (x, z) => {
    const world = plain();
    forEachCell({ origin: [0, 0, 0], size: [32, 1, 96] }, (column, _, row) =>
      world.setBlock([2 * column, 1, 2 * row], 2 + ((column + 32 * row) % (KINDS - 1))),
    );
    for (let layer = 2; layer < 30; layer++) world.fill({ origin: [0, -layer, 250], size: [100, 1, 100] }, layer);
    const hamlet = buildHamlet(world, x, z);
    expect(boxContains(contentWindow(world, { maxSize }), hamlet)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 6 });
});

test('a spire does not lift the window off the ground', () => {
  const world = plain();
  const hamlet = buildHamlet(world, 200, 200);
  world.fill({ origin: [207, 1, 207], size: [2, 150, 2] }, 1);
  for (const centre of [undefined, [210, 210]]) {
    const window = contentWindow(world, { maxSize, centre });
    expect([boxContains(window, hamlet), window.size]).toEqual([true, maxSize]);
  }
  expect(contentWindow(world, { maxSize, centre: [210, 150, 210] }).origin[1]).toBe(119);
});

test('any window is within its limits and holds blocks', () => {
  const cell = fc.array(fc.integer({ min: -200, max: 200 }), { minLength: 3, maxLength: 3 });
  const size = fc.array(fc.integer({ min: 1, max: 150 }), { minLength: 3, maxLength: 3 });
  const property = fc.property(fc.array(cell, { minLength: 1, maxLength: 8 }), size, (cells, limits) => {
    const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }] });
    for (const at of cells) world.setBlock(at, 1);
    const window = contentWindow(world, { maxSize: limits });
    expect(boxContains({ origin: window.origin, size: limits }, window)).toBe(true);
    expect(world.getBlocks(window).includes(1)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('refuses what is not a world, and options that are unknown or mistyped, even for an empty world', async () => {
  const world = new VoxelWorld({ palette: [{ name: 'air' }] });
  await expectRefusal(() => contentWindow({} as never), /must be a VoxelWorld/);
  await expectRefusal(() => contentWindow(world, { center: [0, 0] } as never), /options.center: There is no/);
  await expectRefusal(() => contentWindow(world, REGION_WINDOW as never), /options .* must be an object/);
  await expectRefusal(() => contentWindow(world, { maxSize: 64 as never }), /maxSize is 64/);
  await expectRefusal(() => contentWindow(world, { centre: 0 as never }), /centre is 0/);
  await expectRefusal(() => contentWindow(world, { centre: [1] }), /\[x, z\] or \[x, y, z\]/);
});

describe.skipIf(!hasData)('real regions', () => {
  const open = async (path: string): Promise<[VoxelWorld, Box]> => {
    const world = await readWorld(readData(`mca/${path}.mca`), { onWarning: () => {} });
    return [world, contentWindow(world, { maxSize: REGION_WINDOW })];
  };

  test('the village opens on the village', async () => {
    const [, window] = await open('village/r.0.0');
    expect(boxContains(window, { origin: [140, -62, 275], size: [100, 8, 100] })).toBe(true);
  });

  test('the land over the lush caves opens on its surface', async () => {
    const [world, { origin, size }] = await open('lush-caves/r.-1.0');
    const hasBlocks = (x: number, z: number, from: number, height: number): boolean =>
      world.getBlocks({ origin: [x, from, z], size: [1, height, 1] }).some(Boolean);
    let [columns, shown] = [0, 0];
    forEachCell({ origin, size: size.with(1, 1) }, (x, y, z) => {
      columns += Number(hasBlocks(x, z, -64, 384));
      shown += Number(hasBlocks(x, z, y, size[1]) && !hasBlocks(x, z, y + size[1], 256));
    });
    expect(size).toEqual([64, 72, 144]);
    expect(shown / columns).toBeGreaterThan(0.95);
  });
});
