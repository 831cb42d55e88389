import { Clock, CpuSky, daylightOf, sunlightOf, Weather, type Daylight } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { luminance } from '../../src/core/color.js';
import { add, lerp, normalize, scale, type Vec3 } from '../../src/core/vector.js';
import { HORIZON_RISE } from '../../src/sky/cpu.js';

const PARTS = ['zenith', 'horizon', 'above', 'below'] as const;
type Colors = Pick<Daylight, (typeof PARTS)[number]>;

/** The largest error of a channel, as a share of the brightest. */
const errorOf = (found: Vec3, truth: Vec3): number =>
  Math.max(...found.map((value, channel) => Math.abs(value - truth[channel]))) / Math.max(...truth);

function colorsOf(sky: CpuSky): Colors {
  const { above, below, cloudAmbient, overcast } = sky.gatherSkyLight();
  const around = Array.from({ length: 72 }, (_, at) => (at * Math.PI) / 36).map((angle) =>
    sky.clearSky(normalize([Math.cos(angle), HORIZON_RISE, Math.sin(angle)])),
  );
  const [zenith, horizon] = [sky.clearSky([0, 1, 0]), scale(around.reduce(add), 1 / around.length)].map((clear) =>
    lerp(clear, cloudAmbient, overcast),
  );
  return { zenith, horizon, above, below };
}

test.each([
  ['the default air', {}, ['clear', 'rain', 'clear', 'snow', 'storm'], 0.6],
  ['a thin, red air', { aerosols: 1, rayleighScattering: [16, 8, 4], groundAlbedo: 0.4 }, ['clear'], 3.1],
])("through a day in %s, the colours are the sky's", (name, atmosphere, kinds, hours) => {
  const sky = new CpuSky({ heavens: { sun: [0, 1, 0] }, atmosphere });
  const errors: number[] = [];
  for (let step = 0; step * hours < 24; step++) {
    const [clock, weather] = [new Clock({ time: step * hours }), new Weather({ kind: kinds[step % kinds.length] })];
    const { cloudCover, cloudDarkness } = weather.state;
    sky.set({ heavens: clock.heavens, atmosphere, cloudCover, cloudDarkness });
    const [found, truth] = [daylightOf({ clock, weather, atmosphere, minLight: 0 }), colorsOf(sky)];
    errors.push(...PARTS.map((part) => errorOf(found[part], truth[part])));
    expect(found.sun).toEqual(sunlightOf({ clock, weather, atmosphere }));
  }
  const mean = errors.reduce((sum, error) => sum + error) / errors.length;
  console.log(
    `daylightOf in ${name}: ${(100 * mean).toFixed(1)}% off, at worst ${(100 * Math.max(...errors)).toFixed(1)}%`,
  );
  expect(Math.max(...errors)).toBeLessThan(0.1);
  expect(mean).toBeLessThan(0.025);
});

test('no colour steps as the day runs and the weather turns', () => {
  const [clock, weather] = [new Clock({ time: 0 }), new Weather()];
  // A whole day, at two steps a second. Each turn of the weather takes two minutes.
  const day = Array.from({ length: 2400 }, (_, step) => {
    if (step % 400 === 0) weather.set(weather.kinds[(step / 400) % 4], 120);
    for (const controller of [clock, weather]) controller.advance(1 / 2);
    return daylightOf({ clock, weather });
  });
  // A step would put a colour half its height from the middle of its neighbours.
  const bends = day
    .slice(1, -1)
    .flatMap((now, at) => PARTS.map((part) => errorOf(now[part], lerp(day[at][part], day[at + 2][part], 0.5))));
  expect(Math.max(...bends)).toBeLessThan(0.01);
});

test('a moonless night keeps `minLight`, and a day is left as it is', () => {
  const [night, day] = [new Clock({ time: 0, date: new Date('2025-03-29') }), new Clock({ time: 12 })];
  expect(luminance(daylightOf({ clock: night, minLight: 0 }).above)).toBeLessThan(0.003);
  expect(luminance(daylightOf({ clock: night }).above)).toBeCloseTo(0.04, 3);
  expect(luminance(daylightOf({ clock: night, minLight: 0.1 }).above)).toBeCloseTo(0.1, 3);
  expect(daylightOf({ clock: day })).toEqual(daylightOf({ clock: day, minLight: 0 }));
});

test('the most extreme airs give finite colours', () => {
  const [none, most] = [0, 10_000].map((value) => [value, value, value]);
  const airs = [
    { aerosols: 0, rayleighScattering: none, ozoneAbsorption: none },
    { aerosols: 1000, rayleighScattering: most, mieScattering: most, mieAnisotropy: 0.95, groundAlbedo: 1 },
  ];
  const values = airs.flatMap((atmosphere) =>
    [0, 5.4, 12, 18.6].flatMap((time) => {
      const found = daylightOf({ clock: new Clock({ time, latitude: 6.6 }), atmosphere });
      return PARTS.flatMap((part) => found[part]);
    }),
  );
  expect(values.filter((value) => !(value >= 0 && value < 100))).toEqual([]);
});
