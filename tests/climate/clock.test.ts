import { Clock, DAY_PHASES } from 'fulgur';
import { expect, test } from 'vitest';
import { dot } from '../../src/core/vector.js';
import { expectRefusal } from '../support/errors.js';

test("the sun is within 0.02° of NREL's worked example", () => {
  const { sun } = new Clock({ date: new Date('2003-10-17T19:30:30Z'), latitude: 39.742476, longitude: -105.1786 });
  expect(Math.abs(90 - sun.elevation - 50.11162)).toBeLessThan(0.02);
  expect(Math.abs(sun.azimuth - 194.34024)).toBeLessThan(0.02);
});

test('the sun rises in +x and stands towards +z at noon, until the heading turns the world', () => {
  expect(new Clock({ time: 'dawn' }).heavens.sun[0]).toBeGreaterThan(0.95);
  expect(new Clock({ time: '12:00' }).heavens.sun[2]).toBeGreaterThan(0.6);
  expect(new Clock({ time: '12:00', heading: 180 }).heavens.sun[2]).toBeLessThan(-0.6);
});

test('the moon is full opposite the sun, and new beside it', () => {
  const angleOn = (date: string): number =>
    (({ sun, moon }) => dot(sun, moon))(new Clock({ date: new Date(date) }).heavens);
  expect([angleOn('2025-03-14T06:55Z'), angleOn('2025-03-29T10:58Z')]).toEqual([
    expect.closeTo(-1, 2),
    expect.closeTo(1, 2),
  ]);
});

test.each(DAY_PHASES)('%s can be set by name, anywhere', (phase) => {
  for (const longitude of [-170, 0, 139])
    expect(new Clock({ time: phase, longitude, latitude: -33 }).phase).toBe(phase);
});

test('time runs on through midnight at its speed, and stands while paused', () => {
  const clock = new Clock({ time: '23:30', speed: 60, longitude: 100 });
  clock.advance(60);
  expect(clock.hours).toBeCloseTo(0.5, 6);
  clock.paused = true;
  clock.advance(60);
  expect(clock.hours).toBeCloseTo(0.5, 6);
});

test('an override shows another time while the clock runs on underneath', () => {
  const clock = new Clock({ time: 12, speed: 3600 });
  clock.override = 'night';
  clock.advance(1);
  expect([clock.phase, clock.darknessAt(), clock.darknessAt('day')]).toEqual(['night', 1, 0]);
  clock.override = undefined;
  expect([clock.hours, clock.ambientAt()]).toEqual([expect.closeTo(13, 6), [1, 1, 1]]);
});

test('bad times are refused', async () => {
  const clock = new Clock({ time: 9 });
  for (const time of ['25:00', '24:30', '9:5', 'noonish', NaN, -1])
    await expectRefusal(() => clock.setTime(time as never), /^time is/);
  await expectRefusal(() => new Clock({ date: new Date('never') }), /valid Date/);
  expect(clock.hours).toBeCloseTo(9, 6);
});
