import { expect, test } from 'vitest';
import { atHalfResolution } from '../support/pages.js';
import { changedShare, meanValue, pixelsIn } from '../support/pictures.js';
import { demos } from './renderer-site.js';

test('bolts: verify, drag an end, go 2D, and go past the limit and back', async () => {
  const demo = await demos.openOnSharedDevice('bolts/');
  await demo.ready();
  await demo.set('Dimensions', '2D');
  const first = await demo.picture();
  await demo.drag([375, 487], [150, 400]);
  const dragged = await demo.picture();
  const whiteIn = (picture: typeof first): number =>
    pixelsIn(picture, [0.17, 0.65, 0.25, 0.75]).filter((rgb) => Math.min(...rgb) > 200).length;
  expect([whiteIn(first), whiteIn(dragged) > 10]).toEqual([0, true]);
  await demo.press('Verify');
  await demo.status(/GPU and CPU agree on [\d,]+ segments/);

  await demo.set('Show', 'strike');
  await demo.press('Verify');
  await demo.status(/GPU and CPU agree on [1-9][\d,]+ segments/);
  await demo.set('Show', 'still');
  // The upper end onto the lower, and then a little way off it.
  for (const [from, to] of [
    [
      [433, 73],
      [150, 400],
    ],
    [
      [150, 400],
      [156, 400],
    ],
  ]) {
    await demo.drag(from, to);
    await demo.status(/^$/);
    await demo.press('Verify');
    await demo.status(/GPU and CPU agree on [1-9][\d,]* segments/);
  }

  await demo.press('Reset the view');
  await demo.set('Branching', 1);
  await demo.set('Detail', 0.01);
  await demo.set('Bolts', 64);
  await demo.status(/^The bolts are coarser than asked/);
  await demo.set('Bolts', 1);
  await demo.status(/^$/);
});

test('storm: follows reduced motion, and strikes on a click', async () => {
  const demo = await demos.openOnSharedDevice('storm/', async (page) => {
    await atHalfResolution(page);
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  });
  await demo.ready();
  expect(await demo.shown('Flashes')).toBe('false');
  await demo.page.mouse.click(400, 500);
  await demo.status(/Struck -?\d+, (1\d|2[01]), \d+\. Thunder follows/);
  await demo.press('Freeze');
  const before = await demo.picture();

  await demo.set('Weather', 'clear');
  const clear = await demo.picture();
  expect(changedShare(before, clear)).toBeGreaterThan(0.3);
  await demo.page.mouse.click(250, 480);
  expect(changedShare(clear, await demo.picture(), 60)).toBeGreaterThan(0.0005);
});

test('sky: the time of day and the wireframe change the picture, which comes back the same after the GPU process crashes', async () => {
  const demo = await demos.openOnSharedDevice('sky/', atHalfResolution);
  await demo.ready();
  await demo.status(/It is dusk/);
  const dusk = await demo.picture();
  await demo.set('Rings', 0);
  await demo.status(/tick Wireframe/);
  expect(changedShare(dusk, await demo.picture(), 3)).toBeLessThan(0.002);
  await demo.press('Wireframe');
  expect(changedShare(dusk, await demo.picture())).toBeGreaterThan(0.002);
  await demo.set('Time of day', 1);
  await demo.status(/It is night/);
  const night = await demo.picture();
  expect(meanValue(night)).toBeLessThan(0.7 * meanValue(dusk));
  await demos.crashGpuProcess(demo);
  expect(changedShare(night, await demo.picture(), 1)).toBe(0);

  await demo.set('Latitude', 80);
  await demo.set('Day of the year', 172);
  await demo.status(/It is day, with the sun at 1\d/);
  await demo.set('Time of day', 24);
  await demo.press('Hold the sun');
  await expect.poll(() => demo.shown('Day of the year'), { timeout: 60_000 }).toBe('173');
});
