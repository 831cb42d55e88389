// A day and lightning in each engine, with no WebGPU unless the engine is Babylon's for it.
import { Clock, daylightOf, naturalBolt, Weather, type Bolt, type Pixels } from 'fulgur';
import type { Page } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import { linearToSrgb } from '../../src/core/color.js';
import { add, scale, type Vec3 } from '../../src/core/vector.js';
import { decodeScreenshot, withoutWebGpu } from '../support/pages.js';
import { changedShare, maxDifference, meanColor, pixelAt, pixelsIn, type Region } from '../support/pictures.js';
import { ALBEDO } from './programs/storm-stage.js';
import type { Shot, Storm } from './programs/storm.js';
import { useEngines } from './versions.js';

declare const storm: Storm;

const GROUND: Region = [0.6, 0.85, 0.9, 0.95];
const WALL: Region = [0.14, 0.3, 0.35, 0.55];
const flash = { key: 'a', from: [0, 50, -90], to: [0, 0, -90], color: [0.66, 0.58, 1], level: 1 };
const straight = (from: number[], to: number[], more: Partial<Bolt>): Bolt => ({ from, to, displacement: 0, ...more });

async function draw(page: Page, shot: Shot): Promise<Pixels> {
  return decodeScreenshot(Buffer.from(await page.evaluate((asked) => storm.draw(asked), shot), 'base64'));
}

const bytesOf = (color: Vec3): number[] => color.map((value) => 255 * linearToSrgb(value));

async function expectDay(page: Page): Promise<void> {
  const shots: Shot[] = [{ time: 12 }, { time: 12, weather: 'storm' }, { time: 23 }, { time: 23, flash }];
  for (const shot of shots) {
    const picture = await draw(page, shot);
    const climate = { clock: new Clock({ time: shot.time }), weather: new Weather({ kind: shot.weather }) };
    const { horizon, above, sun } = daylightOf({ ...climate, flash: shot.flash });
    // The sky, and then ground that is lost in the fog.
    for (const y of [10, 92]) expect(maxDifference(pixelAt(picture, 170, y), bytesOf(horizon))).toBeLessThan(1.5);
    // A gamma of 2.2, which Babylon takes, is up to 6 bytes from sRGB in the dark.
    const ground = scale(add(above, scale(sun.color, sun.direction[1])), ALBEDO);
    expect(maxDifference(meanColor(picture, GROUND), bytesOf(ground))).toBeLessThan(7);
  }
}

async function expectLines(page: Page): Promise<void> {
  const empty = await draw(page, { time: 23 });
  const column = (picture: Pixels, x: number): number[] =>
    pixelsIn(picture, [x / 320, 0, (x + 0.5) / 320, 0.5]).map(([red]) => red);

  // It passes behind the wall, so far away that fog would leave nothing of it.
  const far = await draw(page, {
    time: 23,
    bolts: [straight([-200, 30, -200], [200, 30, -200], { width: 10, intensity: 30 })],
  });
  const across = column(far, 160);
  expect(across.filter((red) => red > 240).length).toBeCloseTo(9, -0.4);
  const middle = Math.round((across.indexOf(255) + across.lastIndexOf(255)) / 2);
  expect(across[middle - 15]).toBeGreaterThan(column(empty, 160)[middle - 15] + 40);
  expect(pixelsIn(far, WALL)).toEqual(pixelsIn(empty, WALL));

  // A dim and crooked one would show any overlap at a joint.
  const crooked = { from: [0, 4, -10], to: [7, 5, -10], width: 10, color: [0.2, 0, 0], displacement: 3, detail: 0.5 };
  const reds = pixelsIn(await draw(page, { time: 23, bolts: [crooked] }), [0.45, 0, 1, 0.48]).map(([red]) => red);
  const lit = reds.filter((red) => red > 100).sort((a, b) => a - b);
  expect(lit.length).toBeGreaterThan(1000);
  expect(lit.at(-1)! - lit[lit.length >> 1]).toBeLessThan(4);

  // From behind the eye, overhead: it runs from the top of the picture towards its middle, and no farther.
  const passing = await draw(page, { time: 23, bolts: [straight([0, 3, 9], [0, 3, -9], { width: 4, intensity: 2 })] });
  expect(Math.min(...column(passing, 160).slice(0, 66))).toBe(255);
  expect(pixelsIn(passing, [0, 0.8, 1, 1])).toEqual(pixelsIn(empty, [0, 0.8, 1, 1]));
}

async function expectSteadyBuffers(page: Page): Promise<void> {
  const strike = (seed: number): Bolt =>
    naturalBolt({ from: [9 * seed, 40, -90], to: [9 * seed, 0, -90], seed, intensity: 60 });
  // These outgrow the first buffers.
  const shot: Shot = { time: 23, bolts: [0, 1, 2].map(strike) };
  const before = await draw(page, shot);
  const allocations = await page.evaluate(() => storm.allocations());
  expect(changedShare(before, await draw(page, { time: 23 }))).toBeGreaterThan(0.05);
  await draw(page, { time: 23, bolts: [strike(3)] });
  expect(await page.evaluate(() => storm.allocations())).toBe(allocations);
  await page.evaluate(() => storm.loseContext());
  expect(changedShare(before, await draw(page, shot), 0)).toBe(0);
}

describe.each([
  ['oldest', ['three', 'babylon']],
  ['newest', ['three', 'babylon', 'babylon-webgpu']],
] as const)('the %s engines', (age, names) => {
  const demos = useEngines(age);
  test.each(names)('%s shows the day, and draws bolts as thick lines', async (name) => {
    const isWebGl = name !== 'babylon-webgpu';
    const { page } = await demos.open(
      `../tests/engines/programs/storm.html?${name}`,
      isWebGl ? withoutWebGpu : undefined,
    );
    await page.waitForFunction('window.storm', { timeout: 60_000, polling: 50 });
    await expectDay(page);
    await expectLines(page);
    if (isWebGl && age === 'newest') await expectSteadyBuffers(page);
  });
});
