// Pastes the manual's browser programs into Vite pages, and looks at their canvases.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LightMap, saveLightMap, type Pixels } from 'fulgur';
import type { Page } from 'puppeteer';
import { expect, test, vi } from 'vitest';
import { decodeScreenshot, useDevServer, withoutWebGpu } from '../support/pages.js';
import { maxDifference, meanColor, meanValue, pixelsIn } from '../support/pictures.js';

const ROOT = join(import.meta.dirname, '../..');
const PAGES = '.cache/examples';
const MANUALS = [
  'README.md',
  ...['three', 'three-webgl', 'babylon', 'pixi', 'light-canvas'].map((name) => `docs/${name}.md`),
];

const folderOf = (manual: string): string => `${PAGES}/${manual.replace(/\W/g, '-')}`;
const save = (manual: string, name: string, text: string): void =>
  writeFileSync(join(ROOT, folderOf(manual), name), text);

for (const manual of MANUALS) {
  const [, program] = /```js\n([^]*?)```/.exec(readFileSync(join(ROOT, manual), 'utf8'))!;
  const [, html] = /`(<canvas.*)`/.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))!;
  mkdirSync(join(ROOT, folderOf(manual)), { recursive: true });
  save(manual, 'main.js', program);
  save(manual, 'index.html', `<link rel="icon" href="data:,">${html}`);
}
const IN_PHASER_3 = 'phaser-3';
cpSync(join(ROOT, folderOf('docs/light-canvas.md')), join(ROOT, folderOf(IN_PHASER_3)), { recursive: true });
save(
  IN_PHASER_3,
  'main.js',
  readFileSync(join(ROOT, folderOf(IN_PHASER_3), 'main.js'), 'utf8').replace("'phaser'", "'phaser-3.60'"),
);
const demos = useDevServer(PAGES);

const canvasOf = async (page: Page): Promise<Pixels> => decodeScreenshot(await (await page.$('canvas'))!.screenshot());

/** Runs a page's program until its picture passes `check`. */
async function expectPicture(manual: string, check: (picture: Pixels) => void, hasWebGpu = true): Promise<void> {
  const { page } = await demos.open(`../${folderOf(manual)}/index.html`, hasWebGpu ? undefined : withoutWebGpu);
  await vi.waitFor(async () => check(await canvasOf(page)), { timeout: 60_000, interval: 300 });
}

test("the README's app shows a torch at night", () =>
  expectPicture('README.md', (picture) => {
    expect(meanValue(picture, [0, 0, 1, 0.1])).toBeLessThan(100);
    const [red, , blue] = meanColor(picture, [0.4, 0.5, 0.6, 0.7]);
    expect(red).toBeGreaterThan(blue + 40);
  }));

test('the three.js example shows a sphere that is red on the side of its lamp, in front of a bolt', () =>
  expectPicture('docs/three.md', (picture) => {
    const [red, , blue] = meanColor(picture, [0.55, 0.45, 0.58, 0.55]);
    expect(red).toBeGreaterThan(blue + 20);
    const isBolt = (rgb: number[]): boolean => Math.min(...rgb) > 250;
    expect(pixelsIn(picture, [0.3, 0, 0.7, 0.2]).filter(isBolt).length).toBeGreaterThan(50);
    expect(pixelsIn(picture, [0.44, 0.5, 0.56, 0.64]).filter(isBolt)).toEqual([]);
  }));

test.each(['three-webgl', 'babylon'])('the %s example shows a sphere that is red on the side of its lamp', (name) =>
  expectPicture(`docs/${name}.md`, (picture) => {
    const [[red, , blue], [far]] = [0.56, 0.4].map((x) => meanColor(picture, [x, 0.45, x + 0.03, 0.55]));
    expect(red).toBeGreaterThan(Math.max(blue, far) + 20);
  }),
);

test('the PixiJS example shows the lamp of a saved light map, and a hero who stands in it', () => {
  const map = new LightMap();
  map.lights.add({ position: [160, 180], color: '#00ff00' });
  const check = (picture: Pixels): void => {
    const [red, green] = meanColor(picture, [0.24, 0.48, 0.26, 0.52]);
    expect(green).toBeGreaterThan(red + 100);
    expect(meanValue(picture, [0.7, 0, 1, 1])).toBeLessThan(120);
    const [head, feet] = [0.32, 0.39].map((y) => meanColor(picture, [0.305, y, 0.32, y + 0.01]));
    expect(maxDifference(head, feet)).toBeLessThan(2);
    expect(head[1]).toBeGreaterThan(head[0] + 20);
  };
  save('docs/pixi.md', 'light-map.json', saveLightMap(map));
  return expectPicture('docs/pixi.md', check);
});

test.each([
  ['docs/light-canvas.md', true],
  [IN_PHASER_3, false],
])(
  'the Phaser example of %s shows a warm lamp, and a hero who stands and throws a shadow. WebGPU: %s',
  (manual, hasWebGpu) => {
    const check = (picture: Pixels): void => {
      const [red, , blue] = meanColor(picture, [0.24, 0.48, 0.26, 0.52]);
      // Only WebGPU makes the ground brighter than its own colour.
      expect(red).toBeGreaterThan(hasWebGpu ? Math.max(blue + 30, 0xa0) : Math.max(blue + 8, 0x9c));
      expect(meanValue(picture, [0.65, 0.2, 0.68, 0.24])).toBeLessThan(
        meanValue(picture, [0.65, 0.76, 0.68, 0.8]) - 40,
      );
      const [head, feet] = [0.13, 0.3].map((y) => meanColor(picture, [0.49, y, 0.51, y + 0.02]));
      expect([maxDifference(head, feet) < 2, head[0] > 200]).toEqual([true, true]);
    };
    return expectPicture(manual, check, hasWebGpu);
  },
);
