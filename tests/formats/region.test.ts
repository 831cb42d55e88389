// Every layout of a chunk is read, and every chunk that is not read is counted.
import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { readWorld } from 'fulgur/formats';
import { Int32, Int8 } from 'nbtify';
import { describe, expect, test } from 'vitest';
import { hasData, readData } from '../support/data.js';
import { expectRefusal } from '../support/errors.js';
import { countBlocks, nameAt, readWithWarnings } from './reading.js';
import { nbt, packIndices, regionFile, stoneChunk } from './region-writer.js';

const Y = new Int8(0);
const plainRegion = (...chunks: Uint8Array[]): Buffer => regionFile(chunks.map((chunk) => [3, chunk]));
const withPalette = (palette: unknown[], data = packIndices([0, 1], palette.length)): object => ({
  sections: [{ Y, block_states: { palette, data } }],
});
/** Written by lz4-java, in a packed block and a stored one: the chunk at 2, 0, with stone in every sixteenth cell. */
const LZ4_CHUNK = Buffer.from(
  `TFo0QmxvY2siuQAAALAIAAC4b+oK8hUKAAADAAtEYXRhVmVyc2lvbgAAD3MDAAR4UG9zAAAAAgMABHoLAPAvAAgABlN0YXR1cwAE
  ZnVsbAkACHNlY3Rpb25zCgAAAAEBAAFZAAoADGJsb2NrX3N0YXRlcwkAB3BhbGV0dGUjAOQCCAAETmFtZQADYWlyAA0A8wMFc3Rv
  bmUADAAEZGF0YQAAAQABAB8QCAD/////////7vALCAAEbm90ZQAdYW4gZW5kIHRoYXQgZG9lcyBMWjRCbG9jaxINAAAADQAAALIJ
  DwFub3QgY29tcHJlc3MATFo0QmxvY2sSAAAAAAAAAAAAAAAA`,
  'base64',
);

test.each([
  [['minecraft:stone', 'minecraft:campfire'], 'campfire', 15],
  [[{ '': 'minecraft:stone' }, { '': 'minecraft:campfire' }], 'campfire', 15],
  [[{ '': 'minecraft:stone' }, { id: 'minecraft:campfire', properties: { lit: 'false' } }], 'campfire[lit=false]', 0],
  [[{ id: 'stone' }, { id: 'campfire', properties: { facing: 'east' } }], 'campfire[facing=east]', 15],
  [[{ Name: 'minecraft:stone' }, { Name: 'minecraft:campfire' }], 'campfire', 15],
])('reads the palette %j', async (palette, name, level) => {
  const chunk = await stoneChunk(0, { DataVersion: new Int32(5023), ...withPalette(palette) });
  const { world, warnings } = await readWithWarnings(plainRegion(chunk));
  expect([nameAt(world, [0, 0, 0]), nameAt(world, [1, 0, 0]), warnings]).toEqual(['stone', name, []]);
  expect(world.palette[world.idOf(name)].emission[0]).toBe(level);
});

test.each([
  { Status: 'full' },
  { Status: 'empty', below_zero_retrogen: { target_status: 'heightmaps' } },
  { Status: 'minecraft:empty', below_zero_retrogen: { target_status: 'minecraft:spawn' } },
  { Status: 'minecraft:biomes', below_zero_retrogen: { target_status: 'minecraft:spawn' } },
  { Status: 'mobs_spawned' },
  { Status: 'minecraft:spawn' },
  { Status: 'minecraft:empty', below_zero_retrogen: { target_status: 'minecraft:features' } },
  { Status: 'decorated', hasLegacyStructureData: new Int8(1) },
  { Status: 'minecraft:features', hasLegacyStructureData: new Int8(1) },
  { status: 'minecraft:full' },
  { status: 'minecraft:noise_biomes', retrogen: { target_status: 'minecraft:full' } },
  { status: 'minecraft:empty', retrogen: { target_status: 'minecraft:spawn' } },
  {},
])('a chunk with %j is finished', async (fields) => {
  const { world, warnings } = await readWithWarnings(
    plainRegion(await stoneChunk(0, { Status: undefined, ...fields })),
  );
  expect([countBlocks(world), warnings]).toEqual([4096, []]);
});

test.each([
  { Status: 'minecraft:features' },
  { Status: 'carved', hasLegacyStructureData: new Int8(1) },
  { Status: 'empty', below_zero_retrogen: { target_status: 'carvers' } },
  { status: 'minecraft:terrain' },
  { status: 'minecraft:noise_biomes', retrogen: { target_status: 'minecraft:terrain' } },
])('a chunk with %j is not, and is counted', async (fields) => {
  const { world, warnings } = await readWithWarnings(
    plainRegion(await stoneChunk(0, { Status: undefined, ...fields })),
  );
  expect([countBlocks(world), warnings]).toEqual([0, [expect.stringMatching(/^1 chunk was left out as not fully/)]]);
});

test.each([
  ['1.13', 1631, 'postprocessed', true],
  ['1.12, upgraded by 1.13', 1631, 'mobs_spawned', true],
  ['1.15', 2230, 'full', true],
  ['1.17', 2730, 'full', false],
  ['1.21', 3955, 'minecraft:full', false],
])('any section of %s comes back as it was packed', async (_, version, Status, straddle) => {
  const property = fc.asyncProperty(fc.integer({ min: 2, max: 600 }), fc.nat(9999), async (count, stride) => {
    const palette = Array.from({ length: count }, (__, n) => ({ Name: 'stone', Properties: { n: String(n) } }));
    const indices = Array.from({ length: 4096 }, (__, cell) => (cell * stride + (cell >> 5)) % count);
    const data = packIndices(indices, count, straddle);
    const Sections = [{ Y: new Int8(-1) }, { Y, Palette: palette, BlockStates: data }];
    const chunk =
      version < 2844
        ? nbt({ DataVersion: new Int32(version), Level: { xPos: new Int32(1), zPos: new Int32(0), Status, Sections } })
        : stoneChunk(1, withPalette(palette, data));
    const { world, warnings } = await readWithWarnings(plainRegion(await chunk));
    const ids = world.getBlocks({ origin: [16, 0, 0], size: [16, 16, 16] });
    expect([Array.from(ids, (id) => world.palette[id].name), warnings]).toEqual([
      indices.map((n) => `stone[n=${n}]`),
      [],
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test('reads LZ4', async () => {
  const { world, warnings } = await readWithWarnings(regionFile([[4, LZ4_CHUNK]]));
  expect([world.contentBounds(), countBlocks(world), warnings]).toEqual([
    { origin: [33, 0, 0], size: [1, 16, 16] },
    256,
    [],
  ]);
});

test('a changed byte of LZ4 never gives other blocks', async () => {
  const property = fc.asyncProperty(fc.nat(LZ4_CHUNK.length - 1), fc.nat(255), async (at, value) => {
    const file = regionFile([
      [4, LZ4_CHUNK.with(at, value)],
      [3, await stoneChunk(0)],
    ]);
    const { world, warnings } = await readWithWarnings(file);
    expect(countBlocks(world)).toBe(warnings.length > 0 ? 4096 : 4096 + 256);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

describe('a chunk that cannot be read', async () => {
  const halfGood = [
    { Y, block_states: { palette: ['mod:gadget'] } },
    { Y: new Int8(1), block_states: { palette: ['stone', 'dirt'], data: packIndices([5], 2) } },
  ];
  const [unsupported, corrupt] = ['unsupported-format', 'corrupt-file'] as const;
  const cases = [
    [/\.mcc file/, unsupported, 130, new Uint8Array()],
    [/compression of a mod/, unsupported, 127, Uint8Array.of(1)],
    [/before Minecraft 1.13/, unsupported, 3, await nbt({ DataVersion: new Int32(1343), Level: {} })],
    [/palette entry in a form/, unsupported, 3, await stoneChunk(5, withPalette([{ block: 'stone' }]))],
    [/layout that is not known/, unsupported, 3, await stoneChunk(5, { sections: undefined })],
    [/layout that is not known/, unsupported, 3, await stoneChunk(5, { sections: [{ Y, voxels: {} }] })],
    [/compression is 9/, corrupt, 9, Uint8Array.of(1)],
    [/does not decompress/, corrupt, 2, deflateSync(await stoneChunk(5)).subarray(0, 30)],
    [/truncated or damaged/, corrupt, 4, LZ4_CHUNK.subarray(0, 100)],
    [/no palette/, corrupt, 3, await stoneChunk(5, { sections: [{ Y, block_states: {} }] })],
    [/not in its palette/, corrupt, 3, await stoneChunk(5, { sections: halfGood })],
  ] as const;

  test.each(cases)('costs only itself: %s', async (message, _, compression, data) => {
    const { world, warnings } = await readWithWarnings(
      regionFile([
        [compression, data],
        [3, await stoneChunk(1)],
        [compression, data],
      ]),
    );
    expect([countBlocks(world), world.palette.length, warnings]).toEqual([4096, 2, [expect.stringMatching(message)]]);
    expect(warnings[0]).toMatch(/^2 chunks were left out.*Chunk 0, 0 /);
  });

  test.each(cases)('is refused where there is no other: %s', async (message, code, compression, data) => {
    await expectRefusal(() => readWorld(regionFile([[compression, data]])), message, code);
  });

  test('is counted whatever the mixture', async () => {
    const kinds = fc.array(fc.nat(cases.length + 1), { maxLength: 12 });
    const property = fc.asyncProperty(kinds, async (picks) => {
      const chunks = [cases.length, ...picks].map(async (pick, x) =>
        pick < cases.length
          ? ([cases[pick][2], cases[pick][3]] as const)
          : ([3, await stoneChunk(x, { Status: pick === cases.length ? 'full' : 'noise' })] as const),
      );
      const { world, warnings } = await readWithWarnings(regionFile(await Promise.all(chunks)));
      const counted = warnings.reduce((sum, warning) => sum + parseInt(warning), 0);
      expect(countBlocks(world) / 4096 + counted).toBe(chunks.length);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test.each([0xffffffff, 0x00000001, 0x00000101, 0x00700001, 0x00000201])(
  'the table entry %i costs one chunk',
  async (entry) => {
    const file = plainRegion(await stoneChunk(0), await stoneChunk(1));
    file.writeUInt32BE(entry, 4);
    const { world, warnings } = await readWithWarnings(file);
    expect([countBlocks(world), warnings]).toEqual([4096, [expect.stringMatching(/^1 chunk was left out.*damaged/)]]);
  },
);

test('a region that breaks off is refused', async () => {
  const file = plainRegion(...(await Promise.all([0, 1, 2, 3].map((x) => stoneChunk(x)))));
  await expectRefusal(
    () => readWorld(file.subarray(0, 4 * 4096)),
    /2 of its 4 chunks lie past its end/,
    'corrupt-file',
  );
});

test('damaged chunks count towards the limit on what is unpacked', async () => {
  const broken = deflateSync(Buffer.alloc(30 * 2 ** 20)).subarray(0, -4);
  const file = regionFile(Array.from({ length: 40 }, () => [2, broken]));
  await expectRefusal(() => readWorld(file), /The region expands to more than/, 'limit-exceeded');
});

describe.skipIf(!hasData)('real files', () => {
  test('the same chunks give the same blocks and light with 26.3 palettes and after an upgrade', async () => {
    const cells: string[] = [];
    for (const name of ['palettes-26.3', 'optimized']) {
      const { world, warnings } = await readWithWarnings(readData(`mca/rewritten/${name}.mca`));
      expect([countBlocks(world), warnings]).toEqual([499_827, []]);
      const looks = world.palette.map((block) =>
        JSON.stringify({ ...block, name: block.name.split('[')[0], textures: 0, animation: 0 }),
      );
      const kinds = [...new Set(looks)].sort();
      const ranks = looks.map((look) => kinds.indexOf(look));
      cells.push(
        kinds.join() +
          world
            .getBlocks(world.contentBounds()!)
            .map((id) => ranks[id])
            .join(),
      );
    }
    expect(cells[0] === cells[1]).toBe(true);
  });
});
