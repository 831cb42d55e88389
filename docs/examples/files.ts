import { readFile } from 'node:fs/promises';
import { contentWindow, FulgurError } from 'fulgur';
import { detectFormat, readWorld } from 'fulgur/formats';

const bytes = await readFile('tower.vox');
const world = await readWorld(bytes);
console.log(detectFormat(bytes), world.contentBounds()?.size); // vox [ 4, 40, 4 ]

// The bounds to light and draw: all of the world or, if that is too large, the top of a part.
const bounds = contentWindow(world, { maxSize: [32, 32, 32] });
console.log(bounds.size); // [ 4, 32, 4 ]

try {
  await readWorld(bytes.subarray(0, 100));
} catch (error) {
  if (!(error instanceof FulgurError)) throw error;
  console.log(error.code); // corrupt-file
}
