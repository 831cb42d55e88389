import { LightMap } from 'fulgur';
import { expect, test } from 'vitest';
import { Camera } from '../../demos/pixi/camera.js';

const SIZE = [800, 560];

function mapWithLights(...positions: number[][]): LightMap {
  const map = new LightMap();
  for (const position of positions) map.lights.add({ position });
  return map;
}

function sees(camera: Camera, [x, y]: number[]): boolean {
  const { left, top, right, bottom } = camera.shot(100, 1, SIZE).area;
  return x > left && x < right && y > top && y < bottom;
}

test('the camera pans to each end of a large map, and not off it', () => {
  const [first, last] = [
    [-3000, -2000],
    [9000, 7000],
  ];
  const camera = new Camera(mapWithLights(first, last));
  for (const [pixels, end] of [
    [1e6, first],
    [-1e6, last],
  ] as const) {
    expect(sees(camera, end)).toBe(false);
    camera.pan(camera.shot(100, 1, SIZE), [pixels, pixels]);
    expect(sees(camera, end)).toBe(true);
  }
});

test('a map that lies far from the walker is in view from the start', () => {
  expect(sees(new Camera(mapWithLights([90_000, -7000])), [90_000, -7000])).toBe(true);
});
