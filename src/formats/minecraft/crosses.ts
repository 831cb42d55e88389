// The blocks that are drawn as crossed planes: plants and the like.
import { saturate } from '../../core/scalar.js';
import type { BlockDefinition } from '../../world/block.js';
import { stalks } from '../../world/painted-textures.js';
import type { Pixels } from '../../world/picture.js';
import { colorOf } from './colors.js';
import { PLANTS } from './light.js';
import { shrub, strands, toadstool, upsideDown, web } from './painters.js';
import { PALE } from './patterns.js';
import { lookUp, names, type BlockState } from './state.js';

type Cross = Pick<BlockDefinition, 'textures' | 'color' | 'sway'>;

const STEM = 0x4f8434;
const CROP_STAGES = [4, 7, 10, 14].map((tallest) => stalks(PALE, 7, tallest));
const OLDEST_CROP = 7;
const OLDEST_SHORT_LIVED_CROP = 3;
const GRASS = stalks(PALE, 7, 13);
const THICKET = strands(4, 0.2);
const VINE = strands(2, 0.45);
const CANE = strands(3, 0.05);

const FLOWERS = names(`
  *dandelion poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy cornflower lily_of_the_valley wither_rose
  torchflower *_eyeblossom cactus_flower sunflower lilac rose_bush peony`);
const TWO_BLOCKS_TALL = names('tall_grass tall_seagrass large_fern sunflower lilac rose_bush peony pitcher_plant');
const CROPS = names('wheat carrots potatoes beetroots nether_wart *_crop melon_stem pumpkin_stem');
const SHORT_LIVED_CROPS = names('beetroots nether_wart *_crop');
const NOT_CROSSED = names('potted_* cocoa *_wall_fan');

const pictured = (picture: Pixels, sway: number): Cross => ({ textures: { all: picture }, sway });

/** The wind bends a cross about its foot, so what hangs or is stacked must stay stiff, or it would come apart. */
const CROSSES = [
  [names('cobweb'), pictured(web(), 0)],
  [names('sugar_cane big_dripleaf_stem'), pictured(CANE, 0)],
  [names('*_vines *_vines_plant pale_hanging_moss kelp kelp_plant'), pictured(VINE, 0)],
  [names('hanging_roots spore_blossom'), pictured(upsideDown(GRASS), 0)],
  [names('*_mushroom *_fungus'), pictured(toadstool(), 0)],
  [names('*_coral *_coral_fan dead_bush *seagrass'), pictured(GRASS, 0)],
  [names('*_sapling *_propagule *bush *_shrub'), pictured(shrub(), 0.4)],
] as const;

/** By the colour of their heads. */
const flowers = new Map<string, Pixels>();

function flowerOf(color: string): Cross {
  if (!flowers.has(color)) flowers.set(color, stalks(STEM, 3, 12, Number.parseInt(color.slice(1), 16)));
  return { ...pictured(flowers.get(color)!, 1), color: '#fff' };
}

function cropOf({ name, properties }: BlockState): Cross {
  const grown = (Number(properties.age) || 0) / (SHORT_LIVED_CROPS.test(name) ? OLDEST_SHORT_LIVED_CROP : OLDEST_CROP);
  return pictured(CROP_STAGES[Math.round(saturate(grown) * (CROP_STAGES.length - 1))], 0.6);
}

function lookOfCross(state: BlockState): Cross {
  const { name, properties } = state;
  if (TWO_BLOCKS_TALL.test(name) && properties.half !== 'upper')
    return { ...pictured(THICKET, 0), color: colorOf('tall_grass') };
  if (FLOWERS.test(name)) return flowerOf(colorOf(name)!);
  if (CROPS.test(name)) return cropOf(state);
  return lookUp(CROSSES, name) ?? pictured(GRASS, 1);
}

/** Undefined for a block that is no cross. */
export function crossOf(state: BlockState): (Cross & Pick<BlockDefinition, 'shape'>) | undefined {
  const { name } = state;
  const isCross = (PLANTS.test(name) || name === 'cobweb' || name === 'big_dripleaf_stem') && !NOT_CROSSED.test(name);
  return isCross ? { shape: 'cross', color: colorOf(name), ...lookOfCross(state) } : undefined;
}
