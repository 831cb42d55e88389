import { VoxelWorld, type Box, type Camera } from 'fulgur';
import { expect, test } from 'vitest';
import type { FrameSample } from '../../src/renderer/sample.js';
import { samplingFor, type SamplingRequest } from '../../src/node/sampling.js';

const bounds = { origin: [-32, -32, -16], size: [64, 64, 32] };
const perspective: Camera = { position: [0.5, 0.5, 30], target: [0.5, 0.5, 0], fieldOfView: 90 };
const orthographic: Camera = { ...perspective, orthographicHeight: 40 };

/** A wall whose face is `depth` from the cameras. */
const wall = (depth: number, bottom: number, height: number): Box => ({
  origin: [-32, bottom, 29 - depth],
  size: [64, height, 1],
});

function sampling(walls: Box[], camera: Camera, request: Partial<SamplingRequest>): Omit<FrameSample, 'index'> {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }] });
  for (const box of walls) world.fill(box, 1);
  const whole = { size: [400, 400], sunSize: 3, aperture: 1, ...request };
  return samplingFor(whole, { world, bounds, camera }, 'softwareModel');
}

test.each([
  ['the block in the middle, though most are nearer', [wall(34, 0, 1), wall(20, -32, 30)], 34],
  ['the subject under an empty middle, and not the ridge behind it', [wall(44, -1, 1), wall(20, -32, 30)], 20],
  ['the target, if all blocks are outside the bounds', [wall(5, -32, 64)], 30],
])('the lens focuses on %s', (_, walls, depth) => {
  for (const camera of [perspective, orthographic]) expect(sampling(walls, camera, {}).lens?.focus).toBeCloseTo(depth);
});

test.each([
  [{ aperture: 0 }, 12],
  [{ aperture: 0, turntable: 60 }, 4],
  [{ aperture: 9 }, 12],
  // A block on the wall takes 10 pixels, and the blur there is as wide as the lens.
  [{ aperture: 1.6, focus: 10 }, 64],
  [{ aperture: 9, focus: 10 }, 128],
  [{ aperture: 9, focus: 10, samples: 5 }, 5],
])('%j takes %d samples', (request, count) => {
  for (const camera of [perspective, orthographic])
    expect(sampling([wall(20, -32, 64)], camera, request).count).toBe(count);
});
