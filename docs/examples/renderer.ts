import { Clock, Renderer, VoxelWorld, Weather } from 'fulgur';
import { Terrain, terrainPalette } from 'fulgur/terrain';

const bounds = { origin: [-40, 12, -40], size: [72, 40, 80] };
const world = new VoxelWorld({ palette: terrainPalette() });
world.setBlocks(bounds, new Terrain().generate(bounds));

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const renderer = await Renderer.create(device, { world, bounds, format, quality: 'low' });
const camera = { position: [-14, 32, 48], target: [2, 28, 0] };
const clock = new Clock({ time: '21:30' });
const weather = new Weather({ kind: 'rain' });

requestAnimationFrame(function draw(now) {
  weather.advance(Math.max(now / 1000 - weather.time, 0));
  const encoder = device.createCommandEncoder();
  renderer.encode(encoder, { target: context.getCurrentTexture(), camera, clock, weather });
  device.queue.submit([encoder.finish()]);
  requestAnimationFrame(draw);
});
