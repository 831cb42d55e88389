import { VoxelWorld } from 'fulgur';

const world = new VoxelWorld({
  palette: [
    { name: 'air' },
    { name: 'water', material: 'water', opacity: 1, fluid: 'water', level: 0.875 },
    { name: 'kelp', shape: 'cross', color: '#583', standsIn: 'water' },
  ],
});
const slab = world.addBlockType({ name: 'wet slab', closedFaces: ['-y'], standsIn: 'water' });
console.log(world.palette[slab].standsIn, world.palette[slab].opacity); // 1 1
