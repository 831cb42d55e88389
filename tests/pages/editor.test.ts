// Pages that need no picture are held while loading, which spares the compiling of their shaders.
import { encode } from 'fast-png';
import { loadLightMap, type Light2D, type LightMap } from 'fulgur';
import type { Page } from 'puppeteer';
import { expect, test } from 'vitest';
import { storedWork, type StoredWork } from '../support/editor.js';
import { DemoPage, holdLoading } from '../support/pages.js';
import { meanColor, meanValue } from '../support/pictures.js';
import { useSite } from '../support/site.js';

const demos = useSite();
const PATIENCE = { timeout: 60_000, interval: 50 };
const RED_SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4000 2000"><path d="M0 0H4000V2000H0" fill="#c00"/></svg>';

/** Presses a button of the panel, even in a closed folder. */
async function pressFolded({ page }: DemoPage, name: string): Promise<void> {
  await page.$$eval(
    '.lil-controller button',
    (buttons, label) => buttons.find((each) => each.textContent === label)!.click(),
    name,
  );
}

/** Presses Save, and reads the file that the page offers. */
async function saved(demo: DemoPage): Promise<LightMap> {
  await demo.page.evaluate(() => {
    const create = URL.createObjectURL.bind(URL);
    URL.createObjectURL = (offered) => {
      Object.assign(window, { offered });
      URL.createObjectURL = create;
      return create(offered);
    };
  });
  await pressFolded(demo, 'Save');
  return loadLightMap(await demo.page.evaluate(() => (window as unknown as { offered: Blob }).offered.text()));
}

async function openFolder({ page }: DemoPage, title: string): Promise<void> {
  await page.addStyleTag({ content: '.lil-gui .lil-children { transition-duration: 1ms !important }' });
  await (await page.$(`.lil-title::-p-text(${title})`))!.click();
  await page.waitForFunction(
    (name) =>
      [...document.querySelectorAll('.lil-gui:not(.lil-closed, .lil-transition) > .lil-title')].some(
        (each) => each.textContent === name,
      ),
    {},
    title,
  );
}

async function reload({ page }: DemoPage): Promise<void> {
  await page.reload();
  await page.waitForSelector('body[data-opened]');
}

const lastLight = (map: LightMap): Light2D => [...map.lights.entries()].at(-1)![1];
const openTab = async (demo: DemoPage, name: string): Promise<void> =>
  (await demo.page.$(`nav ::-p-text(${name})`))!.click();

async function placeLight(demo: DemoPage, x: number, y: number): Promise<void> {
  await demo.press('New light');
  await demo.page.mouse.click(x, y);
  await demo.status(/Placed a light/);
}

/** Fills the storage of the page's origin. */
const store = (page: Page, work: StoredWork): Promise<void> =>
  page.evaluate(async ({ localStorage: items, databases }) => {
    Object.assign(localStorage, items);
    for (const [name, { store: storeName, entries }] of Object.entries(databases)) {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.result.createObjectStore(storeName);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      for (const [key, url] of Object.entries(entries)) {
        const blob = await (await fetch(url as string)).blob();
        const writing = opening.result.transaction(storeName, 'readwrite');
        writing.objectStore(storeName).put(blob, key);
        await new Promise((resolve) => (writing.oncomplete = resolve));
      }
    }
  }, work);

test("editor: lights show as they are placed, and backgrounds last, the first release's too", async () => {
  const demo = await demos.open('editor/');
  const { mouse, keyboard } = demo.page;
  await demo.ready();
  const around = [0.5, 0.82, 0.54, 0.88] as const;
  const night = await demo.picture(true);
  expect(await demo.shown('Time of day')).toBe('23.00');
  await demo.press('New light');
  await mouse.move(416, 476);
  expect(meanValue(await demo.picture(true), around)).toBeGreaterThan(meanValue(night, around) + 30);

  const stairs = (name: string, to: string): object => ({ name, changes: [{ to, tiles: [[0, 0, 1]] }] });
  const lights = [{ position: [-160, 16], texture: 'of the game' }];
  const file = { version: 1, layers: [stairs('down', 'up'), stairs('up', 'down')], lights };
  await demo.drop('stairs.json', Buffer.from(JSON.stringify(file)));
  await demo.status(/Opened stairs.json/);
  await demo.focus('Active layer');
  await keyboard.down('d');
  await demo.status(/Now on the layer up/);
  await keyboard.up('d');

  await demo.drop('red.svg', Buffer.from(RED_SVG));
  await demo.status(/Opened red.svg/);
  await pressFolded(demo, 'Remove the background');
  await demo.pressWithControl('z');
  await openTab(demo, 'Tiles');
  const redness = async (area: readonly [number, number, number, number]): Promise<number> => {
    const [red, green] = meanColor(await demo.picture(true), area);
    return red / green;
  };
  // The whole picture is in view, with room above it.
  await expect.poll(() => redness([0, 0.3, 0.66, 0.7]), PATIENCE).toBeGreaterThan(6);
  expect(await redness([0, 0, 0.66, 0.2])).toBeLessThan(1.5);

  await demo.drop('cut.png', encode({ width: 64, height: 64, data: new Uint8Array(4 * 64 * 64) }).slice(0, -30));
  await demo.status(/^cut.png was not opened. It is cut off/);
  expect(await redness([0, 0.3, 0.66, 0.7])).toBeGreaterThan(6);
  await demo.drop('bare.json', Buffer.from('{"version": 1}'));
  await demo.status(/Opened bare.json/);
  expect(await redness([0, 0.3, 0.66, 0.7])).toBeLessThan(1.5);

  await store(demo.page, storedWork('first-release'));
  await demo.page.evaluate(() => history.replaceState(null, ''));
  await reload(demo);
  await demo.ready();
  expect(lastLight(await saved(demo)).name).toBe('My lamp');
  await openTab(demo, 'Regions');
  expect(await redness([0.1, 0.7, 0.6, 0.8])).toBeGreaterThan(4);
});

test('editor: two tabs, the built-in map, typing and a huge map lose nothing', async () => {
  const demo = await demos.open('editor/', holdLoading);
  const other = new DemoPage(await demo.page.browserContext().newPage());
  await other.page.setViewport(demo.page.viewport());
  await holdLoading(other.page);
  await other.page.goto(demo.page.url());
  await placeLight(other, 300, 476);
  await demo.page.bringToFront();
  await expect.poll(async () => (await saved(demo)).lights.size, PATIENCE).toBe(14);
  await other.page.close();

  await placeLight(demo, 416, 476);
  await demo.set('Name', '<img src=x onerror=alert(1)>');
  const placed = lastLight(await saved(demo));
  await demo.drag([416, 476], [489, 403]);
  await demo.status(/Selected <img src=x/);
  await demo.page.mouse.click(489, 403, { button: 'right' });
  await demo.status(/Removed the light/);
  await demo.pressWithControl('z');
  await demo.page.mouse.click(489, 403);
  // The reload comes while the field still has the focus.
  await demo.page.$eval('.lil-color input[type=text]:enabled', (field) => field.focus());
  await demo.page.keyboard.type('12ab34');
  await reload(demo);
  const mine = await saved(demo);
  expect(mine.lights.size).toBe(15);
  expect(lastLight(mine)).toEqual({
    ...placed,
    color: '#12ab34',
    position: [placed.position[0] + 100, placed.position[1] - 100],
  });

  await pressFolded(demo, 'Back to the built-in map');
  await demo.status(/“Town” is kept/);
  await demo.drop('newer.json', Buffer.from('{"version": 7}'));
  await demo.status(/newer.json was not opened.*version 7/);
  const lights = Array.from({ length: 30_000 }, (_, index) => ({ position: [index, 0] }));
  await demo.drop('huge.json', Buffer.from(JSON.stringify({ version: 1, lights })));
  await demo.status(/Opened huge.json/);
  await reload(demo);
  expect((await saved(demo)).lights.size).toBe(30_000);
  await openFolder(demo, 'Levels and files');
  await demo.set('Level', 'Town');
  await demo.status(/Opened “Town”/);
  expect(lastLight(await saved(demo))).toEqual(lastLight(mine));
});

test("editor: a level of one's own, by mouse and by touch", async () => {
  const demo = await demos.open('editor/', holdLoading);
  const { page } = demo;
  await pressFolded(demo, 'New level');
  await demo.status(/Opened “Level 1”/);
  await openFolder(demo, 'Layers');
  await demo.set('Layer name', 'crypt');
  await openTab(demo, 'Regions');
  await demo.press('New region');
  await demo.set('Name', ' ');
  await demo.status(/^A region needs a name\.$/);
  await demo.focus('Name');
  await demo.pressWithControl('a');
  await page.keyboard.type('Pool');
  await demo.drag([100, 290], [280, 290]);
  await openTab(demo, 'Shapes');
  await demo.press('New circle');
  await demo.drag([400, 400], [427, 400]);
  await demo.press('Glows');
  await openTab(demo, 'Lights');
  await placeLight(demo, 200, 400);
  await demo.set('Height', 90);
  await demo.focus('Height');
  await page.keyboard.type('1');
  await page.keyboard.press('Escape');
  const map = await saved(demo);
  expect(map.tilesOf('crypt').regions.runs()).toEqual([{ x: 5, y: 10, length: 11, value: 'Pool' }]);
  expect(map.occluders.get(1)).toMatchObject({ radius: 48, glow: '#ffb060', layer: 'crypt' });
  expect(lastLight(map).height).toBe(90);

  await demo.touch(200, 400, 2);
  await demo.status(/Selected a light/);
  await openTab(demo, 'Tiles');
  // The first finger is already painting when the second lands. They end twice as far apart, around the light.
  const session = await page.createCDPSession();
  for (const [type, ...places] of [
    ['touchStart', 190],
    ['touchMove', 150],
    ['touchStart', 150, 250],
    ['touchMove', 100, 300],
    ['touchEnd'],
  ] as const)
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: places.map((x, id) => ({ x, y: 400, id })) });
  await openTab(demo, 'Lights');
  await demo.drag([200, 400], [254, 400]);
  const pinched = await saved(demo);
  expect(pinched.tilesOf().solid.runs()).toEqual([]);
  expect(lastLight(pinched).position[0] - lastLight(map).position[0]).toBe(48);
});
