import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import type { Pixels } from 'fulgur';
import { Int32, Int8 } from 'nbtify';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { runCommandLine } from '../../src/node/command-line.js';
import { regionFile, stoneChunk } from '../formats/region-writer.js';
import { cubeFile, model, voxFile } from '../formats/vox-writer.js';
import { lendDevice } from '../support/gpu.js';
import {
  changedShare,
  maxDifference,
  meanColor,
  meanValue,
  pixelAt,
  pixelsIn,
  type Region,
} from '../support/pictures.js';

const folder = mkdtempSync(join(tmpdir(), 'fulgur-'));
const [cube, out] = [join(folder, 'a cube.VOX'), join(folder, 'picture.png')];
writeFileSync(cube, cubeFile(6, 216));
mkdirSync(join(folder, 'album.png'));
afterAll(() => rmSync(folder, { recursive: true }));

async function run(...args: string[]): Promise<{ status: number; said: string }> {
  rmSync(out, { force: true });
  const spy = vi.spyOn(console, 'error').mockImplementation(() => {});
  const status = await runCommandLine(args);
  const said = spy.mock.calls.join('\n');
  spy.mockRestore();
  return { status, said };
}

const QUICK = ['--lighting', 'flood', '--samples', '2'];
const written = (path = out): Pixels => decode(readFileSync(path)) as Pixels;
const isRed = ([red, green]: number[]): boolean => red > 2 * green;
const redShare = (picture: Pixels, region?: Region): number =>
  pixelsIn(picture, region).filter(isRed).length / pixelsIn(picture, region).length;
beforeEach(lendDevice);

test('renders a file in the middle of the picture, and says what it is doing', async () => {
  expect(await run('render', cube, '--out', out, '--size', '101x75')).toEqual({
    status: 0,
    said: expect.stringMatching(/Reading.*6×6×6.*Bouncing light: 100%.*Drawing \d+ samples a pixel: 100%.*Wrote/s),
  });
  expect(written()).toMatchObject({ width: 101, height: 75 });
  expect(pixelsIn(written()).filter(isRed).length / (101 * 75)).toBeGreaterThan(0.3);
  expect([pixelsIn(written(), [0, 0, 1, 0.02]), pixelsIn(written(), [0, 0.98, 1, 1])].flat().filter(isRed)).toEqual([]);
});

test('a model stands on an even floor that takes its shadow, or on nothing', async () => {
  await run('render', cube, '--out', out, '--size', '96x64', '--samples', '2', '--zoom', '0.3', '--tilt', '60');
  const floor = pixelsIn(written())
    .filter((pixel) => !isRed(pixel))
    .map(([, green]) => green);
  const corners = [
    [0, 0],
    [95, 0],
    [0, 63],
    [95, 63],
  ].map(([x, y]) => pixelAt(written(), x, y)[1]);
  expect(Math.max(...corners) - Math.min(...corners)).toBeLessThan(4);
  expect(floor.filter((green) => green < 0.8 * corners[0]).length).toBeGreaterThan(30);

  await run(
    'render',
    cube,
    '--out',
    out,
    '--size',
    '40x40',
    '--background',
    'transparent',
    '--lighting',
    'flood',
    '--orthographic',
    '--samples',
    '1',
    '--turn',
    '0',
    '--tilt',
    '0',
  );
  const alphas = [...written().data].filter((_, at) => at % 4 === 3);
  expect([alphas[0], alphas[20 * 41], alphas.filter((alpha) => alpha > 0).length]).toEqual([0, 255, 38 * 38]);
  // An edge is partly clear, and no darker for it.
  expect(maxDifference(pixelAt(written(), 1, 20), pixelAt(written(), 4, 20))).toBeLessThan(10);
});

test("the edge of the studio's floor does not show", async () => {
  const pole = join(folder, 'pole.vox');
  writeFileSync(
    pole,
    voxFile(
      model(
        [1, 1, 40],
        Array.from({ length: 40 }, (_, z) => [0, 0, z, 216]),
      ),
    ),
  );
  await run('render', pole, '--out', out, '--size', '160x90', ...QUICK, '--zoom', '0.2', '--tilt', '35');
  const around = [pixelsIn(written(), [0, 0, 0.45, 1]), pixelsIn(written(), [0.7, 0, 1, 1])]
    .flat()
    .map(([, green]) => green);
  expect(Math.max(...around) - Math.min(...around)).toBeLessThan(4);
});

test("a region's land fills the picture, and an eye that is buried or outside the window is told so", async () => {
  const plain = join(folder, 'r.0.0.mca');
  const sections = [{ Y: new Int8(0), block_states: { palette: ['minecraft:red_concrete'] } }];
  const chunks = Array.from({ length: 16 }, (_, at) => stoneChunk(at % 4, { zPos: new Int32(at >> 2), sections }));
  writeFileSync(plain, regionFile((await Promise.all(chunks)).map((chunk) => [3, chunk])));
  const common = ['render', plain, '--out', out, '--size', '48x27', ...QUICK];
  await run(...common);
  expect(redShare(written())).toBe(1);
  expect((await run(...common, '--window', '8', '--eye=60,3,60')).said).toMatch(/inside a block of red_concrete/);
  expect((await run(...common, '--window', '8', '--eye=60,3,60', '--at=4,4')).said).toMatch(
    /eye is outside the window/,
  );
});

test('the camera can be placed and the exposure set, and a turntable is numbered and holds the model throughout', async () => {
  const common = ['render', cube, '--out', out, '--size', '48x32', ...QUICK];
  await run(...common, '--eye=0,3,12', '--target=12,3,0');
  const [left, right] = [0, 0.5].map((start) => redShare(written(), [start, 0, start + 0.5, 1]));
  expect([left > 0.1, right]).toEqual([true, 0]);
  const usual = meanValue(written());
  await run(...common, '--eye=0,3,12', '--target=12,3,0', '--exposure', '0.25');
  expect(meanValue(written())).toBeLessThan(0.7 * usual);

  await run(...common, '--turntable', '3');
  const frames = [0, 1, 2].map((frame) => written(join(folder, `picture-00${frame}.png`)));
  expect(existsSync(out)).toBe(false);
  expect(frames.map((picture) => redShare(picture, [0, 0, 1, 0.02]) + redShare(picture, [0, 0.98, 1, 1]))).toEqual([
    0, 0, 0,
  ]);
  expect(Math.min(...frames.map((picture) => redShare(picture)))).toBeGreaterThan(0.15);
  expect(changedShare(frames[0], frames[1])).toBeGreaterThan(0.05);
});

test('the built-in world has open sky across the top, and its storm catches a strike', async () => {
  await run('render', '--out', out, '--size', '240x135', '--lighting', 'flood', '--samples', '1', '--time', '12:00');
  expect(pixelsIn(written(), [0, 0, 1, 0.25]).every(([red, green, blue]) => blue >= green - 4 && blue >= red - 8)).toBe(
    true,
  );
  const noon = meanValue(written());
  await run('render', '--out', out, '--size', '240x135', ...QUICK, '--weather', 'storm');
  expect(pixelsIn(written(), [0, 0, 1, 0.45]).filter((rgb) => Math.min(...rgb) > 225).length).toBeGreaterThan(30);
  const [red, , blue] = meanColor(written(), [0, 0, 1, 0.3]);
  expect([meanValue(written()) < 0.75 * noon, blue > red]).toEqual([true, true]);
});

test('the backdrop paints the studio, or is the exact colour of a plain background', async () => {
  const common = ['render', cube, '--out', out, '--size', '32x24', '--zoom', '0.5', ...QUICK];
  await run(...common, '--backdrop', '3366cc');
  expect(maxDifference(pixelAt(written(), 0, 23), [0x33, 0x66, 0xcc])).toBeLessThan(20);
  await run(...common, '--backdrop', '#36c', '--tilt=-20');
  expect([...written().data.subarray(0, 4)]).toEqual([0x33, 0x66, 0xcc, 255]);
  expect(redShare(written())).toBeGreaterThan(0.02);
});

test('a lens focuses on the middle of the picture, or where it is told to', async () => {
  const common = ['render', cube, '--out', out, '--size', '48x32', ...QUICK, '--background', 'transparent'];
  const lens = [...common, '--eye=3,3,16', '--target=3,3,0', '--aperture', '2'];
  const blurredPixels = (): number => written().data.filter((value, at) => at % 4 === 3 && value % 255 > 0).length;
  expect((await run(...lens)).said).toMatch(/Focusing at 10 blocks/);
  const sharp = blurredPixels();
  await run(...lens, '--focus', '2');
  expect(blurredPixels()).toBeGreaterThan(2 * sharp);
});

test.each([
  [['paint'], /command is "paint"/],
  [['render'], /--out/],
  [['render', '--out', cube], /ends in .png/],
  [['render', '--out', out, '--size', '0x5'], /--size is "0x5"/],
  [['render', '--out', out, '--time', '25:00'], /--time is "25:00"/],
  [['render', '--out', out, '--weather', 'hail'], /one of "clear", "rain", "snow", "storm"/],
  [['render', '--out', out, '--colour'], /Unknown option '--colour'. See fulgur --help.$/],
  [['render', '--out', out, '--tilt', '91'], /--tilt is "91".*-90 to 90/],
  [['render', '--out', out, '--eye', '1,2'], /--eye is "1,2".*X,Y,Z/],
  [['render', '--out', out, '--eye', '1,2,3', '--turn', '5'], /--eye.*left out if --turn/],
  [['render', '--out', out, '--turntable', '1'], /--turntable/],
  [['render', '--out', out, '--background', 'studio'], /--background.*whole model/],
  [['render', '--out', out, '--samples', '0'], /--samples is 0.*1 to 4096/],
  [['render', '--out', out, '--samples', '2.5'], /--samples is "2.5".*integer/],
  [['render', '--out', out, '--sun-size', '31'], /--sun-size is "31".*0 to 30/],
  [['render', '--out', out, '--aperture', 'f/2'], /--aperture is "f\/2"/],
  [['render', '--out', out, '--aperture', '1', '--focus', '0'], /--focus is "0"/],
  [['render', '--out', out, '--focus', '5'], /--focus.*given with --aperture/],
  [['render', '--out', out, '--backdrop', 'teal'], /--backdrop is "teal".*hex colour/],
  [['render', '--out', out, '--backdrop', 'fff', '--background', 'sky'], /--backdrop.*left out with --background sky/],
  [['render', '-x'], /Unknown option '-x'. See fulgur --help.$/],
  [['render', '--out', join(folder, 'album.png')], /^fulgur: --out is .* not a folder. See fulgur --help.$/],
  [['render', join(folder, 'missing.vox'), '--out', out], /no such file/],
  [['render', join(folder, 'album.png'), '--out', out], /not a world of Minecraft/],
  [['render', '--out', out, '--pack', folder], /FILE.*given for .*--pack/],
  [['render', cube, '--out', out, '--pack', cube], /Pack 1 is not a zip/],
  [['render', cube, '--out', out, '--pack', folder], /Pack 1 has no assets folder/],
  [['render', cube, '--out', out, '--dimension', 'moon'], /--dimension is "moon"/],
  [['render', import.meta.filename, '--out', out], /not a MagicaVoxel/],
  [['render', '--out', join(folder, 'missing', 'picture.png')], /no such file/],
])('refuses %j', async (args, message) => {
  expect(await run(...args)).toEqual({ status: 1, said: expect.stringMatching(message) });
  expect(existsSync(out)).toBe(false);
});
