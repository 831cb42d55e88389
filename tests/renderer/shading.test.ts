import { Clock, VoxelWorld, Weather, type BlockDefinition, type Camera, type Pixels } from 'fulgur';
import { expect, test } from 'vitest';
import { srgbToLinear } from '../../src/core/color.js';
import { expectRefusal } from '../support/errors.js';
import { countCalls, creationsDuring, device } from '../support/gpu.js';
import { changedShare, maxDifference, meanColor, meanValue, pixelAt, pixelsIn } from '../support/pictures.js';
import { createStudio } from './studio.js';

const checkers: Pixels = {
  width: 2,
  height: 2,
  data: Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255),
};
const palette: BlockDefinition[] = [
  { name: 'air' },
  { name: 'white', color: '#fff' },
  { name: 'bright', opacity: 0, emission: 15, shape: 'none' },
  { name: 'warm', opacity: 0, emission: [15, 13, 11], shape: 'none' },
  { name: 'checkers', textures: { all: checkers } },
  { name: 'blue glass', opacity: 0, color: '#00f', alpha: 0.5 },
  { name: 'glowing', emission: [12, 8, 8] },
];
const [AIR, WHITE, BRIGHT, WARM, CHECKERS, BLUE_GLASS, GLOWING] = palette.keys();
const bounds = { origin: [-20, -1, -20], size: [41, 40, 41] };
/** A closed sky lights all four sides alike. */
const overcast = new Weather({ kind: 'overcast', kinds: { overcast: { cloudCover: 1, haze: 0 } } });
const fromAbove = (height: number): Camera => ({
  position: [0.5, height, 0.5],
  target: [0.5, 0, 0.5],
  fieldOfView: 90,
});

function floorWorld(): VoxelWorld {
  const world = new VoxelWorld({ palette });
  world.fill({ origin: bounds.origin, size: bounds.size.with(1, 1) }, WHITE);
  return world;
}

/** The floor, in a sealed hall. */
function hallWorld(): VoxelWorld {
  const world = new VoxelWorld({ palette });
  world.fill(bounds, WHITE);
  world.fill({ origin: [-19, 0, -19], size: [39, 38, 39] }, AIR);
  return world;
}

test('a sealed cell stays dark beside a lit one that it touches along an edge', async () => {
  const world = new VoxelWorld({ palette });
  world.fill(bounds, WHITE);
  world.setBlock([0, 5, 0], AIR);
  const studio = await createStudio({ world, bounds });
  const cameras = [
    [1, 5.5, 1],
    [1, 6, 0.5],
    [0, 5, 0],
  ].map((target) => ({ position: [0.4, 5.4, 0.4], target, fieldOfView: 120 }));
  const dark = await Promise.all(cameras.map((camera) => studio.shoot({ camera })));
  for (const cell of [
    [1, 5, 1],
    [1, 6, 0],
    [-1, 4, -1],
    [0, 4, -1],
  ])
    world.setBlock(cell, BRIGHT);
  for (const [index, camera] of cameras.entries()) {
    expect(maxDifference((await studio.shoot({ camera })).data, dark[index].data)).toBe(0);
    expect(Math.max(...pixelsIn(dark[index]).flat())).toBeLessThan(16);
  }
});

test('the occlusion round a block is the same after each quarter turn', async () => {
  const world = floorWorld();
  world.setBlock([0, 0, 0], WHITE);
  const picture = await (
    await createStudio({ world, bounds })
  ).shoot({ camera: fromAbove(4), weather: overcast, exposure: 0.4 });
  const turned = pixelsIn(picture).map((_, at) => pixelAt(picture, 127 - (at >> 7), at % 128));
  expect(maxDifference(turned.flat(), pixelsIn(picture).flat())).toBeLessThanOrEqual(1);
  expect(pixelAt(picture, 64 + 12, 64)[1]).toBeLessThan(pixelAt(picture, 64 + 40, 64)[1] - 12);
});

test('a lamp of (15, 13, 11) keeps its hue from 2 cells to 8, and has no red ring', async () => {
  const world = hallWorld();
  world.setBlock([0, 0, 0], WARM);
  const studio = await createStudio({ world, bounds }, [256, 256]);
  const picture = await studio.shoot({ camera: fromAbove(16), bloom: 0, exposure: 0.25 });
  const ratiosAt = (shot: Pixels, cells: number): number[] => {
    const x = (128 + 8 * cells) / 256;
    const [red, green, blue] = meanColor(shot, [x - 0.008, 0.49, x + 0.008, 0.51]).map((value) =>
      srgbToLinear(value / 255),
    );
    return [green / red, blue / red];
  };
  expect(maxDifference(ratiosAt(picture, 2), [0.74 ** 2, 0.74 ** 4])).toBeLessThan(0.02);
  expect(maxDifference(ratiosAt(picture, 2), ratiosAt(picture, 8))).toBeLessThan(0.03);
  const brighter = await studio.shoot({ camera: fromAbove(16), bloom: 0, exposure: 4 });
  for (let cells = 9; cells <= 15; cells += 0.5) expect(ratiosAt(brighter, cells)[1]).toBeGreaterThan(0.74 ** 4 - 0.03);
});

test('a texture repeats across a merged quad, upright and unmirrored on every side', async () => {
  const world = floorWorld();
  world.fill({ origin: [-2, 0, -2], size: [4, 4, 4] }, CHECKERS);
  const studio = await createStudio({ world, bounds });
  for (const [x, z] of [
    [4, 0],
    [-4, 0],
    [0, 4],
    [0, -4],
  ]) {
    const picture = await studio.shoot({
      camera: { position: [x, 2, z], target: [0, 2, 0], fieldOfView: 90 },
      weather: overcast,
      bloom: 0,
    });
    for (const [left, top] of [
      [0, 0],
      [96, 32],
      [32, 64],
    ]) {
      const strongest = [
        [8, 8],
        [24, 8],
        [8, 24],
      ]
        .map(([dx, dy]) => pixelAt(picture, left + dx, top + dy))
        .map((rgb) => rgb.indexOf(Math.max(...rgb)));
      expect(strongest).toEqual([0, 1, 2]);
    }
  }
});

test('glass tints what is behind it, an emitter glows in the dark, and new palette entries are drawn', async () => {
  const world = hallWorld();
  world.setBlock([0, 0, 0], GLOWING);
  const studio = await createStudio({ world, bounds });
  const centre = async (): Promise<number[]> =>
    pixelAt(await studio.shoot({ camera: fromAbove(6), exposure: 0.5 }), 64, 64);
  const bare = await centre();
  expect([bare[0] > 200, bare[0] > bare[2] + 40]).toEqual([true, true]);
  world.setBlock([0, 2, 0], BLUE_GLASS);
  const tinted = await centre();
  expect(tinted[0]).toBeLessThan(bare[0] - 10);
  expect(tinted[0]).toBeGreaterThan(100);
  expect(tinted[2]).toBeGreaterThan(tinted[1]);
  world.setBlock(
    [0, 3, 0],
    world.addBlockType({
      name: 'green lamp',
      emission: [4, 15, 4],
      textures: { '-y': { ...checkers } },
      color: '#0f0',
    }),
  );
  expect((await centre())[1]).toBeGreaterThan((await centre())[0] + 80);
});

test('the sun casts a shadow that follows an edit', async () => {
  const world = floorWorld();
  const studio = await createStudio({ world, bounds });
  const frame = { camera: fromAbove(8), clock: new Clock({ time: '12:00' }), bloom: 0 };
  const bare = await studio.shoot(frame);
  // At noon in April the sun stands 51° high in the south, so a roof at 10 shades the floor 8 blocks north.
  world.fill({ origin: [-2, 10, 7], size: [5, 1, 5] }, WHITE);
  const shaded = await studio.shoot(frame);
  expect(meanValue(shaded, [0.45, 0.45, 0.55, 0.55])).toBeLessThan(meanValue(bare, [0.45, 0.45, 0.55, 0.55]) - 40);
  expect(Math.abs(meanValue(shaded, [0, 0, 0.2, 0.2]) - meanValue(bare, [0, 0, 0.2, 0.2]))).toBeLessThan(6);
});

test('a steady frame creates nothing, and night needs no relight', async () => {
  const studio = await createStudio({ world: floorWorld(), bounds });
  const [weather, clock] = [new Weather({ kind: 'storm' }), new Clock()];
  const frame = { camera: fromAbove(8), weather, clock, strikes: [{ from: [0, 60, 0], to: [3, 0, 3], time: 0 }] };
  weather.advance(0.25);
  studio.draw(frame);
  weather.advance(0.02);
  clock.setTime('night');
  expect(creationsDuring(() => studio.draw(frame))).toEqual([]);
  expect(studio.renderer.light.changed).toEqual([]);
});

test('chunks outside the frustum are not drawn', async () => {
  const studio = await createStudio({ world: floorWorld(), bounds });
  const drawsFor = (target: number[]): number =>
    countCalls(GPURenderPassEncoder.prototype, ['drawIndexed'], () =>
      studio.draw({ camera: { position: [0, 5, 0], target }, weather: overcast }),
    ).length;
  // The sky, and the edge of the bounds.
  expect(drawsFor([0, 9, 0.1])).toBe(2);
  expect(drawsFor([0, 0, 0.1])).toBeGreaterThan(5);
});

test('the picture is the same a million blocks from the origin, also after moveTo', async () => {
  const [world, far] = [floorWorld(), 1_000_000];
  world.setBlock([0, 0, 0], CHECKERS);
  world.setBlock([2, 0, 0], WARM);
  world.setBlocks({ ...bounds, origin: [far - 20, -1, -far - 20] }, world.getBlocks(bounds));
  const studio = await createStudio({ world, bounds });
  const near = await studio.shoot({ camera: { position: [4.3, 3, 5.1], target: [0, 0, 0] } });
  studio.renderer.moveTo([far - 20, -1, -far - 20]);
  const moved = await studio.shoot({ camera: { position: [far + 4.3, 3, -far + 5.1], target: [far, 0, -far] } });
  expect(changedShare(near, moved, 2)).toBeLessThan(0.002);
});

test('a bad frame is refused before anything is recorded', async () => {
  const studio = await createStudio({ world: floorWorld(), bounds });
  const camera = fromAbove(8);
  await expectRefusal(() => studio.draw({ camera: { position: [0, 0, 0], target: [0, 0, 0] } }), /camera.target/);
  await expectRefusal(
    () => studio.draw({ camera, strikes: [{ from: [0, 9, 0], to: [0, 0, 0], time: NaN }] }),
    /strikes\[0\].time/,
  );
  await expectRefusal(() => studio.draw({ camera, atmosphere: { aerosols: -1 } }), /aerosols/);
  const target = device.createTexture({ size: [4, 4], format: 'bgra8unorm', usage: GPUTextureUsage.RENDER_ATTACHMENT });
  await expectRefusal(() => studio.renderer.encode(device.createCommandEncoder(), { camera, target }), /target.format/);
  expect(meanValue(await studio.shoot({ camera }))).toBeGreaterThan(150);
});
