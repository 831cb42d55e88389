import { expect, test } from 'vitest';
import { Almanac } from '../../demos/sky/almanac.js';

test('the day follows the clock past midnight and into the new year', () => {
  const almanac = new Almanac({ time: 23.5, speed: 3600 });
  almanac.clock.advance(1);
  expect([almanac.day, almanac.hours]).toEqual([97, expect.closeTo(0.5)]);
  almanac.day = 365;
  almanac.clock.advance(24);
  expect([almanac.day, almanac.hours]).toEqual([1, expect.closeTo(0.5)]);
});

test('the poles have a midnight sun and a polar night, at the same moment', () => {
  const almanac = Object.assign(new Almanac({ time: 0, heading: 40 }), { day: 172, latitude: 80 });
  expect(almanac.clock.sun.elevation).toBeCloseTo(13.5, 0);
  Object.assign(almanac, { hours: 12, latitude: -80 });
  expect([almanac.clock.phase, almanac.day, almanac.clock.heading]).toEqual(['night', 172, 40]);
});
