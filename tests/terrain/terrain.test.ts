import { VoxelWorld } from 'fulgur';
import { Terrain, TERRAIN_HEIGHT, terrainPalette, villageScene } from 'fulgur/terrain';
import { expect, test } from 'vitest';
import { splitBox } from '../../src/core/box.js';
import { maxDifference } from '../support/pictures.js';

const box = { origin: [10, 0, -30], size: [70, TERRAIN_HEIGHT, 50] };

test('comes out the same however it is cut into boxes, and differently for another seed', () => {
  const world = new VoxelWorld({ palette: terrainPalette() });
  for (const part of splitBox(box, [19, 30, 23])) world.setBlocks(part, new Terrain(4).generate(part));
  expect(maxDifference(world.getBlocks(box), new Terrain(4).generate(box))).toBe(0);
  expect(maxDifference(world.getBlocks(box), new Terrain(5).generate(box))).toBeGreaterThan(0);
});

test('the valley has water, trees, crystals and lit windows, and the camera is in the open', () => {
  const { world, bounds, camera } = villageScene();
  const names = [...new Set(world.getBlocks(bounds))].map((id) => world.palette[id].name);
  expect(names).toEqual(
    expect.arrayContaining(['water', 'oak leaves', 'pine needles', 'violet crystal', 'cyan crystal', 'lit window']),
  );
  expect(world.getBlock(camera.position.map(Math.floor))).toBe(0);
});
