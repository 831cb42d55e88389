import { LightMap, Renderer2D } from 'fulgur';

// A glowing wall, and a pillar. There is no lamp.
const map = new LightMap({ tileSize: 32 });
for (let y = 2; y < 10; y++) map.setTile([12, y], { solid: true, glow: '#fff' });
map.addOccluder({ centre: [500, 192], radius: 30 });

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const renderer = await Renderer2D.create(device, { format, maxSize: [640, 360], bounce: { cells: 128 } });
const encoder = device.createCommandEncoder();
renderer.encode(encoder, { target: context.getCurrentTexture(), map, centre: [400, 192], ambient: '#000' });
device.queue.submit([encoder.finish()]);

// From this pixel the wall fills a quarter of the full circle.
const { width, data } = await renderer.lights.read();
console.log(Math.round(1 / data[3 * (176 + 180 * width)])); // 4
