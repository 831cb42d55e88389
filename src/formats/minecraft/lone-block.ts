// One block state for a palette that is the caller's, and so may have any water, or none.
import type { BlockDefinition } from '../../world/block.js';
import type { PackStack } from '../pack/pack-stack.js';
import { blockOf } from './blocks.js';
import { PLANTS } from './light.js';
import { lookOf } from './looks.js';
import { names, parseState } from './state.js';
import { STILL_WATER } from './waterlogged.js';

/** So small that, with no water to stand in, the cell is better drawn as water than as a hole in it. */
const SLIGHT = names('bubble_column glow_lichen sculk_vein sea_pickle *dripleaf*');

export function loneBlock(
  text: string,
  packs: PackStack | undefined,
  water: BlockDefinition['standsIn'],
  warn: (message: string) => void,
): BlockDefinition | undefined {
  const state = parseState(text, Infinity);
  const block = packs ? packs.blockOf(state, warn) : blockOf(state);
  if (block?.standsIn === undefined) return block;
  if (water !== undefined) return { ...block, standsIn: water };
  const { name, opacity, emission } = block;
  const isSlight = PLANTS.test(state.name) || SLIGHT.test(state.name);
  return isSlight ? { name, opacity, emission, ...lookOf(STILL_WATER) } : { ...block, standsIn: undefined };
}
