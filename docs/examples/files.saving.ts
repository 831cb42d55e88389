import { readFile, writeFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { VoxelWorld, type Block, type Box } from 'fulgur';

interface Save {
  palette: readonly Block[];
  parts: { box: Box; ids: Uint16Array }[];
}

const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }, { name: 'lamp', emission: 14 }] });
world.fill({ origin: [-4, 0, -4], size: [8, 1, 8] }, world.idOf('stone'));
world.setBlock([5000, 70, 0], world.idOf('lamp'));

// One box for each chunk that holds blocks, so the space between them costs nothing.
const parts = Array.from(world.contentBoxes(), (box) => ({ box, ids: world.getBlocks(box) }));
await writeFile('world.save', serialize({ palette: world.palette, parts } satisfies Save));

const save: Save = deserialize(await readFile('world.save'));
const loaded = new VoxelWorld({ palette: save.palette });
for (const { box, ids } of save.parts) loaded.setBlocks(box, ids);

// List the lamps.
for (const box of loaded.contentBoxes()) {
  const [width, , depth] = box.size;
  loaded.getBlocks(box).forEach((id, index) => {
    const { name, emission } = loaded.palette[id];
    if (Math.max(...emission) === 0) return;
    const offset = [index % width, Math.floor(index / (width * depth)), Math.floor(index / width) % depth];
    const cell = box.origin.map((start, axis) => start + offset[axis]);
    console.log(name, cell); // lamp [ 5000, 70, 0 ]
  });
}
console.log(loaded.contentBounds()?.size); // [ 5005, 71, 8 ]
