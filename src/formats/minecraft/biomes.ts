// The game's biomes: their climates, and the colours that follow from those.
import { saturate } from '../../core/scalar.js';
import type { Vec3 } from '../../core/vector.js';
import type { Pixels } from '../../world/picture.js';
import type { Dimension } from '../settings.js';
import { lookUp, names } from './state.js';

/** The world's maps of tints. The first three are also the names of a pack's colour maps. */
export const BIOME_TINTS = ['grass', 'foliage', 'dry_foliage', 'water'] as const;
export type BiomeTint = (typeof BIOME_TINTS)[number];
export type ColorMaps = Partial<Record<BiomeTint, Pixels>>;

const byName = <Value>(rules: Record<string, Value>): (readonly [RegExp, Value])[] =>
  Object.entries(rules).map(([words, value]) => [names(words), value]);

/** Temperature and downfall. The patterns also catch old names and those of mods. */
const CLIMATES = byName({
  '*desert* *savanna* *badlands*': [2, 0],
  deep_frozen_ocean: [0.5, 0.5],
  '*snowy* *frozen* ice_spikes grove jagged_peaks': [0, 0.5],
  '*ocean river lush_caves': [0.5, 0.5],
  sparse_jungle: [0.95, 0.8],
  '*jungle*': [0.95, 0.9],
  '*swamp*': [0.8, 0.9],
  'mushroom_*': [0.9, 1],
  'windswept_* stony_shore': [0.2, 0.3],
  stony_peaks: [1, 0.3],
  old_growth_pine_taiga: [0.3, 0.8],
  '*taiga*': [0.25, 0.8],
  'meadow cherry_grove': [0.5, 0.8],
  '*birch*': [0.6, 0.6],
  '*forest* pale_garden': [0.7, 0.8],
});
const PLAINS = [0.8, 0.4];

/** Colours that do not follow the climate. */
const OVERRIDES: Record<BiomeTint, readonly (readonly [RegExp, number])[]> = {
  grass: byName({
    '*swamp': 0x6a7039,
    '*badlands': 0x90814d,
    cherry_grove: 0xb6db61,
    pale_garden: 0x778272,
    dark_forest: 0x507a32,
  }),
  foliage: byName({
    swamp: 0x6a7039,
    mangrove_swamp: 0x8db127,
    '*badlands': 0x9e814d,
    cherry_grove: 0xb6db61,
    pale_garden: 0x878d76,
  }),
  dry_foliage: byName({ '*swamp dark_forest': 0x7b5334, pale_garden: 0xa0a69c }),
  water: byName({
    swamp: 0x617b64,
    mangrove_swamp: 0x3a7a6a,
    '*lukewarm_ocean': 0x45adf2,
    '*warm_ocean': 0x43d5ee,
    '*cold_ocean snowy_taiga snowy_beach': 0x3d57d6,
    '*frozen_ocean frozen_river': 0x3938c9,
    meadow: 0x0e4ecf,
    cherry_grove: 0x5db7ef,
    pale_garden: 0x76889d,
  }),
};
/** Without a pack's colour map: the colours where it is cold, hot and dry, and hot and wet. */
const CORNERS: Record<BiomeTint, readonly number[]> = {
  grass: [0x80b497, 0xbfb755, 0x47cd33],
  foliage: [0x60a17b, 0xaea42a, 0x1abf00],
  dry_foliage: [0x8f7a5a, 0xa38046, 0xa35f46],
  water: [0x3f76e4, 0x3f76e4, 0x3f76e4],
};

const bytesOf = (color: number): Vec3 => [color >> 16, (color >> 8) & 255, color & 255];
const withoutMod = (biome: string): string => biome.slice(biome.search(/[^:/]*$/));

/** As sRGB bytes. */
export function biomeColor(biome: string, tint: BiomeTint, colorMaps: ColorMaps = {}): Vec3 {
  const name = withoutMod(biome.slice(0, 100));
  const override = lookUp(OVERRIDES[tint], name);
  if (override !== undefined) return bytesOf(override);
  const [warmth, downfall] = (lookUp(CLIMATES, name) ?? PLAINS).map(saturate);
  const wetness = warmth * downfall;
  const colorMap = colorMaps[tint];
  if (colorMap) {
    const { width, height, data } = colorMap;
    const at = 4 * (Math.floor((1 - warmth) * (width - 1)) + width * Math.floor((1 - wetness) * (height - 1)));
    return [data[at], data[at + 1], data[at + 2]];
  }
  const [cold, dry, wet] = CORNERS[tint].map(bytesOf);
  return cold.map((_, at) => Math.round((1 - warmth) * cold[at] + (warmth - wetness) * dry[at] + wetness * wet[at]));
}

const BIOME_DIMENSIONS = byName<Dimension>({
  'nether_wastes soul_sand_valley crimson_forest warped_forest basalt_deltas': 'nether',
  'the_end small_end_islands end_midlands end_highlands end_barrens': 'end',
});

export const dimensionOfBiome = (biome: string): Dimension => lookUp(BIOME_DIMENSIONS, biome) ?? 'overworld';

/** Before 1.18 biomes are numbers. Each is listed under one of today's that has its colours. */
const NUMBERS = {
  ocean: [0, 7, 24, 50],
  desert: [2, 17, 130],
  windswept_hills: [3, 20, 25, 34, 131, 162],
  forest: [4, 18, 132],
  taiga: [5, 19, 32, 33, 133, 160, 161],
  swamp: [6, 134],
  nether_wastes: [8, 170, 171, 172, 173],
  the_end: [9, 40, 41, 42, 43],
  frozen_ocean: [10, 11],
  snowy_plains: [12, 13, 140],
  mushroom_fields: [14, 15],
  jungle: [21, 22, 23, 149, 151, 168, 169],
  snowy_taiga: [26, 30, 31, 158],
  birch_forest: [27, 28, 155, 156],
  dark_forest: [29, 157],
  savanna: [35, 36, 163, 164],
  badlands: [37, 38, 39, 165, 166, 167],
  warm_ocean: [44, 47],
  lukewarm_ocean: [45, 48],
  cold_ocean: [46, 49],
};
const BY_NUMBER = new Map(Object.entries(NUMBERS).flatMap(([name, ids]) => ids.map((id) => [id, name] as const)));

export const biomeOfNumber = (id: number): string => BY_NUMBER.get(id) ?? 'plains';
