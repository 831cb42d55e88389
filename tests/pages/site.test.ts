// The static site of `npm run build:demos`, served under a sub-path, in Chrome and in Firefox.
import { encode } from 'fast-png';
import type { Browser } from 'puppeteer';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { firefoxPath, launchFirefox } from '../support/firefox.js';
import { decodeScreenshot, DemoPage, holdLoading, withoutWebGpu } from '../support/pages.js';
import { pixelsIn } from '../support/pictures.js';
import { useSite } from '../support/site.js';

const site = useSite('/some/where/');

test('the gallery has its pictures, and each of its links leads to a page that loads and leads back', async () => {
  const { page } = await site.open('', holdLoading);
  expect(await page.$$eval('img', (images) => images.every((image) => image.naturalWidth > 0))).toBe(true);
  const links = await page.$$eval('li a', (anchors) => anchors.map(({ href }) => href));
  expect(links.length).toBeGreaterThan(10);
  for (const link of links) {
    // An engine on WebGL would not be held, and would compile its shaders. The next test runs that one.
    await page.goto(link + (link.includes('/engines/') ? '?engine=three-webgpu' : ''));
    expect(await page.$eval('h1 a', ({ href }) => href)).toBe(`${site.url()}index.html`);
  }
});

test('engines: its worker floods the cave, and the settings and the place follow a change of engine and Back', async () => {
  const demo = await site.open('engines/?frozen=true&shadows=false&x=9.5&z=-20.5', (page) =>
    page.setViewport({ width: 400, height: 240, deviceScaleFactor: 0.5 }),
  );
  const { page } = demo;
  const light = (): Promise<string> => page.$eval('#light', (readout) => readout.textContent);
  await expect.poll(light, { timeout: 60_000 }).toMatch(/at 9, 1, -21: sky 0, lamps 10 \d+ 12/);
  expect(page.workers()).toHaveLength(1);
  await demo.press('Storm');
  await demo.set('Time of day', 0);
  await page.keyboard.press('t');
  await demo.press('Back to the meadow');

  const shown = (): Promise<string[]> =>
    Promise.all(['Engine', 'Time of day', 'Storm', 'Torch'].map((name) => demo.shown(name)));
  const place = (): string | null => new URL(page.url()).searchParams.get('yaw');
  await demo.drag([40, 60], [80, 60]);
  await withoutWebGpu(page);
  await Promise.all([page.waitForNavigation(), demo.set('Engine', 'three-webgpu')]);
  await demo.status(/needs WebGPU/);
  expect(await shown()).toEqual(['three-webgpu', '0.00', 'true', 'false']);
  expect(place()).toBe('0.26');
  await page.evaluate(() => history.back());
  await expect.poll(shown, { timeout: 60_000 }).toEqual(['three-webgl', '0.00', 'true', 'false']);
  expect(place()).toBe('0.26');
});

describe.skipIf(!firefoxPath)('in Firefox', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchFirefox()));
  afterAll(() => browser?.close());

  async function open(path: string): Promise<DemoPage> {
    const page = await browser.newPage();
    const complaints: string[] = [];
    page.on('pageerror', (error) => complaints.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(complaints).toEqual([]);
    });
    await page.setViewport({ width: 520, height: 200 });
    await page.goto(site.url() + path);
    const demo = new DemoPage(page);
    await demo.ready();
    return demo;
  }

  /** An invalid pipeline drops the whole frame, which leaves one flat colour. */
  async function expectPicture({ page }: DemoPage): Promise<void> {
    const colors = async (): Promise<number> =>
      new Set(pixelsIn(decodeScreenshot(await page.screenshot()), [0.05, 0.1, 0.45, 0.4]).map(String)).size;
    await expect.poll(colors, { timeout: 60_000 }).toBeGreaterThan(200);
  }

  test.each(['storm', 'bolts', 'pixi'])('%s draws', async (name) => expectPicture(await open(`${name}/`)));

  test('the editor draws, and refuses a cut-off PNG', async () => {
    const demo = await open('editor/');
    await expectPicture(demo);
    await demo.drop('cut.png', encode({ width: 64, height: 64, data: new Uint8Array(4 * 64 * 64) }).slice(0, -30));
    await demo.status(/^cut.png was not opened. It is cut off/);
  });
});
