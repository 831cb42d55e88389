// `PixiLights` and `LightCanvas` on both routes, by their pixels.
import type { Page } from 'puppeteer';
import { describe, expect, test } from 'vitest';
import { withoutWebGpu, type Demos } from '../support/pages.js';
import { usePrograms } from '../support/site.js';

const PROGRAMS = 'tests/layers/programs';

async function resultsOf<Results>(
  demos: Demos,
  path: string,
  prepare?: (page: Page) => Promise<unknown>,
): Promise<Results> {
  const { page } = await demos.open(`../${PROGRAMS}/${path}`, prepare);
  const flag = await page.waitForFunction(() => document.body.dataset.results, { timeout: 90_000, polling: 100 });
  return JSON.parse((await flag.jsonValue())!) as Results;
}

/** Within a few steps of a white surface in this light. */
const litBy = (light: number): unknown => expect.closeTo(255 * light ** (1 / 2.2), -1);
const atLeast = (least: number): unknown => expect.toSatisfy((value: number) => value >= least, `at least ${least}`);
const atMost = (most: number): unknown => expect.toSatisfy((value: number) => value <= most, `at most ${most}`);

/** Old PixiJS asks WebGL how many textures its WebGPU renderer may bind, and the software adapter's WebGL has more. */
const withSixteenTextures = (page: Page): Promise<unknown> =>
  page.evaluateOnNewDocument(() => {
    const getParameter = Reflect.get(WebGLRenderingContext.prototype, 'getParameter');
    WebGLRenderingContext.prototype.getParameter = function (name) {
      return name === this.MAX_TEXTURE_IMAGE_UNITS ? 16 : getParameter.call(this, name);
    };
  });

async function expectPixi(demos: Demos, renderer: string, route: string): Promise<void> {
  const prepare = route === 'cpu' ? withoutWebGpu : withSixteenTextures;
  const results = await resultsOf<Record<string, Record<string, number>>>(demos, `pixi.html?${renderer}`, prepare);
  expect(results.error).toBeUndefined();
  expect(results.route).toBe(route);
  expect(Object.entries(results.sheets).filter(([, pixels]) => pixels > 20)).toEqual([]);
  const [dark, asFeet] = [litBy(0), litBy(0.6)];
  expect(results.heads).toEqual({
    lying: dark,
    standing: asFeet,
    told: asFeet,
    beforeWall: asFeet,
    behindCrate: dark,
    underRoof: dark,
    unlit: litBy(1),
    fadedOut: dark,
    ofOtherMask: dark,
    ofItsMask: asFeet,
    lyingOfItsMask: asFeet,
    groundOfOtherMask: dark,
    feetOutOfView: asFeet,
  });
  // The CPU leaves normal maps out.
  const [towards, away, aside] = (route === 'cpu' ? [1, 1, 1] : [1.4, 0.2, 0.8]).map((relief) => litBy(0.5 * relief));
  expect(results.reliefs).toEqual({
    standing: towards,
    standingMirrored: away,
    turnedInSheet: towards,
    repeated: towards,
    tile: towards,
    tileFlipped: away,
    tileSwapped: aside,
  });
  expect(results.weathers).toEqual({
    rainOverWhite: atLeast(80),
    rainOverLightGrey: atLeast(80),
    rainByLamp: atLeast(40),
    rainInDark: atMost(2),
    rainInside: 0,
    snow: atLeast(100),
    bolt: atLeast(60),
  });
}

describe('on the newest PixiJS', () => {
  const demos = usePrograms(PROGRAMS);

  test.each([
    ['webgpu', 'webgpu'],
    ['webgl', 'cpu'],
  ])('under its %s renderer, the %s route lights sheets, standing sprites and weather', (renderer, route) =>
    expectPixi(demos, renderer, route),
  );

  test('LightCanvas goes on with the CPU when its device is lost for good', async () => {
    const picture = (route: string): object => ({
      route,
      wall: [expect.closeTo(116, -0.7), expect.closeTo(116, -0.3), 0],
      turned: 0,
      repeated: 0,
      rain: atLeast(80),
    });
    expect(await resultsOf(demos, 'canvas.html')).toEqual({
      before: picture('webgpu'),
      after: picture('cpu'),
      snow: { inLight: 0, onOverlay: atLeast(100) },
      refusals: [/resolution/, /tiles.layer.data.*CSV/, /sprites\[0\].mask/].map((pattern) =>
        expect.stringMatching(pattern),
      ),
    });
  });
});

describe('on the oldest PixiJS', () => {
  const demos = usePrograms(PROGRAMS, { 'pixi.js': 'pixi-8.6' }, (page) => page.startsWith('pixi'));

  test.each([
    ['webgpu', 'webgpu'],
    ['webgl', 'cpu'],
  ])('under its %s renderer, the %s route does the same', (renderer, route) => expectPixi(demos, renderer, route));
});
