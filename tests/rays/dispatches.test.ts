import { RayLight, VoxelWorld } from 'fulgur';
import { CpuRayLight } from 'fulgur/cpu';
import { expect, test, vi } from 'vitest';
import { MAX_RAYS_PER_DISPATCH } from '../../src/rays/dispatches.js';
import { device, encode } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';

test('a bake of many rays is cut into bounded dispatches, also within one patch, and misses no texel', async () => {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }] });
  const bounds = { origin: [0, 0, 0], size: [8, 1, 8] };
  world.fill(bounds, 1);
  const lights = Array.from({ length: 40 }, (_, index) => ({
    position: [index / 5, 1.5, 4],
    radius: 0.01,
    intensity: 1,
  }));
  const options = { world, bounds, texelsPerBlock: 8 };
  const rays = await RayLight.create(device, { ...options, softSamples: 32 });
  rays.setLights(lights);
  const dispatches = vi.spyOn(GPUComputePassEncoder.prototype, 'dispatchWorkgroups');
  encode(rays);
  expect((await rays.readCounts()).rays).toBeGreaterThan(2 * MAX_RAYS_PER_DISPATCH);
  for (const [groups] of dispatches.mock.calls)
    expect(64 * (groups - 1) * 40 * 32).toBeLessThanOrEqual(MAX_RAYS_PER_DISPATCH);

  // Nothing casts a shadow, so one ray to each lamp gives the same light.
  const twin = new CpuRayLight({ ...options, softSamples: 1 });
  twin.setLights(lights);
  const [got, expected] = [await rays.read(), twin.read()].map(
    (patches) => patches.find(({ face }) => face === 3)!.texels,
  );
  expect(maxDifference(got, expected)).toBeLessThan(0.05);
  expect(Math.min(...got)).toBeGreaterThan(1);
});
