// The twin's queues, and how they share the work with its bricks.
import fc from 'fast-check';
import { CpuFloodLight, VoxelWorld } from 'fulgur/cpu';
import { expect, test, vi } from 'vitest';
import { boxVolume, cellIndex, forEachCell, growBox, joinBoxes, type Box } from '../../src/core/box.js';
import { add } from '../../src/core/vector.js';
import { LightQueues } from '../../src/flood/cpu-queues.js';
import { FloodPlanner } from '../../src/flood/planner.js';
import { block, PLAIN_PALETTE, scatter, seededRuns, triple } from './arbitraries.js';
import { differences, oracleLight, unreported } from './oracle.js';

const [AIR, STONE, LAMP] = PLAIN_PALETTE.keys();

/** Returns a function that names the way that the twins went since it was last called. */
function watchWays(): () => string {
  const spies = {
    queues: vi.spyOn(LightQueues.prototype, 'commit'),
    'gave up': vi.spyOn(LightQueues.prototype, 'rollBack'),
    bricks: vi.spyOn(FloodPlanner.prototype, 'plan'),
  };
  return () => {
    const taken = Object.entries(spies).filter(([, spy]) => spy.mock.calls.length > 0);
    for (const [, spy] of taken) spy.mockClear();
    return taken.map(([name]) => name).join(', ');
  };
}

const id = fc.oneof(fc.nat(2), fc.nat());
const near = triple(-2, 9);
const edit = fc.oneof(
  { weight: 8, arbitrary: fc.record({ at: near, size: fc.constant([1, 1, 1]), id }) },
  // In the halo and beyond it.
  { weight: 3, arbitrary: fc.record({ at: triple(-24, 30), size: fc.constant([1, 1, 1]), id }) },
  { weight: 4, arbitrary: fc.record({ at: near, size: triple(1, 5), id }) },
  { weight: 2, arbitrary: fc.record({ at: near.map((at) => at.with(1, -6)), size: fc.constant([1, 50, 1]), id }) },
  // The roof, which lies above the window.
  { weight: 4, arbitrary: fc.record({ at: near.map((at) => at.with(1, 25)), size: triple(1, 3), id: fc.nat(1) }) },
  {
    weight: 2,
    arbitrary: fc.record({ at: triple(-9, 0).map((at) => at.with(1, 25)), size: fc.constant([24, 1, 24]), id }),
  },
  { weight: 1, arbitrary: fc.record({ at: triple(-20, 10), size: triple(20, 26), id }) },
  { weight: 1, arbitrary: fc.record({ at: near, block }) },
  { weight: 2, arbitrary: fc.record({ by: triple(-6, 6) }) },
);

test('queues and bricks, in any turn, equal the plain solver and report every change', () => {
  const scenario = fc.record({
    origin: fc.oneof(triple(-70, 40), triple(-999_999_000, 999_999_000)),
    blocks: fc.array(block, { minLength: 2, maxLength: 6 }),
    ground: fc.constantFrom(1, 18, 36),
    roof: fc.constantFrom(AIR, STONE),
    seed: fc.nat(),
    frames: fc.array(fc.array(edit, { minLength: 1, maxLength: 4 }), { minLength: 8, maxLength: 8 }),
  });
  const [wayTaken, ways] = [watchWays(), new Set<string>()];
  const property = fc.property(scenario, ({ origin, blocks, ground, roof, seed, frames }) => {
    const world = new VoxelWorld({ palette: [...PLAIN_PALETTE, ...blocks] });
    let bounds: Box = { origin, size: [9, 8, 7] };
    scatter(world, { origin: add(origin, [-16, -16, -16]), size: [40, ground, 40] }, seed);
    world.fill({ origin: add(origin, [-40, 25, -40]), size: [90, 1, 90] }, roof);
    const light = new CpuFloodLight({ world, bounds });
    let before: Uint16Array | undefined = light.read();
    for (const edits of frames) {
      for (const change of edits) {
        if ('by' in change) {
          [bounds, before] = [{ ...bounds, origin: add(bounds.origin, change.by) }, undefined];
          light.moveTo(bounds.origin);
        } else if ('block' in change) world.setBlock(add(bounds.origin, change.at), world.addBlockType(change.block));
        else world.fill({ origin: add(bounds.origin, change.at), size: change.size }, change.id % world.palette.length);
      }
      wayTaken();
      const [reported, expected] = [light.update(), oracleLight(world, bounds)];
      ways.add(wayTaken());
      expect(differences(light.read(), expected, bounds)).toEqual([]);
      expect(unreported(before ?? expected, expected, bounds, reported)).toEqual([]);
      before = expected;
    }
  });
  fc.assert(property, seededRuns(1, 5));
  expect([...ways]).toEqual(expect.arrayContaining(['queues', 'bricks', 'queues, gave up, bricks']));
});

/** A dark hall, with its floor at 0. */
function hall(roof: number): { world: VoxelWorld; bounds: Box; light: CpuFloodLight } {
  const world = new VoxelWorld({ palette: PLAIN_PALETTE });
  const bounds = { origin: [0, 0, 0], size: [32, roof + 1, 32] };
  for (const y of [0, roof]) world.fill({ origin: [-20, y, -20], size: [72, 1, 72] }, STONE);
  const light = new CpuFloodLight({ world, bounds });
  light.takeWritten();
  return { world, bounds, light };
}

const againstFresh = (light: CpuFloodLight, world: VoxelWorld, bounds: Box): string[] =>
  differences(light.read(), new CpuFloodLight({ world, bounds }).read(), bounds);

test('an edit goes by the queues, and reports and hands over just the box that changed', () => {
  const [{ world, bounds, light }, wayTaken] = [hall(40), watchWays()];
  let before = light.read();
  for (const [cell, placed] of [
    [[16, 1, 16], LAMP],
    [[18, 1, 16], STONE],
    [[16, 40, 16], AIR],
    [[16, 20, 16], STONE],
    [[16, 40, 16], STONE],
    [[16, 1, 16], AIR],
  ] as const) {
    wayTaken();
    world.setBlock(cell, placed);
    const [reported, { pieces }, after] = [light.update(), light.takeWritten(), light.read()];
    expect(wayTaken()).toBe('queues');
    expect(againstFresh(light, world, bounds)).toEqual([]);
    let changed: Box | undefined;
    forEachCell(bounds, (x, y, z) => {
      const index = cellIndex(bounds, x, y, z);
      if (before[index] !== after[index]) changed = joinBoxes(changed, { origin: [x, y, z], size: [1, 1, 1] });
    });
    expect(reported).toEqual([changed]);
    expect(pieces.reduce((sum, { texels }) => sum + texels.length, 0)).toBe(boxVolume(changed!));
    before = after;
  }
});

test('a column of sun 250 deep goes by the queues in a shaft, and by the bricks where it lights a hall', () => {
  const [{ world, light }, wayTaken] = [hall(251), watchWays()];
  world.fill({ origin: [1, 0, 1], size: [3, 251, 3] }, STONE);
  world.fill({ origin: [2, 1, 2], size: [1, 250, 1] }, AIR);
  light.update();
  for (const [x, way, beside] of [
    [2, 'queues', 0],
    [16, 'gave up, bricks', 13],
  ] as const) {
    for (const placed of [AIR, STONE]) {
      wayTaken();
      world.setBlock([x, 251, x], placed);
      const sky = [x, x + 2].map((at) => light.lightAt([at, 1, x]) >> 12);
      expect([wayTaken(), sky]).toEqual([way, placed === AIR ? [15, beside] : [0, 0]]);
    }
  }
});

test('a dim lamp shines on when the bright one that outshone it is taken away', () => {
  const { world, bounds, light } = hall(8);
  world.setBlock([16, 1, 16], LAMP);
  world.setBlock([18, 1, 16], world.addBlockType({ name: 'candle', opacity: 0, emission: 5 }));
  light.update();
  world.setBlock([16, 1, 16], AIR);
  expect(light.lightAt([16, 1, 16])).toBe(0x333);
  expect(againstFresh(light, world, bounds)).toEqual([]);
});

test('edits far apart in one chunk stay apart', () => {
  const { world, light } = hall(40);
  const boxes = [1, 30].map((at) => ({ origin: [at, at, at], size: [1, 1, 1] }));
  for (const { origin } of boxes) world.setBlock(origin, STONE);
  expect(light.takeWritten().pieces.map(({ box }) => box)).toEqual(boxes);
});

test.each([
  ['a lamp', [8, 20, 20], LAMP],
  ['a hole in the roof', [8, 40, 20], AIR],
])('bricks that are solved later know of %s that the queues lit', (_, cell, placed) => {
  const [{ world, bounds, light }, wayTaken] = [hall(40), watchWays()];
  world.setBlock(cell, placed);
  light.update();
  expect(wayTaken()).toBe('queues');
  // Its reach ends amid the light of the first edit.
  world.fill({ origin: [32, 1, 0], size: [5, 31, 32] }, STONE);
  light.update();
  expect(wayTaken()).toBe('bricks');
  expect(againstFresh(light, world, bounds)).toEqual([]);
});

test('more edits than are kept apart are all relit, and all handed over', () => {
  const [world, bounds] = [new VoxelWorld({ palette: PLAIN_PALETTE }), { origin: [0, 0, 0], size: [20, 16, 20] }];
  const light = new CpuFloodLight({ world, bounds });
  light.takeWritten();
  forEachCell(bounds, (x, y, z) => world.setBlock([x, y, z], (x + 3 * y + 7 * z) % 97 ? STONE : LAMP));
  expect(differences(light.read(), oracleLight(world, bounds), bounds)).toEqual([]);
  const handed = light.takeWritten().pieces.map(({ box }) => box);
  expect(handed.reduce<Box | undefined>(joinBoxes, undefined)).toEqual(growBox(bounds, 14));
});
