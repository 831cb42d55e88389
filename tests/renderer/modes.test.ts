import { Clock, LIGHTING_MODES, MeshSet, VoxelWorld, type Frame, type LightingMode, type Pixels } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { createPictureTarget } from 'fulgur/node';
import { expect, test, vi } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { countCalls, device } from '../support/gpu.js';
import { changedShare, maxDifference, meanColor, meanValue, pixelsIn } from '../support/pictures.js';
import { createStudio, lookingDown, plain } from './studio.js';

const bounds = { origin: [-12, -1, -12], size: [120, 16, 25] };
const frame = { camera: { position: [0.5, 10, 0.5], target: [0.5, 0, 0.5], fieldOfView: 90 }, bloom: 0 };
/** On the floor: behind the pillar as seen from the lamp, and as far from the lamp on its other side. */
const [BEHIND, OPEN] = [
  [0.74, 0.49, 0.76, 0.51],
  [0.24, 0.49, 0.26, 0.51],
] as const;

function hall(): VoxelWorld {
  const world = new VoxelWorld({
    palette: [
      { name: 'air' },
      { name: 'grey', color: '#bbb' },
      { name: 'lamp', opacity: 0, emission: 15, shape: 'none' },
    ],
  });
  world.fill(bounds, 1);
  world.fill({ origin: [-11, 0, -11], size: [118, 14, 23] }, 0);
  world.fill({ origin: [2, 0, 0], size: [1, 2, 1] }, 1);
  world.setBlock([0, 1, 0], 2);
  return world;
}

test('the four modes switch live, look as they should, and follow edits made while hidden', async () => {
  const world = hall();
  const studio = await createStudio({ world, bounds, quality: 'low' });
  const shootAll = async (place: Partial<Frame> = {}): Promise<Record<LightingMode, Pixels>> => {
    const pictures = {} as Record<LightingMode, Pixels>;
    for (const mode of LIGHTING_MODES) {
      await studio.renderer.setLighting(mode);
      pictures[mode] = await studio.shoot({ ...frame, ...place });
    }
    return pictures;
  };
  const { face, vertex, flood, rays } = await shootAll();
  const shadowing = (picture: Pixels): number => meanValue(picture, BEHIND) / meanValue(picture, OPEN);
  expect(shadowing(face)).toBeCloseTo(1, 1);
  expect(meanValue(face, [0, 0, 0.05, 0.05])).toBeCloseTo(meanValue(face, OPEN), -0.5);
  expect(changedShare(vertex, flood, 6)).toBeLessThan(0.02);
  expect([shadowing(flood) > 0.65, shadowing(rays) < 0.4]).toEqual([true, true]);

  await studio.renderer.setLighting('vertex', 'rays');
  const both = await studio.shoot({ ...frame, split: 0.25 });
  expect(maxDifference(pixelsIn(both, [0, 0, 0.25, 1]).flat(), pixelsIn(vertex, [0, 0, 0.25, 1]).flat())).toBe(0);
  expect(maxDifference(pixelsIn(both, [0.25, 0, 1, 1]).flat(), pixelsIn(rays, [0.25, 0, 1, 1]).flat())).toBe(0);

  await studio.renderer.setLighting('face');
  world.setBlock([0, 1, 0], 0);
  const dark = await shootAll();
  expect([dark.vertex, dark.flood, dark.rays].map((picture) => meanValue(picture) < 12)).toEqual([true, true, true]);
  expect(meanValue(await studio.shoot({ ...frame, lights: [{ position: [0.5, 1.5, 0.5] }] }), OPEN)).toBeGreaterThan(
    80,
  );
  const place = { sky: false, ambient: [0.1, 0, 0], fog: { color: [0, 0, 0.2], distance: 20 } };
  const nether = await shootAll(place);
  for (const mode of LIGHTING_MODES.filter((each) => each !== 'face')) {
    // The fog hides 0.59 of the floor, which shows half the ambient light at an exposure of 5.6.
    expect.soft(maxDifference(meanColor(nether[mode], OPEN), [91, 0, 92]), mode).toBeLessThan(6);
  }
  await expectRefusal(
    () => studio.renderer.setLighting('raytraced' as never),
    /one of "face", "vertex", "flood", "rays"/,
  );
});

test('a frame with no change dispatches only the two kernels of the meter, and a local update equals a full one', async () => {
  const world = hall();
  const studio = await createStudio({ world, bounds, quality: 'low', lighting: 'vertex' });
  const before = await studio.shoot(frame);
  const { prototype } = GPUComputePassEncoder;
  expect(countCalls(prototype, ['dispatchWorkgroups'], () => studio.draw(frame))).toHaveLength(2);
  world.setBlock([-1, 1, -6], 2);
  const edited = await studio.shoot(frame);
  expect(changedShare(before, edited)).toBeGreaterThan(0.1);
  studio.renderer.invalidate();
  expect(maxDifference((await studio.shoot(frame)).data, edited.data)).toBe(0);
});

test('all modes draw the meshes that they are given, and hold no geometry of their own', async () => {
  const [world, meshed] = [hall(), hall()];
  const studio = await createStudio({ world, bounds, quality: 'low', meshes: new MeshSet(meshed, bounds) });
  studio.draw(frame);
  const bytes: Partial<Record<LightingMode, number>> = {};
  for (const mode of LIGHTING_MODES) {
    await studio.renderer.setLighting(mode);
    meshed.setBlock([-3, 0, -3], 0);
    const bare = await studio.shoot(frame);
    meshed.setBlock([-3, 0, -3], 1);
    expect(changedShare(bare, await studio.shoot(frame)), `${mode}: the share that changed`).toBeGreaterThan(0.001);
    bytes[mode] = studio.renderer.byteLength;
  }
  expect(bytes).toMatchObject({ vertex: bytes.face, flood: bytes.face });
});

test('the flood and the rays share one grid, which an edit reaches once, also after it has widened and moved', async () => {
  const world = hall();
  const studio = await createStudio({ world, bounds, quality: 'low' });
  studio.draw(frame);
  await studio.renderer.setLighting('rays');
  const moved = { ...bounds, origin: [-17, -2, -9] };
  studio.renderer.moveTo(moved.origin);
  studio.draw(frame);
  world.setBlock([-1, 1, 0], 1);
  const uploads = vi.spyOn(device.queue, 'writeTexture');
  const picture = await studio.shoot(frame);
  expect(uploads.mock.calls.map(([{ texture }]) => texture.label)).toEqual(['Renderer block ids', 'Renderer bricks']);
  uploads.mockRestore();
  expect(maxDifference(await studio.renderer.light.read(), new CpuFloodLight({ world, bounds: moved }).read())).toBe(0);
  const fresh = await createStudio({ world, bounds: moved, quality: 'low', lighting: 'rays' });
  expect(maxDifference((await fresh.shoot(frame)).data, picture.data)).toBeLessThanOrEqual(1);
});

test('a renderer that is destroyed while it sets up a mode says so, and a hidden mode is invalidated too', async () => {
  const scene = plain([{ name: 'lamp', emission: 15 }], 4);
  const studio = await createStudio({ ...scene, quality: 'low', lighting: 'rays' }, [32, 32]);
  const frame = { camera: lookingDown([0, 0, 0], 6), clock: new Clock({ time: 'night' }) };
  scene.world.setBlock([2, 1, 0], 2);
  studio.renderer.encode(device.createCommandEncoder(), { ...frame, target: createPictureTarget(device, [8, 8]) });
  await studio.renderer.setLighting('flood');
  studio.renderer.invalidate();
  await studio.renderer.setLighting('rays');
  const fresh = await createStudio({ ...scene, quality: 'low', lighting: 'rays' }, [32, 32]);
  expect(changedShare(await studio.shoot(frame), await fresh.shoot(frame), 0)).toBe(0);

  const { renderer } = await createStudio({ ...scene, quality: 'low' }, [8, 8]);
  const switching = renderer.setLighting('rays');
  renderer.destroy();
  await expectRefusal(() => switching, /destroyed/, 'destroyed');
});
