import fc from 'fast-check';
import { cameraRay, MeshSet, VoxelWorld, View, type Camera, type ChunkMesh, type MeshSource, type Vec3 } from 'fulgur';
import { expect, test, vi } from 'vitest';
import { caveWorld, floorCells, tiledWorld } from '../../bench/flood/cave-world.js';
import { cameraRays } from '../../src/core/camera-rays.js';
import { add, scale } from '../../src/core/vector.js';
import { Occlusion } from '../../src/renderer/occlusion.js';
import { extentsOf } from '../../src/renderer/quad-extents.js';
import { device } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';
import { createStudio } from './studio.js';

const SIZE = [48, 27];

test('no cell that a pixel meets is ever hidden, though in caves many chunks are', () => {
  const cave = caveWorld(128, 20);
  const { world, bounds } = tiledWorld(cave, 1);
  const [occlusion, view] = [new Occlusion(world), new View(device)];
  const meshes = [...new MeshSet(world, bounds).update().values()].filter((mesh) => mesh !== undefined);
  const chunks = meshes.map((mesh) => extentsOf(mesh).all);
  const isWithin = (cell: Vec3): boolean => cell.every((value) => value >= 0 && value < 128);
  let [inView, hidden] = [0, 0];
  const direction = fc
    .tuple(...[0, 1, 2].map(() => fc.integer({ min: -9, max: 9 })))
    .filter(([x, , z]) => x !== 0 || z !== 0);
  const eyes = [...floorCells(cave, 40).map((cell) => add(cell, [0.4, 0.6, 0.5])), [-9.5, 70.5, 40.5], [64, 140, 64]];
  const property = fc.property(
    fc.constantFrom(...eyes),
    direction,
    fc.integer({ min: 20, max: 150 }),
    (position, ahead, fieldOfView) => {
      const camera = { position, target: add(position, ahead), fieldOfView };
      view.setCamera(camera, SIZE, 'reversed');
      if (!occlusion.look(cameraRays(camera, SIZE[0] / SIZE[1]), view, bounds, meshes)) return;
      for (let pixel = 0; pixel < SIZE[0] * SIZE[1]; pixel += 7) {
        const ray = cameraRay(camera, [(pixel % SIZE[0]) + 0.01, Math.floor(pixel / SIZE[0]) + 0.99], SIZE);
        // Small steps, which may slip past a corner and so ask for more than a pixel would.
        const points = Array.from({ length: 4000 }, (_, step) => step / 20);
        const met = points.find((way) => {
          const cell = ray.origin.map((start, axis) => Math.floor(start + way * ray.direction[axis]));
          return isWithin(cell) && world.idAt(cell[0], cell[1], cell[2]) !== 0;
        });
        if (met === undefined) continue;
        const origin = add(ray.origin, scale(ray.direction, met)).map(Math.floor);
        expect(occlusion.hides({ origin, size: [1, 1, 1] })).toBe(false);
      }
      if (!isWithin(position)) return;
      const seen = chunks.filter((box) => view.sees(box));
      inView += seen.length;
      hidden += seen.filter((box) => occlusion.hides(box)).length;
    },
  );
  fc.assert(property, { seed: 27, numRuns: 40 });
  expect(hidden / inView).toBeGreaterThan(0.25);
  view.destroy();
});

test('what a wall hides is not drawn, until a hole is dug, the eye enters the wall or the near plane cuts it away', async () => {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'rock' }, { name: 'red', color: '#f00' }] });
  const bounds = { origin: [0, 0, 0], size: [16, 16, 96] };
  world.fill({ origin: [0, 0, 8], size: [16, 16, 4] }, 1);
  world.fill({ origin: [0, 0, 70], size: [16, 16, 1] }, 2);
  let isLagging = false;
  const gameMeshes = (change: Partial<ChunkMesh>): MeshSource => {
    const set = new MeshSet(world, bounds);
    return {
      update: () =>
        new Map([...(isLagging ? [] : set.update())].map(([key, mesh]) => [key, mesh && { ...mesh, ...change }])),
    };
  };
  const studio = await createStudio({ world, bounds, quality: 'low', meshes: gameMeshes({}) }, SIZE);
  // Meshes that do not tell their opaque cubes hide nothing.
  const whole = await createStudio(
    { world, bounds, quality: 'low', meshes: gameMeshes({ opaqueCubes: undefined }) },
    SIZE,
  );
  const draws = vi.spyOn(GPURenderPassEncoder.prototype, 'drawIndexed');
  const spared = async (own: Partial<Camera>, culling = studio): Promise<number> => {
    const camera = { position: [8.5, 8.5, 3], target: [8.5, 8.5, 70], ...own };
    const frame = { camera, sky: false, ambient: '#fff' };
    draws.mockClear();
    const [picture, culledDraws] = [await culling.shoot(frame), draws.mock.calls.length];
    expect(maxDifference(picture.data, (await whole.shoot(frame)).data)).toBe(0);
    return draws.mock.calls.length - 2 * culledDraws;
  };
  const withOwnMeshes = await createStudio({ world, bounds, quality: 'low' }, SIZE);
  expect(await spared({}, withOwnMeshes)).toBeGreaterThan(0);
  expect(await spared({})).toBeGreaterThan(0);
  expect(await spared({ position: [8.5, 8.5, 9] })).toBe(0);
  expect(await spared({ near: 10 })).toBe(0);
  const hole = { origin: [8, 8, 8], size: [1, 1, 4] };
  world.fill(hole, 0);
  expect(await spared({})).toBe(0);

  // The hole is drawn until the worker has meshed what fills it.
  isLagging = true;
  world.fill(hole, 1);
  expect(await spared({})).toBe(0);
  isLagging = false;
  expect(await spared({})).toBeGreaterThan(0);
});
