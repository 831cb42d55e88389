import { BouncedLight, VoxelWorld } from 'fulgur';

const world = new VoxelWorld({
  palette: [{ name: 'air' }, { name: 'white', color: [0.7, 0.7, 0.7] }, { name: 'red', color: [0.7, 0.05, 0.05] }],
});
const bounds = { origin: [0, 0, 0], size: [8, 6, 8] };
world.fill({ origin: [0, 0, 0], size: [8, 1, 8] }, 1);
world.fill({ origin: [0, 1, 0], size: [1, 5, 8] }, 2); // A red wall, facing the sun.

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const bounce = await BouncedLight.create(device, { world, bounds });
bounce.set({ sky: [0.2, 0.2, 0.2], sun: { direction: [1, 1, 0], color: [1, 1, 1] } });
do {
  const encoder = device.createCommandEncoder();
  bounce.encode(encoder);
  device.queue.submit([encoder.finish()]);
} while (!bounce.settled);

const [red, green] = await bounce.readFaces([{ cell: [1, 0, 4], face: '+y' }]);
console.log(red > 1.3 * green); // true
