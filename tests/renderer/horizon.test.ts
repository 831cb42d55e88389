import { VoxelWorld } from 'fulgur';
import { expect, test } from 'vitest';
import { maxDifference, meanColor, type Region } from '../support/pictures.js';
import { createStudio } from './studio.js';

test('blocks past the horizon show the sky behind them, and near ones are untouched', async () => {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'brick', color: '#c03020' }] });
  world.fill({ origin: [-8, -4, -12], size: [6, 8, 1] }, 1);
  const studio = await createStudio({ world, bounds: { origin: [-8, -16, -48], size: [48, 32, 48] }, quality: 'low' });
  const frame = { camera: { position: [0, 0, 0], target: [0, 0, -1] }, bloom: 0 };
  const [near, far]: Region[] = [
    [0.1, 0.45, 0.2, 0.55],
    [0.7, 0.3, 0.8, 0.4],
  ];
  const open = await studio.shoot(frame);
  const exposure = await studio.renderer.readExposure();
  world.fill({ origin: [4, -16, -44], size: [30, 32, 1] }, 1);
  const walled = await studio.shoot(frame);
  // The wall changes the metered light, which is undone here.
  const even = { ...frame, exposure: exposure / (await studio.renderer.readExposure()) };
  const faded = await studio.shoot({ ...even, horizon: 40 });
  expect(maxDifference(meanColor(walled, far), meanColor(open, far))).toBeGreaterThan(40);
  for (const region of [near, far])
    expect(maxDifference(meanColor(faded, region), meanColor(open, region))).toBeLessThan(1.5);
});
