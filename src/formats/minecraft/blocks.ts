// From the game's block states to palette entries.
import type { BlockDefinition } from '../../world/block.js';
import { VoxelWorld } from '../../world/voxel-world.js';
import { KNOWN_NAMES } from './known-names.js';
import { AIR, closedFacesOf, emissionOf, opacityOf } from './light.js';
import { lookOf } from './looks.js';
import { standInFor } from './stand-ins.js';
import { describeState, withDefaults, type BlockState } from './state.js';

/** The light and look of a state of one of the game's own blocks. */
function appearanceOf(written: BlockState): Omit<BlockDefinition, 'name'> {
  const state = withDefaults(written);
  if (AIR.test(state.name)) return { opacity: 0 };
  return {
    opacity: opacityOf(state),
    emission: emissionOf(state),
    closedFaces: closedFacesOf(state),
    ...lookOf(state),
  };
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
