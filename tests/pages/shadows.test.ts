import { expect, test } from 'vitest';
import { useDemos } from '../support/pages.js';
import { changedShare, pixelsIn } from '../support/pictures.js';

const demos = useDemos();

test('shadows: drag the lamp and the slider, edit, and see the recast texels and the atlas', async () => {
  const demo = await demos.open('shadows/');
  await demo.ready();
  const first = await demo.picture();
  await demo.drag([400, 240], [450, 300]);
  await demo.status(/The lamp is at/);
  await demo.drag([288, 369], [60, 369]);
  expect(await demo.page.$eval('#split', (slider) => (slider as HTMLInputElement).valueAsNumber)).toBeLessThan(0.1);
  expect(changedShare(first, await demo.picture())).toBeGreaterThan(0.2);

  await demo.press('Mark recast texels');
  await demo.page.mouse.click(350, 400);
  await demo.status(/Placed cobbles/);
  const marked = await demo.picture();
  const share = pixelsIn(marked).filter(([red, green]) => green > red + 10 && green > 120).length / (800 * 560);
  expect([share > 0.002, share < 0.3]).toEqual([true, true]);
  expect(await demo.page.$eval('#cast', (node) => node.textContent)).toMatch(/Last cast: [\d,]+ rays/);
  await demo.press('Show the atlas');
  expect(changedShare(marked, await demo.picture())).toBeGreaterThan(0.3);
});
