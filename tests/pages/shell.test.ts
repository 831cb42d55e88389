// What all pages share. They are held while loading, which spares the compiling of their shaders.
import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { holdLoading, withoutWebGpu } from '../support/pages.js';
import { useSite } from '../support/site.js';

const demos = useSite();
const PAGES = ['voxels', 'storm', 'shadows', 'bolts', 'sky', 'editor', 'three', 'pixi', 'flight'];

const boxOf = (page: Page, selector: string): Promise<DOMRect> =>
  page.$eval(selector, (node) => node.getBoundingClientRect().toJSON());

test.each(PAGES)('%s: its controls work while it loads', async (name) => {
  const demo = await demos.open(`${name}/`, holdLoading);
  const { page } = demo;
  for (const control of await page.$$('.lil-gui :is(select, .lil-number input):enabled')) {
    const read = (): Promise<string> => control.evaluate((node) => (node as HTMLInputElement).value);
    const before = await read();
    const isList = await control.evaluate((node) => node.tagName === 'SELECT');
    for (const key of ['w', 'Space', ...(isList ? (['3'] as const) : [])] as const) {
      await control.focus();
      await page.keyboard.press(key);
      expect([await read(), await page.evaluate(() => document.activeElement!.tagName)]).toEqual([before, 'CANVAS']);
    }
    if (isList) continue;
    await control.focus();
    await control.evaluate((node) => (node as HTMLInputElement).select());
    await page.keyboard.type('7');
    await page.keyboard.press('Escape');
    expect(await read()).toBe(before);
  }
  await page.$$eval('.lil-gui :is(select, [type=checkbox])', (controls) => {
    for (const control of controls) {
      if (control instanceof HTMLSelectElement) {
        control.selectedIndex = control.length - 1;
        control.dispatchEvent(new Event('change'));
      } else (control as HTMLElement).click();
    }
  });
  expect(await demo.status(/^/)).not.toMatch(/Cannot|undefined/);

  // A phone, upright and on its side, with the controls open.
  for (const [width, height] of [
    [375, 667],
    [667, 375],
    [740, 360],
  ]) {
    await page.setViewport({ width, height });
    if (width < height) await (await page.waitForSelector('.lil-root.lil-closed > .lil-title'))!.click();
    await page.waitForSelector('.lil-root:not(.lil-closed, .lil-transition)');
    const [picture, header, controls, status] = await Promise.all(
      ['canvas', 'header', '.lil-root', '#status'].map((selector) => boxOf(page, selector)),
    );
    const overlap = (a: DOMRect, b: DOMRect): boolean =>
      Math.min(a.right, b.right) > Math.max(a.left, b.left) && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);
    expect([overlap(picture, header), overlap(picture, controls), overlap(header, controls)]).toEqual([
      false,
      false,
      false,
    ]);
    expect(await page.$eval('header', (node) => node.scrollWidth - node.clientWidth)).toBe(0);
    expect(picture.width * picture.height).toBeGreaterThan(0.4 * width * height);
    expect([controls.right <= width, controls.bottom <= height, status.bottom <= header.bottom]).toEqual([
      true,
      true,
      true,
    ]);
  }
});

test('a page explains itself without WebGPU', async () => {
  const { page } = await demos.open('voxels/', withoutWebGpu);
  const problem = await page.waitForSelector('#problem:not([hidden])');
  expect(await problem!.evaluate((node) => node.textContent)).toMatch(/needs WebGPU/);
});

test('a field keeps the keys that it can use, Escape cancels what was typed, and a list keeps its arrows', async () => {
  const demo = await demos.open('editor/', holdLoading);
  const { keyboard } = demo.page;
  await demo.focus('Time of day');
  await demo.pressWithControl('a');
  await keyboard.type('7');
  await keyboard.press('Escape');
  expect(await demo.shown('Preview night')).toBe('true');
  await demo.focus('Weather');
  await keyboard.press('ArrowDown');
  expect(await demo.shown('Weather')).toBe('rain');
  await (await demo.page.$('nav ::-p-text(Regions)'))!.click();
  await demo.set('Name', 'west side');
  expect(await demo.shown('Paint with')).toBe('west side');
  for (const [field, typed] of [
    ['Name', 'east side'],
    ['Mark', '123456'],
  ]) {
    const before = await demo.shown(field);
    await demo.focus(field);
    await keyboard.type(typed);
    await keyboard.press('Escape');
    expect(await demo.shown(field)).toBe(before);
  }
  await demo.focus('Time of day');
  await demo.pressWithControl('z');
  await demo.status(/^Undone/);
  expect(await demo.shown('Paint with')).not.toBe('west side');
});

test('Flashes follow reduced motion until they are unticked, and then stay off, also on the next page', async () => {
  const demo = await demos.open('storm/', holdLoading);
  const flashesUnder = async (value: string): Promise<string> => {
    await demo.page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value }]);
    await demo.page.evaluate(() => new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame)));
    return demo.shown('Flashes');
  };
  expect([await flashesUnder('reduce'), await flashesUnder('no-preference')]).toEqual(['false', 'true']);
  await demo.press('Flashes');
  expect([await flashesUnder('reduce'), await flashesUnder('no-preference')]).toEqual(['false', 'false']);
  await demo.page.goto(demo.page.url().replace('storm', 'bolts'));
  expect(await demo.shown('Flashes')).toBe('false');
  await demo.press('Flashes');
  expect([await flashesUnder('reduce'), await flashesUnder('no-preference')]).toEqual(['false', 'true']);
});
