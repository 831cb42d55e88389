import { Clock, sunlightOf, Weather } from 'fulgur';
import { expect, test } from 'vitest';
import { maxDifference } from '../support/pictures.js';

const at = (time: `${number}:${number}`, kind = 'clear'): ReturnType<typeof sunlightOf> =>
  sunlightOf({ clock: new Clock({ time }), weather: new Weather({ kind }) });

test('the light for an engine is the sun by day, redder when low, dimmer in a storm, and the moon at night', () => {
  const [noon, evening, storm, night] = [at('12:00'), at('17:30'), at('12:00', 'storm'), at('00:30')];
  expect(maxDifference(noon.direction, new Clock({ time: '12:00' }).heavens.sun)).toBeLessThan(1e-6);
  expect(maxDifference(night.direction, new Clock({ time: '00:30' }).heavens.moon)).toBeLessThan(1e-6);
  expect(evening.color[0] / evening.color[2]).toBeGreaterThan((1.2 * noon.color[0]) / noon.color[2]);
  expect(Math.max(...storm.color, ...night.color)).toBeLessThan(0.2 * noon.color[1]);
});
