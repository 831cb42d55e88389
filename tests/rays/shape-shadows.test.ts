import { VoxelWorld } from 'fulgur';
import { expect, test } from 'vitest';
import { createStudio } from '../renderer/studio.js';
import { meanValue } from '../support/pictures.js';

const bounds = { origin: [-12, -1, -12], size: [25, 16, 25] };
const frame = { camera: { position: [0.5, 10, 0.5], target: [0.5, 0, 0.5], fieldOfView: 90 }, bloom: 0 };
/** On the floor: behind the post as seen from the lamp, and as far from the lamp on its other side. */
const [BEHIND, OPEN] = [
  [0.74, 0.49, 0.76, 0.51],
  [0.24, 0.49, 0.26, 0.51],
] as const;

test('in the rays mode a post darkens the floor behind it, until it is taken away', async () => {
  const world = new VoxelWorld({
    palette: [
      { name: 'air' },
      { name: 'grey', color: '#bbb' },
      { name: 'lamp', opacity: 0, emission: 15, shape: 'none' },
      { name: 'post', opacity: 0, shape: [{ min: [0.25, 0, 0.25], max: [0.75, 1, 0.75] }] },
    ],
  });
  const post = { origin: [2, 0, 0], size: [1, 2, 1] };
  world.fill(bounds, world.idOf('grey'));
  world.fill({ origin: [-11, 0, -11], size: [23, 14, 23] }, 0);
  world.fill(post, world.idOf('post'));
  world.setBlock([0, 1, 0], world.idOf('lamp'));
  const studio = await createStudio({ world, bounds, quality: 'low', lighting: 'rays' });
  const shadowing = async (): Promise<number> => {
    const picture = await studio.shoot(frame);
    return meanValue(picture, BEHIND) / meanValue(picture, OPEN);
  };
  expect(await shadowing()).toBeLessThan(0.6);
  world.fill(post, 0);
  expect(await shadowing()).toBeCloseTo(1, 1);
});
