// Pastes the manual's browser programs into Vite pages, and looks at their canvases.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LightMap, saveLightMap, type Box, type Pixels } from 'fulgur';
import { Terrain } from 'fulgur/terrain';
import type { KeyInput, Page } from 'puppeteer';
import { expect, test, vi } from 'vitest';
import { guideFiles } from '../support/guide.js';
import { decodeScreenshot, useDevServer, withoutWebGpu } from '../support/pages.js';
import { maxDifference, meanColor, meanValue, pixelsIn } from '../support/pictures.js';

const ROOT = join(import.meta.dirname, '../..');
const PAGES = '.cache/examples';
const MANUALS = [
  'README.md',
  ...['three', 'three-webgl', 'babylon', 'pixi', 'light-canvas'].map((name) => `docs/${name}.md`),
];

/** These compile many of the same shaders as each other, or as the guide. */
const ON_SHARED_DEVICE = ['README.md', 'docs/pixi.md', 'docs/light-canvas.md'];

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
const GUIDE = 'docs/guide.md';
mkdirSync(join(ROOT, folderOf(GUIDE)), { recursive: true });
for (const [name, text] of guideFiles())
  save(GUIDE, name, name === 'index.html' ? text.replace('<canvas', '<link rel="icon" href="data:,"><canvas') : text);
const demos = useDevServer(PAGES, { 'fulgur/terrain': join(import.meta.dirname, 'matt-terrain.ts') });

const canvasOf = async (page: Page): Promise<Pixels> => decodeScreenshot(await (await page.$('canvas'))!.screenshot());

/** Runs a page's program until its picture passes `check`. */
async function expectPicture(manual: string, check: (picture: Pixels) => void, hasWebGpu = true): Promise<void> {
  const path = `../${folderOf(manual)}/index.html`;
  const { page } = await (ON_SHARED_DEVICE.includes(manual)
    ? demos.openOnSharedDevice(path)
    : demos.open(path, hasWebGpu ? undefined : withoutWebGpu));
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

/** Runs in the page. Its frames wait for `drawFrame`, and lie a tenth of a second apart however slow the machine is. */
function holdFrames(): void {
  const waiting: FrameRequestCallback[] = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  Object.assign(window, { waiting, drawFrame: () => waiting.shift()!((now += 100)) });
}

test("the guide's game walks by keys, streams its land, follows the window, and lights the night by torch", async () => {
  const { page } = await demos.openOnSharedDevice(`../${folderOf(GUIDE)}/index.html`, async (blank) => {
    await blank.setViewport({ width: 400, height: 240 });
    await blank.evaluateOnNewDocument(holdFrames);
  });
  await page.waitForFunction('waiting.length > 0', { timeout: 90_000, polling: 50 });
  await page.evaluate(`(async () => {
    for (const name of ['gpu', 'land', 'loop', 'hero']) Object.assign(window, await import('./' + name + '.ts'));
  })()`);
  const draw = async (...keys: KeyInput[]): Promise<Pixels> => {
    for (const key of keys) await page.keyboard.down(key);
    const url = await page.evaluate(`drawFrame(), document.querySelector('canvas').toDataURL()`);
    for (const key of keys) await page.keyboard.up(key);
    return decodeScreenshot(Buffer.from((url as string).split(',')[1], 'base64'));
  };
  const boxes = async (): Promise<Box[]> => (await page.evaluate('[renderer.bounds, world.contentBounds()]')) as Box[];
  const shirtIn = (picture: Pixels): number =>
    pixelsIn(picture, [0.4, 0.5, 0.6, 0.8]).filter(([red, green, blue]) => red > 2 * Math.max(green, blue, 20)).length;

  const day = await draw();
  const sky = meanColor(day, [0.53, 0, 0.6, 0.1]);
  expect(sky[2]).toBeGreaterThan(Math.max(sky[0], 150));
  expect(shirtIn(day)).toBeGreaterThan(60);
  await draw('KeyW');
  expect(await page.evaluate('[hero.x, hero.y, hero.z]')).toEqual([0.5, expect.closeTo(20), expect.closeTo(17.5)]);

  // Far from the village and its lamps, at night, in first person, and in another window.
  const far = { x: 1000.5, y: new Terrain().heightAt(1000, 20), z: 20.5 };
  await page.evaluate(`Object.assign(hero, ${JSON.stringify(far)}), clock.setTime(17)`);
  await page.setViewport({ width: 320, height: 240 });
  const night = await draw('KeyN', 'KeyV');
  const [bounds, content] = await boxes();
  for (const axis of [0, 2]) {
    expect(content.origin[axis]).toBe(bounds.origin[axis] - 32);
    expect(content.size[axis]).toBe(bounds.size[axis] + 64);
  }
  expect(Math.abs(bounds.origin[0] + bounds.size[0] / 2 - 1000)).toBeLessThanOrEqual(16);
  expect([day.width / day.height, night.width / night.height]).toEqual([400 / 240, 320 / 240]);
  expect(await page.evaluate('clock.phase')).toBe('night');
  expect(shirtIn(night)).toBe(0);
  // Moonlight is blue, so only the torch can make the ground this warm.
  const [red, , blue] = meanColor(night, [0.2, 0.3, 0.7, 0.8]);
  expect(red).toBeGreaterThan(Math.max(2 * blue, 25));
  const flame = pixelsIn(night, [0.8, 0.4, 1, 0.8]).filter(([value]) => value > 220);
  expect(flame.length).toBeGreaterThan(50);
});
