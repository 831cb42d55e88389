// What the game's blocks are made of: their materials and pictures.
import type { BlockDefinition } from '../../world/block.js';
import { foliage, fringed, speckled } from '../../world/painted-textures.js';
import { colorOf } from './colors.js';
import { crossOf } from './crosses.js';
import { churning, flames, twinkling } from './painters.js';
import { shapeOf } from './shapes.js';
import { lookUp, names, type BlockState } from './state.js';
import { surfaceOf } from './surfaces.js';
import { biomeTintOf, tintBy } from './tints.js';

export type Look = Omit<BlockDefinition, 'name' | 'opacity' | 'emission' | 'filter' | 'closedFaces'>;

/** The biome's colour is that of a bright picture, and `color` deepens it. */
const WATER: Look = { fluid: 'water', material: 'water', color: '#5ea87c', tint: tintBy('water'), alpha: 0.75 };

/** Nearly white pictures, so that kinds share one and differ by `color`. */
const GRAINY: Look = { textures: { all: speckled(0xf0f0f0, 0.06) } };
const SMOOTH: Look = { textures: { all: speckled(0xf0f0f0, 0.025) } };
const LEAFY: Look = { material: 'cutout', textures: { all: foliage(0xe8e8e8) } };
/** For pictures that have their own colours. */
const UNTINTED = '#fff';

const glass = (alpha: number, roughness = 0): Look => ({ material: 'glass', alpha, roughness });
const metal = (share: number, roughness: number): Look => ({ ...SMOOTH, metal: share, roughness });
const polished = (roughness: number): Look => ({ ...SMOOTH, roughness });
const fire = (...ramp: number[]): Look => ({ shape: 'cross', sway: 0, color: UNTINTED, animation: flames(ramp) });

/** The greys that the biome's colour turns into the greens of grass and of leaves. */
const [GRASS_GREY, LEAF_GREY] = ['#b0bab0', '#a8b8e0'];
const TURF: Look = {
  color: UNTINTED,
  textures: { '+y': speckled(0xa8b4a8, 0.06), side: fringed(0xa2aca2, 0x6f5a3a), '-y': speckled(0x7a5a3c, 0.08) },
  tint: { ...tintBy('grass'), faces: ['+y'], masks: { side: fringed(0xffffff, 0) } },
};
/** Their painted colour is that of their flowers or their pot. */
const KEEPS_ITS_COLOR = names('pink_petals wildflowers potted_fern *cauldron leaf_litter');
const LAVA = churning([0xb02c08, 0xd8480c, 0xf56a14, 0xff9424, 0xffc44c], 0.3);
const PORTAL = churning([0x4a14a0, 0x6a24cc, 0x8c40e8, 0xb878ff], 0.12);

const LOOKS: readonly (readonly [RegExp, Look])[] = [
  [names('grass_block'), TURF],
  [names('*_leaves *azalea vine glow_lichen sculk_vein mangrove_roots pink_petals wildflowers leaf_litter'), LEAFY],

  [names('water'), WATER],
  [names('lava'), { fluid: 'lava', color: UNTINTED, animation: LAVA }],
  [names('fire'), fire(0xd8400c, 0xff7a1e, 0xffb838, 0xffe890)],
  [names('soul_fire'), fire(0x1880a8, 0x30b8d8, 0x6fe0ea, 0xd0fcff)],
  [names('nether_portal'), { ...glass(0.75, 1), color: UNTINTED, animation: PORTAL }],
  [names('end_portal end_gateway'), { color: UNTINTED, animation: twinkling(0x0c0a1c, 0xa0f0e0) }],

  [names('glass glass_pane'), glass(0.2)],
  [names('*glass *glass_pane'), glass(0.55)],
  [names('ice frosted_ice brittle_ice'), glass(0.8, 0.1)],
  [names('slime_block honey_block'), glass(0.8, 0.3)],

  // These have a metal's name, but are rock or flame.
  [names('*_ore *torch *lantern lava_cauldron'), GRAINY],
  [names('raw_*_block'), { ...GRAINY, metal: 0.6, roughness: 0.7 }],
  [names('*oxidized*'), metal(0.1, 0.85)],
  [names('*weathered*'), metal(0.4, 0.7)],
  [names('*exposed*'), metal(0.7, 0.5)],
  [names('gold_block light_weighted_* bell'), metal(1, 0.25)],
  [names('iron_* heavy_weighted_* *copper* *lightning_rod netherite_block'), metal(1, 0.4)],
  [names('*anvil *cauldron hopper chain heavy_core'), metal(0.8, 0.55)],

  [names('*_ice *packed_ice_* icicle ice_crystal *obsidian diamond_block emerald_block *amethyst*'), polished(0.2)],
  [names('*polished_* *_glazed_terracotta *quartz*'), polished(0.35)],
];

/** A source stands at 8/9 of its cell, and each step from it a ninth lower. From 8 on it falls. */
function levelOf({ properties }: BlockState): number {
  const steps = Number(properties.level);
  return (steps >= 1 && steps < 8 ? 8 - steps : 8) / 9;
}

function biomeLookOf(name: string): Look | undefined {
  const tint = biomeTintOf(name);
  if (!tint || name === 'grass_block' || KEEPS_ITS_COLOR.test(name)) return undefined;
  return { color: tint === 'grass' ? GRASS_GREY : LEAF_GREY, tint: tintBy(tint) };
}

export function lookOf(state: BlockState): Look {
  const { name } = state;
  const cross = crossOf(state);
  if (cross) return { ...cross, ...biomeLookOf(name) };
  const finish = lookUp(LOOKS, name) ?? GRAINY;
  if (finish.fluid) return { ...finish, level: levelOf(state) };
  const surface = (finish.material ?? finish.color) ? undefined : surfaceOf(state);
  return { shape: shapeOf(state), color: colorOf(name), ...finish, ...surface, ...biomeLookOf(name) };
}
