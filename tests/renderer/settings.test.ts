// What a settings menu does to a running renderer, and the memory that it holds.
import { Clock, MeshSet, Weather, type Frame, type Pixels, type Renderer, type RendererOptions } from 'fulgur';
import { expect, test, vi } from 'vitest';
import { IDLE_FRAMES } from '../../src/gpu/idle.js';
import { Resources } from '../../src/gpu/resources.js';
import { createPictureTarget } from '../../src/node/picture.js';
import { device } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';
import { cubeMesh } from './cube.js';
import { createStudio, placedAt, plain, type Studio } from './studio.js';

const SIZE = [48, 32];
const MIB = 2 ** 20;
const { world, bounds: wide } = plain([{ name: 'lamp', emission: [15, 9, 3] }], 40);
world.fill({ origin: [3, 0, -6], size: [2, 5, 2] }, 1);
world.setBlock([-20, 0, -20], 2);
const narrow = { origin: [-10, -8, -12], size: [20, 24, 20] };
const shot = { camera: { position: [0, 6, 9], target: [0, 1, -4] }, clock: new Clock({ time: '16:00' }) };

async function gameWith(options: Partial<RendererOptions>): Promise<Studio & { frame: Omit<Frame, 'target'> }> {
  const studio = await createStudio({ world, bounds: narrow, quality: 'low', ...options }, SIZE);
  const model = studio.renderer.createModel({ ...cubeMesh(), color: '#f00' });
  return { ...studio, frame: { ...shot, models: [{ model, transform: placedAt([-2, 0, 0]) }] } };
}

async function freshPicture(options: Partial<RendererOptions>): Promise<{ picture: Pixels; bytes: number }> {
  const game = await gameWith(options);
  return { picture: await game.shoot(game.frame), bytes: game.renderer.byteLength };
}

/** The most that a renderer holds, after any allocation, while `change` runs. */
async function peakDuring(renderer: Renderer, change: () => Promise<unknown>): Promise<number> {
  let peak = 0;
  // oxlint-disable-next-line unbound-method -- it is called with its own `this`
  const { adopt } = Resources.prototype;
  const spy = vi.spyOn(Resources.prototype, 'adopt').mockImplementation(function (this: Resources, ...given) {
    const owned = adopt.apply(this, given);
    peak = Math.max(peak, renderer.byteLength);
    return owned;
  });
  await change().finally(() => spy.mockRestore());
  return peak;
}

test('after each change of quality or bounds it draws what a new renderer would, and never holds two of either', async () => {
  const game = await gameWith({});
  const { renderer, frame } = game;
  const { sky } = renderer;
  const changes = [
    [() => renderer.setQuality('medium'), { quality: 'medium' }],
    [() => renderer.setBounds(wide), { quality: 'medium', bounds: wide }],
    [() => renderer.setQuality('low'), { bounds: wide }],
    [() => renderer.setBounds(narrow), {}],
  ] as const;
  let before = await game.shoot(frame);
  for (const [change, options] of changes) {
    const [fresh, held] = [await freshPicture(options), renderer.byteLength];
    const peak = await peakDuring(renderer, async () => {
      await change();
      const after = await game.shoot(frame);
      expect(maxDifference(after.data, fresh.picture.data)).toBe(0);
      expect(maxDifference(after.data, before.data)).toBeGreaterThan(20);
      before = after;
    });
    expect(peak).toBeLessThan(Math.max(held, fresh.bytes) + 2 * MIB);
    expect(renderer.byteLength).toBeLessThanOrEqual(fresh.bytes);
  }
  expect([renderer.quality, renderer.bounds, renderer.drawTarget.sampleCount]).toEqual(['low', narrow, 1]);
  expect(renderer.sky).toBe(sky);
});

test("frames go on during changes, which keep their order, a game's own meshes and a move made meanwhile", async () => {
  const game = await gameWith({ meshes: new MeshSet(world, narrow) });
  const { renderer, frame } = game;
  const before = await game.shoot(frame);
  const moved = { ...wide, origin: [-36, -8, -40] };
  const changes = Promise.all([renderer.setQuality('medium'), renderer.setQuality('low'), renderer.setBounds(wide)]);
  // The old light goes as the new bounds are begun.
  const destroy = renderer.light.destroy.bind(renderer.light);
  let meanwhile!: Promise<Pixels>;
  vi.spyOn(renderer.light, 'destroy').mockImplementation(() => {
    destroy();
    queueMicrotask(() => {
      renderer.moveTo(moved.origin);
      meanwhile = game.shoot({ ...frame, clock: new Clock({ time: 'night' }) });
    });
  });
  const timer = setInterval(() => game.draw(frame));
  await changes.finally(() => clearInterval(timer));
  expect(maxDifference((await meanwhile).data, before.data)).toBe(0);
  expect([renderer.quality, renderer.bounds]).toEqual(['low', moved]);
  expect(maxDifference((await game.shoot(frame)).data, (await freshPicture({ bounds: moved })).picture.data)).toBe(0);
});

test('a move that follows setBounds at once holds, and the exposure goes on adapting', async () => {
  const game = await gameWith({});
  const { renderer, frame } = game;
  await game.shoot({ ...frame, clock: new Clock({ time: 'night' }) });
  const atNight = await renderer.readExposure();
  for (const origin of [
    [5, -8, 5],
    [-30, -8, -30],
  ]) {
    const change = renderer.setBounds(wide);
    renderer.moveTo(origin);
    await Promise.all([change, renderer.settle()]);
    expect(renderer.bounds).toEqual({ ...wide, origin });
  }
  await game.shoot({ ...frame, elapsed: 0.016 });
  expect((await renderer.readExposure()) / atNight).toBeCloseTo(0.98, 1);
});

test('a change that is refused, or that finds no room, loses nothing', async () => {
  const game = await gameWith({});
  const { renderer, frame } = game;
  const before = await game.shoot(frame);
  await expect(renderer.setQuality('ultra' as never)).rejects.toMatchObject({ code: 'invalid-argument' });
  await expect(renderer.setBounds({ ...wide, size: [9, 0, 9] })).rejects.toMatchObject({ code: 'invalid-argument' });
  await expect(renderer.setBounds({ ...wide, size: [4000, 8, 8] })).rejects.toMatchObject({ code: 'limit-exceeded' });
  const noRoom = new Error('no room');
  vi.spyOn(Resources.prototype, 'watchMemory').mockRejectedValueOnce(noRoom);
  const held = renderer.byteLength;
  await expect(renderer.setBounds(wide)).rejects.toBe(noRoom);
  expect(renderer.bounds).toEqual(narrow);
  expect(maxDifference((await game.shoot(frame)).data, before.data)).toBe(0);
  expect(renderer.byteLength).toBeLessThanOrEqual(held);

  const pending = renderer.setBounds(wide);
  renderer.destroy();
  await expect(pending).rejects.toMatchObject({ code: 'destroyed' });
  expect(renderer.byteLength).toBe(0);
});

test('lightning and shafts hold memory only while in use, a skyless place has no shadow map, and what a game has bound stays', async () => {
  const { renderer } = await createStudio({ world, bounds: narrow, quality: 'low' }, SIZE);
  const target = createPictureTarget(device, [512, 512]);
  const heldAfter = (frames: number, frame: Partial<Frame>): number => {
    for (let count = 0; count < frames; count++)
      renderer.encode(device.createCommandEncoder(), { ...shot, sky: false, ...frame, target });
    return renderer.byteLength / MIB;
  };
  const atRest = heldAfter(IDLE_FRAMES + 1, {});
  const strikes = [{ from: [0, 60, 0], to: [0, 0, 0], seed: 1, time: -0.1 }];
  expect(heldAfter(1, { strikes, weather: new Weather() }) - atRest).toBeCloseTo(1.5, 1);
  expect(heldAfter(IDLE_FRAMES + 1, {})).toBe(atRest);
  const underSky = heldAfter(1, { sky: true });
  expect(underSky - atRest).toBeCloseTo(4, 1);
  expect(heldAfter(1, { sky: true, shafts: 1 }) - underSky).toBeCloseTo(1.5, 1);
  expect(heldAfter(IDLE_FRAMES + 1, {})).toBe(underSky);

  const lent: GPUTexture[] = [];
  const drawTranslucent: Frame['drawTranslucent'] = (_pass, _view, { color }) => void lent.push(color);
  heldAfter(1, { drawTranslucent });
  heldAfter(IDLE_FRAMES + 1, {});
  heldAfter(1, { drawTranslucent });
  expect(lent[1]).toBe(lent[0]);
  target.destroy();
});
