// A still's samples, held to geometry: the sun's disc seen past an edge, and the thin lens.
import { Clock, Renderer, type Camera, type Frame, type FrameSample, type Vec3, type ViewMatrices } from 'fulgur';
import { afterAll, expect, test } from 'vitest';
import { cameraMatrices } from '../../src/core/camera.js';
import { toHalf } from '../../src/core/half.js';
import { product } from '../../src/core/matrix.js';
import { clamp, radians } from '../../src/core/scalar.js';
import { dot, normalize } from '../../src/core/vector.js';
import { SCRATCH_IDLE_ENCODES } from '../../src/flood/scratch-pool.js';
import { Resources } from '../../src/gpu/resources.js';
import { Accumulator } from '../../src/post/accumulator.js';
import { readFloatPicture, type FloatPicture } from '../support/float-target.js';
import { countCalls, creationsDuring, device, submit } from '../support/gpu.js';
import { plain } from './studio.js';

const [WIDTH, HEIGHT] = [64, 8];
const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
const usage = RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_SRC | COPY_DST;

// A roof over all that has x < 0. Its edge runs along z.
const ROOF = { origin: [-32, 16, -32], size: [32, 1, 64] };
const { world, bounds } = plain([{ name: 'soot', color: '#000' }], 32);
world.fill(ROOF, 1);
world.fill({ origin: [-16, 16, 16], size: [16, 1, 16] }, 2);
const renderer = await Renderer.create(device, { world, bounds, format: 'rgba16float', encoding: 'linear' });
const target = device.createTexture({ size: [WIDTH, HEIGHT], format: 'rgba16float', usage });
afterAll(() => [renderer, target].forEach((owned) => owned.destroy()));

const clock = new Clock({ time: '11:00' });
const { sun } = clock.heavens;

type Scene = Omit<Frame, 'target'>;

/** So dark that tone mapping is linear. */
const draw = (scene: Scene): void =>
  submit((encoder) => renderer.encode(encoder, { target, clock, bloom: 0, shafts: 0, exposure: 0.003, ...scene }));

function shoot(scene: Scene, sampling?: Omit<FrameSample, 'index'>): Promise<FloatPicture> {
  for (let index = 0; index < (sampling?.count ?? 1); index++)
    draw({ ...scene, sample: sampling && { ...sampling, index } });
  return readFloatPicture(target);
}

const sumOf = (row: number[]): number => row.reduce((sum, value) => sum + value);

/** The mean green of each column, since all edges here run down the picture. */
function profileOf(picture: FloatPicture): number[] {
  const columnAt = (x: number): number[] => Array.from({ length: HEIGHT }, (_, y) => picture.at(x, y, 1));
  return Array.from({ length: WIDTH }, (_, x) => sumOf(columnAt(x)) / HEIGHT);
}

const worstError = (row: number[], wanted: (x: number) => number): number =>
  Math.max(...row.map((value, x) => Math.abs(value - wanted(x + 0.5))));

/** The share of a disc that lies before a chord, which is `radii` past its middle. */
function discShare(radii: number): number {
  const chord = clamp(radii, -1, 1);
  return 0.5 + (Math.asin(chord) + chord * Math.sqrt(1 - chord ** 2)) / Math.PI;
}

// The roof's upper edge casts the shadow if the sun stands over the roof, and else its lower one.
const edgeHeight = ROOF.origin[1] + Number(sun[0] < 0);
const shadowX = (-edgeHeight * sun[0]) / sun[1];
const PIXELS_PER_BLOCK = 8;
const onShadow: Camera = {
  position: [shadowX, 4, 0],
  target: [shadowX, 0, 0],
  up: [0, 0, -1],
  orthographicHeight: HEIGHT / PIXELS_PER_BLOCK,
};

/** The share of the sun that the ground under a column of pixels sees past the roof. */
function sunSeenAt(column: number, sunSize: number): number {
  const x = shadowX + (column - WIDTH / 2) / PIXELS_PER_BLOCK;
  const offEdge: Vec3 = normalize([edgeHeight, x, 0]);
  return discShare(Math.asin(dot(sun, offEdge)) / radians(sunSize / 2));
}

test.each([
  // Hard copies of the shadow would be out by 1/8 at each of four steps.
  { count: 4, sunSize: 12, tolerance: 0.06 },
  { count: 24, sunSize: 12, tolerance: 0.03 },
  { count: 24, sunSize: 5, tolerance: 0.03 },
])('$count samples give the penumbra of a sun of $sunSize°', async ({ count, sunSize, tolerance }) => {
  const hard = profileOf(await shoot({ camera: onShadow }));
  const soft = profileOf(await shoot({ camera: onShadow }, { count, sunSize }));
  // The sky's light changes along the row, but the sun's is the step in the plain frame.
  const sunlight = hard[WIDTH / 2 + 2] - hard[WIDTH / 2 - 3];
  const shares = soft.map((value, x) => (value - hard[x]) / sunlight + Number(x >= WIDTH / 2));
  const besideStep = shares.map((share, x) =>
    Math.abs(x + 0.5 - WIDTH / 2) < 2 ? sunSeenAt(x + 0.5, sunSize) : share,
  );
  expect(worstError(besideStep, (x) => sunSeenAt(x, sunSize))).toBeLessThan(tolerance);
});

test.each(['11:00', '17:40'] as const)('a flat roof keeps its brightness at %s, under a wide sun', async (time) => {
  const camera = { position: [-16, 21, 0], target: [-16, 17, 0], fieldOfView: 10 };
  const onRoof = { camera, clock: new Clock({ time }) };
  const single = profileOf(await shoot(onRoof));
  const mean = profileOf(await shoot(onRoof, { count: 7, sunSize: 20, lens: { aperture: 0.2, focus: 8 } }));
  expect(Math.abs(sumOf(mean) / sumOf(single) - 1)).toBeLessThan(0.002);
});

// Straight down on the edge of the roof's black corner.
const ROOF_DISTANCE = 10;
const FOCAL_PIXELS = 80;
const overEdge = { position: [-16, 17 + ROOF_DISTANCE, 24], target: [-16, 17, 24], up: [0, 0, -1] };
const perspective = { ...overEdge, fieldOfView: (2 * Math.atan(HEIGHT / 2 / FOCAL_PIXELS)) / radians(1) };
const orthographic = { ...overEdge, orthographicHeight: HEIGHT / PIXELS_PER_BLOCK };

/** The same picture, from an engine whose cameras look along +z. */
function leftHanded(camera: Camera): ViewMatrices {
  const { view, projection, ...rest } = cameraMatrices(camera, WIDTH / HEIGHT, 'standard');
  const flip = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1];
  return { ...rest, view: product(flip, view), projection: product(projection, flip) };
}

/** How much of each pixel in a row shows the pale side of the edge. */
async function paleShares(camera: Camera | ViewMatrices, sampling: Omit<FrameSample, 'index'>): Promise<number[]> {
  const row = profileOf(await shoot({ camera }, sampling));
  return row.map((value) => (value - row[WIDTH - 1]) / (row[0] - row[WIDTH - 1]));
}

const CAMERAS = { perspective, orthographic, 'left-handed': leftHanded(perspective) };

test.each([
  ['perspective', 5],
  ['perspective', 40],
  ['orthographic', 5],
  ['left-handed', 5],
] as const)('the %s camera focused at %d blurs an edge by the circle of confusion', async (kind, focus) => {
  const aperture = 3;
  // By similar triangles, on the roof. Both kinds of camera show a block there as wide.
  const diameter = ((aperture * Math.abs(ROOF_DISTANCE - focus)) / focus) * PIXELS_PER_BLOCK;
  const sampling = { count: 32, sunSize: 0, lens: { aperture, focus } };
  const shares = await paleShares(CAMERAS[kind], sampling);
  expect(worstError(shares, (x) => discShare((WIDTH / 2 - x) / (diameter / 2)))).toBeLessThan(0.05);
});

test.each(Object.entries(CAMERAS))(
  'the plane in focus is sharp and in its place for the %s camera',
  async (_, camera) => {
    const sampling = { count: 16, sunSize: 0, lens: { aperture: 3, focus: ROOF_DISTANCE } };
    const shares = await paleShares(camera, sampling);
    // A pixel's box, jittered over a pixel, is a tent, of which an eighth lies past each of the pixel's sides.
    expect(shares[WIDTH / 2 - 1] - shares[WIDTH / 2]).toBeCloseTo(3 / 4, 1);
    expect(shares[WIDTH / 2 - 2] - shares[WIDTH / 2 + 1]).toBeCloseTo(1, 2);
    // Quads grow by a tenth of a pixel or so, to close their cracks.
    expect(Math.abs(sumOf(shares) - WIDTH / 2)).toBeLessThan(0.15);
  },
);

test('a still forgets the one before, and a plain frame is as it was and gives the memory back', async () => {
  const scene = { camera: onShadow };
  await shoot(scene);
  // Until the flood has given its working memory back.
  for (let frame = 0; frame < SCRATCH_IDLE_ENCODES; frame++) renderer.light.encode(device.createCommandEncoder());
  const [single, bytes] = [await shoot(scene, { count: 1, sunSize: 20 }), renderer.byteLength];
  const still = await shoot(scene, { count: 3, sunSize: 9 });
  expect(renderer.byteLength - bytes).toBe(32 * WIDTH * HEIGHT + 4);
  await shoot({ camera: perspective }, { count: 2 });
  expect((await shoot(scene, { count: 3, sunSize: 9 })).data).toEqual(still.data);
  expect((await shoot(scene)).data).toEqual(single.data);
  expect(renderer.byteLength).toBe(bytes);
});

test('a later sample solves no light again, and creates nothing', () => {
  const sample = { count: 3, sunSize: 9, lens: { aperture: 30, focus: 5 } };
  const computePasses = (frame: Partial<Frame>): number => {
    const encoder = device.createCommandEncoder();
    const record = (): void => renderer.encode(encoder, { target, clock, shafts: 0, camera: perspective, ...frame });
    const calls = countCalls(encoder, ['beginComputePass'], record);
    device.queue.submit([encoder.finish()]);
    return calls.length;
  };
  computePasses({});
  const steady = computePasses({});
  expect([0, 1].map((index) => computePasses({ sample: { ...sample, index } }))).toEqual([steady, steady]);
  expect(creationsDuring(() => computePasses({ sample: { ...sample, index: 2 } }))).toEqual([]);
});

/** What one pixel shows after these samples, each an index and a grey. */
async function meanOf(samples: readonly (readonly [index: number, grey: number])[]): Promise<number> {
  const resources = new Resources(device, 'Test');
  const texture = resources.texture('scene', { size: [1, 1], format: 'rgba16float', usage });
  const accumulator = new Accumulator(resources);
  for (const [index, grey] of samples) {
    const bits = Number.isNaN(grey) ? 0x7e00 : toHalf(grey);
    device.queue.writeTexture({ texture }, new Uint16Array(4).fill(bits), {}, [1, 1]);
    submit((encoder) => accumulator.encode(encoder, texture, index));
  }
  const mean = (await readFloatPicture(texture)).at(0, 0);
  resources.destroy();
  return mean;
}

test('the last of a thousand samples count as much as the first', async () => {
  // Each late one moves the mean by an eighth of a half float's step.
  const greys = Array.from({ length: 1000 }, (_, index) => [index, index < 500 ? 1 : 1.125] as const);
  expect(await meanOf(greys)).toBeCloseTo(1.0625, 3);
});

test.each([
  ['a sample that is drawn again replaces itself', [0, 1, 1, 2], [1, 100, 2, 6], 3],
  ['a sample out of order starts anew', [0, 1, 5, 6], [100, 100, 2, 4], 3],
  ['a NaN is left out', [0, 1, 2], [3, NaN, 3], 3],
])('%s', async (_, indices, greys, mean) => {
  expect(await meanOf(indices.map((index, at) => [index, greys[at]]))).toBeCloseTo(mean, 2);
});

test.each([
  [{ index: 4, count: 4 }, /sample.index is 4/],
  [{ index: 0, count: 0 }, /sample.count is 0/],
  [{ count: 4 }, /sample.index/],
  [{ index: 0, count: 4, sunSize: -1 }, /sample.sunSize/],
  [{ index: 0, count: 4, lens: { aperture: 1 } }, /sample.lens.focus/],
  [{ index: 0, count: 4, lens: { aperture: NaN, focus: 1 } }, /sample.lens.aperture/],
  [{ index: 0, count: 4, focus: 1 }, /no such field as "focus"/],
  [8, /sample is 8/],
])('refuses the sample %j', (sample, message) => {
  expect(() => draw({ camera: onShadow, sample: sample as FrameSample })).toThrow(message);
});
