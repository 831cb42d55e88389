import type { Pixels } from 'fulgur';
import { expect, test } from 'vitest';
import { withoutWebGpu } from '../support/pages.js';
import { maxDifference, meanColor, meanValue, pixelsIn, type Region } from '../support/pictures.js';
import { useSite } from '../support/site.js';

const demos = useSite();
/** The window shows the whole yard, which is 576×352. */
const SCALE = 1.5;
const around = (x: number, y: number, reach = 2): Region => [
  (x - reach) / 576,
  (y - reach) / 352,
  (x + reach) / 576,
  (y + reach) / 352,
];

test.each([
  ['WebGPU', undefined],
  ['the CPU', withoutWebGpu],
])(
  'stealth, lit by %s: it rains, a tall thief has a flashlight, and the guard sees only what is lit',
  async (route, prepare) => {
    const demo = await demos.open('pixi/stealth.html', async (page) => {
      await page.setViewport({ width: 576 * SCALE, height: 352 * SCALE, deviceScaleFactor: 1 / SCALE });
      await prepare?.(page);
    });
    const { keyboard, mouse } = demo.page;
    await demo.ready();
    await demo.status(/^You are in the dark/);
    expect(await demo.page.$eval('#route', ({ textContent }) => textContent)).toMatch(`Lit by ${route}`);
    await demo.press('Flashes');
    const rainy = await demo.picture(true);
    const changedIn = (picture: Pixels, region: Region): number => {
      const before = pixelsIn(rainy, region);
      return pixelsIn(picture, region).filter((rgb, at) => maxDifference(rgb, before[at]) > 8).length;
    };
    const later = await demo.picture(true);
    expect(changedIn(later, [0, 0.7, 1, 1])).toBeGreaterThan(100);
    expect(changedIn(later, around(364, 72, 4))).toBe(0);

    // The thief stands against a wall, and points the light at the grass to the south.
    await mouse.move(120 * SCALE, 330 * SCALE);
    await keyboard.press('f');
    await demo.status(/^You are in the light/);
    const lit = await demo.picture(true);
    const gainAt = (region: Region): number => meanValue(lit, region) - meanValue(rainy, region);
    expect(gainAt(around(120, 320, 6))).toBeGreaterThan(40);
    expect(gainAt(around(120, 249))).toBeGreaterThan(20);
    expect(Math.abs(gainAt(around(120, 232, 12)))).toBeLessThan(1.5);
    const [red, , blue] = meanColor(lit, around(472, 170, 4));
    expect(red).toBeGreaterThan(1.5 * blue);

    await keyboard.press('f');
    await mouse.move(248 * SCALE, 290 * SCALE);
    await mouse.down();
    await demo.status(/^You are in the light/);
    await mouse.move(248 * SCALE, 205 * SCALE);
    await demo.status(/^The guard sees you|^Caught/);
  },
);
