import fc from 'fast-check';
import { BouncedLight, VoxelWorld, type BlockFace, type BouncedLightOptions, type BounceState } from 'fulgur';
import { expect, test } from 'vitest';
import { exposedFaces } from '../../bench/bounce/path-tracer.js';
import { errorOf, faceErrorsOf } from '../../bench/bounce/scenes.js';
import { forEachCell, type Box } from '../../src/core/box.js';
import { device, encode } from '../support/gpu.js';
import { ON_FACE, sample } from './sample.js';
import { BLOCKS, DAY, field, meanOf, room, settle, solved } from './solved.js';

const WINDOW = { origin: [0, 2, 3], size: [1, 3, 4] };

/** Settles, and holds the faces in a box to those of a fresh solve. */
async function expectFresh(
  bounce: BouncedLight,
  options: BouncedLightOptions,
  state: BounceState,
  box: Box = bounce.bounds,
): Promise<Float32Array> {
  settle(bounce);
  const fresh = await solved(
    { ...options, bounds: bounce.bounds, raysPerFrame: undefined },
    { ...state, focus: undefined },
  );
  const faces = exposedFaces(options.world, box);
  const [got, wanted] = [await bounce.readFaces(faces), await fresh.readFaces(faces)];
  fresh.destroy();
  expect(errorOf(got, wanted)).toBeLessThan(0.03);
  expect(faceErrorsOf(got, wanted).filter((error) => error > 0.15).length).toBeLessThanOrEqual(0.01 * faces.length);
  return got;
}

test("after random edits, moves and turns of the sun, the settled light is a fresh one's", async () => {
  const cell = fc.tuple(
    fc.integer({ min: -10, max: 20 }),
    fc.integer({ min: -2, max: 9 }),
    fc.integer({ min: -6, max: 14 }),
  );
  const change = fc.record({ cell, id: fc.integer({ min: 0, max: 9 }), frames: fc.integer({ min: 0, max: 12 }) });
  await fc.assert(
    fc.asyncProperty(fc.array(change, { minLength: 12, maxLength: 20 }), async (changes) => {
      const { world } = room([12, 7, 10], BLOCKS);
      world.fill({ origin: [-12, -1, -8], size: [36, 1, 28] }, 1);
      world.fill(WINDOW, 0);
      const options = {
        world,
        bounds: { origin: [-2, -1, -2], size: [15, 8, 13] },
        raysPerFace: 256,
        raysPerFrame: 2 ** 17,
      };
      const bounce = await BouncedLight.create(device, options);
      let state = { ...DAY, focus: [4, 2, 4] };
      for (const { cell: place, id, frames } of changes) {
        if (id <= 6) world.fill({ origin: place, size: [1 + (frames % 3), 1, 2] }, id);
        else if (id < 9) bounce.moveTo(place.map((value) => (value >> 1) - 4));
        else state = { ...state, sun: { ...DAY.sun, direction: place.with(1, 9) } };
        bounce.set(state);
        for (let frame = 0; frame < frames; frame++) encode(bounce);
      }
      await expectFresh(bounce, options, state);
      bounce.destroy();
    }),
    { seed: 14, numRuns: 4, endOnFailure: true },
  );
});

test.each([0, 40])(
  'within 30 frames of opening or closing a window, a room amid %i blocks of ground is within 10% of settled',
  async (around) => {
    const { world, bounds: house } = room([12, 7, 10], [], 0.6);
    const bounds = { origin: [-around, -8, -around], size: [12 + 2 * around, 16, 10 + 2 * around] };
    // It goes on below and beside the bounds, so that only its top has faces.
    if (around > 0) world.fill({ origin: [-64, -16, -64], size: [128, 16, 128] }, 1);
    world.fill({ origin: [11, 3, 7], size: [1, 1, 1] }, 0);
    const [bounce, faces] = [await solved({ world, bounds }), exposedFaces(world, house)];
    for (const id of [0, 1]) {
      const before = await bounce.readFaces(faces);
      world.fill(WINDOW, id);
      for (let frame = 0; frame < 30; frame++) encode(bounce);
      const soon = await bounce.readFaces(faces);
      settle(bounce);
      const settled = await bounce.readFaces(faces);
      expect(errorOf(before, settled)).toBeGreaterThan(0.5);
      expect(errorOf(soon, settled)).toBeLessThan(0.1);
    }
  },
);

test('a sealed room is exactly black: once it is closed again, along an edge, under slabs, and where the bounds cut it', async () => {
  const { world, bounds } = room([20, 6, 8], BLOCKS, 0.9);
  const faces = exposedFaces(world, bounds).filter(({ cell: [x] }) => x < 7);
  world.fill(WINDOW, 0);
  const bounce = await solved({ world, bounds: { origin: [-8, 0, 0], size: [16, 8, 8] }, raysPerFace: 64 });
  expect(meanOf(await bounce.readFaces(faces))).toBeGreaterThan(0.05);
  world.fill(WINDOW, 1);
  world.fill({ origin: [0, 5, 0], size: [20, 1, 1] }, 3);
  world.fill({ origin: [2, 5, 2], size: [4, 1, 4] }, 6);
  settle(bounce);
  expect(new Set(await bounce.readFaces(faces))).toEqual(new Set([0]));
});

test('an edit counts although the window had shrunk away from it, and the least budget settles', async () => {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }] });
  world.fill({ origin: [19, 0, 8], size: [1, 1, 1] }, 1);
  const bounds = { origin: [4, 0, 0], size: [16, 8, 16] };
  const bounce = await solved({ world, bounds, raysPerFace: 2048, raysPerFrame: 4096 });
  bounce.moveTo([0, 0, 0]);
  encode(bounce);
  world.fill({ origin: [17, 20, -20], size: [20, 1, 60] }, 1);
  encode(bounce);
  bounce.moveTo(bounds.origin);
  settle(bounce);
  const [fresh, faces] = [await solved({ world, bounds, raysPerFace: 2048 }), exposedFaces(world, bounds)];
  expect(errorOf(await bounce.readFaces(faces), await fresh.readFaces(faces))).toBeLessThan(0.001);
});

test('a tower takes the sun from a door 70 cells away, and so from the room behind it', async () => {
  const { world, bounds } = field([96, 32, 16]);
  const house = { origin: [2, 1, 3], size: [12, 6, 9] };
  world.fill(house, 1);
  world.fill({ origin: [3, 1, 4], size: [10, 5, 7] }, 0);
  world.fill({ origin: [13, 1, 7], size: [1, 3, 2] }, 0);
  const options = { world, bounds };
  const state = { sky: [0.02, 0.02, 0.02], sun: { direction: [4, 1, 0], color: [1, 1, 1] } };
  const bounce = await solved(options, state);
  const sunlit = await bounce.readFaces(exposedFaces(world, house));
  world.fill({ origin: [84, 1, 6], size: [2, 24, 4] }, 1);
  expect(meanOf(await expectFresh(bounce, options, state, house))).toBeLessThan(0.3 * meanOf(sunlit));
});

test('a high wall that comes into the window, or leaves it, shades the land far from the edge', async () => {
  const { world, bounds } = field([48, 40, 24]);
  world.fill({ origin: [52, 1, -8], size: [1, 39, 40] }, 2);
  const options = { world, bounds, raysPerFace: 128 };
  const bounce = await solved(options);
  const far = { origin: [16, 0, 0], size: [16, 8, 24] };
  for (const x of [8, 0]) {
    const before = await bounce.readFaces(exposedFaces(world, far));
    bounce.moveTo([x, 0, 0]);
    expect(errorOf(before, await expectFresh(bounce, options, DAY, far))).toBeGreaterThan(0.03);
  }
});

test('a gallery follows its lamp and its one hole to the far end', async () => {
  const scene = room([72, 4, 4], BLOCKS, 0.8);
  const options = { ...scene, raysPerFace: 64 };
  const bounce = await solved(options);
  const end: BlockFace[] = [{ cell: [71, 2, 1], face: '-x' }];
  scene.world.setBlock([0, 2, 1], 3);
  await expectFresh(bounce, options, DAY);
  expect(meanOf(await bounce.readFaces(end))).toBeGreaterThan(3e-4);
  scene.world.setBlock([0, 2, 1], 0);
  await expectFresh(bounce, options, DAY);
  scene.world.setBlock([0, 2, 1], 1);
  expect(new Set(await expectFresh(bounce, options, DAY))).toEqual(new Set([0]));
});

test('a wall that is built a block at a time, too far off for any one to matter, is noticed', async () => {
  const { world, bounds } = field([48, 24, 24]);
  const facing = { origin: [4, 1, 4], size: [2, 6, 16] };
  world.fill({ ...facing, size: [1, 6, 16] }, 1);
  const [options, state] = [{ world, bounds, raysPerFace: 128, raysPerFrame: 2 ** 12 }, { sky: [1, 1, 1] }];
  const bounce = await solved(options, state);
  const before = await bounce.readFaces(exposedFaces(world, facing));
  forEachCell({ origin: [26, 1, 0], size: [1, 20, 24] }, (...cell) => {
    world.setBlock(cell, 2);
    encode(bounce);
  });
  expect(errorOf(before, await expectFresh(bounce, options, state, facing))).toBeGreaterThan(0.06);
});

test('a lamp that is too faint to follow by day is made up for at dusk', async () => {
  const { world, bounds } = field([96, 8, 8]);
  const far = { origin: [88, 1, 0], size: [8, 6, 8] };
  world.fill({ origin: [95, 1, 0], size: [1, 6, 8] }, 1);
  const options = { world, bounds, raysPerFace: 32 };
  const bounce = await solved(options, { sky: [1, 1, 1] });
  world.setBlock([2, 3, 4], 3);
  settle(bounce);
  bounce.set({});
  expect(bounce.settled).toBe(false);
  expect(meanOf(await expectFresh(bounce, options, {}, far))).toBeGreaterThan(1e-4);
});

test('one block costs a few hundredths of the first solve however large the window is, and a move by 8 little more', async () => {
  const costs: { first: number; block: number; move: number }[] = [];
  for (const side of [96, 192]) {
    const { world, bounds } = field([side, 16, side]);
    const bounce = await solved({ world, bounds, raysPerFace: 32, raysPerFrame: 2 ** 21 });
    const raysOf = async (event: () => void): Promise<number> => {
      const before = await bounce.readCounts();
      event();
      settle(bounce);
      return (await bounce.readCounts()).rays - before.rays;
    };
    const first = (await bounce.readCounts()).rays;
    const block = await raysOf(() => world.setBlock([50, 9, 50], 1));
    costs.push({ first, block, move: await raysOf(() => bounce.moveTo([8, 0, 0])) });
  }
  const [small, large] = costs;
  expect(small.block).toBeGreaterThan(0);
  expect(large.block).toBeLessThan(0.03 * large.first);
  expect(large.block / small.block).toBeCloseTo(1, 0.5);
  expect(large.move).toBeLessThan(0.15 * large.first);
});

test('a torch lights a hall in the next frame, and without it the hall darkens evenly, to nothing', async () => {
  const scene = room([32, 6, 8], BLOCKS);
  const bounce = await solved({ ...scene, raysPerFrame: 2 ** 21 }, { focus: [4, 2, 4] });
  const points = Array.from({ length: 60 }, (_, at) => [1.25 + at / 2, 0.5, 4.5, 3]);
  const floor = async (): Promise<number[]> => (await sample(bounce, ON_FACE, points)).map(([red]) => red);
  scene.world.setBlock([3, 3, 2], 4);
  encode(bounce);
  expect(Math.min(...(await floor()))).toBeGreaterThan(0);
  settle(bounce);
  const lit = await floor();

  scene.world.setBlock([3, 3, 2], 0);
  const drops: number[] = [];
  let before = lit;
  for (let frame = 0; frame < 30; frame++) {
    encode(bounce);
    const now = await floor();
    const left = now.map((value, at) => value / lit[at]);
    expect(Math.max(...left.slice(1).map((share, at) => Math.abs(share - left[at]))), 'a seam').toBeLessThan(0.12);
    drops.push(Math.max(...now.map((value, at) => (before[at] - value) / lit[at])));
    before = now;
  }
  // Direct light goes at once, and the rest eases out.
  expect(Math.max(...drops.slice(1))).toBeLessThan(0.2);
  expect(new Set(before)).toEqual(new Set([0]));
});

test('a sealed hall that takes many solves is exactly black too', async () => {
  const scene = room([40, 6, 40], BLOCKS, 0.9);
  scene.world.fill({ origin: [4, 5, 4], size: [3, 1, 3] }, 0);
  const bounce = await solved({ ...scene, raysPerFace: 32, raysPerFrame: 2 ** 14 }, { ...DAY, focus: [4, 2, 4] });
  scene.world.fill({ origin: [4, 5, 4], size: [3, 1, 3] }, 1);
  settle(bounce);
  expect(new Set(await bounce.readFaces(exposedFaces(scene.world, scene.bounds)))).toEqual(new Set([0]));
});

test('a block that is placed has its light in the next frame, and an opened roof lets the day in', async () => {
  const scene = room([16, 7, 16], BLOCKS);
  const bounce = await solved({ ...scene, raysPerFrame: 2 ** 21 }, { ...DAY, focus: [8, 2, 8] });
  const floor: BlockFace[] = [{ cell: [7, 0, 7], face: '+y' }];
  scene.world.fill({ origin: [6, 6, 6], size: [4, 1, 4] }, 0);
  encode(bounce);
  const soon = meanOf(await bounce.readFaces(floor));
  settle(bounce);
  expect(soon).toBeGreaterThan(0.4 * meanOf(await bounce.readFaces(floor)));

  scene.world.setBlock([4, 1, 4], 1);
  const top = (): Promise<number[][]> => sample(bounce, ON_FACE, [[4.5, 1.5, 4.5, 3]]);
  encode(bounce);
  const [[first, , , known]] = await top();
  settle(bounce);
  expect(known).toBe(1);
  expect(first / (await top())[0][0]).toBeCloseTo(1, 0.5);
});

test('under a moving sun, with an edit now and then, the light near the viewer keeps up and takes no step', async () => {
  const { world, bounds } = field([64, 16, 32]);
  const house = { origin: [4, 1, 8], size: [10, 6, 10] };
  world.fill(house, 1);
  world.fill({ origin: [5, 1, 9], size: [8, 5, 8] }, 0);
  world.fill({ origin: [13, 2, 11], size: [1, 3, 4] }, 0);
  const options = { world, bounds, raysPerFace: 64, raysPerFrame: 2 ** 18 };
  // A day of 20 minutes.
  const stateAt = (frame: number): BounceState => {
    const angle = 0.5 + (2 * Math.PI * frame) / 72_000;
    return { ...DAY, focus: [9, 3, 13], sun: { ...DAY.sun, direction: [Math.cos(angle), Math.sin(angle), 0.2] } };
  };
  const bounce = await solved(options, stateAt(0));
  const ceiling: number[] = [];
  for (let frame = 1; frame <= 400; frame++) {
    if (frame % 60 === 0) world.setBlock([20, frame / 60, 20], 1);
    bounce.set(stateAt(frame));
    encode(bounce);
    if (frame > 300) ceiling.push((await sample(bounce, ON_FACE, [[10.5, 6.5, 13.5, 2]]))[0][0]);
  }
  const faces = exposedFaces(world, { origin: [0, 0, 0], size: [32, 16, 32] });
  const fresh = await solved(options, stateAt(400));
  expect(errorOf(await bounce.readFaces(faces), await fresh.readFaces(faces))).toBeLessThan(0.05);
  expect(Math.max(...ceiling.slice(1).map((value, at) => Math.abs(value / ceiling[at] - 1)))).toBeLessThan(0.02);
});

test('land that enters far from the viewer is lit soon, although the sun keeps the rest of the window busy', async () => {
  const { world, bounds } = field([256, 8, 32]);
  const stateAt = (frame: number): BounceState => ({
    sky: [1, 1, 1],
    focus: [8, 3, 16],
    sun: { direction: [frame / 1e4, 1, 0], color: [0, 0, 0] },
  });
  const bounce = await solved({ world, bounds, raysPerFace: 32, raysPerFrame: 2 ** 14 }, stateAt(0));
  for (let frame = 1; frame < 90; frame++) {
    if (frame === 10) bounce.moveTo([8, 0, 0]);
    bounce.set(stateAt(frame));
    encode(bounce);
  }
  expect(meanOf(await bounce.readFaces([{ cell: [260, 0, 16], face: '+y' }]))).toBeCloseTo(1, 2);
});

test('a hole at the edge of the bounds lights all of a large hall', async () => {
  const options = { ...room([40, 8, 24]), raysPerFace: 96, raysPerFrame: 2 ** 21 };
  const bounce = await solved(options);
  options.world.fill({ origin: [0, 3, 11], size: [1, 2, 2] }, 0);
  settle(bounce);
  const far = exposedFaces(options.world, { origin: [32, 0, 0], size: [8, 8, 24] });
  const [got, wanted] = [await bounce.readFaces(far), await (await solved(options)).readFaces(far)];
  expect(meanOf(got) / meanOf(wanted)).toBeCloseTo(1, 1);
});

test("a player's torch does not wait for the chunks that were loaded before it", async () => {
  const { world, bounds } = field([160, 16, 160]);
  const bounce = await solved({ world, bounds, raysPerFace: 32, raysPerFrame: 2 ** 21 }, { focus: [150, 3, 150] });
  world.fill({ origin: [0, 1, 0], size: [128, 9, 128] }, 2);
  world.setBlock([150, 2, 150], 4);
  encode(bounce);
  expect(meanOf(await bounce.readFaces([{ cell: [151, 0, 150], face: '+y' }]))).toBeGreaterThan(0.05);
});
