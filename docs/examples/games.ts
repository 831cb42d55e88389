import { Clock, Renderer, VoxelWorld } from 'fulgur';

const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone', color: '#999' }] });
world.fill({ origin: [-8, -1, -8], size: [16, 1, 16] }, 1);
world.fill({ origin: [2, 0, -4], size: [1, 3, 6] }, 1);

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const bounds = { origin: [-8, -1, -8], size: [16, 8, 16] };
const renderer = await Renderer.create(device, { world, bounds, format, movingLights: true });

// A flag of two triangles, with a texture of two texels.
const flag = renderer.createModel({
  positions: [0, 0, 0, 1, 0, 0, 0, 2, 0, 1, 2, 0],
  normals: [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1],
  uvs: [0, 1, 1, 1, 0, 0, 1, 0],
  indices: [0, 1, 2, 2, 1, 3],
  texture: { width: 1, height: 2, data: Uint8Array.of(220, 30, 30, 255, 255, 255, 255, 255) },
});

const models = [-3, 4].map((x) => ({ model: flag, transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, -1, 1] }));
const camera = { position: [1, 4, 8], target: [1, 0, 0] };
const clock = new Clock({ time: 'night' });

requestAnimationFrame(function draw(now) {
  const lights = [{ position: [-1, 1.5, 1 + 2 * Math.sin(now / 1000)], color: '#fb6' }];
  const encoder = device.createCommandEncoder();
  renderer.encode(encoder, { target: context.getCurrentTexture(), camera, clock, models, lights });
  device.queue.submit([encoder.finish()]);
  requestAnimationFrame(draw);
});
