// The game's light for a block state, by rules on its name and properties.
import type { Face } from '../../core/faces.js';
import type { Vec3 } from '../../core/vector.js';
import { DIRECTIONS, faceOf, lookUp, names, opposite, turned, type BlockState, type Properties } from './state.js';

export const AIR = names('air cave_air void_air');
export const PLANTS = names(`
  *_sapling mangrove_propagule short_grass tall_grass *_dry_grass fern large_fern bush dead_bush *_berry_bush firefly_bush
  red_shrub dandelion golden_dandelion poppy blue_orchid allium azure_bluet *_tulip oxeye_daisy cornflower lily_of_the_valley wither_rose
  torchflower *_crop pitcher_plant sunflower lilac rose_bush peony *_eyeblossom cactus_flower spore_blossom
  brown_mushroom red_mushroom *_fungus crimson_roots warped_roots hanging_roots nether_sprouts nether_wart
  wheat carrots potatoes beetroots *melon_stem *pumpkin_stem sugar_cane cocoa small_dripleaf
  *_vines *_vines_plant pale_hanging_moss *_coral *_coral_fan *_coral_wall_fan kelp kelp_plant *seagrass`);

const DIMS = names(`
  *_leaves water lava ice frosted_ice brittle_ice cobweb spawner trial_spawner vault beacon end_gateway powder_snow *shulker_box
  mangrove_roots chorus_plant chorus_flower honey_block slime_block sculk_shrieker test_instance_block`);
const CLEAR = names(`
  *_stairs *_slab *_wall *_fence *_fence_gate *_door *_trapdoor *_button *_pressure_plate *_sign *_banner *_bed *_carpet
  *_head *_skull *_shelf *_bars *chain *_grate *_statue *chest *anvil *cauldron *rail *_egg *_bud amethyst_cluster
  glass *_stained_glass *glass_pane *torch lantern soul_lantern *copper_lantern *campfire *fire *candle *cake *_rod
  potted_* flower_pot decorated_pot vine glow_lichen sculk_vein resin_clump ladder scaffolding lever tripwire tripwire_hook
  redstone_wire repeater comparator daylight_detector *sculk_sensor hopper bell lectern composter grindstone stonecutter
  brewing_stand enchanting_table end_portal_frame *_portal conduit heavy_core dried_ghast sea_pickle frogspawn lily_pad
  pink_petals wildflowers leaf_litter cactus bamboo *azalea big_dripleaf big_dripleaf_stem pointed_dripstone
  sulfur_spike icicle ice_crystal shelf_mushroom snow farmland dirt_path moving_piston barrier light structure_void
  bubble_column`);
const CLOSED_BELOW = names(
  'snow farmland dirt_path lectern stonecutter daylight_detector enchanting_table end_portal_frame *sculk_sensor sculk_shrieker',
);

const whenLit =
  (level: number) =>
  ({ lit }: Properties): number =>
    lit === 'true' ? level : 0;

const LEVELS: readonly (readonly [RegExp, number | ((properties: Properties) => number)])[] = [
  [
    names(
      'glowstone sea_lantern shroomlight *_froglight jack_o_lantern lantern *copper_lantern lava lava_cauldron fire beacon conduit end_portal end_gateway',
    ),
    15,
  ],
  [names('torch wall_torch copper_*torch end_rod'), 14],
  [names('nether_portal'), 11],
  [names('soul_*torch soul_lantern soul_fire crying_obsidian'), 10],
  [names('enchanting_table ender_chest'), 7],
  [names('sculk_catalyst'), 6],
  [names('amethyst_cluster'), 5],
  [names('large_amethyst_bud ice_crystal'), 4],
  [names('magma_block'), 3],
  [names('medium_amethyst_bud firefly_bush'), 2],
  [names('small_amethyst_bud brewing_stand brown_mushroom dragon_egg end_portal_frame *sculk_sensor'), 1],
  [names('glow_lichen'), (properties) => (DIRECTIONS.some((side) => properties[side] === 'true') ? 7 : 0)],
  [names('campfire redstone_lamp *copper_bulb'), whenLit(15)],
  [names('furnace blast_furnace smoker'), whenLit(13)],
  [names('soul_campfire'), whenLit(10)],
  [names('*redstone_ore'), whenLit(9)],
  [names('redstone_*torch'), whenLit(7)],
  [names('*candle_cake'), whenLit(3)],
  [names('*candle'), (properties) => whenLit(3 * Number(properties.candles))(properties)],
  [names('cave_vines cave_vines_plant'), ({ berries }) => (berries === 'true' ? 14 : 0)],
  [names('sea_pickle'), ({ waterlogged, pickles }) => (waterlogged === 'true' ? 3 + 3 * Number(pickles) : 0)],
  [names('respawn_anchor'), ({ charges }) => Math.floor(3.75 * Number(charges))],
  [names('light'), ({ level }) => Number(level)],
  [names('vault'), ({ vault_state }) => (vault_state === 'inactive' ? 6 : 12)],
  [
    names('trial_spawner'),
    ({ trial_spawner_state: state }) => ({ inactive: 0, cooldown: 0, waiting_for_players: 4 })[state!] ?? 8,
  ],
];
/** A bulb dims as its copper ages. */
const AGED_BULBS = [
  [names('*exposed_copper_bulb'), 12],
  [names('*weathered_copper_bulb'), 8],
  [names('*oxidized_copper_bulb'), 4],
] as const;

/** The levels by which red, green and blue fall short of the game's one level. Other lamps are warm. */
const TINTS: readonly (readonly [RegExp, Vec3])[] = [
  [names('soul_* sea_lantern sea_pickle conduit beacon sculk_* *_sculk_sensor ice_crystal'), [3, 0, 0]],
  [names('redstone_*torch *redstone_ore'), [0, 4, 4]],
  [names('lava* magma_block fire campfire shroomlight'), [0, 3, 4]],
  [names('*amethyst* crying_obsidian nether_portal respawn_anchor ender_chest pearlescent_froglight'), [1, 3, 0]],
  [names('glow_lichen verdant_froglight copper_*torch *copper_lantern'), [2, 0, 1]],
  [names('light end_*'), [0, 0, 0]],
];

export function emissionOf({ name, properties }: BlockState): Vec3 {
  const rule = lookUp(LEVELS, name) ?? 0;
  const level = Math.min(
    Math.trunc(typeof rule === 'number' ? rule : rule(properties)) || 0,
    lookUp(AGED_BULBS, name) ?? 15,
  );
  return (lookUp(TINTS, name) ?? [0, 2, 4]).map((shortfall) => Math.max(level - shortfall, 0));
}

/** Out of water. */
export function opacityOf({ name, properties }: BlockState): number {
  if ((name.endsWith('_slab') && properties.type === 'double') || (name === 'snow' && properties.layers === '8'))
    return 15;
  if (DIMS.test(name)) return 1;
  const isClear =
    AIR.test(name) ||
    PLANTS.test(name) ||
    CLEAR.test(name) ||
    (name.endsWith('piston') && properties.extended === 'true');
  return isClear ? 0 : 15;
}

export function closedFacesOf(state: BlockState): Face[] {
  const { name, properties } = state;
  const { shape = 'straight', half, type } = properties;
  const facing = faceOf(properties.facing);
  if (opacityOf(state) === 15) return [];
  if (name.endsWith('_slab')) return [type === 'top' ? '+y' : '-y'];
  if (name.endsWith('_stairs')) {
    const backs = shape.startsWith('outer')
      ? []
      : shape.startsWith('inner')
        ? [facing, turned(facing, shape.endsWith('left') ? -1 : 1)]
        : [facing];
    return [half === 'top' ? '+y' : '-y', ...backs];
  }
  if (name === 'piston_head') return [facing];
  if (name === 'piston' || name === 'sticky_piston') return [opposite(facing)];
  return CLOSED_BELOW.test(name) ? ['-y'] : [];
}
