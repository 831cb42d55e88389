// Blocks that are told by their faces, such as furnaces and pistons, and ores. None comes from the game's assets.
import type { BlockTextures } from '../../world/block.js';
import { grain, paint, vary } from '../../world/painted-textures.js';
import type { Pixels } from '../../world/picture.js';
import { boardShade, cellAt, cobbleShade, inset } from './patterns.js';
import { lookUp, names, type BlockState } from './state.js';

type Ground = (x: number, y: number) => readonly [color: number, shade: number];
/** A colour, then its left, top, width and height. */
type Patch = readonly [number, number, number, number, number];

const [STONE, SLATE, WOOD, IRON, SOOT] = [0x868480, 0x4c4c52, 0xa4824e, 0xc4c4c8, 0x1c1a1a];
const [EMBER, FLAME, RED, SLIME] = [0xf07c10, 0xffd060, 0xc02818, 0x6cb858];

const flat =
  (color: number): Ground =>
  (x, y) => [color, inset(x, y) === 0 ? 0.7 : 1];
const cobbled: Ground = (x, y) => [STONE, inset(x, y) === 0 ? 0.6 : cobbleShade(x, y, 4)];
const boarded =
  (color: number): Ground =>
  (x, y) => [color, inset(x, y) === 0 ? 0.55 : boardShade(x, y)];
const ribbed =
  (color: number): Ground =>
  (x) => [color, x % 4 === 0 ? 0.72 : 1];

/** Later patches lie over earlier ones. */
function picture(ground: Ground, ...patches: Patch[]): Pixels {
  return paint((x, y) => {
    const patch = patches.findLast(
      ([, left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height,
    );
    const [color, shade] = patch ? [patch[0], 1] : ground(x, y);
    return [color, shade * vary(0.04, x, y)];
  });
}

/** Such a block faces north, which is -z. */
const fronted = (front: Pixels, side: Pixels, top = side): BlockTextures => ({ all: top, side, '-z': front });
/** Such a block faces up. */
const topped = (top: Pixels, side: Pixels, bottom = top): BlockTextures => ({ side, '+y': top, '-y': bottom });

const CASING = picture(cobbled);
const CRATE = picture(boarded(WOOD));
const HEARTH: Patch[] = [
  [0xa8a6a2, 1, 8, 14, 7],
  [SOOT, 4, 3, 8, 3],
  [SOOT, 3, 10, 10, 5],
];
const FIRE: Patch[] = [
  [EMBER, 4, 11, 8, 4],
  [FLAME, 6, 13, 4, 2],
];

function oven(ground: Ground): Record<'cold' | 'lit', BlockTextures> {
  const side = picture(ground, [0xa8a6a2, 1, 10, 14, 5]);
  return {
    cold: fronted(picture(ground, ...HEARTH), side, CASING),
    lit: fronted(picture(ground, ...HEARTH, ...FIRE), side, CASING),
  };
}
const OVENS = new Map([
  ['furnace', oven(cobbled)],
  ['blast_furnace', oven(flat(0x5c5c62))],
  ['smoker', oven(boarded(0x5a4428))],
]);

const PISTON_SIDE = picture(cobbled, [WOOD, 0, 0, 16, 4], [SOOT, 0, 4, 16, 1], [IRON, 6, 5, 4, 6]);
const CORNERS: Patch[] = [
  [IRON, 0, 0, 3, 3],
  [IRON, 13, 0, 3, 3],
  [IRON, 0, 13, 3, 3],
  [IRON, 13, 13, 3, 3],
];
const PLATE = picture(boarded(WOOD), ...CORNERS);
const STICKY_PLATE = picture(boarded(WOOD), ...CORNERS, [SLIME, 3, 4, 10, 8], [SLIME, 4, 3, 8, 10]);
const OPEN_PISTON = topped(picture(cobbled, [SOOT, 5, 5, 6, 6], [WOOD, 6, 6, 4, 4]), CASING, CASING);

const SPINES = [0x9c3028, 0x38589c, 0x4c8038, 0xc8a848, 0x7c4888, 0xd8d0c0];
const books: Ground = (x, y) => {
  if (x === 0 || x === 15 || y % 8 === 0 || y % 8 === 7) return [WOOD, 0.9];
  const own = grain((x + 1) >> 1, y >> 3, 4);
  return y % 8 === 1 && own < 0.5 ? [SOOT, 1] : [SPINES[Math.floor(own * 97) % SPINES.length], x % 2 ? 1 : 0.8];
};

const RIND = picture(ribbed(0xd07c20));
const STALK = picture(ribbed(0xd07c20), [0x5c4c20, 7, 7, 2, 2]);
const carved = (color: number): BlockTextures =>
  fronted(
    picture(ribbed(0xd07c20), [color, 3, 4, 3, 3], [color, 10, 4, 3, 3], [color, 3, 10, 10, 2], [color, 5, 12, 6, 1]),
    RIND,
    STALK,
  );
const CHEST_SEAM: Patch = [0x3c2c18, 0, 6, 16, 1];
const HOOPS: Patch[] = [
  [0x44444a, 0, 3, 16, 1],
  [0x44444a, 0, 12, 16, 1],
];
const GRID: Patch[] = [
  [0x4c3418, 3, 3, 10, 10],
  ...[0, 1, 2, 3].map((at): Patch => [0xb8905c, 4 + 5 * (at & 1), 4 + 5 * (at >> 1), 3, 3]),
];
const TOOLS: Patch[] = [
  [0x4c3418, 0, 0, 16, 3],
  [IRON, 3, 5, 4, 2],
  [SOOT, 4, 7, 1, 6],
  [IRON, 10, 7, 2, 6],
  [SOOT, 10, 5, 2, 2],
];

const FRONTED: readonly (readonly [RegExp, BlockTextures])[] = [
  [names('dispenser'), fronted(picture(cobbled, [IRON, 4, 4, 8, 8], [SOOT, 6, 5, 4, 6], [SOOT, 5, 6, 6, 4]), CASING)],
  [names('dropper crafter'), fronted(picture(cobbled, [IRON, 4, 5, 8, 6], [SOOT, 5, 7, 6, 2]), CASING)],
  [
    names('observer'),
    {
      all: picture(flat(0x5c5c60), [STONE, 1, 6, 14, 4]),
      '-z': picture(flat(STONE), [SOOT, 2, 5, 4, 2], [SOOT, 10, 5, 4, 2], [SOOT, 2, 11, 12, 1]),
      '+z': picture(flat(0x5c5c60), [SOOT, 5, 5, 6, 6], [RED, 6, 6, 4, 4]),
    },
  ],
  [
    names('chest trapped_chest'),
    fronted(
      picture(boarded(0xa87830), CHEST_SEAM, [IRON, 7, 5, 2, 4]),
      picture(boarded(0xa87830), CHEST_SEAM),
      picture(boarded(0xa87830)),
    ),
  ],
  [names('carved_pumpkin'), carved(0x38200c)],
  [names('jack_o_lantern'), carved(0xfff0a0)],
];

const TOPPED: readonly (readonly [RegExp, BlockTextures])[] = [
  [names('piston'), topped(PLATE, PISTON_SIDE, CASING)],
  [names('sticky_piston'), topped(STICKY_PLATE, PISTON_SIDE, CASING)],
  [names('piston_head'), topped(PLATE, CRATE)],
  [names('barrel'), topped(picture(boarded(0x86643a), [SOOT, 7, 7, 2, 2]), picture(ribbed(0x86643a), ...HOOPS))],
  [
    names('hay_block'),
    topped(picture(flat(0xb8962c)), picture(ribbed(0xc8a234), [0x8c4020, 0, 3, 16, 2], [0x8c4020, 0, 11, 16, 2])),
  ],
];

/** These stand upright whatever they face. */
const UPRIGHT: readonly (readonly [RegExp, BlockTextures])[] = [
  [names('*bookshelf'), topped(CRATE, picture(books))],
  [names('crafting_table'), topped(picture(flat(0x9c6c38), ...GRID), picture(boarded(WOOD), ...TOOLS), CRATE)],
  [names('note_block jukebox'), { all: picture((x, y) => [0x6c4630, inset(x, y) > 1 && x % 2 === y % 2 ? 0.5 : 1]) }],
  [
    names('tnt'),
    topped(picture(flat(RED), [SOOT, 7, 7, 2, 2]), picture(ribbed(RED), [0xe4e0d8, 0, 5, 16, 6], [SOOT, 3, 7, 10, 2])),
  ],
  [names('pumpkin'), topped(STALK, RIND)],
  [names('target'), { all: picture((x, y) => [inset(x, y) % 4 < 2 ? 0xe4dfd6 : RED, 1]) }],
];

const ORES = Object.entries({
  coal: 0x202022,
  iron: 0xd4a888,
  copper: 0xd87848,
  gold: 0xf4d448,
  redstone: 0xd81c10,
  lapis: 0x2850c0,
  diamond: 0x68e4e4,
  emerald: 0x30cc60,
  quartz: 0xece4dc,
});
const ores = new Map<string, Pixels>();

function oreOf(name: string): BlockTextures | undefined {
  const vein = name.endsWith('_ore') && ORES.find(([metal]) => name.includes(metal))?.[1];
  if (!vein) return undefined;
  const rock = name.startsWith('deepslate') ? SLATE : name.startsWith('nether') ? 0x80423c : STONE;
  const ground: Ground = (x, y) => {
    const { own, depth } = cellAt(x, y, 4);
    return own < 0.6 && depth > 1.4 ? [vein, vary(0.15, x, y, 1)] : [rock, 0.94 * vary(0.05, x >> 1, y)];
  };
  if (!ores.has(name)) ores.set(name, picture(ground));
  return { all: ores.get(name) };
}

export interface Fitting {
  readonly textures: BlockTextures;
  /** The way that it faces as it is painted, if it can be turned. */
  readonly faces?: 'north' | 'up';
}

export function fittingOf({ name, properties }: BlockState): Fitting | undefined {
  const front = OVENS.get(name)?.[properties.lit === 'true' ? 'lit' : 'cold'] ?? lookUp(FRONTED, name);
  if (front) return { textures: front, faces: 'north' };
  const top = name.endsWith('piston') && properties.extended === 'true' ? OPEN_PISTON : lookUp(TOPPED, name);
  if (top) return { textures: top, faces: 'up' };
  const textures = lookUp(UPRIGHT, name) ?? oreOf(name);
  return textures && { textures };
}
