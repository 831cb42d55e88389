// `fulgur/terrain` for the guide's test: the same land, but all opaque and matt, and without plants. The shaders for
// water, glass, leaves and mirrors would double the test's time, and the renderer's example draws those.
import type { BlockDefinition } from 'fulgur';
import { terrainPalette as fullPalette } from '../../src/terrain/index.js';

export { Terrain, TERRAIN_HEIGHT } from '../../src/terrain/index.js';

export const terrainPalette = (): BlockDefinition[] =>
  fullPalette().map((block, id) =>
    id === 0 || block.shape === 'cross'
      ? { name: block.name, opacity: 0 }
      : { ...block, material: 'opaque', alpha: 1, metal: 0, roughness: 1 },
  );
