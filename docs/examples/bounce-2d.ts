import { LightMap, Lights2D } from 'fulgur';
import { requestDevice } from 'fulgur/node';

const map = new LightMap({ tileSize: 8 });
for (let y = 2; y < 10; y++) map.setTile([12, y], { solid: true, glow: '#fff' });

const device = await requestDevice();
const lights = await Lights2D.create(device, { bounce: true, maxSize: [128, 96] });
lights.set({ map, view: { centre: [64, 48], size: [128, 96] }, ambient: '#000' });
const encoder = device.createCommandEncoder();
lights.encode(encoder);
device.queue.submit([encoder.finish()]);

// From here the wall fills a quarter of the full circle.
const { width, data } = await lights.read();
console.log(Math.round(1 / data[3 * (64 + 48 * width)])); // 4
device.destroy();
