// Whatever throws in a frame, the next good frame equals a fresh renderer's.
import fc from 'fast-check';
import {
  Clock,
  LEADER_SECONDS,
  LIGHTING_MODES,
  Lightning,
  PassTimer,
  Renderer,
  VoxelWorld,
  type Frame,
  type LightingMode,
} from 'fulgur';
import { createPictureTarget, readPicture } from 'fulgur/node';
import { expect, onTestFinished, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { device, submit } from '../support/gpu.js';
import { changedShare, maxDifference } from '../support/pictures.js';
import { createStudio } from './studio.js';

const [STONE, TORCH] = [1, 2];
const palette = [
  { name: 'air' },
  { name: 'stone', color: '#bbb' },
  { name: 'torch', opacity: 0, emission: [15, 12, 9] },
  { name: 'glass', opacity: 0, filter: [0, 4, 4] },
];
const camera = { position: [8, 12, 22], target: [8, 1, 8] };
const explode = (): never => {
  throw new Error('The game has a bug.');
};

function yard(): VoxelWorld {
  const world = new VoxelWorld({ palette });
  world.fill({ origin: [-4, 0, -4], size: [24, 1, 24] }, STONE);
  return world;
}

/** A timer that runs out of room at the frame's next pass but `passes`. */
function nearlyFullTimer(passes: number): PassTimer {
  const timer = new PassTimer(device);
  onTestFinished(() => timer.destroy());
  for (let taken = passes; taken < 256; taken++) timer.pass('earlier');
  return timer;
}

const step = fc.record({
  edits: fc.array(fc.record({ cell: fc.tuple(fc.nat(15), fc.nat(3), fc.nat(15)), id: fc.nat(3) }), {
    minLength: 1,
    maxLength: 6,
  }),
  origin: fc.tuple(fc.nat(3), fc.constant(0), fc.nat(3)),
  time: fc.constantFrom(9, 17.5, 23),
  failure: fc.oneof(fc.constantFrom('draw', 'impact', 'field'), fc.nat(7)),
  isSubmitted: fc.boolean(),
});

test.each(LIGHTING_MODES)('random edits among failing frames lose nothing in %s mode', async (lighting) => {
  const world = yard();
  const options = {
    world,
    lighting,
    quality: 'low',
    format: 'rgba8unorm',
    rays: { atlasSize: 544, texelsPerBlock: 1 },
  } as const;
  const renderer = await Renderer.create(device, {
    ...options,
    bounds: { origin: [0, 0, 0], size: [16, 8, 16] },
    onImpact: explode,
  });
  const target = createPictureTarget(device, [64, 48]);
  let now = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 4 }), async (steps) => {
    let frame!: Frame;
    for (const { edits, origin, time, failure, isSubmitted } of steps) {
      for (const { cell, id } of edits) world.setBlock(cell, id);
      renderer.moveTo(origin);
      frame = {
        target,
        camera,
        clock: new Clock({ time }),
        time: ++now,
        lights: [{ position: [time / 2, 3, 8], range: 8 }],
      };
      const strikes = [{ from: [8, 40, 8], to: [8, 1, 8], time: now - LEADER_SECONDS - 0.01 }];
      const spoilt = { draw: { draw: explode }, impact: { strikes }, field: { domeCentre: [NaN, 0, 0] } }[failure];
      const encoder = device.createCommandEncoder();
      const timer = typeof failure === 'number' ? nearlyFullTimer(failure) : undefined;
      expect(() => renderer.encode(encoder, { ...frame, ...spoilt }, timer)).toThrow(/bug|256 passes|centre/i);
      if (isSubmitted) device.queue.submit([encoder.finish()]);
    }
    submit((encoder) => renderer.encode(encoder, frame));
    const recovered = await readPicture(device, target);
    const fresh = await Renderer.create(device, { ...options, bounds: renderer.bounds });
    submit((encoder) => fresh.encode(encoder, frame));
    const expected = await readPicture(device, target);
    fresh.destroy();
    // Patches lie elsewhere in the atlas, which rounds their filtering differently.
    expect(maxDifference(recovered.data, expected.data)).toBeLessThanOrEqual(lighting === 'rays' ? 1 : 0);
  });
  await fc.assert(property, {
    seed: LIGHTING_MODES.indexOf(lighting),
    numRuns: lighting === 'face' ? 2 : 5,
    endOnFailure: true,
  });
  renderer.destroy();
});

test('an impact that a throwing callback held up is told by the next update', () => {
  const told: unknown[] = [];
  const lightning = new Lightning({ onImpact: ({ strike }) => told.push(strike.seed) === 1 && explode() });
  const strikes = [1, 2].map((seed) => ({ from: [0, 9], to: [0, 0], time: 0, seed }));
  expect(() => lightning.update({ strikes, time: 0.3 })).toThrow(/bug/);
  lightning.update({ strikes, time: 0.4 });
  expect(told).toEqual([1, 2]);
});

test('too many quads are an error for as long as they last, and then all is drawn', async () => {
  const world = yard();
  // Each cell of a checkerboard of these has 192 quads, which reaches the limit with few cells.
  const shape = Array.from({ length: 32 }, (_, rung) => ({
    min: [0.2, (rung + 0.2) / 32, 0.2],
    max: [0.8, (rung + 0.7) / 32, 0.8],
  }));
  const thicket = world.addBlockType({ name: 'thicket', opacity: 0, shape });
  const options = { world, bounds: { origin: [0, 0, -64], size: [64, 16, 80] }, quality: 'low' } as const;
  const studio = await createStudio(options, [64, 48]);
  const empty = await studio.shoot({ camera });
  const crowd = { origin: [0, 1, -64], size: [64, 12, 64] };
  world.fill(crowd, thicket);
  world.fill({ origin: [5, 1, 5], size: [8, 6, 8] }, STONE);
  for (let frame = 0; frame < 2; frame++)
    await expectRefusal(() => studio.draw({ camera }), /\d+ quads/, 'limit-exceeded');
  world.fill(crowd, 0);
  const house = await studio.shoot({ camera });
  expect(changedShare(house, empty)).toBeGreaterThan(0.03);
  expect(house).toEqual(await (await createStudio(options, [64, 48])).shoot({ camera }));
});

test('rays mode draws a world that loads after it, and keeps its light as the atlas grows', async () => {
  const world = new VoxelWorld({ palette });
  const options = {
    world,
    bounds: { origin: [0, 0, 0], size: [48, 16, 48] },
    quality: 'low',
    lighting: 'rays',
    rays: { softSamples: 1 },
  } as const;
  const [studio, frame] = [await createStudio(options, [64, 48]), { camera, clock: new Clock({ time: 'night' }) }];
  studio.draw(frame);
  const { width } = studio.renderer.rays!.texture;
  world.fill({ origin: [0, 0, 0], size: [16, 1, 16] }, STONE);
  world.setBlock([8, 1, 8], TORCH);
  studio.draw(frame);
  const checkerboard = Uint16Array.from(
    { length: 48 * 16 * 22 },
    (_, at) => (at + Math.floor(at / 48) + Math.floor(at / (48 * 22))) & 1,
  );
  world.setBlocks({ origin: [0, 0, 26], size: [48, 16, 22] }, checkerboard);
  const grown = await studio.shoot(frame);
  expect(studio.renderer.rays!.texture.width).toBeGreaterThan(width);
  expect(
    maxDifference(grown.data, (await (await createStudio(options, [64, 48])).shoot(frame)).data),
  ).toBeLessThanOrEqual(1);
  expect(Math.max(...grown.data.filter((_, at) => at % 4 === 0))).toBeGreaterThan(200);
});

test.each<[number, LightingMode]>([
  [1, 'rays'],
  [-1, 'vertex'],
])('bounds that touch %i × 10⁹ draw what they do at the origin', async (sign, lighting) => {
  const pictures = [];
  for (const start of [sign > 0 ? 1e9 - 15 : -1e9, sign > 0 ? -15 : 0]) {
    const at = (cell: number[]): number[] => cell.map((value) => value + start);
    const world = new VoxelWorld({ palette });
    world.fill({ origin: at([0, 0, 0]), size: [16, 1, 16] }, STONE);
    for (const corner of [0, 15]) world.setBlock(at([corner, corner, corner]), TORCH);
    const studio = await createStudio(
      { world, bounds: { origin: at([0, 0, 0]), size: [16, 16, 16] }, quality: 'low', lighting },
      [64, 48],
    );
    // Without air, the sky is the same at any altitude.
    const atmosphere = { aerosols: 0, rayleighScattering: [0, 0, 0], ozoneAbsorption: [0, 0, 0] };
    pictures.push(await studio.shoot({ camera: { position: at([-9, 12, 28]), target: at([8, 1, 8]) }, atmosphere }));
  }
  expect(changedShare(pictures[0], pictures[1], 2)).toBe(0);
});
