// Colours that suit the game's blocks, by name. None comes from the game's assets.
import { lookUp, names } from './state.js';

const DYES = {
  white: '#e6e8e6',
  light_gray: '#94948c',
  gray: '#4a4f52',
  black: '#1e1e22',
  brown: '#74492a',
  red: '#a52c26',
  orange: '#ea7a1c',
  yellow: '#f2c22e',
  lime: '#74b822',
  green: '#566f20',
  cyan: '#1a8790',
  light_blue: '#42aad6',
  blue: '#383e9c',
  purple: '#7c2eaa',
  magenta: '#bc48b2',
  pink: '#ea90ac',
};
/** Planks, bark and leaves. */
const WOODS = {
  dark_oak: ['#48301a', '#3a2a18', '#3f6f26'],
  pale_oak: ['#e0d6d0', '#58504a', '#8c968a'],
  oak: ['#a4824e', '#6a5230', '#4c8030'],
  spruce: ['#74552f', '#3e2a16', '#39603c'],
  birch: ['#c6b47c', '#d4d2c8', '#6c8f48'],
  jungle: ['#a27450', '#58461e', '#3c8c24'],
  acacia: ['#aa5a34', '#686058', '#64802c'],
  mangrove: ['#783832', '#54422a', '#4c8030'],
  cherry: ['#e0b2aa', '#3a222c', '#e8aac6'],
  poplar: ['#9c948a', '#4e4030', '#c88a2c'],
  bamboo: ['#c4ae52', '#7c9034', '#5c9030'],
  crimson: ['#68324a', '#5e1e22', '#8a1c1c'],
  warped: ['#2e6a64', '#3a3e52', '#188078'],
};

const RULES = Object.entries({
  '#ff7a1e': 'lava fire campfire shroomlight magma_block',
  '#6fe0ea': 'soul_*torch soul_lantern soul_fire soul_campfire *diamond_block beacon conduit',
  '#ffd080': '*torch lantern *copper_lantern glowstone ochre_froglight redstone_lamp *candle cave_vines* *copper_bulb',
  '#d6ebe2': 'sea_lantern *_froglight end_rod glass glass_pane',
  '#8fb8f0': '*ice *packed_ice_* icicle ice_crystal',
  '#f2f6f8': '*snow* cobweb *cake *_egg tripwire',
  '#9a6cd0': '*amethyst* nether_portal *purpur* chorus_* shulker_box allium lilac',
  '#1c1428': '*obsidian respawn_anchor ender_chest end_portal end_gateway tinted_glass coal_block',
  '#0f2830': '*sculk* *soulshale',
  '#54a084': '*oxidized*',
  '#709a70': '*weathered* glow_lichen',
  '#a47e68': '*exposed*',
  '#be6c4e':
    '*copper_block *cut_copper* *chiseled_copper *copper_door *copper_trapdoor *copper_grate *copper_bars *copper_chain *copper_chest *copper_golem_statue *lightning_rod',
  '#f0cc44': '*gold_block light_weighted_* bell *dandelion sunflower *sponge wildflowers',
  '#c8a234':
    'hay_block wheat bee* honey* dead_bush *_dry_grass leaf_litter scaffolding straw_bed shelf_mushroom yellow_poplar_leaves',
  '#c4bc5c': '*sulfur*',
  '#9c5048': '*cinnabar*',
  '#d07c20': '*pumpkin jack_o_lantern *resin* torchflower orange_poplar_leaves',
  '#b02a20': `redstone_block redstone_wire tnt poppy rose_bush red_mushroom* *nether_wart* fire_coral* weeping_vines*
    red_shrub red_poplar_leaves`,
  '#e49cc0': 'pink_petals peony spore_blossom brain_coral* bubble_coral* cactus_flower',
  '#3458b8': 'lapis_block cornflower blue_orchid tube_coral*',
  '#e4dfd6':
    '*quartz_block *quartz_stairs *quartz_slab smooth_quartz quartz_* *calcite* bone_block *_skull iron_block iron_*door heavy_weighted_* oxeye_daisy azure_bluet lily_of_the_valley mushroom_stem target',
  '#44c468': 'emerald_block slime_block',
  '#5c8c38': `grass_block *moss* short_grass tall_grass *fern *bush *azalea* vine *dripleaf* lily_pad cactus sugar_cane bamboo *melon* *pumpkin_stem
    carrots potatoes beetroots *_crop pitcher_plant *_sapling *_propagule sea_pickle frogspawn`,
  '#6a8c30': 'kelp kelp_plant *seagrass',
  '#b4602a': '*red_sand*',
  '#d8cb9c': '*sand *sandstone* end_stone* end_portal_frame horn_coral*',
  '#34202a': '*nether_brick* netherite_block ancient_debris',
  '#80423c': 'netherrack nether_*_ore',
  '#2e2a30': '*blackstone* *basalt wither_rose dried_kelp_block',
  '#4c4c52': '*deepslate* bedrock *anvil *cauldron hopper *chain iron_bars *spawner vault heavy_core mud',
  '#5c9c90': '*prismarine* nether_sprouts twisting_vines*',
  '#965a48': 'brick* terracotta *granite* flower_pot potted_* decorated_pot',
  '#94744c': 'dirt_path mud_brick* packed_mud *dripstone* raw_iron_block brown_mushroom* cocoa',
  '#7a573a': '*dirt farmland podzol mycelium soul_soil *mangrove_roots hanging_roots',
  '#9a7644':
    '*chest barrel *bookshelf *_table loom lectern composter ladder note_block jukebox piston_head daylight_detector *rail creaking_heart',
  '#bebec0': '*diorite* smooth_stone* clay dried_ghast',
  '#84827e': `stone* *_stone* *cobblestone* *andesite* *tuff* *gravel *_ore dead_*coral* *furnace smoker dispenser dropper observer crafter *piston lever
    repeater comparator tripwire_hook grindstone lodestone brewing_stand *_head *_eyeblossom *command_block structure_* jigsaw test_* barrier light bubble_column`,
}).map(([color, words]) => [names(words), color] as const);
/** These would match a rule above for the wrong reason. */
const EXCEPTIONS = [
  [names('mossy_* infested_mossy_*'), '#6e7c62'],
  [names('soul_sand'), '#524032'],
  [names('redstone_*torch'), '#ff4030'],
  [names('dragon_egg'), '#1c1428'],
  [names('potted_*'), '#965a48'],
  [names('petrified_oak_slab'), '#a4824e'],
] as const;

const DYED = new RegExp(
  `^(${Object.keys(DYES).join('|')})_((?:wool|concrete)(?:_stairs|_slab)?|carpet|concrete_powder|(?:glazed_)?terracotta|stained_glass(?:_pane)?|bed|(?:wall_)?banner|shulker_box|candle|candle_cake|tulip)$`,
);
const WOODEN = new RegExp(`^(stripped_)?(${Object.keys(WOODS).join('|')})_([a-z_]+)$`);
const BARK = names('log wood stem hyphae block');
const FOLIAGE = names('leaves sapling propagule nylium fungus roots wart_block');
const PLANKS = names('planks *stairs *slab mosaic fence fence_gate door trapdoor button pressure_plate *sign shelf');

export function colorOf(name: string): string | undefined {
  const dye = DYED.exec(name)?.[1] as keyof typeof DYES | undefined;
  if (dye) return DYES[dye];
  const [, stripped, wood, part] = WOODEN.exec(name) ?? [];
  const kind = [PLANKS, BARK, FOLIAGE].findIndex((pattern) => part && pattern.test(part));
  if (kind >= 0) return WOODS[wood as keyof typeof WOODS][stripped ? 0 : kind];
  return lookUp<string>(EXCEPTIONS, name) ?? lookUp(RULES, name);
}
