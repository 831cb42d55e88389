import * as fulgur from 'fulgur';
import { requestDevice } from 'fulgur/node';
import { expect, onTestFinished, test } from 'vitest';
import { buildPart } from '../../src/gpu/resources.js';
import { device, encode } from '../support/gpu.js';

const bounds = { origin: [0, 0, 0], size: [8, 8, 8] };
const world = new fulgur.VoxelWorld({ palette: [{ name: 'air' }, { name: 'lamp', emission: 15 }] });
world.setBlock([4, 4, 4], 1);

/** Follows the device's real buffers and textures from creation to `destroy`, until the test ends. */
function trackLiveResources(): Set<GPUBuffer | GPUTexture> {
  const live = new Set<GPUBuffer | GPUTexture>();
  for (const method of ['createBuffer', 'createTexture'] as const) {
    const create = device[method].bind(device) as (descriptor: unknown) => GPUBuffer | GPUTexture;
    const value = (descriptor: unknown): GPUBuffer | GPUTexture => {
      const resource = create(descriptor);
      const destroy = resource.destroy.bind(resource);
      live.add(resource);
      return Object.defineProperty(resource, 'destroy', { value: () => live.delete(resource) && destroy() });
    };
    Object.defineProperty(device, method, { value, configurable: true });
    onTestFinished(() => void Reflect.deleteProperty(device, method));
  }
  return live;
}

test('destroy frees every buffer and texture of every part, over 100 cycles', async () => {
  const live = trackLiveResources();
  for (let cycle = 0; cycle < 100; cycle++) {
    // Between them, the two renderers hold every other part.
    const rays = await fulgur.RayLight.create(device, { world, bounds });
    const parts = [
      rays,
      await fulgur.Renderer.create(device, { world, bounds, format: 'rgba8unorm', quality: 'low' }),
      await fulgur.Renderer2D.create(device, { format: 'rgba8unorm' }),
    ];
    if (cycle % 25 === 0) encode(rays);
    expect(live.size).toBeGreaterThan(80);
    for (const part of parts) part.destroy();
    expect([...live].map(({ label }) => label)).toEqual([]);
  }
});

test('a renderer frees what it grew while drawing at several sizes and in every mode', async () => {
  const live = trackLiveResources();
  const renderer = await fulgur.Renderer.create(device, { world, bounds, format: 'rgba8unorm', quality: 'low' });
  for (const [index, mode] of fulgur.LIGHTING_MODES.entries()) {
    await renderer.setLighting(mode);
    const usage = GPUTextureUsage.RENDER_ATTACHMENT;
    const target = device.createTexture({ size: [16 + 8 * index, 16], format: 'rgba8unorm', usage });
    const camera = { position: [9, 9, 9], target: [4, 4, 4] };
    encode({ encode: (encoder) => renderer.encode(encoder, { target, camera }) });
    await renderer.readExposure();
    target.destroy();
  }
  renderer.destroy();
  expect([...live].map(({ label }) => label)).toEqual([]);
});

test('running out of memory is a clear error, and frees what was allocated', async () => {
  const live = trackLiveResources();
  const volume = {
    dimension: '3d',
    size: { width: 2048, height: 2048, depthOrArrayLayers: 2048 },
    format: 'rgba32uint',
  } as const;
  const building = buildPart(device, 'Giant', (resources) =>
    resources.watchMemory(() =>
      Array.from({ length: 4 }, () => resources.texture('volume', { ...volume, usage: GPUTextureUsage.COPY_DST })),
    ),
  );
  await expect(building).rejects.toMatchObject({ code: 'out-of-memory', message: /no room for the \d+ MiB.*Giant/ });
  expect(live.size).toBe(0);
});

test('a read that is under way when the device is lost fails by name, and the world lights again on a new one', async () => {
  const doomed = await requestDevice();
  const light = await fulgur.FloodLight.create(doomed, { world, bounds });
  const encoder = doomed.createCommandEncoder();
  light.encode(encoder);
  doomed.queue.submit([encoder.finish()]);
  const reading = light.read();
  doomed.destroy();
  await expect(reading).rejects.toMatchObject({ code: 'device-lost' });

  const again = await fulgur.FloodLight.create(device, { world, bounds });
  encode(again);
  expect(await again.read({ origin: [4, 5, 4], size: [1, 1, 1] })).toEqual(Uint16Array.of(0xfeee));
  again.destroy();
});
