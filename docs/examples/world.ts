import { raycast, VoxelWorld } from 'fulgur';

const world = new VoxelWorld({
  palette: [
    { name: 'air' },
    { name: 'stone', color: '#7d7d7d' },
    { name: 'torch', opacity: 0, emission: [14, 11, 6] },
    { name: 'slab', opacity: 0, closedFaces: ['-y'] },
  ],
});
const glass = world.addBlockType({ name: 'red glass', opacity: 0, filter: [0, 6, 6] });

world.fill({ origin: [-8, -1, -8], size: [16, 1, 16] }, world.idOf('stone'));
world.setBlocks({ origin: [0, 0, 0], size: [3, 1, 1] }, Uint16Array.of(2, 3, glass));
console.log(world.contentBounds()?.size); // [ 16, 2, 16 ]

// Build on the face that a ray meets.
const hit = raycast(world, { origin: [2.5, 10, 0.5], direction: [0, -1, 0] })!;
const above = hit.cell.map((value, axis) => value + hit.normal[axis]);
world.setBlock(above, world.idOf('torch'));
console.log(world.palette[hit.id].name, above); // red glass [ 2, 1, 0 ]
