import { expect, test } from 'vitest';
import type { DemoPage } from '../support/pages.js';
import { meanColor } from '../support/pictures.js';
import { demos } from './renderer-site.js';

/** The cell of the player's feet. */
const placeOf = async ({ page }: DemoPage): Promise<number[]> =>
  (await page.$eval('#counts', ({ textContent }) => /^At (.*):/.exec(textContent)![1])).split(', ').map(Number);

const mebibytesOf = ({ page }: DemoPage): Promise<number> =>
  page.$eval('#counts', ({ textContent }) => Number(/([\d.]+) MiB/.exec(textContent)![1]));

const PATIENCE = { timeout: 60_000 };

test('flight: keys, mouse and fingers walk and build, also a million blocks out', async () => {
  const demo = await demos.openOnSharedDevice('flight/?distance=32', async (page) => {
    await page.setViewport({ width: 600, height: 240, deviceScaleFactor: 0.5, hasTouch: true });
    // It starts frozen, so that no animal strolls into the way.
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  });
  const { page } = demo;
  const { keyboard, mouse, touchscreen } = page;
  await demo.ready();
  await demo.status(/^Welcome/);
  expect(await placeOf(demo)).toEqual([0, 20, 19]);

  await demo.drag([300, 80], [300, 200]);
  const before = await demo.picture();
  await keyboard.press('Digit5');
  await keyboard.press('KeyE');
  await demo.status(/^Placed red glass at 0, 20, 16/);
  const [[, greenBefore], [red, green]] = [before, await demo.picture()].map((picture) =>
    meanColor(picture, [0.45, 0.3, 0.55, 0.45]),
  );
  expect([red > 1.5 * green, green < greenBefore]).toEqual([true, true]);
  await page.tap('[name=break]');
  await demo.status(/^Removed red glass at 0, 20, 16/);

  await keyboard.down('KeyW');
  await expect.poll(async () => (await placeOf(demo))[2], PATIENCE).toBeLessThan(19);
  await keyboard.up('KeyW');
  const stick = (await (await page.$('#stick'))!.boundingBox())!;
  await touchscreen.touchStart(stick.x + 0.8 * stick.width, stick.y + stick.height / 2);
  await expect.poll(async () => (await placeOf(demo))[0], PATIENCE).toBeGreaterThan(0);
  await touchscreen.touchEnd();

  await page.click('.lil-root > .lil-title');
  await page.waitForSelector('.lil-root:not(.lil-closed, .lil-transition)');
  // The game hears a digit while a list has the focus.
  await demo.focus('Weather');
  await keyboard.press('Digit3');
  expect(await page.$eval('#hotbar [aria-pressed=true]', ({ ariaLabel }) => ariaLabel)).toBe('slab');
  const mebibytes = await mebibytesOf(demo);
  await demo.press('Jump a million blocks');
  await demo.status(/^Far from the village/);
  await demo.frames(1);
  expect((await placeOf(demo))[0]).toBeGreaterThan(1_000_000);
  // It varies a little with the picture's resolution.
  expect((await mebibytesOf(demo)) / mebibytes).toBeCloseTo(1, 1);
  // Straight down, where there is ground wherever the walk has ended.
  await demo.drag([170, 10], [170, 230]);
  await mouse.click(170, 30);
  await page.waitForFunction(() => document.pointerLockElement);
  await mouse.down();
  await demo.status(/^Removed .* at 10000\d\d, /);
});
