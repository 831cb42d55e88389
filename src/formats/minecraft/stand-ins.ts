// For a block of a mod or of a later version: one of the game's blocks that its name says it is like.
import { wordsOf } from './state.js';

/** Endings that are the names of blocks. Others, such as `light` and `barrier`, would mislead. */
const NAMESAKES = wordsOf(`
  air water lava fire soul_fire torch wall_torch soul_torch soul_wall_torch redstone_torch redstone_wall_torch lantern
  soul_lantern sea_lantern jack_o_lantern campfire soul_campfire candle candle_cake cake glowstone shroomlight furnace
  glass tinted_glass ladder scaffolding chest chain rail anvil cauldron hopper lever lectern shulker_box flower_pot
  cobweb vine fern bush lily_pad cactus seagrass kelp farmland`);
/** A block, and the endings that it stands in for. */
const LOOKALIKES = {
  stone_stairs: 'stairs stair',
  stone_slab: 'slab',
  cobblestone_wall: 'wall',
  stone_button: 'button',
  stone_pressure_plate: 'pressure_plate',
  oak_fence: 'fence',
  oak_fence_gate: 'gate',
  oak_door: 'door',
  oak_trapdoor: 'trapdoor',
  oak_sign: 'sign',
  oak_wall_sign: 'wall_sign',
  oak_shelf: 'shelf',
  oak_leaves: 'leaves',
  oak_sapling: 'sapling propagule',
  light_gray_banner: 'banner',
  light_gray_wall_banner: 'wall_banner',
  light_gray_bed: 'bed',
  light_gray_carpet: 'carpet',
  glass_pane: 'pane',
  iron_bars: 'bars',
  copper_grate: 'grate',
  lightning_rod: 'rod',
  redstone_lamp: 'lamp bulb',
  ochre_froglight: 'froglight',
  skeleton_skull: 'skull head statue egg bud cluster',
  pointed_dripstone: 'dripstone spike',
  dirt_path: 'path',
  short_grass: 'grass shrub crop sprouts roots',
  poppy: 'flower tulip rose orchid daisy blossom mushroom fungus',
  pink_petals: 'petals',
  twisting_vines: 'vines vines_plant',
  dead_tube_coral: 'coral',
  dead_tube_coral_fan: 'coral_fan',
  dead_tube_coral_wall_fan: 'coral_wall_fan',
};
const BY_ENDING = new Map([
  ...NAMESAKES.map((name) => [name, name] as const),
  ...Object.entries(LOOKALIKES).flatMap(([name, endings]) => wordsOf(endings).map((ending) => [ending, name] as const)),
]);
const MOST_WORDS_IN_AN_ENDING = 3;

/** The longest ending decides. Undefined where none says anything. */
export function standInFor(name: string): string | undefined {
  if (/(^|[:/])potted_/.test(name)) return 'flower_pot';
  const words = name.split(/[_:/]/).slice(-MOST_WORDS_IN_AN_ENDING);
  return words.map((_, start) => BY_ENDING.get(words.slice(start).join('_'))).find(Boolean);
}
