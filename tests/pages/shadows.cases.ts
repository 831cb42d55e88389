import { expect, test } from 'vitest';
import { atHalfResolution, finishLoading, holdLoading } from '../support/pages.js';
import { changedShare, pixelsIn } from '../support/pictures.js';
import { demos } from './renderer-site.js';

test('shadows: drag the lamp, the slider and the sun, edit, and see the recast texels and the atlas', async () => {
  const demo = await demos.openOnSharedDevice('shadows/', async (page) => {
    await atHalfResolution(page);
    await holdLoading(page);
  });
  await demo.set('Right', 'face');
  await finishLoading(demo.page);
  await demo.ready();
  expect([await demo.status(/^/), await demo.page.$eval('#cast', (node) => node.checkVisibility())]).toEqual([
    '',
    false,
  ]);
  await demo.press('Show the atlas');
  await demo.status(/belongs to the rays mode/);
  expect(await demo.shown('Right')).toBe('rays');
  await demo.page.waitForSelector('#cast:not([hidden])', { timeout: 0 });
  await demo.press('Show the atlas');
  const first = await demo.picture();

  await demo.page.mouse.click(400, 236);
  await demo.status(/^Placed cobbles at 1, 2, 2/);
  await demo.pressWithControl('z');
  await demo.status(/^Undid placing cobbles/);
  await demo.focus('Left');
  await demo.page.keyboard.press('s');
  expect(changedShare(first, await demo.picture())).toBeGreaterThan(0.05);
  await demo.press('Reset the view');
  expect(changedShare(first, await demo.picture())).toBeLessThan(0.001);

  await demo.drag([400, 240], [450, 300]);
  await demo.status(/The lamp is at/);
  await demo.drag([288, 369], [60, 369]);
  expect(await demo.page.$eval('#split', (slider) => (slider as HTMLInputElement).valueAsNumber)).toBeLessThan(0.1);
  expect(changedShare(first, await demo.picture())).toBeGreaterThan(0.2);

  await demo.press('Mark recast texels');
  await demo.page.mouse.click(350, 400);
  await demo.status(/Placed cobbles/);
  const marked = await demo.picture();
  const share =
    pixelsIn(marked).filter(([red, green]) => green > red + 10 && green > 120).length / (marked.width * marked.height);
  expect([share > 0.002, share < 0.3]).toEqual([true, true]);
  expect(await demo.page.$eval('#cast', (node) => node.textContent)).toMatch(/Last cast: [\d,]+ rays/);
  await demo.press('Show the atlas');
  expect(changedShare(marked, await demo.picture())).toBeGreaterThan(0.3);
  await demo.set('Right', 'flood');
  await demo.status(/Only the rays mode has an atlas/);
  expect(await demo.shown('Show the atlas')).toBe('false');

  const afternoon = await demo.picture();
  const [x, y, width] = await demo.page.$eval('#sun', (node) =>
    [node.getBoundingClientRect()].flatMap((box) => [box.x, box.y + 1, box.width]),
  );
  await demo.drag([x + 16 + ((14.5 - 5) / 15) * (width - 32), y], [x + 0.45 * width, y]);
  expect(await demo.page.$eval('#sun', (node) => (node as HTMLInputElement).valueAsNumber)).toBeLessThan(12.5);
  const noon = await demo.picture();
  expect(changedShare(afternoon, noon)).toBeGreaterThan(0.1);
});
