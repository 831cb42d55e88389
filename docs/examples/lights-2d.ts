import { writeFile } from 'node:fs/promises';
import { Clock, LightMap, Renderer2D } from 'fulgur';
import { createPictureTarget, encodePng, readPicture, requestDevice } from 'fulgur/node';

const map = new LightMap({ tileSize: 16 });
const lamp = map.lights.add({ position: [0, 0], color: '#ffb060', radius: 220, luminosity: 2 });
map.lights.move(lamp, [120, 88]);
for (let y = 4; y < 7; y++) map.setTile([11, y], { solid: true });

const device = await requestDevice();
const target = createPictureTarget(device, [320, 180]);
const renderer = await Renderer2D.create(device, { format: target.format, maxSize: [320, 180] });

// Pass your game's picture as `scene`. Without one the light falls on white.
const encoder = device.createCommandEncoder();
renderer.encode(encoder, { target, map, centre: [160, 90], clock: new Clock({ time: 'night' }) });
device.queue.submit([encoder.finish()]);

console.log(renderer.lights.statistics.visible); // 1
await writeFile('lights-2d.png', encodePng(await readPicture(device, target)));
device.destroy();
