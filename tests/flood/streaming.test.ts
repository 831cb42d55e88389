import { Renderer, VoxelWorld, type MeshChanges } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { expect, onTestFinished, test } from 'vitest';
import { palette } from '../../demos/flight/palette.js';
import { applyBlocks, STEP, Streamer } from '../../demos/flight/streamer.js';
import { device, submit } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';

test('memory stays flat over 2,000 blocks, a million from the origin, and the light equals a fresh solve', async () => {
  const [streamer, world] = [new Streamer(), new VoxelWorld({ palette: palette() })];
  const size = [64, 96, 32];
  let meshes: MeshChanges = new Map();
  const renderer = await Renderer.create(device, {
    world,
    bounds: { origin: [0, 0, 0], size },
    format: 'rgba8unorm',
    quality: 'low',
    meshes: { update: () => meshes },
  });
  const target = device.createTexture({
    size: [16, 16],
    format: 'rgba8unorm',
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });
  onTestFinished(() => renderer.destroy());

  const [bytes, chunks, live] = [new Set<number>(), [] as number[], new Set<string>()];
  for (let x = 1_000_000; x <= 1_002_016; x += STEP) {
    const delivery = streamer.moveTo({ origin: [x, 0, 0], size });
    applyBlocks(world, delivery);
    meshes = delivery.meshes;
    for (const [key, mesh] of meshes) live[mesh ? 'add' : 'delete'](key);
    renderer.moveTo(delivery.origin);
    const camera = { position: [x, 90, 16], target: [x + 32, 20, 16] };
    submit((encoder) => renderer.encode(encoder, { target, camera }));
    await device.queue.onSubmittedWorkDone();
    bytes.add(renderer.byteLength);
    chunks.push(live.size);
  }
  expect(Math.max(...bytes) / Math.min(...bytes)).toBeLessThan(1.004);
  expect([Math.min(...chunks) > 0, Math.max(...chunks) <= 2 * 3]).toEqual([true, true]);
  expect(world.contentBounds()!.size[0]).toBe(size[0] + 2 * STEP);
  const fresh = new CpuFloodLight({ world, bounds: renderer.bounds });
  expect(maxDifference(await renderer.light.read(), fresh.read())).toBe(0);
});
