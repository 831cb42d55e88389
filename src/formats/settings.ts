// The dimension that a world was read from, and how such a place is shown.
import { boxEnd, forEachCell, type Box } from '../core/box.js';
import { isSolid } from '../world/block.js';
import { checkWorld, type VoxelWorld } from '../world/voxel-world.js';

export const DIMENSIONS = ['overworld', 'nether', 'end'] as const;
export type Dimension = (typeof DIMENSIONS)[number];

/** Options of a frame. */
export interface Surroundings {
  readonly sky?: false;
  readonly ambient?: string;
  readonly fog?: { readonly color: string; readonly distance: number };
}

export interface Setting {
  readonly dimension: Dimension;
  /** Spread these into each frame. There are none for the overworld. */
  readonly surroundings: Surroundings;
  /** In the Nether, the layer at which to cut off the roof: the y of a window's `centre`. */
  readonly cut?: number;
}

const SURROUNDINGS: Record<Dimension, Surroundings> = {
  overworld: {},
  nether: { sky: false, ambient: '#b8b0a8', fog: { color: '#380c08', distance: 192 } },
  end: { sky: false, ambient: '#b4b4bc', fog: { color: '#140e1c', distance: 384 } },
};
/** Well over the sea of lava, and under the rock of the roof. */
const [LOWEST_CUT, HIGHEST_CUT] = [48, 96];
/** In blocks, between the columns that are looked at. */
const SAMPLE_STEP = 4;

const dimensions = /* @__PURE__ */ new WeakMap<VoxelWorld, Dimension>();

export function rememberDimension(world: VoxelWorld, dimension: Dimension): void {
  dimensions.set(world, dimension);
}

/** The layer with the least rock. Of equals the highest wins, which takes away least. */
function mostOpenLayer(world: VoxelWorld, content: Box): number {
  const solid = world.palette.map(isSolid);
  const rock = new Uint32Array(HIGHEST_CUT - LOWEST_CUT + 1);
  for (const { origin, size } of world.contentBoxes()) {
    const samples = size.map((side, axis) => (axis === 1 ? side : Math.ceil(side / SAMPLE_STEP)));
    forEachCell({ origin: [0, origin[1], 0], size: samples }, (x, y, z) => {
      if (y < LOWEST_CUT || y > HIGHEST_CUT) return;
      if (solid[world.idAt(origin[0] + SAMPLE_STEP * x, y, origin[2] + SAMPLE_STEP * z)]) rock[y - LOWEST_CUT]++;
    });
  }
  return Math.min(LOWEST_CUT + rock.lastIndexOf(Math.min(...rock)), boxEnd(content)[1] - 1);
}

/** Any world that `readWorld` did not take from the Nether or the End counts as the overworld. */
export function settingOf(world: VoxelWorld): Setting {
  const dimension = dimensions.get(checkWorld(world)) ?? 'overworld';
  const content = dimension === 'nether' && world.contentBounds();
  const surroundings = structuredClone(SURROUNDINGS[dimension]);
  return { dimension, surroundings, ...(content && { cut: mostOpenLayer(world, content) }) };
}
