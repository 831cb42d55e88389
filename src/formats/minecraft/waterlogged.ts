// Which of the game's block states stand in water, and the water that they stand in.
import { MAX_LEVEL, type BlockDefinition } from '../../world/block.js';
import { describeState, names, withDefaults, type BlockState } from './state.js';

/** A source, as it fills every waterlogged cell. */
export const STILL_WATER: BlockState = { name: 'water', properties: { level: '0' } };
/** These stand in water whatever their properties say. */
const ALWAYS_IN_WATER = names('bubble_column kelp kelp_plant seagrass tall_seagrass');

export const isWaterlogged = (state: BlockState): boolean =>
  ALWAYS_IN_WATER.test(state.name) || withDefaults(state).properties.waterlogged === 'true';

/** The block in `STILL_WATER`, which dims the light by a level. A solid block or a fluid leaves no room for it. */
export function inStillWater(block: BlockDefinition): BlockDefinition {
  const { opacity = MAX_LEVEL, fluid } = block;
  if (opacity === MAX_LEVEL || fluid !== undefined) return block;
  return { ...block, opacity: Math.max(opacity, 1), standsIn: describeState(STILL_WATER) };
}
