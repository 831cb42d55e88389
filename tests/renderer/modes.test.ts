import { LIGHTING_MODES, VoxelWorld, type LightingMode, type Pixels } from 'fulgur';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { countCalls } from '../support/gpu.js';
import { changedShare, maxDifference, meanValue, pixelsIn } from '../support/pictures.js';
import { createStudio } from './studio.js';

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
  const shootAll = async (): Promise<Record<LightingMode, Pixels>> => {
    const pictures = {} as Record<LightingMode, Pixels>;
    for (const mode of LIGHTING_MODES) {
      await studio.renderer.setLighting(mode);
      pictures[mode] = await studio.shoot(frame);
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
  await expectRefusal(
    () => studio.renderer.setLighting('raytraced' as never),
    /one of "face", "vertex", "flood", "rays"/,
  );
});

test('vertex light rests while nothing changes, and a local update equals a full one', async () => {
  const world = hall();
  const studio = await createStudio({ world, bounds, quality: 'low', lighting: 'vertex' });
  const before = await studio.shoot(frame);
  const { prototype } = GPUComputePassEncoder;
  expect(countCalls(prototype, ['dispatchWorkgroups'], () => studio.draw(frame))).toHaveLength(1);
  world.setBlock([-1, 1, -6], 2);
  const edited = await studio.shoot(frame);
  expect(changedShare(before, edited)).toBeGreaterThan(0.1);
  studio.renderer.invalidate();
  expect(maxDifference((await studio.shoot(frame)).data, edited.data)).toBe(0);
});
