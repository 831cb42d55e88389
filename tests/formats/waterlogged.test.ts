// Minecraft's blocks in water.
import { tintAt, VoxelWorld } from 'fulgur';
import { minecraftBlock } from 'fulgur/formats';
import { Int16, Int32 } from 'nbtify';
import { expect, test } from 'vitest';
import { blockFiles, box, DIRECTIONS, facesOf, packZip, png, RED, rowOf } from './pack-writer.js';
import { readWithWarnings } from './reading.js';
import { nbt, regionAt, sectionOf } from './region-writer.js';

const WET =
  `oak_slab[type=top,waterlogged=true] oak_fence[waterlogged=true] oak_leaves[waterlogged=true] kelp kelp_plant
  seagrass tall_seagrass[half=lower] bubble_column tube_coral sea_pickle mod:ruby_stairs[waterlogged=true]`.split(
    /\s+/,
  );
const DRY = `oak_slab[waterlogged=false] oak_slab[type=double,waterlogged=true] tube_coral[waterlogged=false] stone
  water[level=3] water[waterlogged=true] lava[waterlogged=true]`.split(/\s+/);

const POST = {
  textures: { a: 'block/red' },
  elements: [box(facesOf(DIRECTIONS, { texture: '#a' }), [6, 0, 6], [10, 16, 10])],
};
const PACK = packZip({
  'textures/block/red.png': png(RED),
  ...blockFiles('oak_fence', POST),
  ...blockFiles('kelp', POST),
  ...blockFiles('mod:mooring', POST),
});

/** The water that a cell's block stands in. */
function waterAt(world: VoxelWorld, x: number): object | undefined {
  const { standsIn } = world.palette[world.getBlock([x, 0, 0])];
  return standsIn === undefined ? undefined : world.palette[standsIn];
}

const SOURCE = { material: 'water', fluid: 'water', level: 8 / 9, tint: { name: 'water' } };

test.each([undefined, [PACK]])('what is waterlogged stands in a source that the file lacks (%#)', async (packs) => {
  const { world } = await readWithWarnings(await rowOf(...WET, ...DRY), { packs });
  expect([...WET, ...DRY].map((_, x) => waterAt(world, x))).toMatchObject([
    ...WET.map(() => SOURCE),
    ...DRY.map(() => undefined),
  ]);
  const blocks = WET.map((_, x) => world.palette[world.getBlock([x, 0, 0])]);
  expect(blocks).toMatchObject(WET.map((name) => ({ name, opacity: 1, stopsRain: true })));
  expect(blocks.filter(({ shape }) => shape.length === 0).map(({ name }) => name)).toEqual(['bubble_column']);
});

test("a pack's models stand in water, also those of a mod", async () => {
  const file = await rowOf('kelp', 'oak_fence[waterlogged=true]', 'mod:mooring[waterlogged=true]', 'mod:mooring');
  const { world } = await readWithWarnings(file, { packs: [PACK] });
  const blocks = [0, 1, 2, 3].map((x) => world.palette[world.getBlock([x, 0, 0])]);
  expect(blocks.map(({ model, opacity }) => [model?.length, opacity])).toEqual([1, 1, 1, 0].map((cost) => [1, cost]));
  expect([0, 1, 2, 3].map((x) => waterAt(world, x))).toMatchObject([SOURCE, SOURCE, SOURCE, undefined]);
});

function swampSchematic(name: string): Promise<Uint8Array> {
  const one = new Int16(1);
  const only = (entry: string): object => ({ Palette: { [entry]: new Int32(0) }, Data: Int8Array.of(0) });
  const head = { Version: new Int32(3), DataVersion: new Int32(3837), Width: one, Height: one, Length: one };
  return nbt({ Schematic: { ...head, Blocks: only(name), Biomes: only('minecraft:swamp') } });
}

const swampRegion = (name: string): Promise<Uint8Array> => regionAt([[0, 0]], () => [sectionOf(0, name, 'swamp')]);

test.each([swampSchematic, swampRegion])("kelp alone has the water of its file's biome (%#)", async (fileOf) => {
  const { world: kelp } = await readWithWarnings(await fileOf('minecraft:kelp'));
  const { world: water } = await readWithWarnings(await fileOf('minecraft:water'));
  expect(waterAt(kelp, 0)).toMatchObject(SOURCE);
  expect(tintAt(kelp, 'water', [0, 0, 0])).toHaveLength(3);
  expect(tintAt(kelp, 'water', [0, 0, 0])).toEqual(tintAt(water, 'water', [0, 0, 0]));
});

test('one state stands in the water that it is given, and needs none', async () => {
  const states = ['kelp', 'oak_slab[waterlogged=true]', 'oak_slab'];
  const paletteOf = async (water?: string): Promise<readonly object[]> => {
    const blocks = await Promise.all(states.map(async (state) => (await minecraftBlock(state, { water }))!));
    return new VoxelWorld({ palette: [{ name: 'air' }, { name: 'sea', material: 'water' }, ...blocks] }).palette
      .slice(2)
      .map(({ material, standsIn }) => [material, standsIn]);
  };
  expect(await paletteOf('sea')).toEqual([
    ['cutout', 1],
    ['opaque', 1],
    ['opaque', undefined],
  ]);
  expect(await paletteOf()).toEqual([
    ['water', undefined],
    ['opaque', undefined],
    ['opaque', undefined],
  ]);
});
