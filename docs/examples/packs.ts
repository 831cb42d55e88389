import { VoxelWorld } from 'fulgur';
import { modelBlock } from 'fulgur/formats';

// As Blockbench exports it. The file's bytes or its text would do as well.
const face = { uv: [0, 0, 16, 16], texture: '#0' };
const stool = {
  textures: { 0: 'block/wood' },
  elements: [
    { from: [7, 0, 7], to: [9, 8, 9], faces: { north: face, east: face, south: face, west: face } },
    {
      from: [2, 8, 2],
      to: [14, 10, 14],
      faces: { north: face, east: face, south: face, west: face, up: face, down: face },
    },
  ],
};
// Or the bytes of wood.png.
const wood = { width: 1, height: 1, data: Uint8Array.of(160, 120, 70, 255) };

const entry = await modelBlock(stool, { name: 'stool', textures: { wood } });
const world = new VoxelWorld({ palette: [{ name: 'air' }, entry, { ...entry, name: 'magic stool', emission: 9 }] });
console.log(world.palette[1].opacity, world.palette[1].shape[0].max); // 0 [ 0.875, 0.625, 0.875 ]
