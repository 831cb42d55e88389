// Block states and models, as palette entries.
import fc from 'fast-check';
import { VoxelWorld, type Block, type BlockDefinition, type Pixels } from 'fulgur';
import { minecraftBlock, modelBlock, readPacks } from 'fulgur/formats';
import { expect, test } from 'vitest';
import { FACES } from '../../src/core/faces.js';
import { turnBlock } from '../../src/world/turn.js';
import { hasData, readData } from '../support/data.js';
import { expectRefusal } from '../support/errors.js';
import { pixelAt } from '../support/pictures.js';
import {
  blockFiles,
  BLUE,
  box,
  CLEAR,
  cubeAll,
  DIRECTIONS,
  facesOf,
  GREEN,
  GREY,
  packFolder,
  PARENTS,
  png,
  QUARTERS,
  RED,
  YELLOW,
  type Files,
} from './pack-writer.js';

const TEXTURES = {
  'textures/red.png': png(RED),
  'textures/grey.png': png(GREY),
  'textures/quarters.png': QUARTERS,
  'textures/fringe.png': png((_, y) => (y < 4 ? GREY : CLEAR)),
};
const resolved = (definition: BlockDefinition): Block =>
  new VoxelWorld({ palette: [{ name: 'air' }, definition] }).palette[1];

async function bake(state: string, files: Files): Promise<Block> {
  const onWarning = (message: string): never => expect.unreachable(message);
  return resolved(
    (await minecraftBlock(state, { packs: [packFolder({ ...PARENTS, ...TEXTURES, ...files })], onWarning }))!,
  );
}
const withElements = (...elements: object[]): object => ({
  textures: { r: 'red', g: 'grey', q: 'quarters', f: 'fringe' },
  elements,
});
const all = (texture: string, more: object = {}): object => facesOf(DIRECTIONS, { texture, ...more });
const cornersOf = (picture: Pixels): number[][] =>
  [
    [0, 0],
    [15, 0],
    [0, 15],
    [15, 15],
  ].map(([x, y]) => [...pixelAt(picture, x, y), 255]);
const spanOf = ({ model }: Block, axis: number): number[] => {
  const values = model!.flatMap(({ positions }) => positions.filter((_, at) => at % 3 === axis));
  return [Math.min(...values), Math.max(...values)].map((value) => Math.round(1000 * value) / 1000);
};
const quarter = fc.constantFrom(0, 90, 180, 270, -90);

test('a turned cube is plain textures, as turnBlock gives them, and with uvlock they stay upright', async () => {
  const upright = await bake('stone', blockFiles('stone', cubeAll('quarters')));
  expect([upright.model, ...FACES.map((face) => cornersOf(upright.textures[face]!))]).toEqual([
    undefined,
    ...FACES.map(() => [RED, GREEN, BLUE, YELLOW]),
  ]);
  const property = fc.asyncProperty(quarter, quarter, quarter, fc.boolean(), async (x, y, z, uvlock) => {
    const { textures } = await bake('stone', blockFiles('stone', cubeAll('quarters'), { x, y, z, uvlock }));
    const expected = uvlock ? upright.textures : turnBlock(upright, { x: -x, y: -y, z: -z }).textures!;
    expect(FACES.map((face) => cornersOf(textures[face]!))).toEqual(FACES.map((face) => cornersOf(expected[face]!)));
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test.each([
  [{ rotation: 90 }, [BLUE, RED, YELLOW, GREEN]],
  [{ uv: [16, 0, 0, 16] }, [GREEN, RED, YELLOW, BLUE]],
  [{ uv: [0, 8, 16, 16] }, [BLUE, YELLOW, BLUE, YELLOW]],
])('a face with %j shows its picture so', async (face, corners) => {
  const { textures } = await bake('stone', blockFiles('stone', withElements(box(all('#q', face)))));
  expect(FACES.map((name) => cornersOf(textures[name]!))).toEqual(FACES.map(() => corners));
});

test('a face without uv shows the part of the picture over which it lies', async () => {
  const { model } = await bake(
    'mod:a',
    blockFiles('mod:a', withElements(box(facesOf(['up', 'down'], { texture: '#q' }), [0, 0, 0], [8, 4, 4]))),
  );
  const { positions, uvs, normals } = model![0];
  for (let at = 0; at < 8; at++) {
    const [x, , z] = positions.slice(3 * at);
    expect([uvs![2 * at], uvs![2 * at + 1]]).toEqual([x, normals[3 * at + 1] > 0 ? z : 1 - z]);
  }
});

test.each([
  [{ axis: 'y', angle: 45 }, [0.146, 0.854], [0.146, 0.854]],
  [{ axis: 'y', angle: 45, rescale: true }, [0, 1], [0, 1]],
  [{ axis: 'y', angle: 22.5, rescale: true }, [0, 1], [0.293, 0.707]],
  [{ origin: [0, 0, 8], axis: 'y', angle: 30 }, [0, 0.866], [0, 0.5]],
  [{ x: 90, y: 90 }, [0, 1], [0, 1]],
])('an element turns by %j', async (rotation, alongX, alongZ) => {
  const plane = { ...box({ south: { texture: '#r' } }, [0, 0, 8], [16, 16, 8]), rotation };
  const block = await bake('mod:a', blockFiles('mod:a', withElements(plane)));
  expect([spanOf(block, 0), spanOf(block, 2)]).toEqual([alongX, alongZ]);
});

test('what reaches too far is cut off with its picture, and a plane without shade faces up', async () => {
  const plane = { ...box({ south: { texture: '#q', uv: [0, 0, 16, 16] } }, [0, -16, 8], [16, 32, 8]), shade: false };
  const block = await bake('mod:a', blockFiles('mod:a', withElements(plane)));
  const [{ uvs, normals, doubleSided }] = block.model!;
  const downs = Array.from(uvs!).filter((_, at) => at % 2 === 1);
  expect([spanOf(block, 1), normals.slice(0, 3), doubleSided]).toEqual([[-0.5, 1.5], [0, 1, 0], false]);
  expect([Math.min(...downs), Math.max(...downs)]).toEqual([expect.closeTo(1 / 6), expect.closeTo(5 / 6)]);
});

test("a cut-out's clear margins are left out, so that its far edge cannot wrap round", async () => {
  const block = await bake('mod:a', blockFiles('mod:a', { parent: 'block/crop', textures: { crop: 'fringe' } }));
  expect([spanOf(block, 1), Math.min(...Array.from(block.model![0].uvs!))]).toEqual([[0.75, 1], 1 / 64]);
});

const ARM = { 'models/arm.json': withElements(box(all('#r'), [7, 7, 0], [9, 9, 8])) };
const [NORTH, EAST] = [
  [
    [0.438, 0.563],
    [0, 0.5],
  ],
  [
    [0.5, 1],
    [0.438, 0.563],
  ],
];

test.each([
  ['mod:a[facing=east,lit=false]', EAST],
  ['mod:a[facing=north]', NORTH],
  ['mod:a', NORTH],
])('%s finds its variant', async (state, spans) => {
  const variants = {
    'facing=east': [{ model: 'arm', y: 90, weight: 3 }, { model: 'gone' }],
    'facing=north': { model: 'minecraft:arm' },
  };
  const block = await bake(state, { ...ARM, 'mod:blockstates/a.json': { variants } });
  expect([spanOf(block, 0), spanOf(block, 2)]).toEqual(spans);
});

test('a multipart state has the parts whose conditions hold', async () => {
  const conditions = [
    undefined,
    { a: true },
    { n: '1|2' },
    { n: '!0' },
    { OR: [{ a: 'true' }, { n: 3 }] },
    { AND: [{ a: 'false' }, { n: '2' }] },
  ];
  const files = {
    ...ARM,
    'mod:blockstates/a.json': { multipart: conditions.map((when) => ({ when, apply: { model: 'arm' } })) },
  };
  const property = fc.asyncProperty(fc.boolean(), fc.nat(3), async (a, n) => {
    const expected = [true, a, n === 1 || n === 2, n !== 0, a || n === 3, !a && n === 2].filter(Boolean).length;
    expect((await bake(`mod:a[a=${a},n=${n}]`, files)).model![0].indices.length).toBe(36 * expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 16 });
});

test("an overlay becomes a tint's mask, and only blocks that the game tints are tinted", async () => {
  const overlay = box(facesOf(['north'], { texture: '#f', tintindex: 0 }));
  const turf = withElements(box({ ...all('#r'), up: { texture: '#g', tintindex: 0 } }), overlay);
  const { textures, tint, model } = await bake('grass_block', blockFiles('grass_block', turf));
  expect([model, tint!.name, tint!.faces, Object.keys(tint!.masks)]).toEqual([undefined, 'grass', ['+y'], ['-z']]);
  expect(cornersOf(textures['-z']!)).toEqual([GREY, GREY, RED, RED]);
  expect([0, 15].map((y) => pixelAt(tint!.masks['-z']!, 0, y)[0])).toEqual([255, 0]);

  const tintOf = async (name: string, texture = '#g'): Promise<unknown> =>
    (await bake(name, blockFiles(name, withElements(box(all(texture, { tintindex: 0 })))))).tint?.name;
  const names = ['oak_leaves', 'birch_leaves', 'cherry_leaves', 'mod:elm_leaves'];
  expect(await Promise.all([...names.map((name) => tintOf(name)), tintOf('mod:red_leaves', '#r')])).toEqual([
    'foliage',
    'fixed',
    undefined,
    'foliage',
    undefined,
  ]);
});

test('an animation follows its list of frames and their times, on a cube, on a model and on lava', async () => {
  const files = {
    'textures/block/lava_still.png': png((_, y) => [RED, GREEN, BLUE][y >> 4], 16, 48),
    'textures/block/lava_still.png.mcmeta': { animation: { frametime: 2, frames: [2, { index: 0, time: 4 }, 1, 9] } },
  };
  const slab = { textures: { a: 'block/lava_still' }, elements: [box(all('#a'), [0, 0, 0], [16, 8, 16])] };
  const cube = (await bake('stone', { ...files, ...blockFiles('stone', cubeAll('block/lava_still')) })).animation!;
  const part = (await bake('stone_slab', { ...files, ...blockFiles('stone_slab', slab) })).model![0].animation!;
  const lava = (await bake('lava', files)).animation!;
  for (const frames of [
    cube.frames.map((frame) => frame['+x']!),
    part.frames,
    lava.frames.map((frame) => frame['+y']!),
  ])
    expect(frames.map((frame) => cornersOf(frame)[3])).toEqual([BLUE, RED, RED, GREEN]);
  expect([cube.seconds, part.seconds, lava.seconds]).toEqual([0.1, 0.1, 0.1]);
});

test.each([
  ['mod:a', cubeAll('red'), [15, [], 0]],
  ['mod:a[lit=true]', cubeAll('red'), [15, [], 13]],
  ['mod:a', cubeAll('fringe'), [0, [], 0]],
  ['mod:a', withElements(box(all('#r'), [0, 0, 0], [16, 8, 16])), [0, ['-y'], 0]],
  ['mod:a', withElements({ ...box(all('#r'), [4, 0, 4], [8, 8, 8]), light_emission: 9 }), [0, [], 9]],
  ['mod:a', { textures: { particle: 'red' } }, [0, [], 0]],
  ['mod:tin_lantern', withElements(box(all('#r'), [4, 0, 4], [8, 8, 8])), [0, [], 15]],
  ['glowstone', cubeAll('fringe'), [15, [], 15]],
])('%s gets its light from the rules, or else from its model (%#)', async (state, model, light) => {
  const { opacity, closedFaces, emission } = await bake(state, blockFiles(state.split('[')[0], model));
  expect([opacity, closedFaces, Math.max(...emission)]).toEqual(light);
});

test('a chest, which has no model, takes its texture from the pack or else stays painted', async () => {
  const files = blockFiles('chest', { textures: { particle: 'red' } });
  const chest = await bake('chest[facing=north]', { ...files, 'textures/entity/chest/normal.png': png(BLUE, 64) });
  expect([cornersOf(chest.model![0].texture!)[0], spanOf(chest, 0), spanOf(chest, 1)]).toEqual([
    BLUE,
    [0.063, 0.938],
    [0, 0.875],
  ]);
  expect((await bake('chest', files)).model).toBeUndefined();
});

const EXPORT = {
  format_version: '1.21.6',
  credit: 'Made with Blockbench',
  texture_size: [32, 32],
  textures: { 0: 'block/legs', 1: 'mod:block/seat', particle: 'block/legs' },
  elements: [
    {
      name: 'leg',
      color: 3,
      ...box({ ...all('#0'), down: { uv: [0, 0, 1, 1], texture: '#missing' } }, [6, 0, 6], [10, 8, 10]),
    },
    {
      name: 'seat',
      rotation: { angle: 0, axis: 'y', origin: [8, 8, 8] },
      ...box(all('#1', { tintindex: 0 }), [2, 8, 2], [14, 10, 14]),
    },
  ],
  display: { gui: { rotation: [30, 225, 0] } },
  groups: [0, { name: 'top', origin: [8, 8, 8], children: [1] }],
};

test("Blockbench's export becomes a palette entry, from its bytes, its text or its JSON", async () => {
  const textures = { 'legs.png': png(RED), 1: { width: 1, height: 1, data: Uint8Array.from(GREY) } };
  const text = JSON.stringify(EXPORT);
  for (const model of [EXPORT, text, Buffer.from(`\ufeff${text}`)]) {
    const block = resolved(await modelBlock(model, { name: 'stool', textures, tint: { name: 'team' } }));
    expect(block).toMatchObject({
      name: 'stool',
      opacity: 0,
      shape: [{ min: [0.125, 0, 0.125], max: [0.875, 0.625, 0.875] }],
    });
    expect(block.model!.map(({ indices, tinted }) => [indices.length, tinted])).toEqual([
      [30, false],
      [36, true],
    ]);
  }
  await expectRefusal(() => modelBlock(EXPORT, { textures: { legs: png(RED) } }), /textures\["mod:block\/seat"\]/);
  await expectRefusal(() => modelBlock({ meta: { model_format: 'java_block' } }), /Export it/, 'unsupported-format');
  await expectRefusal(() => modelBlock(cubeAll('red')), /cube_all.json/, 'corrupt-file');
});

test.skipIf(!hasData)(
  "each of a real mod's 163 models is a palette entry, but for eight templates and one that code draws",
  async () => {
    const packs = await readPacks([packFolder(PARENTS), readData('pack/farmers-delight.zip')]);
    const models = packs.models.filter((id) => id.startsWith('farmersdelight:'));
    const refusals: string[] = [];
    for (const id of models)
      await modelBlock(id, { packs }).then(resolved, ({ message }: Error) => refusals.push(message));
    expect([
      models.length,
      refusals.filter((message) => !/no texture for #|has faces with textures/.test(message)),
    ]).toEqual([163, []]);
    expect(refusals.length).toBe(9);
  },
);
