// Every block of the game, from 1.13 to 26.4. The other tables match by pattern, so they cannot tell a stranger.
import { wordsOf } from './state.js';

/** Every way to take one word from each list, joined by `_`. The word `-` adds nothing. */
function combine(...lists: string[]): string[] {
  return lists
    .map(wordsOf)
    .reduce((starts, ends) => starts.flatMap((start) => ends.map((end) => `${start}_${end}`)))
    .map((name) => name.replace(/-_|_-/g, ''));
}

const DYES = 'white light_gray gray black brown red orange yellow lime green cyan light_blue blue purple magenta pink';
const TREES = 'oak spruce birch jungle acacia dark_oak pale_oak mangrove cherry';
const FUNGI = 'crimson warped';
/** These have stairs, a slab and a wall. */
const MASONRY = `
  andesite blackstone calcite cinnabar cobbled_deepslate cobblestone diorite granite mossy_cobblestone prismarine
  red_sandstone sandstone sulfur tuff polished_blackstone polished_calcite polished_cinnabar polished_deepslate
  polished_sulfur polished_tuff`;
const BRICKS = `
  - cinnabar deepslate end_stone mossy_stone mud nether packed_ice polished_blackstone polished_calcite red_nether resin
  snow stone sulfur tuff`;

export const KNOWN_NAMES: ReadonlySet<string> = new Set([
  ...combine(
    DYES,
    `carpet concrete_powder terracotta glazed_terracotta stained_glass stained_glass_pane bed banner wall_banner
    shulker_box candle candle_cake`,
  ),
  ...combine(DYES, 'wool concrete', '- stairs slab'),
  ...combine(
    `${TREES} ${FUNGI} poplar bamboo`,
    `planks stairs slab fence fence_gate door trapdoor button pressure_plate sign wall_sign hanging_sign
    wall_hanging_sign shelf`,
  ),
  ...combine('- stripped', `${TREES} poplar`, 'log wood'),
  ...combine('- stripped', FUNGI, 'stem hyphae'),
  ...combine(`${TREES} red_poplar orange_poplar yellow_poplar azalea flowering_azalea`, 'leaves'),
  ...combine('- potted', 'oak spruce birch jungle acacia dark_oak pale_oak cherry poplar', 'sapling'),
  ...combine('- potted', FUNGI, 'fungus roots'),
  ...combine(
    '- potted',
    `allium azure_bluet bamboo blue_orchid brown_mushroom cactus closed_eyeblossom cornflower dandelion dead_bush fern
    golden_dandelion lily_of_the_valley mangrove_propagule open_eyeblossom orange_tulip oxeye_daisy pink_tulip poppy
    red_mushroom red_tulip torchflower white_tulip wither_rose`,
  ),
  ...combine('- dead', 'tube brain bubble fire horn', 'coral coral_block coral_fan coral_wall_fan'),
  ...combine(
    '- waxed',
    '- exposed weathered oxidized',
    `chiseled_copper cut_copper cut_copper_stairs cut_copper_slab copper_bars copper_bulb copper_chain copper_chest
    copper_door copper_golem_statue copper_grate copper_lantern copper_trapdoor lightning_rod`,
  ),
  ...combine('- waxed', 'copper_block exposed_copper weathered_copper oxidized_copper'),
  ...combine(MASONRY, '- stairs slab wall'),
  ...combine(BRICKS, 'bricks brick_stairs brick_slab brick_wall'),
  ...combine('deepslate', '- tiles tile_stairs tile_slab tile_wall'),
  ...combine(
    `bamboo_mosaic dark_prismarine polished_andesite polished_diorite polished_granite smooth_quartz
    smooth_red_sandstone smooth_sandstone stone`,
    '- stairs slab',
  ),
  ...combine('cut_red_sandstone cut_sandstone smooth_stone', '- slab'),
  ...combine('purpur quartz', 'block pillar stairs slab'),
  ...combine(
    'chiseled',
    `bookshelf cinnabar deepslate nether_bricks packed_ice polished_blackstone quartz_block red_sandstone resin_bricks
    sandstone soulshale stone_bricks sulfur tuff tuff_bricks`,
  ),
  ...combine('cracked', 'deepslate_bricks deepslate_tiles nether_bricks polished_blackstone_bricks stone_bricks'),
  ...combine(
    'infested',
    'chiseled_stone_bricks cobblestone cracked_stone_bricks deepslate mossy_stone_bricks stone stone_bricks',
  ),
  ...combine('- deepslate', 'coal copper diamond emerald gold iron lapis redstone', 'ore'),
  ...combine(
    `amethyst bamboo bone brown_mushroom chain_command coal command diamond dried_kelp dripstone emerald gold grass hay
    honey honeycomb iron lapis magma moss nether_wart netherite note pale_moss raw_copper raw_gold raw_iron red_mushroom
    redstone repeating_command resin slime snow stripped_bamboo structure test test_instance warped_wart`,
    'block',
  ),
  ...combine('creeper dragon piglin player zombie', 'head wall_head'),
  ...combine('skeleton wither_skeleton', 'skull wall_skull'),
  ...combine('- copper redstone soul', 'torch wall_torch'),
  ...wordsOf(`
    activator_rail air amethyst_cluster ancient_debris anvil attached_melon_stem attached_pumpkin_stem azalea
    bamboo_sapling barrel barrier basalt beacon bedrock bee_nest beehive beetroots bell big_dripleaf big_dripleaf_stem
    blast_furnace blue_ice bookshelf brewing_stand brittle_ice bubble_column budding_amethyst bush cactus_flower cake
    calcite_pillar calibrated_sculk_sensor campfire candle candle_cake carrots cartography_table carved_pumpkin cauldron
    cave_air cave_vines cave_vines_plant chain chest chipped_anvil chorus_flower chorus_plant clay coarse_dirt cobweb
    cocoa comparator composter conduit crafter crafting_table creaking_heart crimson_nylium crying_obsidian
    damaged_anvil daylight_detector decorated_pot detector_rail dirt dirt_path dispenser dragon_egg dried_ghast dropper
    enchanting_table end_gateway end_portal end_portal_frame end_rod end_stone ender_chest farmland fire firefly_bush
    fletching_table flower_pot flowering_azalea frogspawn frosted_ice furnace gilded_blackstone glass glass_pane
    glow_lichen glowstone gravel grindstone hanging_roots heavy_core heavy_weighted_pressure_plate hopper ice
    ice_crystal icicle iron_bars iron_chain iron_door iron_trapdoor jack_o_lantern jigsaw jukebox kelp kelp_plant ladder
    lantern large_amethyst_bud large_fern lava lava_cauldron leaf_litter lectern lever light
    light_weighted_pressure_plate lilac lily_pad lodestone loom mangrove_roots medium_amethyst_bud melon melon_stem
    moss_carpet moving_piston mud muddy_mangrove_roots mushroom_stem mycelium nether_brick_fence nether_gold_ore
    nether_portal nether_quartz_ore nether_sprouts nether_wart netherrack observer obsidian ochre_froglight packed_ice
    packed_mud pale_hanging_moss pale_moss_carpet pearlescent_froglight peony petrified_oak_slab pink_petals piston
    piston_head pitcher_crop pitcher_plant podzol pointed_dripstone polished_basalt polished_blackstone_button
    polished_blackstone_pressure_plate potatoes potent_sulfur potted_azalea_bush potted_flowering_azalea_bush
    powder_snow powder_snow_cauldron powered_rail prismarine_brick_slab prismarine_brick_stairs prismarine_bricks
    pumpkin pumpkin_stem quartz_bricks rail red_sand red_shrub redstone_lamp redstone_wire reinforced_deepslate repeater
    resin_clump respawn_anchor rooted_dirt rose_bush sand scaffolding sculk sculk_catalyst sculk_sensor sculk_shrieker
    sculk_vein sea_lantern sea_pickle seagrass shelf_mushroom short_dry_grass short_grass shroomlight shulker_box
    small_amethyst_bud small_dripleaf smithing_table smoker smooth_basalt sniffer_egg snow soul_campfire soul_fire
    soul_lantern soul_sand soul_soil spawner sponge spore_blossom sticky_piston stone_button stone_pressure_plate
    stonecutter straw_bed structure_void sugar_cane sulfur_spike sunflower suspicious_gravel suspicious_sand
    sweet_berry_bush tall_dry_grass tall_grass tall_seagrass target terracotta tinted_glass tnt torchflower_crop
    trapped_chest trial_spawner tripwire tripwire_hook turtle_egg twisting_vines twisting_vines_plant vault
    verdant_froglight vine void_air warped_nylium water water_cauldron weeping_vines weeping_vines_plant wet_sponge
    wheat wildflowers`),
]);
