// Which pictures a building block has, turned the way that it faces.
import type { BlockDefinition, BlockTextures } from '../../world/block.js';
import { turnBlock, type Turn } from '../../world/turn.js';
import { fittingOf } from './fittings.js';
import { PATTERNS } from './patterns.js';
import { lookUp, names, type BlockState } from './state.js';

type Surface = Pick<BlockDefinition, 'textures' | 'color'>;

const WOODS =
  '*oak_* *spruce_* *birch_* *jungle_* *acacia_* *mangrove_* *cherry_* *poplar_* *bamboo_* *crimson_* *warped_*';

/** These stand along their `axis`. */
const PILLARS: readonly (readonly [RegExp, BlockTextures])[] = [
  [names('stripped_*_wood stripped_*_hyphae'), { all: PATTERNS.grain }],
  [names('stripped_*'), { all: PATTERNS.rings, side: PATTERNS.grain }],
  [names('*_wood *_hyphae'), { all: PATTERNS.bark }],
  [names('*_log crimson_stem warped_stem bamboo_block basalt'), { all: PATTERNS.rings, side: PATTERNS.bark }],
  [names('*_pillar bone_block polished_basalt melon cactus'), { all: PATTERNS.rings, side: PATTERNS.flutes }],
];

/** The first that matches counts. */
const BY_NAME = [
  [names('*chiseled_* lodestone'), PATTERNS.carving],
  [names('*_door *_trapdoor'), PATTERNS.panels],
  [names('*_tile* *cut_copper* purpur_* dark_prismarine* *_mosaic*'), PATTERNS.tiles],
  [names('*stone_brick* *deepslate_brick* tuff_brick* quartz_bricks prismarine_brick*'), PATTERNS.ashlar],
  [names('*brick*'), PATTERNS.bricks],
  [names('*cobble* blackstone* prismarine* glowstone shroomlight magma_block bedrock raw_*_block'), PATTERNS.cobbles],
  [names('*gravel coarse_dirt netherrack soul_sand *sponge'), PATTERNS.pebbles],
  [
    names('andesite* diorite* granite* tuff* calcite* end_stone *_nylium *wart_block *_mushroom_block'),
    PATTERNS.blotches,
  ],
  [
    names(
      '*polished_* smooth_stone* cut_* iron_block gold_block diamond_block emerald_block lapis_block redstone_block netherite_block *copper *copper_block *shulker_box sea_lantern',
    ),
    PATTERNS.bevel,
  ],
  [names('sandstone* red_sandstone* deepslate dripstone_block'), PATTERNS.strata],
  [names('*_wool* *_bed'), PATTERNS.weave],
  [names('*_glazed_terracotta'), PATTERNS.swirl],
  [names('redstone_lamp *copper_bulb *_grate'), PATTERNS.lattice],
  [names('farmland'), PATTERNS.furrows],
  [names(`${WOODS} *_table loom lectern composter beehive ladder`), PATTERNS.boards],
] as const;

const TURNS: Record<'north' | 'up', Partial<Record<string, Turn>>> = {
  north: { west: { y: 90 }, south: { y: 180 }, east: { y: 270 }, up: { x: 90 }, down: { x: 270 } },
  up: {
    down: { x: 180 },
    north: { x: 270 },
    west: { x: 270, y: 90 },
    south: { x: 270, y: 180 },
    east: { x: 270, y: 270 },
    x: { x: 270, y: 90 },
    z: { x: 270 },
  },
};

function turned(
  textures: BlockTextures,
  from: keyof typeof TURNS | undefined,
  { properties }: BlockState,
): BlockTextures {
  const towards = properties.facing ?? properties.axis ?? '';
  const turn = from && Object.hasOwn(TURNS[from], towards) && TURNS[from][towards];
  return turn ? turnBlock({ name: 'surface', textures }, turn).textures! : textures;
}

/** Undefined for a block that is only speckled. */
export function surfaceOf(state: BlockState): Surface | undefined {
  const fitting = fittingOf(state);
  if (fitting) return { textures: turned(fitting.textures, fitting.faces, state), color: '#fff' };
  const pillar = lookUp(PILLARS, state.name);
  if (pillar) return { textures: turned(pillar, 'up', state) };
  const all = lookUp(BY_NAME, state.name);
  return all && { textures: { all } };
}
