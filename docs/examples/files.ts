import { contentWindow, type FulgurError } from 'fulgur';
import { detectFormat, readWorld } from 'fulgur/formats';

const bytes = new Uint8Array(await (await fetch('tower.vox')).arrayBuffer());
const world = await readWorld(bytes);
console.log(detectFormat(bytes), world.contentBounds()?.size); // vox [ 4, 40, 4 ]

// The bounds for a renderer. This tower is too tall for `maxSize`, so they hold its top.
const bounds = contentWindow(world, { maxSize: [32, 32, 32] });
console.log(bounds.size); // [ 4, 32, 4 ]

await readWorld(bytes.subarray(0, 100)).catch((error: FulgurError) => {
  console.log(error.code); // corrupt-file
});
