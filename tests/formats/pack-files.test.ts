// Packs as people save them, and as they break.
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { FulgurError, type Block } from 'fulgur';
import { minecraftBlock, readPacks, type PackSource } from 'fulgur/formats';
import { describe, expect, test } from 'vitest';
import { hasData, readData } from '../support/data.js';
import { expectRefusal } from '../support/errors.js';
import { pixelAt } from '../support/pictures.js';
import {
  blockFiles,
  BLUE,
  box,
  cubeAll,
  GREEN,
  packFolder,
  packZip,
  PARENTS,
  png,
  RED,
  rowOf,
  type Files,
} from './pack-writer.js';
import { readWithWarnings } from './reading.js';

const JAR = { ...PARENTS, ...blockFiles('stone', cubeAll('block/stone')), 'textures/block/stone.png': png(RED) };
const colorOf = ({ textures }: Pick<Block, 'textures'>): number[] => [...pixelAt(textures['+y']!, 0, 0), 255];

async function read(packs: PackSource[], ...states: string[]): Promise<{ blocks: Block[]; warnings: string[] }> {
  const { world, warnings } = await readWithWarnings(await rowOf(...states), { packs });
  return { blocks: states.map((_, x) => world.palette[world.getBlock([x, 0, 0])]), warnings };
}

const withBom = (bytes: Uint8Array): Uint8Array => Uint8Array.of(0xef, 0xbb, 0xbf, ...bytes);
const loose = Object.fromEntries(packFolder(JAR));

test.each<[string, PackSource]>([
  ['a zip', packZip(JAR)],
  ['a folder', packFolder(JAR)],
  [
    "a browser's folder",
    new Map([...packFolder(JAR)].map(([path, bytes]) => [`Pack/${path}`, new Blob([bytes.slice()])])),
  ],
  ['a zip with a top folder', packZip(JAR, (path) => `Mein Päck v2/${path}`)],
  ['a zip with backslashes', packZip(JAR, (path) => `pack\\${path.replaceAll('/', '\\')}`)],
  ['a zip that is only stored', zipSync(loose, { level: 0 })],
  ['a zip from a Mac', zipSync({ pack: loose, '__MACOSX/assets/minecraft/._models': png(BLUE) })],
  [
    'a jar with an overlay',
    zipSync({ ...loose, 'a.class': png(BLUE), 'old/assets/minecraft/textures/block/stone.png': png(BLUE) }),
  ],
  [
    'JSON with a BOM',
    new Map([...packFolder(JAR)].map(([path, bytes]) => [path, path.endsWith('json') ? withBom(bytes) : bytes])),
  ],
])('%s is read', async (_, pack) => {
  const { blocks, warnings } = await read([pack], 'stone');
  expect([colorOf(blocks[0]), warnings]).toEqual([RED, []]);
});

test('later packs override earlier ones, and take their animation away', async () => {
  const moving = packZip({
    ...JAR,
    'textures/block/stone.png': png(RED, 16, 32),
    'textures/block/stone.png.mcmeta': { animation: {} },
  });
  const green = packFolder({ 'textures/block/stone.png': png(GREEN, 16, 32) });
  const [[over], [under]] = [
    (await read([moving, green], 'stone')).blocks,
    (await read([green, moving], 'stone')).blocks,
  ];
  expect([colorOf(over), over.animation, colorOf(under), under.animation?.frames.length]).toEqual([
    GREEN,
    undefined,
    RED,
    2,
  ]);
});

const face = { up: { texture: '#a' } };
test.each<[RegExp, object, Files?]>([
  [/No pack has assets\/minecraft\/models\/block\/gone.json.*game's jar/, { parent: 'block/gone' }],
  [/No pack has assets\/mod\/textures\/gone.png/, cubeAll('mod:gone')],
  [/is its own parent/, { parent: 'loop' }, { 'models/loop.json': { parent: 'block/dirt' } }],
  [
    /more than 32 parents/,
    { parent: '0' },
    Object.fromEntries(
      Array.from({ length: 40 }, (_, at) => [`models/${at}.json`, at < 39 ? { parent: `${at + 1}` } : {}]),
    ),
  ],
  [/no texture for #a/, { textures: { a: '#b', b: '#a' }, elements: [box(face)] }],
  [/wrong at elements.0.from.1/, { elements: [box(face, [0, 'up' as never, 0])] }],
  [/is not JSON/, new TextEncoder().encode('{ "parent": ')],
  [/is not a PNG/, cubeAll('bad'), { 'textures/bad.png': Uint8Array.of(255, 216, 255) }],
  [/loader, forge:obj/, { loader: 'forge:obj' }],
  [/has 4097 elements/, { elements: Array.from({ length: 4097 }, () => box({})) }],
])('a fault costs only its block, with one warning: %s', async (message, model, more) => {
  const pack = packZip({ ...JAR, ...blockFiles('dirt', model), ...more });
  const { blocks, warnings } = await read([pack], 'stone', 'dirt[a=1]', 'dirt[a=2]');
  expect(warnings).toEqual([expect.stringMatching(message)]);
  expect(warnings[0]).toContain('plain look: "dirt".');
  expect([colorOf(blocks[0]), blocks[1].textures['+y']]).toEqual([
    RED,
    expect.objectContaining({ data: Uint8Array.from((await minecraftBlock('dirt'))!.textures!.all!.data) }),
  ]);
});

test('a pack of textures alone asks for the jar', async () => {
  const { warnings } = await read([packZip({ 'textures/block/stone.png': png(RED) })], 'stone');
  expect(warnings).toEqual([expect.stringMatching(/block states of "stone".*game's jar/)]);
});

/** Changes the size that the directory states for every file. */
function claiming(zip: Uint8Array, size: number): Buffer {
  const bytes = Buffer.from(zip);
  for (let at = bytes.indexOf('PK\x01\x02'); at >= 0; at = bytes.indexOf('PK\x01\x02', at + 1))
    bytes.writeUInt32LE(size, at + 24);
  return bytes;
}

test('a zip bomb is refused by what it states, or stopped where it lies', async () => {
  await expectRefusal(
    () => readPacks([claiming(packZip(JAR), 2 ** 28)]),
    /Pack 1 has \d+ bytes when unpacked/,
    'limit-exceeded',
  );
  const liar = claiming(packZip({ 'blockstates/stone.json': new Uint8Array(2 ** 20) }), 100);
  expect((await read([liar], 'stone')).warnings).toEqual([expect.stringMatching(/expands past the 100 bytes/)]);
});

test.each([
  [png(RED), /Pack 2 is not a zip/, 'unsupported-format'],
  [packZip(JAR).subarray(0, 500), /Pack 2 is truncated/, 'corrupt-file'],
  [zipSync({ 'manifest.json': png(RED) }), /Pack 2 has no assets folder/, 'unsupported-format'],
  [zipSync({ a: loose, b: loose }), /several packs, such as a\/ and b\//, 'unsupported-format'],
] as const)('what is no pack is refused (%#)', async (bytes, message, code) => {
  await expectRefusal(() => readPacks([packZip(JAR), bytes]), message, code);
});

test('a damaged zip loads or is refused, and nothing else', async () => {
  const [zip, file] = [packZip(JAR), await rowOf('stone')];
  const property = fc.asyncProperty(fc.nat(zip.length - 1), fc.nat(255), async (at, byte) => {
    const outcome = await readWithWarnings(file, { packs: [zip.with(at, byte)] }).catch((error: unknown) => error);
    expect(outcome instanceof FulgurError || !(outcome instanceof Error)).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('textures are shrunk where they are too large, or too many for the palette', async () => {
  const large = packZip({ ...JAR, 'textures/block/stone.png': png((x) => (x < 512 ? RED : BLUE), 1024, 2) });
  const top = (await read([large], 'stone')).blocks[0].textures['+y']!;
  expect([top.width, pixelAt(top, 255, 0), pixelAt(top, 256, 0)]).toEqual([512, RED.slice(0, 3), BLUE.slice(0, 3)]);

  const names = Array.from({ length: 260 }, (_, at) => `mod:b${at}`);
  const strip = png(GREEN, 256, 1);
  const files = names.map((name, at) => ({ ...blockFiles(name, cubeAll(`t${at}`)), [`textures/t${at}.png`]: strip }));
  const { blocks, warnings } = await read([packFolder(Object.assign({}, PARENTS, ...files))], ...names);
  expect([blocks[259].textures['+y']!.width, colorOf(blocks[259]), warnings]).toEqual([
    128,
    GREEN,
    [expect.stringMatching(/shrunk to 128/)],
  ]);
});

describe.skipIf(!hasData)("a real mod's pack", () => {
  test('has all its blocks, given the parents', async () => {
    const packs = await readPacks([packZip(PARENTS), readData('pack/farmers-delight.zip')]);
    const { world, warnings } = await readWithWarnings(await rowOf(...packs.blocks), { packs });
    expect([packs.blocks.length, warnings]).toEqual([126, []]);
    const block = (name: string): Block => world.palette[world.idOf(`farmersdelight:${name}`)];
    expect(
      ['stove', 'cooking_pot', 'cabbages'].map((name) => [block(name).opacity, Boolean(block(name).model)]),
    ).toEqual([
      [15, false],
      [0, true],
      [0, true],
    ]);
  });

  test('names each missing parent once without them', async () => {
    const pack = readData('pack/farmers-delight.zip');
    const { blocks, warnings } = await read(
      [pack],
      ...['oak_cabinet', 'birch_cabinet', 'cooking_pot'].map((name) => `farmersdelight:${name}`),
    );
    expect([warnings, Boolean(blocks[2].model)]).toEqual([
      [expect.stringMatching(/orientable.json.*oak_cabinet.*birch_cabinet/)],
      true,
    ]);
  });
});
