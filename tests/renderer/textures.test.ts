import { VoxelWorld, type BlockDefinition, type Pixels } from 'fulgur';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { countCalls, device } from '../support/gpu.js';
import { maxDifference, meanColor } from '../support/pictures.js';
import { createStudio } from './studio.js';

function plain(side: number, rgb: readonly number[]): Pixels {
  const data = new Uint8Array(4 * side * side);
  new Uint32Array(data.buffer).fill(rgb[0] | (rgb[1] << 8) | (rgb[2] << 16) | (255 << 24));
  return { width: side, height: side, data };
}

const textured = (all: Pixels): BlockDefinition => ({ name: 'tile', textures: { all } });
const colorOf = (index: number): number[] =>
  [index % 11, Math.floor(index / 11) % 11, Math.floor(index / 121)].map((step) => 30 + 20 * step);
const options = { bounds: { origin: [0, 0, 0], size: [40, 30, 1] }, quality: 'low', lighting: 'face' } as const;
const frame = { camera: { position: [20, 15, 40], target: [20, 15, 0] }, bloom: 0 };

test('1,200 textures of mixed sizes each show their own colour, also when they come one by one', async () => {
  const [world, painted] = [0, 1].map(() => new VoxelWorld({ palette: [{ name: 'air' }] }));
  const studio = await createStudio({ ...options, world }, [160, 120]);
  for (let index = 0; index < 1200; index++) {
    const cell = [index % 40, Math.floor(index / 40), 0];
    world.setBlock(
      cell,
      world.addBlockType(textured(plain(index === 600 ? 512 : [16, 1, 8, 3, 32][index % 5], colorOf(index)))),
    );
    painted.setBlock(
      cell,
      painted.addBlockType({ name: 'tile', color: `#${Buffer.from(colorOf(index)).toString('hex')}` }),
    );
    if (index % 100 === 0) studio.draw(frame);
  }
  const expected = await (await createStudio({ ...options, world: painted }, [160, 120])).shoot(frame);
  expect(maxDifference((await studio.shoot(frame)).data, expected.data)).toBeLessThanOrEqual(1);

  world.addBlockType(textured(plain(16, [0, 0, 0])));
  // Its optics and its five mips, and none of the others'.
  expect(countCalls(device.queue, ['writeTexture'], () => studio.draw(frame))).toHaveLength(6);
});

test('a picture is copied as it is added, so one canvas can paint many blocks', async () => {
  const [world, canvas] = [new VoxelWorld({ palette: [{ name: 'air' }] }), plain(4, [255, 0, 0])];
  world.fill({ origin: [0, 0, 0], size: [20, 30, 1] }, world.addBlockType(textured(canvas)));
  canvas.data.set(plain(4, [0, 255, 0]).data);
  world.fill({ origin: [20, 0, 0], size: [20, 30, 1] }, world.addBlockType(textured(canvas)));
  canvas.data.fill(0);
  const picture = await (await createStudio({ ...options, world })).shoot(frame);
  const strongest = (left: number): number =>
    meanColor(picture, [left, 0.4, left + 0.1, 0.6]).findIndex((value) => value > 150);
  expect([strongest(0.3), strongest(0.6)]).toEqual([0, 1]);
});

test('the texture that does not fit is refused by that call, and changes nothing', async () => {
  const world = new VoxelWorld({ palette: [{ name: 'air' }] });
  for (let count = 0; count < 1023; count++) world.addBlockType(textured(plain(128, [0, 0, 0])));
  await expectRefusal(
    () => world.addBlockType(textured(plain(128, [0, 0, 0]))),
    /no room.*1,023 of 128/,
    'limit-exceeded',
  );
  expect(world.addBlockType(world.palette[1])).toBe(1024);
  expect(world.addBlockType(textured(plain(16, [0, 0, 0])))).toBe(1025);
});
