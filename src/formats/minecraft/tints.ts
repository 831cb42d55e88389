// Which of the game's blocks take their colour from the biome.
import type { BlockTint } from '../../world/block-types.js';
import { srgbToLinear } from '../../core/color.js';
import { biomeColor, type BiomeTint, type ColorMaps } from './biomes.js';
import { lookUp, names } from './state.js';

const TINTED: readonly (readonly [RegExp, BiomeTint])[] = [
  [
    names('grass_block short_grass tall_grass fern large_fern potted_fern bush sugar_cane pink_petals wildflowers'),
    'grass',
  ],
  [names('oak_leaves jungle_leaves acacia_leaves dark_oak_leaves mangrove_leaves vine'), 'foliage'],
  [names('leaf_litter'), 'dry_foliage'],
  [names('water_cauldron cauldron'), 'water'],
];

export const biomeTintOf = (name: string): BiomeTint | undefined => lookUp(TINTED, name);

/** Where a file has no biomes, it is as in the plains. */
export const tintBy = (name: BiomeTint, colorMaps?: ColorMaps): BlockTint => ({
  name,
  color: biomeColor('plains', name, colorMaps).map((byte) => srgbToLinear(byte / 255)),
});
