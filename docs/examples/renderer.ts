import { writeFile } from 'node:fs/promises';
import { Clock, Renderer, VoxelWorld, Weather } from 'fulgur';
import { createPictureTarget, encodePng, readPicture, requestDevice } from 'fulgur/node';
import { Terrain, terrainPalette } from 'fulgur/terrain';

const bounds = { origin: [-40, 12, -40], size: [80, 40, 80] };
const world = new VoxelWorld({ palette: terrainPalette() });
world.setBlocks(bounds, new Terrain().generate(bounds));

const device = await requestDevice();
const target = createPictureTarget(device, [320, 180]);
const renderer = await Renderer.create(device, { world, bounds, format: target.format, quality: 'low' });

const encoder = device.createCommandEncoder();
renderer.encode(encoder, {
  target,
  camera: { position: [-14, 32, 48], target: [2, 28, 0] },
  clock: new Clock({ time: '21:30' }),
  weather: new Weather({ kind: 'rain' }),
});
device.queue.submit([encoder.finish()]);

await writeFile('village.png', encodePng(await readPicture(device, target)));
device.destroy();
