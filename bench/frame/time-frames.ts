import { Renderer, type LightingMode, type Quality } from 'fulgur';
import { villageScene } from 'fulgur/terrain';
import { deviceWith } from '../device-with.js';
import type { Bench, Row } from '../harness.js';
import type { Script } from './scripts.js';

const SETTLING_FRAMES = 30;

/** The same device, and a wait for all that it is compiling in the background, which would take a core from the samples. */
export function watchCompiles(real: GPUDevice): { device: GPUDevice; compiled: () => Promise<unknown> } {
  const pending: Promise<unknown>[] = [];
  const watch = <Pipeline>(compile: Promise<Pipeline>): Promise<Pipeline> => {
    pending.push(compile);
    return compile;
  };
  const device = deviceWith(real, {
    createRenderPipelineAsync: (descriptor: GPURenderPipelineDescriptor) =>
      watch(real.createRenderPipelineAsync(descriptor)),
    createComputePipelineAsync: (descriptor: GPUComputePipelineDescriptor) =>
      watch(real.createComputePipelineAsync(descriptor)),
  });
  return { device, compiled: () => Promise.all(pending.splice(0)) };
}

export async function timeFrames(
  bench: Bench,
  name: string,
  script: Script,
  quality: Quality,
  size: number[],
  lighting?: LightingMode,
): Promise<Row> {
  const { camera, ...window } = villageScene();
  const { device, compiled } = watchCompiles(bench.device);
  const renderer = await Renderer.create(device, { ...window, format: 'rgba8unorm', quality, lighting });
  const target = device.createTexture({ size, format: 'rgba8unorm', usage: GPUTextureUsage.RENDER_ATTACHMENT });
  const next = script(renderer, { ...window, camera });
  // A renderer takes some frames to fit its pipelines to a scene. Tiny ones do.
  const tiny = device.createTexture({ size: [16, 9], format: target.format, usage: target.usage });
  for (let seed = 0; seed < SETTLING_FRAMES; seed++)
    await bench.submit((encoder) => renderer.encode(encoder, { target: tiny, camera, ...next(seed) }));
  await renderer.settle(next(0));
  const row = await bench.gpu(
    `${name}, ${quality} at ${size.join('×')}`,
    (encoder, timer, seed) => renderer.encode(encoder, { target, camera, ...next(seed) }, timer),
    { prepare: compiled },
  );
  for (const owned of [renderer, target, tiny]) owned.destroy();
  return row;
}
