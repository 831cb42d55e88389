// Other people's blocks and places, on pixels. The renderers have the command line's settings, and so share its shaders.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { decode } from 'fast-png';
import { Clock, type Pixels } from 'fulgur';
import { minecraftBlock, modelBlock, readPacks, readWorld } from 'fulgur/formats';
import { afterAll, expect, test, vi } from 'vitest';
import { runCommandLine } from '../../src/node/command-line.js';
import { areaFor } from '../../src/node/file-window.js';
import {
  blockFiles,
  BLUE,
  box,
  cubeAll,
  DIRECTIONS,
  facesOf,
  GREEN,
  GREY,
  packFolder,
  packZip,
  PARENTS,
  png,
  QUARTERS,
  RED,
  rowOf,
  YELLOW,
} from '../formats/pack-writer.js';
import { regionAt, sectionOf } from '../formats/region-writer.js';
import { colorAt, createStudio } from '../renderer/studio.js';
import { lendDevice } from '../support/gpu.js';
import { changedShare, hueOf, meanColor, meanValue, saturationOf } from '../support/pictures.js';

const folder = mkdtempSync(join(tmpdir(), 'fulgur-packs-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name: string, files: Iterable<readonly [string, Uint8Array]>): string {
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(folder, name, path)), { recursive: true });
    writeFileSync(join(folder, name, path), bytes);
  }
  return join(folder, name);
}

async function render(...args: string[]): Promise<{ picture: Pixels; said: string }> {
  lendDevice();
  const out = join(folder, 'picture.png');
  const quick = ['--size', '64x32', '--lighting', 'flood', '--samples', '1'];
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {});
  const status = await runCommandLine(['render', ...args, ...quick, '--out', out]);
  const said = spy.mock.calls.join('\n');
  spy.mockRestore();
  expect([status, said]).toEqual([0, expect.stringContaining('Wrote')]);
  return { picture: decode(readFileSync(out)) as Pixels, said };
}

/** The name of the nearest of the tests' colours. */
function hueName(color: number[]): string {
  if (saturationOf(color) < 0.4) return 'grey';
  return ['red', 'yellow', 'green', 'cyan', 'blue', 'purple'].at(Math.round(hueOf(color) / 60) % 6)!;
}

const solid = (texture: string, from?: number[], to?: number[], more: object = {}): object => ({
  textures: { a: texture },
  elements: [{ ...box(facesOf(DIRECTIONS, { texture: '#a', tintindex: 0 }), from, to), ...more }],
});
const JAR = {
  ...PARENTS,
  ...blockFiles('stone', cubeAll('stone')),
  ...blockFiles('dirt', cubeAll('quarters'), { z: 90 }),
  ...blockFiles('sand', cubeAll('blinking')),
  ...blockFiles('oak_leaves', solid('grey')),
  ...blockFiles('mod:bar', solid('red', [0, 6, 6], [16, 10, 10], { rotation: { axis: 'z', angle: 45 } })),
  'mod:blockstates/sign.json': {
    multipart: [{ apply: { model: 'left' } }, { when: { right: true }, apply: { model: 'left', y: 180 } }],
  },
  'models/left.json': solid('quarters', [0, 0, 6], [8, 16, 10]),
  'textures/stone.png': png(RED),
  'textures/red.png': png(RED),
  'textures/grey.png': png(GREY),
  'textures/quarters.png': QUARTERS,
  'textures/blinking.png': png((_, y) => (y < 16 ? BLUE : YELLOW), 16, 32),
  'textures/blinking.png.mcmeta': { animation: { frametime: 20 } },
};

test("a pack's blocks, a Blockbench model and painted blocks look as their files say", async () => {
  const packs = await readPacks([packZip(JAR)]);
  const states = ['dirt', 'sand', 'oak_leaves', 'mod:bar', 'mod:sign[right=false]', 'mod:sign[right=true]'];
  const world = await readWorld(await rowOf(...states), { packs });
  const others = [
    await modelBlock(solid('mine', [0, 0, 0], [16, 8, 16]), { textures: { mine: png(BLUE) } }),
    await minecraftBlock('furnace[facing=south]'),
    await minecraftBlock('lava[level=6]'),
  ];
  others.forEach((block, at) => world.setBlock([6 + at, 0, 0], world.addBlockType(block!)));
  const bounds = { origin: [-1, -1, -1], size: [11, 3, 3] };
  const studio = await createStudio({ world, bounds, quality: 'high', lighting: 'flood' }, [288, 32]);
  const camera = { position: [4.5, 0.5, 9], target: [4.5, 0.5, 0], orthographicHeight: 1 };
  const frame = { camera, clock: new Clock({ time: '12:00' }), transparent: true, shafts: 0 };
  const [first, later] = [await studio.shoot({ ...frame, time: 0.5 }), await studio.shoot({ ...frame, time: 1.5 })];
  const at = (x: number, y: number, picture = first): string => {
    const alpha = picture.data[4 * (Math.floor(32 * x) + 288 * Math.floor(32 * (1 - y))) + 3];
    return alpha < 128 ? 'nothing' : hueName(colorAt(picture, camera, [x, y, 0.5]));
  };
  const quartersOf = (x: number): string =>
    [at(x + 0.25, 0.75), at(x + 0.75, 0.75), at(x + 0.25, 0.25), at(x + 0.75, 0.25)].join(' ');

  expect(quartersOf(0)).toBe('blue red yellow green');
  expect([at(1.5, 0.5), at(1.5, 0.5, later)]).toEqual(['blue', 'yellow']);
  // Grey, times the foliage of the plains, #77ab2f.
  expect(Math.abs(hueOf(colorAt(first, camera, [2.5, 0.5, 1])) - 85)).toBeLessThan(10);
  expect(quartersOf(3)).toBe('nothing red red nothing');
  expect([quartersOf(4), quartersOf(5)]).toEqual(['red nothing blue nothing', 'red green blue yellow']);
  expect(quartersOf(6)).toBe('nothing nothing blue blue');
  const [mouth, casing] = [0.2, 0.47].map((y) => colorAt(first, camera, [7.5, y, 1])[1]);
  expect(mouth).toBeLessThan(0.5 * casing);
  expect([at(8.5, 0.6), at(8.5, 0.08) === 'nothing']).toEqual(['nothing', false]);
});

test('the command line stacks a jar and a folder over a litematic', async () => {
  const files = save('files', [
    ['row.litematic', await rowOf('stone', 'mod:lost')],
    ['game.jar', packZip(JAR)],
  ]);
  const mine = save(
    'mine',
    packFolder({ 'textures/stone.png': png(GREEN), ...blockFiles('mod:lost', cubeAll('mod:gone')) }),
  );
  const view = ['--orthographic', '--turn=0', '--tilt=0', '--background=transparent'];
  const { picture, said } = await render(
    join(files, 'row.litematic'),
    '--pack',
    join(files, 'game.jar'),
    '--pack',
    mine,
    ...view,
  );
  expect([0.1, 0.6].map((left) => hueName(meanColor(picture, [left, 0.2, left + 0.3, 0.8])))).toEqual([
    'green',
    'grey',
  ]);
  expect(said.match(/mod:lost/g)).toHaveLength(1);
});

const square = (left: number): number[][] => Array.from({ length: 4 }, (_, at) => [left + (at & 1), at >> 1]);
const world = save('world', [
  ['region/r.-1.0.mca', await regionAt(square(-2), () => [sectionOf(0, 'grass_block', 'desert')])],
  ['region/r.0.0.mca', await regionAt(square(0), () => [sectionOf(0, 'grass_block', 'jungle')])],
  [
    'DIM-1/region/r.0.0.mca',
    await regionAt(square(0), () => [sectionOf(2, 'blue_concrete'), sectionOf(7, 'lime_concrete')]),
  ],
  ['DIM1/region/r.0.0.mca', await regionAt(square(0), () => [sectionOf(0, 'white_concrete', 'the_end')])],
]);

test("a world's folder shows both regions that the window spans, each in its biome's colour", async () => {
  const { picture } = await render(world, '--at=0,16', '--window=48', '--turn=0', '--tilt=90');
  expect([0, 0.8].map((left) => hueName(meanColor(picture, [left, 0.3, left + 0.2, 0.7])))).toEqual([
    'yellow',
    'green',
  ]);
});

test('the Nether opens under its roof, and the End has no sun', async () => {
  const nether = await render(world, '--dimension=nether');
  expect(hueName(meanColor(nether.picture, [0.4, 0.4, 0.6, 0.6]))).toBe('blue');
  const end = [join(world, 'DIM1/region/r.0.0.mca'), '--eye=16,18,40', '--target=16,18,0'];
  const [noon, night] = [await render(...end, '--time=12:00'), await render(...end, '--time=0:00')];
  expect(changedShare(noon.picture, night.picture)).toBe(0);
  expect(meanValue(noon.picture, [0, 0, 1, 0.3])).toBeLessThan(40);
  expect(meanValue(noon.picture, [0.4, 0.7, 0.6, 0.9])).toBeGreaterThan(80);
});

test('what is read of a folder holds the eye and the target, with a window around each', () => {
  const { centre, side } = areaFor({ eye: [-300, 70, 10], target: [100, 60, 50], side: 64 });
  expect([centre![0] - side / 2 <= -332, centre![0] + side / 2 >= 132, centre![1]]).toEqual([true, true, 30]);
});
