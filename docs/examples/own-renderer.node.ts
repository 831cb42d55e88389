import { writeFile } from 'node:fs/promises';
import { Renderer, VoxelWorld } from 'fulgur';
import { createPictureTarget, encodePng, readPicture, requestDevice } from 'fulgur/node';

const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'brick', color: '#b43' }] });
const bounds = { origin: [0, 0, 0], size: [4, 4, 4] };
world.fill(bounds, 1);

const device = await requestDevice();
const target = createPictureTarget(device, [160, 90]);
const renderer = await Renderer.create(device, { world, bounds, format: target.format });
const encoder = device.createCommandEncoder();
renderer.encode(encoder, { target, camera: { position: [8, 6, 10], target: [2, 2, 2] } });
device.queue.submit([encoder.finish()]);

await writeFile('cube.png', encodePng(await readPicture(device, target)));
device.destroy();
