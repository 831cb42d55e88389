// Flashing keeps to WCAG 2.3.1 in real time, with no option set.
import { LEADER_SECONDS, LightMap, Lightning, Renderer2D, stormStrikes, Weather, type Frame2D } from 'fulgur';
import { createPictureTarget, readPicture } from 'fulgur/node';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { FlashGate } from '../../src/bolts/flash-limiter.js';
import { srgbToLinear } from '../../src/core/color.js';
import { mostFlashes } from '../support/flashes.js';
import { device, submit } from '../support/gpu.js';
import { pixelAt } from '../support/pictures.js';

const renderer = await Renderer2D.create(device, { format: 'rgba8unorm', maxSize: [16, 16] });
const target = createPictureTarget(device, [16, 16]);
const storm = (): Weather => new Weather({ kind: 'dry', kinds: { dry: { strikesPerMinute: 120 } } });
let milliseconds = 0;

beforeEach(() => void vi.spyOn(performance, 'now').mockImplementation(() => milliseconds));
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

/** A value for each frame of some real seconds. */
async function film(
  seconds: number,
  frameRate: number,
  shoot: (frame: number) => number | Promise<number>,
): Promise<number[]> {
  const series: number[] = [];
  while (series.length < seconds * frameRate) {
    milliseconds += 1000 / frameRate;
    series.push(await shoot(series.length));
  }
  return series;
}

async function cornerOf(frame: Omit<Frame2D, 'target' | 'centre'>): Promise<number> {
  submit((encoder) => renderer.encode(encoder, { ...frame, target, centre: [0, 0], ambient: '#000', bloom: 0 }));
  return srgbToLinear(pixelAt(await readPicture(device, target), 0, 15)[1] / 255);
}

function expectSafeAndAlive(series: readonly number[], frameRate: number): void {
  expect(mostFlashes(series, frameRate)).toBeLessThanOrEqual(3);
  expect(mostFlashes(series, frameRate)).toBeGreaterThanOrEqual(1);
}

describe.each([60, 144])('at %i frames a second', (frameRate) => {
  test.each([1, 10, 100])('a storm at %i times real time', async (speed) => {
    const [weather, lightning, gate] = [storm(), new Lightning(), new FlashGate()];
    const levels = await film(8, frameRate, () => {
      weather.advance(speed / frameRate);
      const { flash } = lightning.update({
        strikes: stormStrikes(weather, { centre: [0, 0], radius: 50 }),
        time: weather.time,
      });
      // An adapter passes on what has been limited already.
      expect(gate.pass(flash, undefined)).toEqual(flash);
      return flash?.level ?? 0;
    });
    expectSafeAndAlive(levels, frameRate);
  });

  test('a strobe that is handed to an adapter', async () => {
    const gate = new FlashGate();
    const strobe = (frame: number): number =>
      gate.pass({ to: [0, 0], color: [1, 1, 1], level: (frame >> 1) & 1 }, undefined)?.level ?? 0;
    expectSafeAndAlive(await film(3, frameRate, strobe), frameRate);
  });

  test('the flicker of a 2D lamp whose clock runs at 10 times real time', async () => {
    const [map, weather] = [new LightMap(), new Weather()];
    map.lights.add({ position: [0, 0], radius: 1e4, flicker: 1 });
    const series = await film(2, frameRate, () => {
      weather.advance(10 / frameRate);
      return cornerOf({ map, weather });
    });
    expectSafeAndAlive(series, frameRate);
  });
});

test('reduced motion turns flashes and flicker off as soon as it is set, unless the game says otherwise', async () => {
  let matches = false;
  vi.stubGlobal('matchMedia', (query: string) => ({
    matches: matches && query === '(prefers-reduced-motion: reduce)',
  }));
  const [lightning, map] = [new Lightning(), new LightMap()];
  const input = { strikes: [{ from: [0, 90], to: [0, 0], time: 0 }], time: LEADER_SECONDS, elapsed: 1 };
  expect(lightning.update(input).flash?.level).toBe(1);
  matches = true;
  expect(lightning.update(input)).toMatchObject({ flash: undefined, bolts: [{}] });
  expect(lightning.update({ ...input, flashes: true }).flash?.level).toBe(1);
  map.lights.add({ position: [0, 0], radius: 1e4, flicker: 1 });
  expect(new Set(await film(1, 10, (frame) => cornerOf({ map, time: frame / 10 }))).size).toBe(1);
});
