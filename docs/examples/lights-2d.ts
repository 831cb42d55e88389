import { Clock, LightMap, Renderer2D } from 'fulgur';

const map = new LightMap({ tileSize: 32 });
const lamp = map.lights.add({ position: [0, 0], color: '#ffb060', radius: 440, luminosity: 2 });
for (let y = 4; y < 7; y++) map.setTile([11, y], { solid: true });

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const renderer = await Renderer2D.create(device, { format, maxSize: [640, 360] });
const clock = new Clock({ time: 'night' });

requestAnimationFrame(function draw(now) {
  map.lights.move(lamp, [240, 176 + 120 * Math.sin(now / 1000)]);
  const encoder = device.createCommandEncoder();
  // Pass your game's picture as `scene`. Without one the light falls on white.
  renderer.encode(encoder, { target: context.getCurrentTexture(), map, centre: [320, 180], clock });
  device.queue.submit([encoder.finish()]);
  requestAnimationFrame(draw);
});
