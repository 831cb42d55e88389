import { stormStrikes, Weather } from 'fulgur';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';

test('blends from where it is, also in the middle of another blend, and remembers the way', () => {
  const weather = new Weather({ kinds: { downpour: { rain: 1 } } });
  weather.set('downpour', 10);
  weather.advance(5);
  weather.set('clear', 1);
  expect(weather.state.rain).toBe(0.5);
  weather.advance(2);
  expect([weather.kind, weather.state.rain, weather.stateAt(2).rain, weather.stateAt(-5).rain]).toEqual([
    'clear',
    0,
    0.2,
    0,
  ]);
});

test('the drift is the integral of the wind, whatever the steps', () => {
  const weather = new Weather({
    kind: 'still',
    kinds: { still: { windX: 0, windZ: 0 }, gale: { windX: 10, windZ: -2 } },
  });
  weather.set('gale', 4);
  for (const seconds of [0.5, 3, 2.5]) weather.advance(seconds);
  expect(weather.drift).toEqual([40, -8]);
});

test('the ground wets and dries gradually', () => {
  const weather = new Weather({ kind: 'rain' });
  weather.set('clear', 0);
  weather.advance(5);
  expect(weather.wetness).toBeCloseTo(0.8, 6);
  weather.advance(60);
  expect(weather.wetness).toBe(0);
});

test('a storm strikes at its rate, the same for a seed, and prefers high points', () => {
  const area = {
    centre: [0, 0],
    radius: 40,
    heightAt: (x: number, z: number) => ((x & 7) === 0 && (z & 3) === 0 ? 30 : 10),
  };
  const strikesOf = (seed: number, kind = 'storm'): ReturnType<typeof stormStrikes> =>
    stormStrikes(new Weather({ kind, seed }), area, 0, 3600);
  const strikes = strikesOf(1);
  expect(strikes.length / 60).toBeCloseTo(18, -0.5);
  // Only one column in 32 is high.
  expect(strikes.filter(({ to }) => to[1] === 30).length / strikes.length).toBeGreaterThan(0.6);
  expect(stormStrikes(new Weather({ kind: 'storm' }), area, 100, 200)).toEqual(
    strikes.filter(({ time }) => time >= 100 && time <= 200),
  );
  expect(strikesOf(2)[0]).not.toEqual(strikes[0]);
  expect(strikesOf(1, 'rain')).toEqual([]);
});

test('bad kinds are refused', async () => {
  await expectRefusal(() => new Weather().set('hail'), /one of "clear", "rain", "snow", "storm"/);
  await expectRefusal(() => new Weather().define('odd', { rain: 2 }), /kinds.odd.rain is 2/);
  await expectRefusal(() => new Weather().define('odd', { rian: 1 } as never), /"rian"/);
  await expectRefusal(() => new Weather().advance(-1), /seconds/);
});
