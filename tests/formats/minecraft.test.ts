import { deflateSync, gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { contentWindow, FloodLight, FulgurError, REGION_WINDOW, VoxelWorld, type Block } from 'fulgur';
import { detectFormat, minecraftBlock, readWorld } from 'fulgur/formats';
import { Int16, Int32, Int8 } from 'nbtify';
import { describe, expect, test } from 'vitest';
import { boxContains, cellIndex, forEachCell } from '../../src/core/box.js';
import { hasData, readData } from '../support/data.js';
import { expectRefusal } from '../support/errors.js';
import { device, encode } from '../support/gpu.js';
import { nameAt } from './reading.js';
import { nbt, regionFile } from './region-writer.js';

const lightOf = ({ opacity, emission, closedFaces }: Block): unknown[] => [
  opacity,
  Math.max(...emission),
  closedFaces.toSorted().join(''),
];
const stateLight = async (state: string): Promise<unknown[]> =>
  lightOf(new VoxelWorld({ palette: [{ name: 'air' }, (await minecraftBlock(state))!] }).palette[1]);

const SIZE = {
  Width: new Int16(2),
  Height: new Int16(1),
  Length: new Int16(2),
  Offset: Int32Array.of(-5, 64, 7),
  DataVersion: new Int32(2586),
};
const Palette = {
  'minecraft:air': new Int32(0),
  'minecraft:grass': new Int32(1),
  'mod:gadget[on=true]': new Int32(2),
  'minecraft:oak_slab[type=top,a=b]': new Int32(300),
};
/** The last is 300 as a varint. */
const Data = Int8Array.of(1, 0, 2, -84, 2);
const VERSION_2 = { ...SIZE, Version: new Int32(2), Palette, BlockData: Data };

/** A section of 17 states, so five bits each: air, then stone in its first cell and a lamp in its last. */
function chunkAt(x: number, z: number, fields: object = {}): Promise<Uint8Array> {
  const palette = Array.from({ length: 17 }, (_, index) => ({
    Name: index === 6 ? 'minecraft:stone' : 'minecraft:air',
    ...(index === 16 && { Name: 'minecraft:light', Properties: { level: '9' } }),
  }));
  const data = new BigInt64Array(342).fill(6n << 30n, 0, 1).fill(16n << 15n, 341);
  const sections = [
    { Y: new Int8(-4), block_states: { palette, data } },
    { Y: new Int8(1), block_states: { palette: [{ Name: 'minecraft:dirt' }] } },
  ];
  return nbt({
    DataVersion: new Int32(3837),
    xPos: new Int32(x),
    zPos: new Int32(z),
    Status: 'minecraft:full',
    sections,
    ...fields,
  });
}

test.each([VERSION_2, { Schematic: { ...SIZE, Version: new Int32(3), Blocks: { Palette, Data } } }])(
  'reads a schematic, and reports unknown blocks (%#)',
  async (root) => {
    for (const bytes of [gzipSync(await nbt(root)), await nbt(root)]) {
      const warnings: string[] = [];
      const world = await readWorld(bytes, { onWarning: (warning) => warnings.push(warning) });
      expect(
        [
          [-5, 64, 7],
          [-4, 64, 7],
          [-5, 64, 8],
          [-4, 64, 8],
        ].map((cell) => nameAt(world, cell)),
      ).toEqual(['short_grass', 'air', 'mod:gadget[on=true]', 'oak_slab[a=b,type=top]']);
      expect([lightOf(world.palette[world.getBlock([-5, 64, 8])]), warnings]).toEqual([
        [15, 0, ''],
        ['Unknown blocks are plain solids: "mod:gadget".'],
      ]);
    }
  },
);

test("reads a region at the game's coordinates, without its half-generated or old chunks", async () => {
  const old = await nbt({ DataVersion: new Int32(1343), Level: {} });
  const chunks = [
    [2, deflateSync(await chunkAt(-1, 33))],
    [1, gzipSync(await chunkAt(-2, 33))],
    [3, await chunkAt(-9, 33, { Status: 'minecraft:carvers' })],
    [3, old],
  ] as const;
  const warnings: string[] = [];
  const world = await readWorld(regionFile(chunks), { onWarning: (warning) => warnings.push(warning) });
  expect(
    [
      [-10, -64, 528],
      [-1, -49, 543],
      [-32, 16, 528],
    ].map((cell) => nameAt(world, cell)),
  ).toEqual(['stone', 'light[level=9]', 'dirt']);
  expect([world.contentBounds()!.origin[0], warnings]).toEqual([
    -32,
    [/^1 chunk was left out.*not fully generated/, /^1 chunk was left out.*1\.13/].map((text) =>
      expect.stringMatching(text),
    ),
  ]);
});

test.each([
  ['cherry_slab[type=double]', [15, 0, '']],
  ['minecraft:tuff_brick_stairs[facing=east,half=top,shape=inner_left,waterlogged=true]', [1, 0, '+x+y-z']],
  ['snow[layers=7]', [0, 0, '-y']],
  ['snow[layers=8]', [15, 0, '']],
  ['lime_candle[candles=4,lit=true,waterlogged=false]', [0, 12, '']],
  ['sea_pickle[pickles=3,waterlogged=true]', [1, 12, '']],
  ['waxed_weathered_copper_bulb[lit=true]', [15, 8, '']],
  ['blast_furnace[facing=north,lit=true]', [15, 13, '']],
  ['soul_campfire[lit=false]', [0, 0, '']],
  ['sticky_piston[extended=true,facing=up]', [0, 0, '-y']],
  ['piston_head[facing=west]', [0, 0, '-x']],
  ['light[level=4]', [0, 4, '']],
  ['pale_oak_leaves', [1, 0, '']],
  ['tall_seagrass[half=upper]', [1, 0, '']],
])('%s, which is in no sample, follows from the rules', async (state, expected) => {
  expect(await stateLight(state)).toEqual(expected);
});

test('older and other formats are refused by name', async () => {
  const refused = async (file: Uint8Array, message: RegExp): Promise<void> =>
    expectRefusal(() => readWorld(file), message, 'unsupported-format');
  await refused(gzipSync(await nbt({ Materials: 'Alpha', Blocks: Data })), /MCEdit .schematic/);
  await refused(gzipSync(await nbt({ ...VERSION_2, Version: new Int32(1) })), /version 1/);
  await refused(gzipSync(await nbt({ Version: new Int32(4), Regions: {} })), /Litematica.*version 4/);
  await refused(gzipSync('a tarball'), /gzip archive/);
  await refused(Buffer.from('PK\x03\x04'), /zip archive/);
  await refused(
    regionFile([[3, await nbt({ DataVersion: new Int32(1343), Level: {} })]]),
    /before Minecraft 1.13 \(data version 1343\)/,
  );
  await refused(regionFile([[3, await nbt({ DataVersion: new Int32(3837), Entities: [] })]]), /not from entities/);
  await refused(
    regionFile([[3, await nbt({ DataVersion: new Int32(3837), Sections: {} })]]),
    /not from entities or poi/,
  );
  expect((await readWorld(regionFile([]))).contentBounds()).toBeUndefined();
});

test.each([
  [/without a Version/, { ...SIZE, Palette, BlockData: Data }],
  [/version 4/, { Schematic: { ...SIZE, Version: new Int32(4), Blocks: { Palette, Data } } }],
  [/without a palette/, { ...SIZE, Version: new Int32(2), BlockData: Data }],
  [/without blocks/, { Schematic: { ...SIZE, Version: new Int32(3), Biomes: {} } }],
  [/MCEdit/, { ...SIZE, Blocks: Data, Data }],
  [/Litematica/, { Version: new Int32(3), Regions: {} }],
  [/structure block/, { size: [], palettes: [], blocks: [] }],
  [/level.dat/, { Data: {} }],
  [/player/, { Inventory: [] }],
  [/one chunk/, { sections: [] }],
  [/NBT, but no schematic/, { servers: [] }],
])('other NBT is refused as what it is: %s', async (message, root) => {
  await expectRefusal(async () => readWorld(gzipSync(await nbt(root))), message, 'unsupported-format');
});

test('Bedrock files and other strangers are refused as what they are', async () => {
  const structure = await nbt({ format_version: new Int32(1), size: [], structure: {} }, 'little');
  const strangers = [
    [/Bedrock.*\.mcstructure/, structure],
    [/Bedrock.*\.mcstructure/, structure.subarray(0, 12)],
    [
      /level.dat of Minecraft Bedrock/,
      Buffer.concat([Uint8Array.of(10, 0, 0, 0, structure.length, 0, 0, 0), structure]),
    ],
    [/LevelDB/, Buffer.from('010257fb808b247547db', 'hex')],
    [/\.mcc/, deflateSync(await chunkAt(0, 0))],
    [/Goxel/, Buffer.from('GOX \x02')],
    [/is not a MagicaVoxel/, Buffer.from('{ "tiledversion": "1.11" }')],
  ] as const;
  for (const [message, bytes] of strangers) {
    await expectRefusal(() => detectFormat(bytes), message, 'unsupported-format');
    await expectRefusal(() => readWorld(gzipSync(bytes)), message, 'unsupported-format');
  }
  await expectRefusal(() => readWorld(gzipSync('\nsome text')), /gzip archive/, 'unsupported-format');
});

test('a schematic may have further tags, padding, and its offset as a list', async () => {
  const Offset = [1, 2, 3].map((value) => new Int32(value));
  const bytes = await nbt({ ...VERSION_2, Data: {}, BlockData: Int8Array.of(...Data, 0, 0), Offset });
  expect((await readWorld(bytes, { onWarning: () => {} })).contentBounds()).toEqual({
    origin: [1, 2, 3],
    size: [2, 1, 2],
  });
});

test.each([
  [/more blocks than its size/, { Width: new Int16(1) }],
  [/lacks its Width/, { Height: 'one' }],
  [/its offset is/, { Offset: Int32Array.of(1, 2) }],
])('a schematic that does not add up is refused: %s', async (message, fields) => {
  await expectRefusal(async () => readWorld(await nbt({ ...VERSION_2, ...fields })), message, 'corrupt-file');
});

test('data that expands hugely, nests deeply or claims huge arrays is refused', async () => {
  const zeros = Buffer.alloc(2 ** 24);
  await expectRefusal(
    () => readWorld(Buffer.concat(Array<Buffer>(200).fill(gzipSync(zeros)))),
    /expands to more than/,
    'limit-exceeded',
  );
  await expectRefusal(
    () => readWorld(regionFile([[2, deflateSync(Buffer.concat([zeros, zeros, zeros]))]])),
    /expands to more than/,
    'limit-exceeded',
  );
  await expectRefusal(
    () => readWorld(Buffer.from(Array<number[]>(100_000).fill([10, 0, 0]).flat())),
    /nested tags/,
    'limit-exceeded',
  );
  await expectRefusal(
    () => readWorld(Uint8Array.of(10, 0, 0, 12, 0, 0, 127, 255, 255, 255, 0)),
    /runs past its end/,
    'corrupt-file',
  );
  await expectRefusal(
    () => readWorld(Buffer.concat([Uint8Array.of(10, 0, 0, 9, 0, 0, 10, 127, 255, 255, 255), zeros])),
    /or more tags/,
    'limit-exceeded',
  );
  await expectRefusal(
    async () => readWorld(await nbt({ ...VERSION_2, Width: new Int16(-1), Length: new Int16(-1) })),
    /too few blocks for its size, 65535×1×65535/,
    'corrupt-file',
  );
});

/** Changes bytes at random, mostly near the start, where the structure is. `wrap` packs the result. */
async function expectToSurviveDamage(
  original: Uint8Array,
  numRuns: number,
  wrap = (bytes: Uint8Array): Uint8Array => bytes,
): Promise<void> {
  const place = fc.oneof(fc.nat(original.length - 1), fc.nat(Math.min(original.length - 1, 400)));
  const property = fc.asyncProperty(
    fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 5 }),
    fc.option(place, { freq: 2, nil: undefined }),
    async (changes, cut) => {
      const bytes = Uint8Array.from(original);
      for (const [at, value] of changes) bytes[at] = value;
      const file = wrap(cut !== undefined && cut % 5 === 0 ? bytes.subarray(0, cut) : bytes);
      expect(
        await readWorld(file, { onWarning: () => {} }).then(
          () => true,
          (error: unknown) => error instanceof FulgurError || error,
        ),
      ).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
}

test('damaged files load or are refused, and nothing else', async () => {
  await expectToSurviveDamage(await nbt(VERSION_2), 500);
  await expectToSurviveDamage(await chunkAt(0, 0), 500, (bytes) => regionFile([[3, bytes]]));
});

describe.skipIf(!hasData)('real files', () => {
  const litWorld = (
    name: string,
  ): {
    origin: number[];
    size: number[];
    margin: Record<'x' | 'y' | 'z', number>;
    palette: { name: string; opacity: number; emission: number; closedFaces?: string[] }[];
  } => JSON.parse(readData(`lit-worlds/${name}-1.20.5.json`).toString());

  test("all 3,583 states of the gallery get the game's values", async () => {
    const { palette } = litWorld('gallery');
    const actual = await Promise.all(palette.map(async ({ name }) => [name, ...(await stateLight(name))].join()));
    const expected = palette.map(({ name, opacity, emission, closedFaces = [] }) =>
      [name, opacity, emission, closedFaces.toSorted().join('')].join(),
    );
    expect([palette.length, actual.filter((line, index) => line !== expected[index])]).toEqual([3583, []]);
  });

  test.each([
    ['village', 'r.0.0', 470],
    ['lush-caves', 'r.-1.0', 378],
  ])("the region of %s, read and flooded, has the game's light", async (name, region, unfinished) => {
    const [{ origin, size, margin }, stored] = [
      litWorld(name),
      gunzipSync(readData(`lit-worlds/${name}-1.20.5.light.gz`)),
    ];
    const warnings: string[] = [];
    const world = await readWorld(readData(`mca/${name}/${region}.mca`), {
      onWarning: (warning) => warnings.push(warning),
    });
    expect(warnings).toEqual([expect.stringMatching(`^${unfinished} chunks were left out as not fully generated`)]);
    const insets = [margin.x, margin.y, margin.z];
    const bounds = {
      origin: origin.map((start, axis) => start + insets[axis]),
      size: size.map((side, axis) => side - 2 * insets[axis]),
    };
    const light = await FloodLight.create(device, { world, bounds });
    encode(light);
    const levels = (await light.read()).values();
    let wrong = 0;
    forEachCell(bounds, (x, y, z) => {
      const level = levels.next().value!;
      wrong += Number(
        (((level >> 12) << 4) | Math.max((level >> 8) & 15, (level >> 4) & 15, level & 15)) !==
          stored[cellIndex({ origin, size }, x, y, z)],
      );
    });
    light.destroy();
    expect(wrong).toBe(0);
    const window = contentWindow(world, { maxSize: REGION_WINDOW });
    expect(boxContains({ origin: window.origin, size: REGION_WINDOW }, window)).toBe(true);
    expect(contentWindow(world, { maxSize: [32, 8, 32], centre: [origin[0] + 32, -60, origin[2] + 32] })).toEqual({
      origin: [origin[0] + 16, -64, origin[2] + 16],
      size: [32, 5, 32],
    });
  });

  test.each([
    ['Nucleation__uss-texas', 54273],
    ['prismarine-schematic__smallhouse1', 3201],
  ])('%s has %i known blocks', async (name, count) => {
    const world = await readWorld(readData(`schem/${name}.schem`), { onWarning: (warning) => expect.fail(warning) });
    expect(world.getBlocks(world.contentBounds()!).filter(Boolean)).toHaveLength(count);
  });

  test('damaged samples load or are refused, and nothing else', async () => {
    const house = readData('schem/prismarine-schematic__smallhouse1.schem');
    await expectToSurviveDamage(house, 40);
    await expectToSurviveDamage(gunzipSync(house), 120);
    await expectToSurviveDamage(readData('mca/lush-caves/r.-1.0.mca'), 8);
    for (const name of ['vengi__robo', 'vengi__8ontop', 'dot_vox__axes'])
      await expectToSurviveDamage(readData(`vox/${name}.vox`), 40);
  });
});
