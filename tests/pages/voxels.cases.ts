import { expect, test } from 'vitest';
import { cubeFile } from '../formats/vox-writer.js';
import { atHalfResolution } from '../support/pages.js';
import { changedShare, meanColor } from '../support/pictures.js';
import { demos } from './renderer-site.js';

test('voxels: edit, verify, turn, and drop files', async () => {
  const demo = await demos.openOnSharedDevice('voxels/', atHalfResolution);
  await demo.ready();
  const first = await demo.picture();
  await demo.page.mouse.click(330, 470);
  await demo.status(/^Placed lantern/);
  await demo.page.mouse.click(420, 400, { button: 'right' });
  await demo.status(/^Removed/);
  await demo.focus('Click for');
  await demo.pressWithControl('z');
  await demo.status(/^Undid removing/);
  await demo.touch(420, 400, 0.7);
  await demo.status(/^Removed/);
  const edited = await demo.picture();
  expect(changedShare(first, edited)).toBeGreaterThan(0.002);
  await demo.press('Verify');
  await demo.status(/agree in all 5,505,024 cells/);
  expect(await demo.page.$eval('#timings', (node) => node.textContent)).toMatch(/frame, \d+×\d+ +[\d.]+ ms/);

  await demo.drop('<b>notes</b>.vox', Buffer.from('not voxels'));
  await demo.status(/not a MagicaVoxel/);
  await demo.drag([300, 300], [400, 320]);
  await demo.press('Raw light levels');
  expect(changedShare(first, await demo.picture())).toBeGreaterThan(0.3);
  await demo.press('Raw light levels');

  await demo.drop('<b>cube</b>.vox', cubeFile(6, 216));
  await demo.status(/Opened <b>cube<\/b>.vox: 6×6×6/);
  const [red, green] = meanColor(await demo.picture(), [0.45, 0.45, 0.55, 0.55]);
  expect(red).toBeGreaterThan(2 * green);

  await demo.set('Click for', 'remove');
  await demo.touch(400, 280, 0.05);
  await demo.status(/^Removed/);
  await demo.press('Back to the village');
  expect(changedShare(edited, await demo.picture(), 1)).toBe(0);
  await demo.press('Undo');
  await demo.status(/^Undid going back to the village/);
  await expect.poll(() => demo.shown('Time of day'), { timeout: 60_000 }).toBe('10.50');
});
