// One cave passes the same tests in every engine.
import type { Vec3 } from 'fulgur';
import type { Page } from 'puppeteer';
import { expect, test, vi } from 'vitest';
import { CAMERA, ROOMS } from '../../demos/engines/cave.js';
import { add } from '../../src/core/vector.js';
import { colorAt } from '../renderer/studio.js';
import { decodeScreenshot, useDemos, withoutWebGpu } from '../support/pages.js';

const demos = useDemos();
const [YARD, CHAMBER, SEALED] = ROOMS;
const [CHEST, CRATE, WALL, FLOOR] = [
  [0, 1.6, 0.3],
  [-2.4, 0.5, 2.5],
  [1.8, 3.5, -4],
  [2, 0, 2.5],
];

/** In the sealed room, three cells from the chamber's lamp. */
const BEHIND_THE_WALL = [-3.9, 0, 2.5];

const SKY = [0, 10, 0];

type Look = (room: Vec3, spot: Vec3) => number[];

async function open(engine: string): Promise<{
  demo: Awaited<ReturnType<typeof demos.open>>;
  until: (check: (look: Look) => void) => Promise<void>;
  loaded: string[];
}> {
  const loaded: string[] = [];
  const demo = await demos.open(`engines/?engine=${engine}`, async (page: Page) => {
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await page.setViewport({ width: 400, height: 200 });
    page.on('request', (request) => loaded.push(request.url()));
    if (engine.endsWith('webgl')) await withoutWebGpu(page);
  });
  await demo.status(/^$/);
  await demo.page.addStyleTag({
    content: '.panel, .lil-gui { opacity: 0 } .picture { position: fixed; pointer-events: none }',
  });
  await demo.page.click('.lil-gui .lil-title');
  await demo.page.waitForSelector('.lil-gui:not(.lil-closed, .lil-transition)');
  const until = (check: (look: Look) => void): Promise<void> =>
    vi.waitFor(
      async () => {
        const picture = decodeScreenshot(await demo.page.screenshot());
        check((room, spot) => colorAt(picture, CAMERA, add(room, spot)));
      },
      { timeout: 60_000, interval: 200 },
    );
  return { demo, until, loaded };
}

function expectCave(look: Look): void {
  for (const spot of [CHEST, CRATE, WALL, FLOOR]) {
    const [red, , blue] = look(CHAMBER, spot);
    expect(red, `by the lamp at ${spot.join()}`).toBeGreaterThan(Math.max(1.3 * blue, 45));
  }
  expect(Math.min(...look(YARD, CHEST))).toBeGreaterThan(130);
  expect(look(YARD, [0, 0, -1.4])[1], "the engine's own shadow").toBeLessThan(0.75 * look(YARD, [2.2, 0, -1.4])[1]);
}

const expectDark = (look: Look): void =>
  expect(Math.max(...[CHEST, CRATE, WALL, FLOOR, BEHIND_THE_WALL].flatMap((spot) => look(SEALED, spot)))).toBeLessThan(
    4,
  );

function expectBlue(look: Look): void {
  const [red, , blue] = look(SEALED, CHEST);
  expect(blue).toBeGreaterThan(Math.max(1.3 * red, 60));
}

test.each(['three-webgl', 'three-webgpu', 'babylon-webgl', 'babylon-webgpu'])(
  '%s: a lamp lights in its colour, a sealed room is dark at noon, and it follows an edit, a move, a resize, a lost context and the night',
  async (engine) => {
    const { demo, until, loaded } = await open(engine);
    await until((look) => [expectCave, expectDark].forEach((check) => check(look)));
    await demo.press('Blue lamp');
    await until(expectBlue);
    // The sealed room leaves the window, where all is open sky, and comes back in another part of the texture.
    await demo.set('Move the bounds', -48);
    await until((look) => expect(Math.min(...look(SEALED, FLOOR))).toBeGreaterThan(130));
    await demo.set('Move the bounds', 5);
    await demo.page.setViewport({ width: 440, height: 220 });
    await until((look) => [expectCave, expectBlue].forEach((check) => check(look)));

    await demo.page.evaluate(async () => {
      const canvas = document.querySelector('canvas')!;
      const losing = canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context');
      if (!losing) return canvas.getContext('webgpu')!.getConfiguration()!.device.destroy();
      const lost = new Promise((resolve) => canvas.addEventListener('webglcontextlost', () => setTimeout(resolve)));
      losing.loseContext();
      await lost;
      losing.restoreContext();
    });
    await demo.press('Blue lamp');
    await until((look) => [expectCave, expectDark].forEach((check) => check(look)));
    await demo.set('Time of day', 0);
    await until((look) => expect(Math.max(...look(CHAMBER, SKY))).toBeLessThan(30));
    expect(loaded.some((url) => /three.webgpu/.test(url.split('?')[0]))).toBe(engine === 'three-webgpu');
  },
);

test("three's WebGPU renderer takes bounced light: the grass tints the yard's wall, and the sealed room stays dark", async () => {
  const { until } = await open('three-webgpu-bounced');
  await until((look) => {
    expectCave(look);
    expectDark(look);
    const [low, high] = [1.5, 6.3].map((y) => look(YARD, [-4.5, y, -1])).map(([, green, blue]) => green / blue);
    expect(low).toBeGreaterThan(1.06 * high);
  });
});
