import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import type { Pixels } from 'fulgur';
import { afterAll, expect, test, vi } from 'vitest';
import { runCommandLine } from '../../src/node/command-line.js';
import { cubeFile } from '../formats/vox-writer.js';
import { meanColor, meanValue, pixelsIn } from '../support/pictures.js';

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

const written = (): Pixels => decode(readFileSync(out)) as Pixels;

test('renders a file in the middle of the picture, and says what it is doing', async () => {
  expect(await run('render', cube, '--out', out, '--size', '101x75')).toEqual({
    status: 0,
    said: expect.stringMatching(/Reading.*6×6×6.*Wrote/s),
  });
  const isRed = ([red, green]: number[]): boolean => red > 2 * green;
  expect(written()).toMatchObject({ width: 101, height: 75 });
  expect(pixelsIn(written()).filter(isRed).length / (101 * 75)).toBeGreaterThan(0.3);
  expect([pixelsIn(written(), [0, 0, 1, 0.02]), pixelsIn(written(), [0, 0.98, 1, 1])].flat().filter(isRed)).toEqual([]);
});

test('the built-in world has open sky across the top, and its storm catches a strike', async () => {
  await run('render', '--out', out, '--size', '240x135', '--time', '12:00');
  expect(pixelsIn(written(), [0, 0, 1, 0.25]).every(([red, green, blue]) => blue >= green - 4 && blue >= red - 8)).toBe(
    true,
  );
  const noon = meanValue(written());
  await run('render', '--out', out, '--size', '240x135', '--weather', 'storm');
  expect(pixelsIn(written(), [0, 0, 1, 0.45]).filter((rgb) => Math.min(...rgb) > 225).length).toBeGreaterThan(30);
  const [red, , blue] = meanColor(written(), [0, 0, 1, 0.3]);
  expect([meanValue(written()) < 0.75 * noon, blue > red]).toEqual([true, true]);
});

test.each([
  [['paint'], /command is "paint"/],
  [['render'], /--out/],
  [['render', '--out', cube], /ends in .png/],
  [['render', '--out', out, '--size', '0x5'], /--size is "0x5"/],
  [['render', '--out', out, '--time', '25:00'], /--time is "25:00"/],
  [['render', '--out', out, '--weather', 'hail'], /one of "clear", "rain", "snow", "storm"/],
  [['render', '--out', out, '--colour'], /Unknown option '--colour'. See fulgur --help.$/],
  [['render', '-x'], /Unknown option '-x'. See fulgur --help.$/],
  [['render', '--out', join(folder, 'album.png')], /^fulgur: --out is .* not a folder. See fulgur --help.$/],
  [['render', join(folder, 'missing.vox'), '--out', out], /no such file/],
  [['render', folder, '--out', out], /not a folder/],
  [['render', import.meta.filename, '--out', out], /not a MagicaVoxel/],
  [['render', '--out', join(folder, 'missing', 'picture.png')], /no such file/],
])('refuses %j', async (args, message) => {
  expect(await run(...args)).toEqual({ status: 1, said: expect.stringMatching(message) });
  expect(existsSync(out)).toBe(false);
});
