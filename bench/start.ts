// What a player waits for before the first picture. It can be measured once only, since an adapter keeps what it has compiled.
import { Renderer } from 'fulgur';
import { villageScene } from 'fulgur/terrain';
import { watchCompiles } from './frame/time-frames.js';
import { rowOf, type Bench, type SuiteResult } from './harness.js';

const SIZE = [640, 360];

export async function startSuite(bench: Bench): Promise<SuiteResult> {
  const { camera, ...window } = villageScene();
  const { device, compiled } = watchCompiles(bench.device);
  const target = device.createTexture({ size: SIZE, format: 'rgba8unorm', usage: GPUTextureUsage.RENDER_ATTACHMENT });
  const start = performance.now();
  const renderer = await Renderer.create(device, { ...window, format: target.format });
  const created = performance.now() - start;
  await bench.submit((encoder) => renderer.encode(encoder, { target, camera }));
  const drawn = performance.now() - start;
  await compiled();
  for (const owned of [renderer, target]) owned.destroy();
  return {
    workload: `the village by day, with its lake and its windows, at default settings and ${SIZE.join('×')}`,
    rows: [rowOf('Until Renderer.create resolves', [created]), rowOf('Until the first frame is drawn', [drawn])],
    figures: [],
  };
}
