import { Clock, Renderer, VoxelWorld } from 'fulgur';

const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'plaster', color: '#e8e0d0' }] });
const bounds = { origin: [0, 0, 0], size: [24, 7, 8] };
world.fill(bounds, 1);
world.fill({ origin: [1, 1, 1], size: [22, 5, 6] }, 0);
world.fill({ origin: [0, 2, 2], size: [1, 4, 4] }, 0); // A window to the west.

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const renderer = await Renderer.create(device, { world, bounds, format, lighting: 'bounced' });
const clock = new Clock({ time: '16:30' });
await renderer.settle({ clock });

requestAnimationFrame(function draw(now) {
  const camera = { position: [10, 3, 6.5], target: [20 * Math.cos(now / 4000), 3, 2] };
  const encoder = device.createCommandEncoder();
  renderer.encode(encoder, { target: context.getCurrentTexture(), camera, clock });
  device.queue.submit([encoder.finish()]);
  requestAnimationFrame(draw);
});
