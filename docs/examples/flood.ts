import { FloodLight, VoxelWorld } from 'fulgur';
import { CpuFloodLight, floodLevels } from 'fulgur/cpu';

const world = new VoxelWorld({
  palette: [{ name: 'air' }, { name: 'stone' }, { name: 'torch', opacity: 0, emission: [14, 11, 6] }],
});
world.fill({ origin: [-8, 0, -8], size: [16, 8, 16] }, 1);
world.fill({ origin: [-7, 1, -7], size: [14, 6, 14] }, 0); // A sealed room.
world.setBlock([0, 1, 0], 2);

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const bounds = { origin: [-16, 0, -16], size: [32, 16, 32] };
const light = await FloodLight.create(device, { world, bounds });

async function levelsAt(cell: number[]): Promise<readonly number[]> {
  const encoder = device.createCommandEncoder();
  light.encode(encoder);
  device.queue.submit([encoder.finish()]);
  const [packed] = await light.read({ origin: cell, size: [1, 1, 1] });
  return floodLevels(packed); // Sky, red, green, blue.
}

console.log(await levelsAt([3, 1, 0])); // [ 0, 11, 8, 3 ]
world.setBlock([3, 7, 0], 0); // A hole in the roof.
console.log(await levelsAt([3, 1, 0])); // [ 15, 11, 8, 3 ]

const twin = new CpuFloodLight({ world, bounds });
console.log(floodLevels(twin.lightAt([3, 1, 0]))); // [ 15, 11, 8, 3 ]
