// Worlds' folders, dimensions, biomes and fluids.
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { tintAt, type VoxelWorld } from 'fulgur';
import { minecraftBlock, readWorld, settingOf, type Folder, type LazyFile } from 'fulgur/formats';
import { Int16, Int32, Int8 } from 'nbtify';
import { expect, test } from 'vitest';
import { linearToSrgb } from '../../src/core/color.js';
import { hasData, readData } from '../support/data.js';
import { expectRefusal } from '../support/errors.js';
import { BLUE, packZip, png, RED } from './pack-writer.js';
import { nameAt, readWithWarnings } from './reading.js';
import { nbt, regionAt, regionFile, sectionOf, stoneChunk } from './region-writer.js';

const land = (block: string, ...places: number[][]): Promise<Buffer> => regionAt(places, () => [sectionOf(0, block)]);
const folderOf = (files: Record<string, Uint8Array | LazyFile>): Folder => new Map(Object.entries(files));
const level = async (Data: object): Promise<Buffer> => gzipSync(await nbt({ Data }));
const UNREAD: LazyFile = { size: 8192, arrayBuffer: () => Promise.reject(new Error('This file is not needed.')) };

const SAVE = {
  'region/r.0.0.mca': await land('stone', [0, 0], [1, 0], [20, 20]),
  'region/r.-1.0.mca': await land('dirt', [-1, 0]),
  'region/r.0.-1.mca': new Uint8Array(),
  'region/r.5.5.mca': await land('sand', [170, 170]),
  'entities/r.0.0.mca': UNREAD,
  'DIM-1/region/r.0.0.mca': await land('netherrack', [3, 3]),
  'DIM1/region/r.0.0.mca': await land('end_stone', [2, 2]),
  'dimensions/mod/moon/region/r.0.0.mca': UNREAD,
};

test('of a folder, only the chunks around the centre are read, across regions', async () => {
  const folder = folderOf({ ...SAVE, 'region/r.5.5.mca': UNREAD });
  const { world, warnings } = await readWithWarnings(folder, { centre: [0, 8], side: 20 });
  expect([world.contentBounds(), warnings]).toEqual([{ origin: [-16, 0, 0], size: [32, 16, 16] }, []]);
  expect([nameAt(world, [-1, 0, 0]), nameAt(world, [0, 0, 0])]).toEqual(['dirt', 'stone']);
});

test.each([
  ['the player', { Player: { Pos: [2725.5, 70.1, 2725.5], Dimension: 'minecraft:overworld' } }, 2720],
  [
    'the spawn',
    {
      SpawnX: new Int32(325),
      SpawnZ: new Int32(325),
      Player: { Pos: [2725.5, 70.1, 2725.5], Dimension: new Int32(-1) },
    },
    320,
  ],
  ['the spawn of 1.21.9', { spawn: { pos: Int32Array.of(2725, 64, 2725) } }, 2720],
  ['the largest region', { SpawnX: new Int32(-9000), SpawnZ: new Int32(0) }, 16],
])('a folder is read around %s', async (_, data, x) => {
  const world = await readWorld(folderOf({ ...SAVE, 'level.dat': await level(data) }), { side: 4 });
  expect(world.contentBounds()!.origin[0]).toBe(x);
});

test.each([
  ['nether', 'netherrack', SAVE],
  ['end', 'end_stone', SAVE],
  [
    'nether',
    'netherrack',
    { 'My world\\dimensions\\minecraft\\the_nether\\region\\r.0.0.mca': SAVE['DIM-1/region/r.0.0.mca'] },
  ],
] as const)('the %s is found in a folder, and has no sky', async (dimension, block, files) => {
  const world = await readWorld(folderOf(files), { dimension });
  expect(nameAt(world, world.contentBounds()!.origin as number[])).toBe(block);
  expect(settingOf(world)).toMatchObject({ dimension, surroundings: { sky: false } });
});

test('a chunk in a .mcc file is read, and a broken region or level.dat costs only itself', async () => {
  const { world, warnings } = await readWithWarnings(
    folderOf({
      'level.dat': Uint8Array.of(1, 2, 3),
      'region/r.0.0.mca': regionFile([[130, new Uint8Array()]]),
      'region/c.0.0.mcc': deflateSync(await stoneChunk(0)),
      'region/r.-1.0.mca': Uint8Array.of(9),
    }),
  );
  expect(nameAt(world, [0, 0, 0])).toBe('stone');
  expect(warnings).toEqual([
    expect.stringMatching(/^level.dat cannot/),
    expect.stringMatching(/r.-1.0.mca was left out/),
  ]);
});

test.each([
  [{ 'a.txt': UNREAD }, {}, /no region\/r.X.Z.mca/, 'unsupported-format'],
  [{ 'db/000005.ldb': UNREAD }, {}, /Bedrock/, 'unsupported-format'],
  [{ 'a/region/r.0.0.mca': UNREAD, 'b/region/r.0.0.mca': UNREAD }, {}, /several worlds/, 'unsupported-format'],
  [{ 'region/r.0.0.mca': UNREAD }, { dimension: 'end' }, /one that this world has: overworld/, 'invalid-argument'],
  [SAVE, { centre: [-9000, 0] }, /near some generated chunks/, 'invalid-argument'],
  [SAVE, { side: 1025 }, /options.side/, 'invalid-argument'],
  [{ 'region/r.0.0.mca': { ...UNREAD, size: 2 ** 30 } }, {}, /r.0.0.mca has 1073741824 bytes/, 'limit-exceeded'],
] as const)('a folder is refused (%#)', async (files, options, message, code) => {
  await expectRefusal(() => readWorld(folderOf(files), options), message, code);
});

test("a lone region's biomes tell its dimension, and the Nether is cut where it is most open", async () => {
  const read = async (biome: string): Promise<VoxelWorld> =>
    readWorld(await regionAt([[0, 0]], () => [0, 1, 2, 3, 5, 6, 7].map((y) => sectionOf(y, 'netherrack', biome))));
  expect(settingOf(await read('crimson_forest'))).toMatchObject({ dimension: 'nether', cut: 79 });
  expect(settingOf(await read('end_highlands')).dimension).toBe('end');
  expect(settingOf(await read('forest'))).toEqual({ dimension: 'overworld', surroundings: {} });
});

const grassAt = (world: VoxelWorld, x: number, z = 8): number[] =>
  tintAt(world, 'grass', [x, 0, z])!.map((value) => Math.round(255 * linearToSrgb(value)));
const [SWAMP, DESERT] = [
  [0x6a, 0x70, 0x39],
  [0xbf, 0xb7, 0x55],
];

test('the biome of the surface tints grass, and borders are blended', async () => {
  const sectionsAt = (x: number): object[] => [
    sectionOf(-1, 'stone', 'lush_caves'),
    sectionOf(0, 'grass_block', x < 0 ? 'swamp' : 'desert'),
  ];
  const world = await readWorld(
    await regionAt(
      [
        [-1, 0],
        [0, 0],
      ],
      sectionsAt,
    ),
  );
  expect([grassAt(world, -16), grassAt(world, -5), grassAt(world, 4), grassAt(world, 15)]).toEqual([
    SWAMP,
    SWAMP,
    DESERT,
    DESERT,
  ]);
  const reds = Array.from({ length: 10 }, (_, at) => grassAt(world, at - 5)[0]);
  for (let at = 1; at < reds.length; at++) expect(Math.abs(reds[at] - reds[at - 1] - 85 / 9)).toBeLessThan(1);
});

test('any corner of a chunk has its own biome, in the layouts of 1.13, 1.15 and 1.18', async () => {
  const property = fc.asyncProperty(fc.boolean(), fc.boolean(), async (isEast, isSouth) => {
    const isSwamp = (x: number, z: number): boolean => x >= 8 === isEast && z >= 8 === isSouth;
    const inSquare = (at: number): boolean => isSwamp(4 * (at & 3), at & 12);
    const old = (Biomes: Int32Array): Promise<Uint8Array> =>
      nbt({
        DataVersion: new Int32(2230),
        Level: {
          xPos: new Int32(0),
          zPos: new Int32(0),
          Biomes,
          Sections: [{ Y: new Int8(0), Palette: [{ Name: 'grass_block' }] }],
        },
      });
    const bits = Array.from({ length: 64 }, (_, at) => BigInt(inSquare(at)) << BigInt(at)).reduce((a, b) => a | b);
    const biomes = { palette: ['minecraft:desert', 'minecraft:swamp'], data: BigInt64Array.of(bits) };
    for (const chunk of [
      old(Int32Array.from({ length: 256 }, (_, at) => (isSwamp(at & 15, at >> 4) ? 6 : 2))),
      old(Int32Array.from({ length: 1024 }, (_, at) => (inSquare(at) ? 6 : 2))),
      stoneChunk(0, { sections: [{ ...sectionOf(0, 'grass_block'), biomes }] }),
    ]) {
      const world = await readWorld(regionFile([[3, await chunk]]));
      const corners = [
        [0, 0],
        [15, 0],
        [0, 15],
        [15, 15],
      ];
      expect(corners.map(([x, z]) => grassAt(world, x, z))).toEqual(
        corners.map(([x, z]) => (isSwamp(x, z) ? SWAMP : DESERT)),
      );
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test("a schematic's biomes tint it, by a pack's colour map if there is one", async () => {
  const [one, palette] = [
    new Int16(1),
    (name: string): object => ({ Palette: { [name]: new Int32(0) }, Data: Int8Array.of(0) }),
  ];
  const file = await nbt({
    Schematic: {
      Version: new Int32(3),
      Width: one,
      Height: one,
      Length: one,
      Blocks: palette('grass_block'),
      Biomes: palette('minecraft:desert'),
    },
  });
  expect(grassAt(await readWorld(file), 0, 0)).toEqual(DESERT);
  // Hot and dry is at the bottom left.
  const packs = [packZip({ 'textures/colormap/grass.png': png((x, y) => (x === 0 && y === 255 ? RED : BLUE), 256) })];
  expect(grassAt((await readWithWarnings(file, { packs })).world, 0, 0)).toEqual(RED.slice(0, 3));
});

test.each([
  ['water', 'water', 8],
  ['water[level=3]', 'water', 5],
  ['water[level=7]', 'water', 1],
  ['water[level=8]', 'water', 8],
  ['kelp', 'water', 8],
  ['lava[level=6]', 'lava', 2],
])('%s is %s, %i ninths deep', async (state, fluid, ninths) => {
  expect(await minecraftBlock(state)).toMatchObject({ fluid, level: ninths / 9 });
});

test.skipIf(!hasData)('a real region has a tint wherever it has blocks', async () => {
  const { world } = await readWithWarnings(readData('mca/rewritten/optimized.mca'));
  const tints = Array.from(world.contentBoxes(), ({ origin }) =>
    world.palette.some(({ tint }) => tint && tintAt(world, tint.name, origin)),
  );
  expect(new Set(tints)).toEqual(new Set([true]));
});
