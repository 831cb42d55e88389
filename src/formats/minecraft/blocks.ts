// From the game's block states to palette entries.
import type { BlockDefinition } from '../../world/block.js';
import { fringed, speckled } from '../../world/painted-textures.js';
import { VoxelWorld } from '../../world/voxel-world.js';
import { colorOf } from './colors.js';
import { AIR, closedFacesOf, emissionOf, IN_WATER, opacityOf, PLANTS } from './light.js';
import { shapeOf } from './shapes.js';
import { describeState, lookUp, names, type BlockState } from './state.js';

/** Far longer than any of the game's. It bounds the time that patterns take over a name. */
const MAX_NAME_LENGTH = 80;
const GRAIN = { all: speckled(0xf0f0f0, 0.06) };
const TURF = { '+y': speckled(0x5f8f3a, 0.06), side: fringed(0x5c8738, 0x6f5a3a), '-y': speckled(0x7a5a3c, 0.08) };
const ALPHAS = [
  [names('glass glass_pane'), 0.2],
  [names('*glass *glass_pane cobweb nether_portal'), 0.55],
  [names('ice frosted_ice slime_block honey_block'), 0.8],
] as const;
/** So small that, under water, the cell is better drawn as water than as a hole in it. */
const SUBMERGED = names('glow_lichen sculk_vein sea_pickle *dripleaf*');
const WATER_LOOK = { shape: 'cube', color: '#17506a', alpha: 0.8 } as const;

/** Undefined for a block that no rule knows. */
export function blockOf(state: BlockState): BlockDefinition | undefined {
  const { name, properties } = state;
  if (AIR.test(name)) return { name, opacity: 0 };
  const color = name.length <= MAX_NAME_LENGTH && colorOf(name);
  if (!color) return undefined;
  const light = {
    name: describeState(state),
    opacity: opacityOf(state),
    emission: emissionOf(state),
    closedFaces: closedFacesOf(state),
  };
  if (IN_WATER.test(name) || (properties.waterlogged === 'true' && (PLANTS.test(name) || SUBMERGED.test(name))))
    return { ...light, ...WATER_LOOK };
  if (name === 'grass_block') return { ...light, textures: TURF };
  const alpha = lookUp<number>(ALPHAS, name);
  return { ...light, shape: shapeOf(state), color, ...(alpha ? { alpha } : { textures: GRAIN }) };
}

/** A world whose palette grows as states turn up. */
export class StatePalette {
  readonly world = new VoxelWorld({ palette: [{ name: 'air' }] });
  readonly #ids = new Map<string, number>();
  readonly #unknown = new Set<string>();

  idOf(state: BlockState): number {
    if (AIR.test(state.name)) return 0;
    const key = describeState(state);
    const known = this.#ids.get(key);
    if (known !== undefined) return known;
    const block = blockOf(state);
    if (!block) this.#unknown.add(state.name);
    return this.#ids.set(key, this.world.addBlockType(block ?? { name: key, color: '#999' })).get(key)!;
  }

  reportUnknown(warn: (message: string) => void): void {
    const listed = [...this.#unknown].slice(0, 20).map((name) => JSON.stringify(name.slice(0, MAX_NAME_LENGTH)));
    if (listed.length === 0) return;
    warn(
      `Unknown blocks are plain solids: ${listed.join(', ')}${this.#unknown.size > listed.length ? ` and ${this.#unknown.size - listed.length} more` : ''}.`,
    );
  }
}
