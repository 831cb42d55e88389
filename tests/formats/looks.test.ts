// The materials of Minecraft's blocks.
import { VoxelWorld, type Block, type Pixels } from 'fulgur';
import { minecraftBlock } from 'fulgur/formats';
import { expect, test } from 'vitest';
import { KNOWN_NAMES } from '../../src/formats/minecraft/known-names.js';
import { PLANTS } from '../../src/formats/minecraft/light.js';
import { picturesOf } from '../../src/world/block.js';
import { alphaOf } from '../../src/world/picture.js';

async function blocksOf(...states: string[]): Promise<readonly Block[]> {
  const definitions = await Promise.all(states.map(async (state) => (await minecraftBlock(state))!));
  return new VoxelWorld({ palette: [{ name: 'nothing' }, ...definitions] }).palette.slice(1);
}
const pictureOf = ({ textures }: Block): Pixels => textures['+x']!;

test.each([
  ['water kelp bubble_column tube_coral', { material: 'water', alpha: 0.75, crossed: false }],
  ['oak_leaves cherry_leaves vine[north=true]', { material: 'cutout', crossed: false }],
  ['short_grass poppy tall_grass[half=upper]', { material: 'cutout', crossed: true, sway: 1, stopsRain: false }],
  [
    'sugar_cane cobweb weeping_vines red_mushroom tall_grass[half=lower] fire',
    { material: 'cutout', crossed: true, sway: 0 },
  ],
  ['glass red_stained_glass_pane tinted_glass', { material: 'glass', roughness: 0 }],
  ['gold_block iron_bars waxed_cut_copper_stairs', { material: 'opaque', metal: 1 }],
  [
    'stone iron_ore nether_quartz_ore copper_torch potted_poppy potted_oak_sapling muddy_mangrove_roots',
    { material: 'opaque', crossed: false, metal: 0, roughness: 1 },
  ],
  ['polished_andesite smooth_quartz', { material: 'opaque', metal: 0, roughness: 0.35 }],
])('each of %s is %j', async (states, look) => {
  const blocks = await blocksOf(...states.split(' '));
  expect(blocks).toMatchObject(blocks.map(() => look));
});

test('copper dulls as it ages, and a crop grows', async () => {
  const copper = await blocksOf('copper_block', 'exposed_copper', 'weathered_copper', 'oxidized_copper');
  const wheat = await blocksOf('wheat[age=0]', 'wheat[age=4]', 'wheat[age=7]');
  for (const values of [
    copper.map(({ roughness }) => roughness),
    wheat.map((block) => alphaOf(pictureOf(block)).cover),
  ])
    expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));
});

test.each(['lava', 'fire', 'soul_fire', 'nether_portal', 'end_portal'])(
  'no two frames of %s are alike',
  async (name) => {
    const [{ animation }] = await blocksOf(name);
    expect(new Set(animation!.frames.map((frame) => frame['+x']!.data.join())).size).toBe(8);
  },
);

test('all the blocks share few pictures, and no plant is left a solid cube', async () => {
  const blocks = await blocksOf(...KNOWN_NAMES);
  expect(new Set(blocks.flatMap(picturesOf)).size).toBeLessThan(150);
  const cubes = blocks.filter(
    ({ material, shape }) =>
      material === 'opaque' && shape[0]?.max.every((end, axis) => end - shape[0].min[axis] === 1),
  );
  expect(cubes.map(({ name }) => name).filter((name) => PLANTS.test(name))).toEqual([]);
});

test('no two common building blocks have the same picture and colour', async () => {
  const names =
    `stone cobblestone stone_bricks chiseled_stone_bricks smooth_stone andesite polished_andesite gravel furnace
    blast_furnace piston sticky_piston dispenser dropper observer coal_ore iron_ore oak_planks oak_log stripped_oak_log
    bookshelf crafting_table barrel chest note_block sand sandstone deepslate deepslate_bricks deepslate_tiles`.split(
      /\s+/,
    );
  const looks = (await blocksOf(...names)).map(({ color, textures }) =>
    [color, textures['-z']!.data, textures['+y']!.data].join(),
  );
  expect(new Set(looks).size).toBe(names.length);
});

test.each([
  ['furnace[facing=north]', '-z', 'furnace[facing=east]', '+x'],
  ['dispenser[facing=north]', '-z', 'dispenser[facing=down]', '-y'],
  ['sticky_piston[facing=up]', '+y', 'sticky_piston[facing=west]', '-x'],
  ['oak_log[axis=y]', '+y', 'oak_log[axis=z]', '+z'],
] as const)('what %s has on %s, %s has on %s', async (state, face, turnedState, turnedFace) => {
  const [block, turned] = await blocksOf(state, turnedState);
  const bytesOf = (picture: Pixels | undefined): number[] => [...picture!.data].sort((a, b) => a - b);
  expect(bytesOf(turned.textures[turnedFace])).toEqual(bytesOf(block.textures[face]));
  expect(bytesOf(turned.textures[face])).not.toEqual(bytesOf(block.textures[face]));
});
