// Whole pictures against those kept in reference/. `RENEW_PICTURES=1` writes them afresh: look before you commit them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import {
  Clock,
  flatteringHeading,
  LEADER_SECONDS,
  LightMap,
  LIGHTING_MODES,
  Renderer2D,
  VoxelWorld,
  Weather,
  type Pixels,
  type TimeOfDay,
} from 'fulgur';
import { createPictureTarget, encodePng, readPicture } from 'fulgur/node';
import { villageScene } from 'fulgur/terrain';
import { expect, test } from 'vitest';
import { room } from '../bounce/solved.js';
import { device, submit } from '../support/gpu.js';
import { changedShare, meanError } from '../support/pictures.js';
import { createStudio } from './studio.js';

const SIZE = [192, 108];
/** Adapters round, filter and cover edges differently. In 255ths: the mean error, and what makes a pixel an outlier. */
const MEAN_ERROR = 1.5;
const OUTLIER = 24;
const OUTLIER_SHARE = 0.01;

function expectPicture(name: string, picture: Pixels): void {
  const path = join(import.meta.dirname, 'reference', `${name}.png`);
  if (process.env.RENEW_PICTURES) writeFileSync(path, encodePng(picture));
  const kept = { ...picture, data: decode(readFileSync(path)).data as Uint8Array<ArrayBuffer> };
  expect.soft(meanError(kept, picture), `${name}: mean error`).toBeLessThanOrEqual(MEAN_ERROR);
  expect.soft(changedShare(kept, picture, OUTLIER), `${name}: outliers`).toBeLessThanOrEqual(OUTLIER_SHARE);
}

const village = { world: villageScene().world, bounds: { origin: [-48, 0, -48], size: [112, 64, 112] } };
const camera = { position: [-14, 36, 44], target: [2, 31, 0] };
const at = (time: TimeOfDay): Clock => new Clock({ time, heading: flatteringHeading(camera) });

function settled(kind: string): Weather {
  const weather = new Weather({ kind });
  weather.advance(120);
  return weather;
}

test('the village by day, in a storm and in snow', async () => {
  const studio = await createStudio(village, SIZE);
  expectPicture('day', await studio.shoot({ camera, clock: at('10:00') }));
  const strikes = [{ from: [20, 120, -50], to: [0, 30, -22], time: -LEADER_SECONDS - 0.01 }];
  const storm = { clock: at('19:20'), weather: new Weather({ kind: 'storm' }), strikes, flashes: true, elapsed: 1 };
  studio.renderer.invalidate();
  expectPicture('storm', await studio.shoot({ camera, ...storm }));
  expectPicture('snow', await studio.shoot({ camera, clock: at('14:00'), weather: settled('snow') }));
});

test('a lamplit corner in each mode, none of which would pass for another', async () => {
  const corner = room(
    [8, 6, 8],
    [
      { name: 'torch', opacity: 0, emission: [5, 5, 4] },
      { name: 'red', color: '#c33' },
    ],
  );
  corner.world.setBlock([4, 1, 2], 2);
  for (const cell of [
    [2, 1, 2],
    [2, 2, 2],
    [3, 1, 4],
    [5, 2, 1],
    [1, 3, 1],
    [1, 1, 4],
  ])
    corner.world.setBlock(cell, 3);
  const studio = await createStudio({ ...corner, quality: 'low' }, SIZE);
  const pictures: Pixels[] = [];
  for (const mode of LIGHTING_MODES) {
    await studio.renderer.setLighting(mode);
    await studio.renderer.settle();
    const picture = await studio.shoot({
      camera: { position: [5.5, 3.2, 5.5], target: [2.5, 1.2, 2] },
      exposure: { face: 1, vertex: 4, flood: 4, rays: 4, bounced: 2 }[mode],
    });
    expectPicture(`corner-${mode}`, picture);
    for (const other of pictures) expect.soft(meanError(other, picture), mode).toBeGreaterThan(MEAN_ERROR);
    pictures.push(picture);
  }
});

test('the village at night, by rays and by the flood, and its grotto', async () => {
  const studio = await createStudio({ ...village, quality: 'low' }, SIZE);
  for (const mode of ['rays', 'flood'] as const) {
    await studio.renderer.setLighting(mode);
    expectPicture(`night-${mode}`, await studio.shoot({ camera, clock: at('23:00') }));
  }
  expectPicture('grotto', await studio.shoot({ camera: { position: [44, 24, 2], target: [52, 21, -8] } }));
});

test('the village at sunset in high quality, fading at a horizon', async () => {
  const studio = await createStudio({ ...village, quality: 'high' }, SIZE);
  expectPicture('high', await studio.shoot({ camera, clock: at('17:30'), horizon: 110 }));
});

test('a lamp behind stained glass, beside a pool', async () => {
  const world = new VoxelWorld({
    palette: [
      { name: 'air' },
      { name: 'stone', color: '#bbb' },
      { name: 'lamp', color: '#fed', emission: [15, 14, 12] },
      { name: 'red', color: '#f22', alpha: 0.4, opacity: 0, filter: [0, 6, 6] },
      { name: 'blue', color: '#24f', alpha: 0.4, opacity: 0, filter: [6, 4, 0] },
      { name: 'water', material: 'water', color: '#26a', alpha: 0.6, opacity: 1 },
    ],
  });
  const bounds = { origin: [0, 0, 0], size: [16, 8, 16] };
  world.fill({ origin: [0, 0, 0], size: [16, 2, 16] }, 1);
  world.fill({ origin: [2, 1, 9], size: [6, 1, 4] }, 5);
  world.fill({ origin: [3, 2, 6], size: [4, 3, 1] }, 3);
  world.fill({ origin: [8, 2, 6], size: [4, 3, 1] }, 4);
  world.setBlock([7, 3, 3], 2);
  const studio = await createStudio({ world, bounds }, SIZE);
  const glass = await studio.shoot({ camera: { position: [9, 7, 17], target: [7, 2, 6] }, clock: at('18:40') });
  expectPicture('glass', glass);
});

test('a 2D yard on a rainy night', async () => {
  const map = new LightMap();
  map.addRegion({ name: 'inn', ambient: '#543', weather: 'clear' });
  for (let tile = 0; tile < 8; tile++) map.setTile([tile % 2, tile >> 1], { region: 'inn' });
  map.setTile([3, 1], { solid: true });
  const lights = [
    { position: [150, 70], radius: 110, color: '#fc8' },
    { position: [70, 20], radius: 60, color: '#48f' },
  ];
  const renderer = await Renderer2D.create(device, { format: 'rgba8unorm' });
  const target = createPictureTarget(device, SIZE);
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const scene = device.createTexture({ size: [1, 1], format: 'rgba8unorm', usage });
  device.queue.writeTexture({ texture: scene }, Uint8Array.of(150, 140, 100, 255), {}, [1, 1]);
  const frame = { target, scene, map, lights, centre: [96, 54], clock: at('23:00'), weather: settled('rain') };
  submit((encoder) => renderer.encode(encoder, frame));
  expectPicture('2d', await readPicture(device, target));
});
