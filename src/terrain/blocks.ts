import type { Face } from '../core/faces.js';
import { sixteenths, type BlockDefinition } from '../world/block.js';
import {
  banded,
  bark,
  coursed,
  faceted,
  flames,
  flecked,
  foliage,
  fringed,
  fronds,
  glazed,
  layered,
  paned,
  speckled,
  stalks,
} from '../world/painted-textures.js';
import type { Pixels } from '../world/picture.js';

type Look = Omit<BlockDefinition, 'name'>;

const SHARDS = [
  sixteenths(6, 0, 6, 10, 14, 10),
  sixteenths(2, 0, 7, 5, 8, 10),
  sixteenths(10, 0, 3, 13, 10, 6),
  sixteenths(9, 0, 11, 12, 6, 14),
];
const STEM = 0x4c7a30;
const FLAME_FRAMES = 8;

// oxlint-disable-next-line explicit-function-return-type -- inferred, so that the names become a type
function looks() {
  const [dirt, planks, tiles, slate] = [
    speckled(0x7a5a3c, 0.08),
    coursed(0xa8814f, 16, 4, 0.72),
    coursed(0xa4492f, 4, 4, 0.7),
    coursed(0x4d5a6b, 4, 4, 0.72),
  ];
  const leaves = (color: number): Look => ({ opacity: 1, textures: { all: foliage(color) } });
  const stairs = (back: Face, all: typeof planks): Look => ({
    opacity: 0,
    closedFaces: ['-y', back],
    textures: { all },
  });
  const crystal = (color: number, emission: number[]): Look => ({
    opacity: 0,
    emission,
    shape: SHARDS,
    textures: { all: faceted(color) },
  });
  const plant = (all: Pixels, sway = 1): Look => ({ opacity: 0, shape: 'cross', sway, textures: { all } });
  const stained = (color: number, filter: number[]): Look => ({
    opacity: 0,
    filter,
    textures: { all: glazed(color, 130) },
  });
  return {
    air: {},
    stone: { textures: { all: layered(0x85837f) } },
    dirt: { textures: { all: dirt } },
    grass: { textures: { '+y': speckled(0x5f8f3a, 0.06), side: fringed(0x5c8738, 0x6f5a3a), '-y': dirt } },
    sand: { textures: { all: speckled(0xcdbb8a, 0.035) } },
    gravel: { textures: { all: speckled(0x9c8b72, 0.1) } },
    water: { opacity: 1, filter: [3, 1, 1], material: 'water', color: '#17505e', alpha: 0.5 },
    log: { textures: { all: bark(0x5c432a) } },
    'oak leaves': leaves(0x4a7d2f),
    'pine needles': leaves(0x2f5c3a),
    'autumn leaves': leaves(0xc7782b),
    poppies: plant(stalks(STEM, 3, 11, 0xd8402f)),
    daisies: plant(stalks(STEM, 4, 9, 0xf4ecd0)),
    cobbles: { textures: { all: coursed(0x8a8884, 8, 4, 0.66) } },
    plaster: { textures: { all: speckled(0xdcd0b8, 0.02) } },
    planks: { textures: { all: planks } },
    slab: { opacity: 0, closedFaces: ['-y'], textures: { all: planks } },
    post: { opacity: 0, shape: [sixteenths(6, 0, 6, 10, 16, 10)], textures: { all: bark(0x4a3624) } },
    'tile ridge': { opacity: 0, closedFaces: ['-y'], textures: { all: tiles } },
    'tile stairs -x': stairs('-x', tiles),
    'tile stairs +x': stairs('+x', tiles),
    'tile stairs -z': stairs('-z', tiles),
    'tile stairs +z': stairs('+z', tiles),
    'slate ridge': { opacity: 0, closedFaces: ['-y'], textures: { all: slate } },
    'slate stairs -x': stairs('-x', slate),
    'slate stairs +x': stairs('+x', slate),
    'slate stairs -z': stairs('-z', slate),
    'slate stairs +z': stairs('+z', slate),
    glass: { opacity: 0, textures: { all: glazed(0xcfe6ee, 36) } },
    'red glass': stained(0xe0322a, [0, 6, 6]),
    'blue glass': stained(0x2f62e0, [6, 4, 0]),
    'lit window': { emission: [12, 10, 8], textures: { all: paned(0xffc46b, 0x3a2a1c) } },
    lantern: {
      opacity: 0,
      emission: [15, 13, 11],
      shape: [sixteenths(4, 0, 4, 12, 9, 12), sixteenths(6, 9, 6, 10, 11, 10)],
      textures: { side: banded(0xffd489, 0x2b2622, 8, 14), all: speckled(0x2b2622, 0.05) },
    },
    torch: {
      opacity: 0,
      emission: [14, 12, 10],
      shape: [sixteenths(7, 0, 7, 9, 10, 9)],
      textures: { side: banded(0xffc860, 0x5c432a, 6, 8), '+y': speckled(0xffe09a, 0.02) },
    },
    'white lamp': { emission: 15, textures: { all: paned(0xfffaf0, 0x55524e) } },
    'violet crystal': crystal(0xc07cff, [12, 9, 14]),
    'cyan crystal': crystal(0x5fe4f0, [9, 13, 14]),
    'rose crystal': crystal(0xff6f96, [14, 9, 11]),
    'green crystal': crystal(0x7cf08a, [9, 14, 10]),
    'tall grass': plant(stalks(0x5a8a34, 9, 13)),
    fern: plant(fronds(0x4b8238), 0.5),
    reeds: plant(stalks(0x7d9a48, 5, 15, 0x6a4526)),
    'birch log': { textures: { all: flecked(0xd9d5c6, 0x3a3630) } },
    'birch leaves': leaves(0x76a03c),
    fire: {
      opacity: 0,
      emission: [15, 12, 9],
      shape: 'cross',
      sway: 0,
      animation: {
        frames: Array.from({ length: FLAME_FRAMES }, (_, frame) => ({ all: flames(frame / FLAME_FRAMES) })),
        seconds: 0.1,
      },
    },
    gold: { metal: 1, roughness: 0.3, textures: { all: coursed(0xf5c458, 16, 16, 0.8) } },
  } satisfies Record<string, Look>;
}

export type TerrainBlock = keyof ReturnType<typeof looks>;
export type TerrainIds = Readonly<Record<TerrainBlock, number>>;

/** The palette of the built-in world. */
export function terrainPalette(): BlockDefinition[] {
  return Object.entries(looks()).map(([name, look]) => ({ name, ...look }));
}

export function terrainIds(): TerrainIds {
  return Object.fromEntries(Object.keys(looks()).map((name, id) => [name, id])) as TerrainIds;
}
