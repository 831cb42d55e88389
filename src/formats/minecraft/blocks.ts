// From the game's block states to palette entries.
import type { BlockDefinition } from '../../world/block.js';
import { fringed, speckled } from '../../world/painted-textures.js';
import { VoxelWorld } from '../../world/voxel-world.js';
import { colorOf } from './colors.js';
import { KNOWN_NAMES } from './known-names.js';
import { AIR, closedFacesOf, emissionOf, IN_WATER, opacityOf, PLANTS } from './light.js';
import { shapeOf } from './shapes.js';
import { standInFor } from './stand-ins.js';
import { describeState, lookUp, names, withDefaults, type BlockState } from './state.js';

const GRAIN = { all: speckled(0xf0f0f0, 0.06) };
const TURF = { '+y': speckled(0x5f8f3a, 0.06), side: fringed(0x5c8738, 0x6f5a3a), '-y': speckled(0x7a5a3c, 0.08) };
const ALPHAS = [
  [names('glass glass_pane'), 0.2],
  [names('*glass *glass_pane cobweb nether_portal'), 0.55],
  [names('ice frosted_ice brittle_ice slime_block honey_block'), 0.8],
] as const;
/** So small that, under water, the cell is better drawn as water than as a hole in it. */
const SUBMERGED = names('glow_lichen sculk_vein sea_pickle *dripleaf*');
const WATER_LOOK = { shape: 'cube', color: '#17506a', alpha: 0.8 } as const;

/** The light and look of a state of one of the game's own blocks. */
function appearanceOf(written: BlockState): Omit<BlockDefinition, 'name'> {
  const state = withDefaults(written);
  const { name, properties } = state;
  if (AIR.test(name)) return { opacity: 0 };
  const light = { opacity: opacityOf(state), emission: emissionOf(state), closedFaces: closedFacesOf(state) };
  if (IN_WATER.test(name) || (properties.waterlogged === 'true' && (PLANTS.test(name) || SUBMERGED.test(name))))
    return { ...light, ...WATER_LOOK };
  if (name === 'grass_block') return { ...light, textures: TURF };
  const alpha = lookUp<number>(ALPHAS, name);
  return { ...light, shape: shapeOf(state), color: colorOf(name), ...(alpha ? { alpha } : { textures: GRAIN }) };
}

/** Undefined for a block that the game does not have. */
export function blockOf(state: BlockState): BlockDefinition | undefined {
  return KNOWN_NAMES.has(state.name) ? { name: describeState(state), ...appearanceOf(state) } : undefined;
}

function listNames(blocks: ReadonlySet<string>): string {
  const listed = [...blocks].slice(0, 20).map((name) => JSON.stringify(name.slice(0, 80)));
  return listed.join(', ') + (blocks.size > listed.length ? ` and ${blocks.size - listed.length} more` : '');
}

/** A world whose palette grows as states turn up. */
export class StatePalette {
  readonly world = new VoxelWorld({ palette: [{ name: 'air' }] });
  readonly #ids = new Map<string, number>();
  readonly #guessed = new Set<string>();
  readonly #solids = new Set<string>();

  idOf(state: BlockState): number {
    if (AIR.test(state.name)) return 0;
    const key = describeState(state);
    if (!this.#ids.has(key)) this.#ids.set(key, this.world.addBlockType(blockOf(state) ?? this.#guess(state)));
    return this.#ids.get(key)!;
  }

  reportUnknown(warn: (message: string) => void): void {
    if (this.#guessed.size > 0)
      warn(`Unknown blocks take their shape and light from the end of their names: ${listNames(this.#guessed)}.`);
    if (this.#solids.size > 0) warn(`Unknown blocks are plain solids: ${listNames(this.#solids)}.`);
  }

  #guess(state: BlockState): BlockDefinition {
    const standIn = standInFor(state.name);
    (standIn ? this.#guessed : this.#solids).add(state.name);
    return { name: describeState(state), ...(standIn ? appearanceOf({ ...state, name: standIn }) : { color: '#999' }) };
  }
}
