// Inputs on which other engines' floods went wrong.
import { VoxelWorld, type Box, type Vec3 } from 'fulgur';
import { describe, expect, test } from 'vitest';
import { cellIndex, growBox, intersectBoxes, splitBox } from '../../src/core/box.js';
import { differences, oracleLight } from './oracle.js';
import { SOLVERS, type Solver } from './solvers.js';

const palette = [
  { name: 'air', opacity: 0 },
  { name: 'stone', opacity: 15 },
  { name: 'lamp', opacity: 0, emission: 15 },
  { name: 'slab', opacity: 0, closedFaces: ['-y' as const] },
  { name: 'red glass', opacity: 0, filter: [0, 6, 6] },
  { name: 'glowing rock', opacity: 15, emission: [12, 9, 3] },
];
const [AIR, STONE, LAMP, SLAB, RED_GLASS, GLOWING_ROCK] = palette.keys();
const bounds = { origin: [-24, -24, -24], size: [48, 48, 48] };
const ROOM = { origin: [-4, 0, -4], size: [9, 4, 9] };

const cellBox = (cell: Vec3): Box => ({ origin: cell, size: [1, 1, 1] });
const lightAt = async (solver: Solver, cell: Vec3): Promise<number> => (await solver.read(cellBox(cell)))[0];
const skyIn = async (solver: Solver, box: Box): Promise<number[]> => [
  ...new Set((await solver.read(box)).map((light) => light >> 12)),
];

describe.each(SOLVERS)('$name', ({ create }) => {
  async function setUp(box: Box = bounds): Promise<{ world: VoxelWorld; solver: Solver }> {
    const world = new VoxelWorld({ palette });
    const solver = await create({ world, bounds: box });
    solver.update();
    return { world, solver };
  }
  async function setUpRoom(): Promise<{ world: VoxelWorld; solver: Solver }> {
    const { world, solver } = await setUp();
    world.fill(growBox(ROOM, 1), STONE);
    world.fill(ROOM, AIR);
    return { world, solver };
  }

  test('a level-15 lamp in open air lights exactly 4,089 cells', async () => {
    const { world, solver } = await setUp();
    world.setBlock([0, 0, 0], LAMP);
    expect((await solver.read()).filter((light) => light & 0xfff)).toHaveLength(4089);
  });

  test('two lamps in a sealed room, removed one by one, leave it dark', async () => {
    const { world, solver } = await setUpRoom();
    for (const [x, id] of [
      [-2, LAMP],
      [2, LAMP],
      [-2, AIR],
      [2, AIR],
    ]) {
      world.setBlock([x, 1, 0], id);
      expect(differences(await solver.read(), oracleLight(world, bounds), bounds)).toEqual([]);
    }
    expect(new Set(await solver.read(ROOM))).toEqual(new Set([0]));
  });

  test('lamps on both sides of a chunk border: in one batch as one by one', async () => {
    const [batch, single] = [await setUp(), await setUp()];
    batch.world.setBlocks({ origin: [-1, 3, 3], size: [2, 1, 1] }, Uint16Array.of(LAMP, GLOWING_ROCK));
    single.world.setBlock([-1, 3, 3], LAMP);
    single.solver.update();
    single.world.setBlock([0, 3, 3], GLOWING_ROCK);
    expect(differences(await batch.solver.read(), await single.solver.read(), bounds)).toEqual([]);
  });

  test('two chunks give the same light in either order of loading', async () => {
    const chunks = [-32, 0].map((x) => ({ origin: [x, -16, 0], size: [32, 32, 32] }));
    const ids = new Uint16Array(32 ** 3).map((_, cell) => (cell % 1499 === 0 ? LAMP : Number(cell % 7 < 2)));
    for (const order of [chunks, chunks.toReversed()]) {
      const { world, solver } = await setUp();
      for (const chunk of order) {
        world.setBlocks(chunk, ids);
        solver.update();
      }
      expect(differences(await solver.read(), oracleLight(world, bounds), bounds)).toEqual([]);
    }
  });

  test.each([32, 0, -64])('a lamp where eight chunks meet at %i lights and reports all eight', async (corner) => {
    const chunks = growBox({ origin: [corner, corner, corner], size: [0, 0, 0] }, 32);
    const { world, solver } = await setUp(chunks);
    world.setBlock([corner, corner, corner], LAMP);
    const changed = solver.update();
    expect(
      splitBox(chunks, [32, 32, 32]).filter((chunk) => changed.some((box) => intersectBoxes(box, chunk))),
    ).toHaveLength(8);
    expect((await lightAt(solver, [corner - 1, corner - 1, corner - 1])) & 0xfff).toBe(0xccc);
  });

  test('a shaft 40 deep is dark while capped, and sunlit to the bottom when not', async () => {
    const { world, solver } = await setUp();
    const shaft = (depth: number): Box => ({ origin: [0, 20 - depth, 0], size: [1, depth, 1] });
    world.fill({ origin: [-3, -24, -3], size: [7, 44, 7] }, STONE);
    world.fill(shaft(40), AIR);
    expect(await skyIn(solver, shaft(40))).toEqual([15]);
    world.setBlock([0, 20, 0], STONE);
    expect(await skyIn(solver, shaft(40))).toEqual([0]);
    world.setBlock([0, 20, 0], AIR);
    expect(await skyIn(solver, shaft(40))).toEqual([15]);
    world.setBlock([0, -21, 0], AIR);
    expect(await skyIn(solver, shaft(41))).toEqual([15]);
  });

  test.each([20, 5000])('the air under a block floating at %i has sky 14', async (height) => {
    const { world, solver } = await setUp();
    world.fill({ origin: [-24, -21, -24], size: [48, 1, 48] }, STONE);
    world.setBlock([0, height, 0], STONE);
    expect(await skyIn(solver, { origin: [0, -20, 0], size: [1, 40, 1] })).toEqual([14]);
  });

  test('a roof of bottom slabs seals a room, and a slab in a wall lets light by', async () => {
    const { world, solver } = await setUpRoom();
    world.fill({ origin: [-5, 4, -5], size: [11, 1, 11] }, SLAB);
    expect(await skyIn(solver, ROOM)).toEqual([0]);
    world.setBlock([5, 1, 0], SLAB);
    expect(await skyIn(solver, cellBox([4, 1, 0]))).toEqual([13]);
  });

  test('glass filters each lamp channel, and an opaque emitter holds and gives its light', async () => {
    const { world, solver } = await setUpRoom();
    world.setBlock([5, 1, 0], RED_GLASS);
    world.setBlock([6, 1, 0], LAMP);
    expect(await lightAt(solver, [4, 1, 0])).toBe(0xdd88);
    world.setBlock([5, 1, 0], GLOWING_ROCK);
    expect([await lightAt(solver, [5, 1, 0]), await lightAt(solver, [4, 1, 0])]).toEqual([0x0c93, 0x0b82]);
  });

  test('a lamp 14 cells outside the bounds still reaches them', async () => {
    const { world, solver } = await setUp();
    world.setBlock([37, 0, 0], LAMP);
    expect((await solver.read())[cellIndex(bounds, 23, 0, 0)]).toBe(0xf111);
  });
});
