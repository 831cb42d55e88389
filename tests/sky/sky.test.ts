import { Sky, View, type Camera, type SkyState, type Vec3 } from 'fulgur';
import { CpuSky } from 'fulgur/cpu';
import { readPicture } from 'fulgur/node';
import { describe, expect, test } from 'vitest';
import { linearToSrgb, luminance } from '../../src/core/color.js';
import { radians } from '../../src/core/scalar.js';
import { dot } from '../../src/core/vector.js';
import { SUN_ILLUMINANCE } from '../../src/sky/scene.js';
import { hasData, readData } from '../support/data.js';
import { drawFloatPicture, FLOAT_TARGET, type FloatPicture } from '../support/float-target.js';
import { countCalls, device, encode, submit } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';

const sky = await Sky.create(device, { target: FLOAT_TARGET });
const view = new View(device);

/** Degrees above the horizon, and clockwise from -z. */
function towards(elevation: number, azimuth = 0): Vec3 {
  const [up, around] = [radians(elevation), radians(azimuth)];
  return [Math.cos(up) * Math.sin(around), Math.sin(up), -Math.cos(up) * Math.cos(around)];
}

function draw(state: SkyState, camera: Camera, size = [64, 64]): Promise<FloatPicture> {
  sky.set({ altitude: camera.position[1], ...state });
  view.setCamera(camera, size);
  encode(sky);
  return drawFloatPicture(size, (pass) => sky.draw(pass, view));
}

const looking = (direction: Vec3, fieldOfView = 60, height = 2): Camera => ({
  position: [0, height, 0],
  target: direction.with(1, direction[1] + height),
  fieldOfView,
});
const meanOf = ({ data }: FloatPicture): number[] =>
  [0, 1, 2].map(
    (channel) => data.reduce((sum, value, at) => sum + (at % 4 === channel ? value : 0), 0) / (data.length / 4),
  );
const colorsOf = ({ data }: FloatPicture): Float32Array => data.filter((_, at) => at % 4 < 3);

/** The largest error relative to the twin. `floor` is for values too small for a half float to hold to 1%. */
const relativeError = (actual: ArrayLike<number>, expected: ArrayLike<number>, floor: number): number =>
  maxDifference(
    Array.from(actual, (value, at) => (value - expected[at]) / Math.max(Math.abs(expected[at]), floor)),
    new Float32Array(expected.length),
  );

test.each<[string, SkyState]>([
  ['noon', { heavens: { sun: towards(55, 170) }, cloudCover: 0.3 }],
  [
    'a hazy sunset from a hill',
    {
      heavens: { sun: towards(1, 270), moon: towards(20, 100) },
      atmosphere: { aerosols: 30 },
      altitude: 1000,
      cloudCover: 0.7,
    },
  ],
  ['twilight', { heavens: { sun: towards(-5, 280) } }],
  ['a stormy night', { heavens: { sun: towards(-30), moon: towards(40, 200) }, cloudCover: 1, cloudDarkness: 0.9 }],
])('tables and light agree with the twin within 1%% at %s', async (_, state) => {
  const twin = new CpuSky(state);
  sky.set(state);
  encode(sky);
  for (const name of ['transmittance', 'multipleScattering', 'skyView'] as const) {
    expect(relativeError(await sky.readTable(name), twin.readTable(name), 1e-4)).toBeLessThan(0.01);
  }
  const [actual, expected] = [await sky.read(), twin.gatherSkyLight()].map((light) =>
    Object.entries(light)
      .sort(([a], [b]) => a.localeCompare(b))
      .flatMap(([, value]) => value),
  );
  expect(relativeError(actual, expected, 1e-4)).toBeLessThan(0.01);
});

test('what is drawn is what the twin gives for that direction', async () => {
  const heavens = { sun: towards(20, 120) };
  const twin = new CpuSky({ heavens });
  for (const direction of [towards(4, 100), towards(35, 300), towards(80, 10)]) {
    expect(
      relativeError(meanOf(await draw({ heavens }, looking(direction, 0.1), [2, 2])), twin.clearSky(direction), 1e-4),
    ).toBeLessThan(0.01);
  }
});

test('tables are made again only when their inputs change', () => {
  const dispatchesFor = (state: SkyState): number => {
    sky.set(state);
    return countCalls(GPUComputePassEncoder.prototype, ['dispatchWorkgroups'], () => encode(sky)).length;
  };
  const state = { heavens: { sun: towards(30) }, atmosphere: { aerosols: 7 } };
  const changes = [{}, {}, { drift: [5, 5], altitude: 30 }, { cloudCover: 0.5 }, { heavens: { sun: towards(31) } }];
  expect(changes.map((change) => dispatchesFor({ ...state, ...change }))).toEqual([4, 0, 0, 1, 2]);
});

describe.skipIf(!hasData)('against the sky measured by Kider et al.', () => {
  test('mean luminance error is under 10% after one scale per scan', async () => {
    const { scans, directions, fittedAtmosphere20130527: fit } = JSON.parse(readData('sky/measured.json').toString());
    const mieExtinction = [0.68, 0.55, 0.44].map(
      (micrometres) => (1000 * fit.angstromBeta * micrometres ** -fit.angstromAlpha) / fit.mieScaleHeightKm,
    );
    const mieScattering = mieExtinction.map((value) => value * fit.mieSingleScatteringAlbedo);
    const atmosphere = { aerosols: 1, mieExtinction, mieScattering, mieAnisotropy: fit.cornetteShanksG };
    const twin = new CpuSky({ heavens: { sun: [0, 1, 0] }, atmosphere });
    const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
    const errors: number[][] = [];
    for (const scan of scans.filter(({ utc }: { utc: string }) => utc.startsWith('2013-05-27'))) {
      const sun = towards(90 - scan.sunZenithDeg, scan.sunAzimuthFittedDeg);
      twin.set({ heavens: { sun }, atmosphere });
      // Sunlight above the air is 128,000 lux.
      const ratios = (directions as number[][]).flatMap(([zenith, azimuth], sample) => {
        const direction = towards(90 - zenith, azimuth);
        if (sample === 0 || dot(direction, sun) > Math.cos(radians(10))) return [];
        return (luminance(twin.clearSky(direction)) * (128_000 / SUN_ILLUMINANCE)) / scan.luminance[sample];
      });
      const scale = Math.exp(-mean(ratios.map(Math.log)));
      errors.push([scale, 1].map((factor) => mean(ratios.map((ratio) => Math.abs(factor * ratio - 1)))));
    }
    const [scaled, unscaled] = [0, 1].map((column) => mean(errors.map((error) => error[column])));
    console.info(
      `Luminance error over ${errors.length} scans: ${(100 * scaled).toFixed(1)}% scaled, ${(100 * unscaled).toFixed(1)}% unscaled`,
    );
    expect(errors).toHaveLength(15);
    expect(scaled).toBeLessThan(0.1);
  });
});

test.each<GPUTextureFormat>(['rgba8unorm', 'rgba8unorm-srgb'])(
  'a dusk sky written to %s has no bands',
  async (format) => {
    const [state, size] = [{ heavens: { sun: towards(-3) } }, [128, 128]];
    const exact = await draw(state, looking(towards(30, 50), 12), size);
    const eightBit = await Sky.create(device, { target: { colorFormat: format } });
    const target = device.createTexture({
      size,
      format,
      usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
    });
    eightBit.set(state);
    submit((encoder) => {
      eightBit.encode(encoder);
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
      });
      eightBit.draw(pass, view);
      pass.end();
    });
    const { data } = await readPicture(device, target);
    const blockErrors = new Float64Array(64 * 4);
    data.forEach(
      (byte, at) =>
        (blockErrors[4 * (((at >> 6) & 7) + 8 * (at >> 13)) + (at % 4)] +=
          (byte - 255 * linearToSrgb(exact.data[at])) / 256),
    );
    expect(Math.max(...blockErrors.map(Math.abs))).toBeLessThan(0.25);
  },
);

test.each([2, 1000, -100])('the horizon is finite and continuous from a height of %i m', async (height) => {
  for (const [elevation, cloudCover] of [
    [40, 0],
    [2, 0],
    [-4, 0],
    [20, 1],
  ]) {
    const picture = await draw(
      { heavens: { sun: towards(elevation, 70) }, cloudCover },
      looking(towards(0), 2, height),
      [32, 200],
    );
    const column = Array.from({ length: 200 }, (_, y) =>
      luminance(meanOf({ ...picture, data: picture.data.subarray(128 * y, 128 * (y + 1)) })),
    );
    expect(Math.max(...column.slice(1).map((value, y) => Math.abs(value / column[y] - 1)))).toBeLessThan(0.02);
    expect(Math.min(...column)).toBeGreaterThan(0.5 * Math.max(...column));
  }
});

test('the sun at -3°, -6° and -30° gives three clearly different skies', async () => {
  const levels: number[] = [];
  for (const elevation of [-3, -6, -30])
    levels.push(luminance(meanOf(await draw({ heavens: { sun: towards(elevation) } }, looking(towards(25))))));
  expect([levels[0] / levels[1] > 2, levels[1] / levels[2] > 2, levels[2] > 0]).toEqual([true, true, true]);
});

test('any dome shows the same sky with no hole, from far off and straight down too', async () => {
  const state = { heavens: { sun: towards(30, 100) }, altitude: 0 };
  for (const direction of [towards(10, 33), towards(-89, 0)]) {
    sky.setDome({});
    const expected = colorsOf(await draw(state, looking(direction, 120)));
    expect(Math.min(...expected)).toBeGreaterThan(0.01);
    for (const dome of [
      { rings: 1, segments: 4, radius: 0.01 },
      { radius: 1e8, height: 1e7, segments: 5 },
    ]) {
      sky.setDome(dome);
      const far = {
        position: [1e6, 0, 1e6],
        target: [1e6 + direction[0], direction[1], 1e6 + direction[2]],
        fieldOfView: 120,
      };
      expect(relativeError(colorsOf(await draw(state, far)), expected, 0.01)).toBeLessThan(0.02);
    }
  }
});

test('a fixed dome stays behind when the eye leaves it', async () => {
  sky.setDome({ radius: 10 });
  const picture = await draw({ heavens: { sun: towards(30) }, centre: [0, 0, -60] }, looking(towards(0), 60, 0));
  sky.setDome({});
  expect([picture.at(32, 30) > 0, picture.at(5, 5)]).toEqual([true, 0]);
});

test('the moon is lit on the side of the sun, stars shine at night, and clouds drift and dim the sun', async () => {
  const moon = await draw({ heavens: { sun: towards(-20, 90), moon: towards(20) } }, looking(towards(20), 4));
  expect(moon.at(42, 35)).toBeGreaterThan(8 * moon.at(22, 29));
  const stars = colorsOf(await draw({ heavens: { sun: towards(-40) } }, looking(towards(60), 20), [128, 128]));
  expect(stars.filter((value) => value > 0.02).length).toBeGreaterThan(6);

  const heavens = { sun: towards(50, 180) };
  const cloudy = (drift: number[]): Promise<FloatPicture> =>
    draw({ heavens, cloudCover: 0.6, drift }, looking(towards(30)));
  expect(maxDifference((await cloudy([0, 0])).data, (await cloudy([40, 0])).data)).toBeGreaterThan(0.2);
  const [dimmed, clear] = [await sky.read(), new CpuSky({ heavens }).gatherSkyLight()];
  expect(dimmed.key[1]).toBeLessThan(0.7 * clear.key[1]);
});
