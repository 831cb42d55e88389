import { writeFile } from 'node:fs/promises';
import { Clock, Renderer, VoxelWorld } from 'fulgur';
import { createPictureTarget, encodePng, readPicture, requestDevice } from 'fulgur/node';

const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone', color: '#999' }] });
world.fill({ origin: [-8, -1, -8], size: [16, 1, 16] }, 1);
world.fill({ origin: [2, 0, -4], size: [1, 3, 6] }, 1);

const device = await requestDevice();
const target = createPictureTarget(device, [320, 180]);
const bounds = { origin: [-8, -1, -8], size: [16, 8, 16] };
const renderer = await Renderer.create(device, { world, bounds, format: target.format });

// A flag of two triangles, with a texture of two texels.
const flag = renderer.createModel({
  positions: [0, 0, 0, 1, 0, 0, 0, 2, 0, 1, 2, 0],
  normals: [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1],
  uvs: [0, 1, 1, 1, 0, 0, 1, 0],
  indices: [0, 1, 2, 2, 1, 3],
  texture: { width: 1, height: 2, data: Uint8Array.of(220, 30, 30, 255, 255, 255, 255, 255) },
});

const encoder = device.createCommandEncoder();
renderer.encode(encoder, {
  target,
  camera: { position: [1, 4, 8], target: [1, 0, 0] },
  clock: new Clock({ time: 'night' }),
  models: [-3, 4].map((x) => ({ model: flag, transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, -1, 1] })),
  lights: [{ position: [-1, 1.5, 1], color: '#fb6' }],
});
device.queue.submit([encoder.finish()]);

await writeFile('flags.png', encodePng(await readPicture(device, target)));
device.destroy();
