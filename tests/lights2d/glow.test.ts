// Small and crowded glows in bounced light, against the angles that they fill.
import fc from 'fast-check';
import { LightMap, Lights2D, type Lights2DState, type TileInput } from 'fulgur';
import { CpuLights2D } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { device } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';
import { errorAgainst, lightWith, type Lit } from './drawn-map.js';

/** Its cells are of 8 pixels, as in a view 960 wide by default. */
const bounce = { cells: 32 };
const lights = await Lights2D.create(device, { maxSize: [160, 160], bounce });
const view = { centre: [80, 80], size: [160, 160] };
const light = (state: Partial<Lights2DState>): Promise<Lit> =>
  lightWith(lights, { map: new LightMap(), view, ...state });
const glowTexture = device.createTexture({
  size: view.size,
  format: 'rgba8unorm-srgb',
  usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
});

/** `byteAt` gives a grey in sRGB. */
function glowing(byteAt: (x: number, y: number) => number): GPUTexture {
  const data = new Uint8Array(4 * 160 * 160).map((_, at) =>
    byteAt(((at >> 2) % 160) + 0.5, Math.floor(at / 640) + 0.5),
  );
  device.queue.writeTexture({ texture: glowTexture }, data, { bytesPerRow: 640 }, view.size);
  return glowTexture;
}

function mapOf(tileSize: number, count: number, tileAt: (x: number, y: number) => TileInput | false): LightMap {
  const map = new LightMap({ tileSize });
  for (let y = 0; y < count; y++) for (let x = 0; x < count; x++) map.setTile([x, y], tileAt(x, y) || {});
  return map;
}

const RINGS = [32, 50, 72].flatMap((away) =>
  Array.from({ length: 24 }, (_, step) =>
    [Math.cos, Math.sin].map((part) => Math.floor(80 + away * part((step * Math.PI) / 12))),
  ),
);

/** The light on `RINGS`, over what a white disc should give. */
const sharesOfDisc = (lit: Lit, centre: readonly number[], radius: number): number[] =>
  RINGS.map(([x, y]) => {
    const angle = 2 * Math.asin(radius / Math.hypot(x + 0.5 - centre[0], y + 0.5 - centre[1]));
    return lit.at(x, y)[0] / (angle / (2 * Math.PI));
  });
const worstOf = (shares: readonly number[]): number => Math.max(...shares.map((share) => Math.abs(share - 1)));

test('a small glowing occluder gives glow × θ / 2π in every direction, and is steady as it moves', async () => {
  const tenths = (min: number, max: number): fc.Arbitrary<number> =>
    fc.integer({ min, max }).map((value) => value / 10);
  const property = fc.asyncProperty(tenths(20, 80), tenths(760, 840), tenths(0, 10), async (radius, y, slope) => {
    let before: number[] | undefined;
    for (let frame = 0; frame < 6; frame++) {
      const centre = [77 + frame, y + slope * (frame - 3)];
      const shares = sharesOfDisc(await light({ occluders: [{ centre, radius, glow: '#fff' }] }), centre, radius);
      expect(worstOf(shares)).toBeLessThan(0.2);
      expect(maxDifference(shares, before ?? shares)).toBeLessThan(0.06);
      before = shares;
    }
  });
  await fc.assert(property, {
    seed: 1,
    numRuns: 5,
    examples: [
      [2, 80, 0],
      [8, 84, 0],
    ],
  });
});

test.each([3, 5])('so does a glowing sprite of radius %d', async (radius) => {
  for (const centre of [
    [80, 80],
    [82, 80],
    [84, 84],
  ]) {
    const glow = glowing((x, y) => 255 * Number(Math.hypot(x - centre[0], y - centre[1]) < radius));
    expect(worstOf(sharesOfDisc(await light({ glow }), centre, radius))).toBeLessThan(0.2);
  }
});

test('a small glow that touches a wall of one cell lights its own side only', async () => {
  const map = mapOf(8, 30, (x) => x === 10 && { solid: true });
  for (let y = -10; y < 0; y++) map.setTile([10, y], { solid: true });
  const occluders = [{ centre: [77, 60], radius: 3, glow: '#fff' }];
  const lit = await light({ map, occluders, glow: glowing((x, y) => 255 * Number(Math.hypot(x - 77, y - 100) < 3)) });
  expect(lit.at(40, 80)[0]).toBeGreaterThan(0.02);
  expect(Math.max(...Array.from({ length: 160 }, (_, y) => lit.at(92, y)[0]))).toBe(0);
});

test('a small circle shades a glow by its width, wherever it stands among the cells', async () => {
  const map = mapOf(8, 20, (x) => x === 2 && { solid: true, glow: '#fff' });
  const open = (await light({ map })).at(130, 80)[0];
  for (let y = 76; y < 84; y += 2) {
    const shaded = (await light({ map, occluders: [{ centre: [80, y], radius: 3 }] })).at(130, 80)[0];
    expect((open - shaded) / (Math.asin(3 / 50) / Math.PI)).toBeCloseTo(1, 0);
  }
});

test.each([false, true])('each of many glowing tiles shows its own glow (solid: %s)', async (solid) => {
  const glowAt = (x: number, y: number): number[] => ((x + y) % 3 ? [1, 0.5, 0] : [0, 0.125, 0.25]);
  const map = mapOf(16, 8, (x, y) => x > 1 && y > 1 && { solid, glow: glowAt(x, y) });
  const lit = await light({ map, ambient: [0.25, 0.25, 0.25] });
  for (let y = 32; y < 128; y += 5) {
    for (let x = 32; x < 128; x += 5) {
      const expected = glowAt(x >> 4, y >> 4).map((value) => value + 0.25);
      expect(maxDifference(lit.at(x, y), expected)).toBeLessThan(0.01);
    }
  }
  expect(lit.at(30, 80)[0]).toBeGreaterThan(0.5);
});

test('so do sprites and occluders, and a wide sprite keeps its pattern', async () => {
  const occluders = [20, 44, 68].map((x) => ({ centre: [x, 20], radius: 11, glow: '#fff' }));
  const isStripe = (x: number, y: number): boolean => y > 100 && x % 4 < 2;
  const lit = await light({ occluders, glow: glowing((x, y) => (y < 50 ? 0 : isStripe(x, y) ? 137 : 255)) });
  const shown = [lit.at(44, 20), lit.at(52, 20), lit.at(80, 51), lit.at(80, 70), lit.at(80, 130), lit.at(82, 130)];
  expect(
    maxDifference(
      shown.map(([red]) => red),
      [1, 1, 1, 1, 0.25, 1],
    ),
  ).toBeLessThan(0.01);
});

test('a faint glow is no dark hole in the light of a bright one', async () => {
  const map = mapOf(8, 20, (x) => x === 2 && { solid: true, glow: '#fff' });
  const plain = (await light({ map })).at(84, 84)[0];
  map.setTile([10, 10], { glow: [0, 0.02, 0] });
  expect((await light({ map })).at(84, 84)[0]).toBeGreaterThan(0.7 * plain);
});

test.each([
  [8, false],
  [8, true],
  [2, false],
  [2, true],
])('a lone glowing tile of %d pixels in a cell of 8 has no strong spokes (solid: %s)', async (tileSize, solid) => {
  const map = new LightMap({ tileSize });
  map.setTile(map.tileAt([83, 83]), { solid, glow: '#fff' });
  const lit = await light({ map });
  // A square is as wide as a disc of the same perimeter, on average.
  expect(worstOf(sharesOfDisc(lit, [84, 84], (2 * tileSize) / Math.PI))).toBeLessThan(0.2);
  expect(lit.at(83, 83)[0]).toBeCloseTo(1, 2);
});

test('where cells are larger than tiles, nothing passes a wall, and the twin agrees', async () => {
  const property = fc.asyncProperty(fc.constantFrom(0, 1), fc.nat(3), async (slope, shift) => {
    const map = new LightMap({ tileSize: 4 });
    const wallAt = (y: number): number => 20 + shift + slope * (y - 20);
    for (let y = -20; y < 60; y++) map.setTile([wallAt(y), y], { solid: true });
    map.setTile([12, 21], { glow: [16, 16, 16] });
    map.setTile([8, 17], { solid: true, color: '#f80' });
    const state = { map, view: { ...view, size: [40, 40], zoom: 0.25 }, ambient: 0 };
    const lit = await light(state);
    expect([lit.at(6, 22)[0] > 0.1, lit.at(30, 20)[0], lit.at(34, 8)[0]]).toEqual([true, 0, 0]);
    expect(errorAgainst(new CpuLights2D(state, { bounce }), lit)).toBeLessThan(1);
  });
  await fc.assert(property, { seed: 1, numRuns: 2, examples: [[1, 1]] });
});
