// Default states, the newest blocks, and blocks that the game does not have.
import fc from 'fast-check';
import { VoxelWorld, type Block } from 'fulgur';
import { minecraftBlock } from 'fulgur/formats';
import { Int16, Int32 } from 'nbtify';
import { expect, test } from 'vitest';
import { KNOWN_NAMES } from '../../src/formats/minecraft/known-names.js';
import { readWithWarnings } from './reading.js';
import { nbt } from './region-writer.js';

const START = [{ name: 'air' }, (await minecraftBlock('water'))!];
const known = async (state: string): Promise<Block> =>
  new VoxelWorld({ palette: [...START, (await minecraftBlock(state, { water: 'water' }))!] }).palette[2];
const lightAndShape = ({ opacity, emission, closedFaces, shape }: Block): object => ({
  opacity,
  emission,
  closedFaces,
  shape,
});

async function inSchematic(state: string): Promise<{ block: Block; warnings: string[] }> {
  const one = new Int16(1);
  const blocks = { Palette: { [state]: new Int32(0) }, BlockData: Int8Array.of(0) };
  const { world, warnings } = await readWithWarnings(
    await nbt({ Version: new Int32(2), DataVersion: new Int32(5023), Width: one, Height: one, Length: one, ...blocks }),
  );
  return { block: world.palette[world.getBlock([0, 0, 0])], warnings };
}

test.each([
  ['campfire', 'facing=north,lit=true,signal_fire=false,waterlogged=false', 0, 15],
  ['soul_campfire', 'facing=north,lit=true,signal_fire=false,waterlogged=false', 0, 10],
  ['redstone_wall_torch', 'facing=north,lit=true', 0, 7],
  ['furnace', 'facing=north,lit=false', 15, 0],
  ['candle', 'candles=1,lit=false,waterlogged=false', 0, 0],
  ['sea_pickle', 'pickles=1,waterlogged=true', 1, 6],
  ['conduit', 'waterlogged=true', 1, 15],
  ['dead_horn_coral_wall_fan', 'facing=north,waterlogged=true', 1, 0],
  ['tube_coral', 'waterlogged=true', 1, 0],
  ['light', 'level=15,waterlogged=false', 0, 15],
  ['vault', 'facing=north,ominous=false,vault_state=inactive', 1, 6],
  ['trial_spawner', 'ominous=false,trial_spawner_state=inactive', 1, 0],
  ['respawn_anchor', 'charges=0', 15, 0],
  ['glow_lichen', 'down=false,east=false,north=false,south=false,up=false,waterlogged=false,west=false', 0, 0],
  ['end_rod', 'facing=up', 0, 14],
  ['iron_chain', 'axis=y,waterlogged=false', 0, 0],
  ['snow', 'layers=1', 0, 0],
  ['oak_slab', 'type=bottom,waterlogged=false', 0, 0],
  ['oak_stairs', 'facing=north,half=bottom,shape=straight,waterlogged=false', 0, 0],
])('%s without any one of its properties, or without all, is [%s]', async (name, list, opacity, level) => {
  const whole = await known(`${name}[${list}]`);
  expect([whole.opacity, Math.max(...whole.emission)]).toEqual([opacity, level]);
  const pairs = list.split(',');
  for (const state of [name, ...pairs.map((_, at) => `${name}[${pairs.toSpliced(at, 1).join()}]`)]) {
    expect(lightAndShape(await known(state))).toEqual(lightAndShape(whole));
    expect(lightAndShape((await inSchematic(`minecraft:${state}`)).block)).toEqual(lightAndShape(whole));
  }
});

test('a property that is given wins over the default', async () => {
  const states = ['candle[lit=true]', 'campfire[lit=false]', 'sea_pickle[waterlogged=false]', 'glow_lichen[up=true]'];
  expect((await Promise.all(states.map(known))).map(({ emission }) => Math.max(...emission))).toEqual([3, 0, 0, 7]);
});

test.each([
  ['cinnabar', 15, 0, true],
  ['potent_sulfur', 15, 0, true],
  ['cinnabar_stairs', 0, 0, false],
  ['sulfur_brick_wall', 0, 0, false],
  ['sulfur_spike', 0, 0, false],
  ['red_poplar_leaves', 1, 0, true],
  ['poplar_shelf', 0, 0, false],
  ['lime_wool_slab', 0, 0, false],
  ['black_concrete_stairs', 0, 0, false],
  ['red_shrub', 0, 0, false],
  ['shelf_mushroom', 0, 0, false],
  ['straw_bed', 0, 0, false],
  ['ice_crystal', 0, 4, false],
  ['icicle', 0, 0, false],
  ['brittle_ice', 1, 0, true],
  ['packed_ice_bricks', 15, 0, true],
  ['snow_brick_slab', 0, 0, false],
])('%s is known', async (name, opacity, level, isCube) => {
  const { block, warnings } = await inSchematic(`minecraft:${name}`);
  const fillsCell = block.shape.some(({ min, max }) => max.every((end, axis) => end - min[axis] === 1));
  expect([block.opacity, Math.max(...block.emission), fillsCell, warnings]).toEqual([opacity, level, isCube, []]);
});

test('every known block but air has a colour, and is a cube if it is opaque', async () => {
  const [bare, misshapen] = [[] as string[], [] as string[]];
  const { shape: cube } = await known('stone');
  for (const name of KNOWN_NAMES) {
    const [definition, block] = [(await minecraftBlock(name))!, await known(name)];
    if (!definition.color && !definition.textures) bare.push(name);
    if (block.opacity === 15 && JSON.stringify(block.shape) !== JSON.stringify(cube)) misshapen.push(name);
  }
  expect([bare, misshapen]).toEqual([['air', 'cave_air', 'void_air'], []]);
});

test.each([
  ['stairs[facing=east,half=top]', 'oak_stairs[facing=east,half=top]'],
  ['slab[type=double]', 'oak_slab[type=double]'],
  ['slab[waterlogged=true]', 'oak_slab[waterlogged=true]'],
  ['wall[east=low]', 'tuff_wall[east=low]'],
  ['fence_gate[open=true]', 'oak_fence_gate[open=true]'],
  ['trapdoor', 'oak_trapdoor'],
  ['wall_hanging_sign', 'oak_wall_hanging_sign'],
  ['leaves', 'birch_leaves'],
  ['stained_glass', 'glass'],
  ['glass_pane[north=true]', 'glass_pane[north=true]'],
  ['wall_torch[facing=west]', 'wall_torch[facing=west]'],
  ['soul_lantern', 'soul_lantern'],
  ['campfire', 'campfire'],
  ['lamp[lit=true]', 'redstone_lamp[lit=true]'],
])('any unknown name that ends in %s is like %s, and is reported', async (ending, like) => {
  const expected = lightAndShape(await known(like));
  const start = fc.tuple(fc.constantFrom('minecraft:', 'mod_2:', 'a.b:c/'), fc.stringMatching(/^[a-z0-9_]{1,20}$/));
  const property = fc.asyncProperty(start, async ([namespace, material]) => {
    const state = `${namespace}${material}9_${ending}`;
    const { block, warnings } = await inSchematic(state);
    expect([lightAndShape(block), warnings]).toEqual([expected, [expect.stringContaining(`${material}9_`)]]);
    expect(await minecraftBlock(state)).toBeUndefined();
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

test.each(['ruby_ore', 'glowing_sulfur', 'mod:stone', 'mod:ceiling_light', 'mod:stairs_block', 'constructor'])(
  '%s is a plain solid, and is reported however familiar it sounds',
  async (name) => {
    const { block, warnings } = await inSchematic(name);
    expect([lightAndShape(block), warnings]).toEqual([
      lightAndShape(await known('stone')),
      [`Unknown blocks are plain solids: "${name}".`],
    ]);
  },
);
