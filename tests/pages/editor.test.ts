import { loadLightMap, type LightMap } from 'fulgur';
import { expect, test } from 'vitest';
import { useDemos, type DemoPage } from '../support/pages.js';
import { meanColor, meanValue } from '../support/pictures.js';

const demos = useDemos();

/** Presses Save, and reads the file that the page offers. */
async function saved(demo: DemoPage): Promise<LightMap> {
  await demo.page.evaluate(() => {
    const create = URL.createObjectURL.bind(URL);
    URL.createObjectURL = (blob) =>
      create((Object.assign(window, { offered: blob }) as unknown as { offered: Blob }).offered);
    document.querySelectorAll('.lil-gui.lil-closed > .lil-title').forEach((title) => (title as HTMLElement).click());
  });
  await new Promise((resolve) => setTimeout(resolve, 500));
  await demo.press('Save');
  return loadLightMap(await demo.page.evaluate(() => (window as unknown as { offered: Blob }).offered.text()));
}

const stored = async (demo: DemoPage): Promise<LightMap> =>
  loadLightMap((await demo.page.evaluate(() => localStorage.getItem('fulgur-editor')))!);
const lastLight = (map: LightMap): ReturnType<LightMap['lights']['get']> => [...map.lights.entries()].at(-1)![1];
const openTab = async (demo: DemoPage, name: string): Promise<void> =>
  (await demo.page.$(`nav ::-p-text(${name})`))!.click();

test('editor: place, drag, delete, undo, paint, save and reload', async () => {
  const demo = await demos.open('editor/');
  const { mouse, keyboard } = demo.page;
  await demo.ready();
  const around = [0.5, 0.82, 0.54, 0.88] as const;
  const night = await demo.picture(true);

  await demo.press('New light');
  await mouse.move(416, 476);
  expect(meanValue(await demo.picture(true), around)).toBeGreaterThan(meanValue(night, around) + 30);
  await mouse.click(416, 476);
  await demo.status(/Placed a light/);
  await demo.set('Name', '<img src=x onerror=alert(1)>');
  const placed = lastLight(await stored(demo));
  await demo.drag([416, 476], [489, 403]);
  const moved = lastLight(await stored(demo));
  expect(moved).toMatchObject({
    name: '<img src=x onerror=alert(1)>',
    position: [placed.position[0] + 100, placed.position[1] - 100],
  });
  await demo.status(/Selected <img src=x/);

  await mouse.click(400, 540, { button: 'right' });
  await demo.status(/Nothing is selected/);
  await mouse.click(489, 403, { button: 'right' });
  await demo.status(/Removed the light/);
  expect((await stored(demo)).lights.size).toBe(13);
  await demo.press('Preview night');
  await demo.press('Preview night');
  await keyboard.down('Control');
  for (const key of ['z', 'z', 'y'] as const) await keyboard.press(key);
  await keyboard.up('Control');
  expect(lastLight(await stored(demo))).toEqual(moved);

  await openTab(demo, 'Regions');
  expect(meanValue(await demo.picture(true))).toBeGreaterThan(1.5 * meanValue(night));
  await demo.press('New region');
  await demo.drag([300, 290], [450, 290]);
  await openTab(demo, 'Tiles');
  await demo.drag([300, 540], [350, 540]);
  const file = await saved(demo);
  expect([file.getTile([19, 12]).region, file.getTile([17, 23]).solid, lastLight(file)]).toEqual([
    'Region 1',
    true,
    moved,
  ]);

  await demo.drop('newer.json', Buffer.from('{"version": 7}'));
  await demo.status(/newer.json was not opened.*version 7/);
  await demo.page.reload();
  await demo.ready();
  expect([(await saved(demo)).getTile([19, 12]).region, lastLight(await saved(demo))]).toEqual(['Region 1', moved]);
});

test('editor: the lantern takes the stairs, a background lasts, and unreadable work is kept', async () => {
  const demo = await demos.open('editor/', (page) =>
    page.evaluateOnNewDocument(() => localStorage.length || localStorage.setItem('fulgur-editor', '{"version": 9}')),
  );
  await demo.ready();
  await demo.status(/Stored work could not be opened, and is kept/);
  expect(await demo.page.evaluate(() => Object.values(localStorage))).toEqual(['{"version": 9}']);

  const stairs = {
    version: 1,
    layers: [{ name: 'down', changes: [{ to: 'up', tiles: [[18, 12, 20]] }] }, { name: 'up' }],
    lights: [{ position: [0, 0], texture: 'of the game' }],
  };
  await demo.drop('stairs.json', Buffer.from(JSON.stringify(stairs)));
  await demo.status(/Opened stairs.json/);
  await demo.focus('Active layer');
  await demo.page.keyboard.down('d');
  await demo.status(/Now on the layer up/);
  await demo.page.keyboard.up('d');

  await demo.page.evaluate(async () => {
    const canvas = new OffscreenCanvas(2000, 1000);
    Object.assign(canvas.getContext('2d')!, { fillStyle: '#c00' }).fillRect(0, 0, 2000, 1000);
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([await canvas.convertToBlob()], 'red.png', { type: 'image/png' }));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await demo.status(/Opened red.png/);
  await demo.page.reload();
  await demo.ready();
  await openTab(demo, 'Tiles');
  const [red, green] = meanColor(await demo.picture(true));
  expect(red).toBeGreaterThan(8 * green);
});
