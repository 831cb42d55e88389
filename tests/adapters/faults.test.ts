// The adapters in small programs of their own, each on a transparent canvas over a green page.
import type { Pixels } from 'fulgur';
import type { Page } from 'puppeteer';
import { expect, test, vi } from 'vitest';
import { decodeScreenshot } from '../support/pages.js';
import { maxDifference, meanColor, pixelsIn } from '../support/pictures.js';
import { usePrograms } from '../support/site.js';

const demos = usePrograms('tests/adapters/programs');
const PATIENCE = { timeout: 60_000, interval: 300 };
const PAGE_COLOR = [0, 255, 0];

const canvasOf = async (page: Page): Promise<Pixels> => decodeScreenshot(await (await page.$('canvas'))!.screenshot());
const flagOf = (page: Page, name: string): Promise<unknown> => page.evaluate((key) => document.body.dataset[key], name);

test('three.js: a bolt covers the page only where it is, and its flash follows reduced motion', async () => {
  const { page } = await demos.open('../tests/adapters/programs/three.html');
  await vi.waitFor(
    async () => expect(pixelsIn(await canvasOf(page)).filter(([red]) => red > 200).length).toBeGreaterThan(150),
    PATIENCE,
  );
  const picture = await canvasOf(page);
  expect([meanColor(picture, [0, 0, 0.2, 1]), meanColor(picture, [0.8, 0, 1, 1])]).toEqual([PAGE_COLOR, PAGE_COLOR]);

  expect(await flagOf(page, 'flashes')).toBe('true');
  await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  await expect.poll(() => flagOf(page, 'flashes'), PATIENCE).toBe('false');
});

test('three.js: an orthographic camera has a sky, and a flash lights the side that faces it', async () => {
  const { page } = await demos.open('../tests/adapters/programs/three-sky.html');
  await vi.waitFor(async () => {
    const picture = await canvasOf(page);
    const [zenith, horizon] = [meanColor(picture, [0, 0, 1, 0.1]), meanColor(picture, [0, 0.4, 0.2, 0.5])];
    expect(zenith[2]).toBeGreaterThan(100);
    expect(horizon[0]).toBeGreaterThan(zenith[0] + 10);
  }, PATIENCE);
  await page.click('canvas');
  await vi.waitFor(async () => {
    const picture = await canvasOf(page);
    const [left, right] = [0.33, 0.62].map((x) => meanColor(picture, [x, 0.45, x + 0.05, 0.5]));
    expect(left[0]).toBeGreaterThan(Math.max(right[0], left[2]) + 40);
  }, PATIENCE);
});

test('PixiJS on WebGL: a turned container and a turned normal map are lit, the page is left alone, and the CPU can take over', async () => {
  const { page } = await demos.open('../tests/adapters/programs/pixi-webgl.html');
  await vi.waitFor(async () => {
    const picture = await canvasOf(page);
    const [towards, away, glowing] = [0.15, 0.5, 0.85].map((y) => meanColor(picture, [0.2, y - 0.05, 0.3, y + 0.05]));
    // A grey of 100 under a light of 0.8 + 0.6, and of 0.8 - 0.6.
    expect(maxDifference(towards, Array(3).fill(100 * 1.4 ** (1 / 2.2)))).toBeLessThan(4);
    expect(maxDifference(away, Array(3).fill(100 * 0.2 ** (1 / 2.2)))).toBeLessThan(4);
    expect(glowing[2]).toBeGreaterThan(glowing[0] + 25);
    expect(meanColor(picture, [0.6, 0, 1, 1])).toEqual(PAGE_COLOR);
  }, PATIENCE);
  expect(await flagOf(page, 'refusal')).toMatch(/size of sprites\[0\].normals is \[2, 2\]/);

  await page.click('canvas');
  await vi.waitFor(async () => {
    const picture = await canvasOf(page);
    // It has no normal maps.
    for (const y of [0.15, 0.5])
      expect(maxDifference(meanColor(picture, [0.2, y - 0.05, 0.3, y + 0.05]), [100, 100, 100])).toBeLessThan(2);
  }, PATIENCE);
});

test('PixiJS: the layer leaves the page alone, and comes back when PixiJS replaces its device', async () => {
  const { page } = await demos.open('../tests/adapters/programs/pixi.html');
  const expectLit = (): Promise<void> =>
    vi.waitFor(async () => {
      const picture = await canvasOf(page);
      expect(maxDifference(meanColor(picture, [0, 0, 0.45, 1]), [255, 0, 0])).toBeLessThan(4);
      expect(meanColor(picture, [0.55, 0, 1, 1])).toEqual(PAGE_COLOR);
    }, PATIENCE);
  await expectLit();
  await page.click('canvas');
  await expect.poll(() => flagOf(page, 'hasNewDevice'), PATIENCE).toBe('true');
  await expectLit();
});

const outcomesOf = async (page: Page): Promise<unknown> =>
  JSON.parse(((await flagOf(page, 'outcomes')) as string | undefined) ?? '{}');

test('an image or a video counts at its natural size, however it is styled, and a video is followed', async () => {
  const { page } = await demos.open('../tests/adapters/programs/images.html');
  const whole = 'blue red dark';
  await expect
    .poll(() => outcomesOf(page), PATIENCE)
    .toEqual({ png: whole, dense: whole, svg: whole, video: whole, later: 'blue green dark' });
});

test('an adapter with the wrong renderer, device or engine says what to do', async () => {
  const { page } = await demos.open('../tests/adapters/programs/mismatches.html');
  await expect.poll(() => outcomesOf(page), PATIENCE).not.toEqual({});
  const refusal = (advice: string): unknown => expect.stringMatching(`^invalid-argument: .*${advice}`);
  expect(await outcomesOf(page)).toEqual({
    'bolts on the WebGL backend': refusal('forceWebGL.*three-webgl'),
    'bolts on another device': refusal('WebGPURenderer.{ device }'),
    'a material on the WebGL backend': refusal('forceWebGL.*three-webgl'),
    'a material on another device': refusal('WebGPURenderer.{ device }'),
    'a material in WebGLRenderer': refusal('three-webgl'),
    'a flood of another context': refusal('getContext'),
    'Babylon before its start': refusal('initAsync'),
    'Babylon on WebGL 1': refusal('WebGL 2'),
    'a PixiJS application': refusal('app.renderer'),
    'PixiJS before its start': refusal('app.init'),
  });
});
