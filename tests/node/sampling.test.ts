import { VoxelWorld } from 'fulgur';
import { expect, test } from 'vitest';
import { autofocus } from '../../src/node/sampling.js';

const bounds = { origin: [-16, -16, -16], size: [32, 32, 32] };
const eye = { position: [0.5, 0.5, 30], target: [0.5, 0.5, 0] };

// A depth is that of a block's middle, since any of its faces may be hit.
test.each([
  ['the block in the middle, though another is nearer', [0, 0, -5, 2, 0, 10], 34.5],
  ['the block nearest an empty middle', [4, 0, 0, -9, 0, 8], 29.5],
  ['the target, if all blocks are outside the bounds', [0, 0, 20], 30],
])('the lens focuses on %s', (_, cells, depth) => {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }] });
  for (let at = 0; at < cells.length; at += 3) world.fill({ origin: cells.slice(at, at + 3), size: [2, 2, 1] }, 1);
  for (const camera of [eye, { ...eye, orthographicHeight: 30 }])
    expect(Math.abs(autofocus({ world, bounds }, camera) - depth)).toBeLessThanOrEqual(0.5001);
});
