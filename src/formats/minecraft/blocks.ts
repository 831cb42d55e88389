// From the game's block states to palette entries.
import type { BlockDefinition } from '../../world/block.js';
import { KNOWN_NAMES } from './known-names.js';
import { AIR, closedFacesOf, emissionOf, opacityOf } from './light.js';
import { lookOf } from './looks.js';
import { standInFor } from './stand-ins.js';
import { describeState, withDefaults, type BlockState } from './state.js';
import { inStillWater, isWaterlogged } from './waterlogged.js';

/** The light and look of a state of one of the game's own blocks. */
function appearanceOf(written: BlockState, name: string): BlockDefinition {
  const state = withDefaults(written);
  if (AIR.test(state.name)) return { name, opacity: 0 };
  const dry = {
    name,
    opacity: opacityOf(state),
    emission: emissionOf(state),
    closedFaces: closedFacesOf(state),
    ...lookOf(state),
  };
  return isWaterlogged(state) ? inStillWater(dry) : dry;
}

/** Undefined for a block that the game does not have. */
export function blockOf(state: BlockState): BlockDefinition | undefined {
  return KNOWN_NAMES.has(state.name) ? appearanceOf(state, describeState(state)) : undefined;
}

/** Without a pack. A block that the game does not have is the one that its name is like, or else a grey solid. */
export function plainBlock(state: BlockState): BlockDefinition {
  const known = blockOf(state);
  if (known) return known;
  const standIn = standInFor(state.name);
  const name = describeState(state);
  return standIn ? appearanceOf({ ...state, name: standIn }, name) : { name, color: '#999' };
}

/** Whether its entry may stand in `STILL_WATER`, with a pack or without. */
export const needsWater = (state: BlockState): boolean =>
  isWaterlogged(state) ||
  (!KNOWN_NAMES.has(state.name) && isWaterlogged({ ...state, name: standInFor(state.name) ?? '' }));

export function listNames(blocks: Iterable<string>, most = 20): string {
  const all = [...new Set(blocks)];
  const listed = all.slice(0, most).map((name) => JSON.stringify(name.slice(0, 80)));
  return listed.join(', ') + (all.length > most ? ` and ${all.length - most} more` : '');
}

/** Names those of the states that the game does not have. */
export function reportUnknown(states: readonly BlockState[], warn: (message: string) => void): void {
  const unknown = states.map(({ name }) => name).filter((name) => !KNOWN_NAMES.has(name));
  const [guessed, solids] = [unknown.filter(standInFor), unknown.filter((name) => !standInFor(name))];
  if (guessed.length > 0)
    warn(`Unknown blocks take their shape and light from the end of their names: ${listNames(guessed)}.`);
  if (solids.length > 0) warn(`Unknown blocks are plain solids: ${listNames(solids)}.`);
}
