import { FloodLight, floodSamplingWgsl, VoxelWorld } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { expect, onTestFinished, test } from 'vitest';
import { evaluateWgsl } from '../../bench/verify/evaluate.js';
import { randomStream } from '../../src/core/hash.js';
import { countCalls, device, encode } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';

test('a sealed cavern is written without solving, keeps its flags, and lights up for a lamp or a shaft', async () => {
  const world = new VoxelWorld({
    palette: [
      { name: 'air' },
      { name: 'stone' },
      { name: 'slab', opacity: 0, closedFaces: ['-y'] },
      { name: 'lamp', emission: 15 },
    ],
  });
  const [bounds, random] = [{ origin: [-21, -5, 3], size: [61, 40, 45] }, randomStream(4)];
  world.fill({ origin: [-60, 200, -40], size: [160, 1, 160] }, 1);
  world.setBlocks(
    bounds,
    new Uint16Array(61 * 40 * 45).map((_, at) => (at < 61 * 45 * 9 ? Math.floor(3 * random()) : 0)),
  );
  const [light, twin] = [await FloodLight.create(device, { world, bounds }), new CpuFloodLight({ world, bounds })];
  onTestFinished(() => light.destroy());
  expect(countCalls(GPUComputePassEncoder.prototype, ['dispatchWorkgroups'], () => encode(light))).toHaveLength(1);

  const cells = Array.from({ length: 2000 }, () =>
    bounds.origin.map((start, axis) => start + Math.floor(random() * bounds.size[axis])),
  );
  const flags = cells.map((cell) => [0, 64, 4][world.getBlock(cell)]);
  const source = `${floodSamplingWgsl}
    @group(0) @binding(0) var light: texture_3d<u32>;
    @group(0) @binding(1) var<uniform> window: GridWindow;`;
  const read = 'vec4f(f32(floodTexel(light, window, vec3i(input.xyz))) / 65536.0)';
  const onGpu = await evaluateWgsl(device, source, read, cells, [light.texture.createView(), light.windowBuffer]);
  expect(cells.map((_, index) => onGpu[4 * index])).toEqual(flags);
  expect(cells.map((cell) => twin.floodTexel(cell) / 65536)).toEqual(flags);

  // The farthest that each reaches, across the borders of bricks.
  for (const [cell, id, far, level] of [
    [[7, 25, 23], 3, [21, 25, 23], 0x111],
    [[-8, 200, 24], 0, [-8, 30, 10], 0x1000],
  ] as const) {
    for (const [placed, expected] of [
      [id, level],
      [world.getBlock(cell), 0],
    ]) {
      world.setBlock(cell, placed);
      encode(light);
      expect(twin.lightAt(far)).toBe(expected);
      expect(maxDifference(await light.read(), twin.read())).toBe(0);
    }
  }
});
