import { Clock, LEADER_SECONDS, LightMap, Renderer2D, Weather, type Frame2D, type Pixels } from 'fulgur';
import { createPictureTarget, readPicture } from 'fulgur/node';
import { expect, test } from 'vitest';
import { creationsDuring, device, submit } from '../support/gpu.js';
import { changedShare, maxDifference, meanValue, pixelAt, pixelsIn } from '../support/pictures.js';

const renderer = await Renderer2D.create(device, { format: 'rgba8unorm' });
const target = createPictureTarget(device, [320, 240]);
const scene = device.createTexture({
  size: [1, 1],
  format: 'rgba8unorm',
  usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
});
device.queue.writeTexture({ texture: scene }, Uint8Array.of(140, 100, 60, 255), {}, [1, 1]);

/** The left third of the view is indoors. */
const map = new LightMap();
map.addRegion({ name: 'inn', ambient: '#888', weather: 'clear' });
for (let tile = 0; tile < 120; tile++) map.setTile([(tile % 8) - 4, Math.floor(tile / 8) - 4], { region: 'inn' });
const [INDOORS, OUTDOORS] = [
  [0, 0, 0.2, 1],
  [0.6, 0, 1, 1],
] as const;

function draw(frame: Partial<Frame2D>): void {
  submit((encoder) => renderer.encode(encoder, { target, scene, map, centre: [160, 120], bloom: 0, ...frame }));
}

function shoot(frame: Partial<Frame2D>): Promise<Pixels> {
  draw(frame);
  return readPicture(device, target);
}

test('the light multiplies the scene, which keeps its own colours at noon', async () => {
  expect(maxDifference(pixelAt(await shoot({}), 250, 100), [140, 100, 60])).toBeLessThanOrEqual(2);
  const lit = await shoot({ ambient: [0, 0, 0], lights: [{ position: [250, 100], radius: 40, color: '#0f0' }] });
  expect([pixelAt(lit, 250, 100).map((value) => value > 80), pixelAt(lit, 250, 200)]).toEqual([
    [false, true, false],
    [0, 0, 0],
  ]);
});

test("a frame's occluders, normals and glow reach the light", async () => {
  const filled = (rgba: readonly number[]): GPUTexture => {
    const texture = device.createTexture({ size: [320, 240], format: 'rgba8unorm', usage: scene.usage });
    const bytes = new Uint8Array(4 * 320 * 240).map((_, at) => rgba[at % 4]);
    device.queue.writeTexture({ texture }, bytes, { bytesPerRow: 4 * 320 }, [320, 240]);
    return texture;
  };
  const lit = await shoot({
    centre: { x: 160, y: 120 },
    ambient: 0,
    lights: [{ position: [220, 100], radius: 1e4, color: 0xff0000, height: 20 }],
    occluders: [{ centre: [220, 140], radius: 15 }],
    // They lean to the left.
    normals: filled([52, 128, 230, 255]),
    glow: filled([0, 255, 0, 255]),
  });
  expect(pixelAt(lit, 260, 100)[0]).toBeGreaterThan(140);
  // Where the normal faces away, and behind the occluder, there is only the glow.
  const green = await shoot({ ambient: '#0f0' });
  for (const [x, y] of [
    [180, 100],
    [225, 220],
  ])
    expect(maxDifference(pixelAt(lit, x, y), pixelAt(green, x, y))).toBe(0);
});

test.each(['rain', 'snow'])('%s falls outdoors, moves, and stays out of a sheltered region', async (kind) => {
  const weather = new Weather({ kind });
  const before = await shoot({ weather });
  weather.advance(0.13);
  expect(creationsDuring(() => draw({ weather }))).toEqual([]);
  const after = await shoot({ weather });
  expect(changedShare(before, after)).toBeGreaterThan(0.004);
  expect(maxDifference(pixelsIn(before, INDOORS).flat(), pixelsIn(after, INDOORS).flat())).toBe(0);
});

test('a 2D bolt lights the map but not the sky of an interior, and only with flashes on', async () => {
  const frame = { clock: new Clock({ time: 'night' }), time: LEADER_SECONDS + 0.01, elapsed: 1 };
  const strikes = [
    { from: [700, -300], to: [600, 100], time: 0 },
    { from: [170, -100], to: [160, 200], time: 0, seed: 1 },
  ];
  const [calm, far] = [await shoot(frame), await shoot({ ...frame, strikes: [strikes[0]] })];
  expect(meanValue(far, OUTDOORS)).toBeGreaterThan(meanValue(calm, OUTDOORS) + 25);
  expect(meanValue(far, INDOORS)).toBeCloseTo(meanValue(calm, INDOORS), 1);
  const plain = await shoot({ ...frame, strikes: [strikes[1]], flashes: false });
  expect(changedShare(calm, plain, 40)).toBeGreaterThan(0.001);
  expect(meanValue(plain, [0.9, 0.8, 1, 1])).toBe(meanValue(calm, [0.9, 0.8, 1, 1]));
});

test('two cameras in one encoder each show what they would alone', async () => {
  const weather = new Weather({ kind: 'rain' });
  weather.advance(60);
  const night = { scene, map, weather, clock: new Clock({ time: '23:00' }), flashes: false };
  const frames: Frame2D[] = [
    { ...night, target, centre: [160, 120], lights: [{ position: [200, 100], radius: 90, color: '#f80' }] },
    {
      ...night,
      target: createPictureTarget(device, [96, 64]),
      centre: [900, 700],
      zoom: 0.5,
      bloom: 0.3,
      lights: [{ position: [880, 700], radius: 60, color: '#08f' }],
    },
  ];
  const alone: Pixels[] = [];
  for (const frame of frames) {
    submit((encoder) => renderer.encode(encoder, frame));
    alone.push(await readPicture(device, frame.target));
  }
  submit((encoder) => frames.forEach((frame) => renderer.encode(encoder, frame)));
  for (const [at, frame] of frames.entries())
    expect(maxDifference((await readPicture(device, frame.target)).data, alone[at].data)).toBe(0);
});
