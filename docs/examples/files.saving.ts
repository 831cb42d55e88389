import { VoxelWorld } from 'fulgur';

const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }, { name: 'lamp', emission: 14 }] });
world.fill({ origin: [-4, 0, -4], size: [8, 1, 8] }, world.idOf('stone'));
world.setBlock([5000, 70, 0], world.idOf('lamp'));

const parts = Array.from(world.contentBoxes(), (box) => ({ box, ids: world.getBlocks(box) }));
const save = structuredClone({ palette: world.palette, parts }); // The copy that IndexedDB would store.

const loaded = new VoxelWorld({ palette: save.palette });
for (const { box, ids } of save.parts) loaded.setBlocks(box, ids);
console.log(loaded.palette[loaded.getBlock([5000, 70, 0])].emission); // [ 14, 14, 14 ]
console.log(loaded.contentBounds()?.size); // [ 5005, 71, 8 ]
