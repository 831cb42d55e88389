import { writeFile } from 'node:fs/promises';
import { Clock, Renderer, VoxelWorld } from 'fulgur';
import { createPictureTarget, encodePng, readPicture, requestDevice } from 'fulgur/node';

const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'plaster', color: '#e8e0d0' }] });
const bounds = { origin: [0, 0, 0], size: [24, 7, 8] };
world.fill(bounds, 1);
world.fill({ origin: [1, 1, 1], size: [22, 5, 6] }, 0);
world.fill({ origin: [0, 2, 2], size: [1, 4, 4] }, 0); // A window to the west.

const device = await requestDevice();
const target = createPictureTarget(device, [160, 90]);
const renderer = await Renderer.create(device, { world, bounds, format: target.format, lighting: 'bounced' });
const clock = new Clock({ time: '16:30' });
await renderer.settle({ clock });

const encoder = device.createCommandEncoder();
renderer.encode(encoder, { target, clock, camera: { position: [10, 3, 6.5], target: [20, 3, 2] } });
device.queue.submit([encoder.finish()]);

await writeFile('room.png', encodePng(await readPicture(device, target)));
device.destroy();
