import { RayLight, VoxelWorld } from 'fulgur';

const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }] });
world.fill({ origin: [0, 0, 0], size: [16, 1, 16] }, 1);
world.fill({ origin: [8, 1, 8], size: [1, 4, 1] }, 1); // A pillar.

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const rays = await RayLight.create(device, { world, bounds: { origin: [0, 0, 0], size: [16, 8, 16] } });
rays.setLights([{ position: [3.5, 3, 8.5], color: '#ffd9a0', range: 14 }]);

async function cast(): Promise<number> {
  const encoder = device.createCommandEncoder();
  rays.encode(encoder);
  device.queue.submit([encoder.finish()]);
  return (await rays.readCounts()).texels;
}

const all = await cast();
const pillar = (await rays.read()).filter(({ min, max }) => min[1] === 1 && max[1] === 5);
const litFaces = pillar.filter(({ texels }) => texels.some((value) => value > 0));
console.log(litFaces.map(({ face }) => ['-x', '+x', '-y', '+y', '-z', '+z'][face])); // [ '-x' ]

world.setBlock([8, 5, 8], 1);
console.log((await cast()) < all / 4); // true
console.log(await cast()); // 0
