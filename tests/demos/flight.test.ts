import fc from 'fast-check';
import { VoxelWorld, type Vec3 } from 'fulgur';
import { terrainPalette } from 'fulgur/terrain';
import { describe, expect, test } from 'vitest';
import { aim, planBreaking, planPlacing, type Site } from '../../demos/shell/walking/building.js';
import { Game, HOTBAR } from '../../demos/flight/game.js';
import { Landscape } from '../../demos/flight/landscape.js';
import { blockAt, isWater, obstaclesIn, type Land } from '../../demos/shell/walking/obstacles.js';
import { Player } from '../../demos/shell/walking/player.js';
import { IDLE, SteeringLog, type Steering } from '../../demos/shell/walking/steering.js';
import { Streamer } from '../../demos/flight/streamer.js';
import { Torch } from '../../demos/shell/walking/torch.js';

type Fill = readonly [name: string, origin: Vec3, size?: Vec3];

/** 16 by 16 blocks of stone whose top is at a height of 4, with more on or in it. */
function yard(fills: readonly Fill[] = [], corner = 0): Site {
  const world = new VoxelWorld({ palette: terrainPalette() });
  for (const [name, [x, y, z], size = [1, 1, 1]] of [['stone', [0, 0, 0], [16, 4, 16]] as Fill, ...fills])
    world.fill({ origin: [corner + x, y, z], size }, world.idOf(name));
  return { world, bounds: { origin: [corner, 0, 0], size: [16, 16, 16] }, isPoured: () => false };
}

function hold(player: Player, land: Land, steering: Partial<Steering>, seconds: number): Vec3 {
  player.advance(land, { steering: { ...IDLE, ...steering }, seconds });
  return player.body.position;
}

/** Facing -z. */
function playerIn(land: Land, position: Vec3 = [8.5, 4, 14.5]): Player {
  const player = new Player();
  player.standAt(land, position);
  hold(player, land, {}, 0.05);
  return player;
}

const near = (point: Vec3): unknown[] => point.map((value) => expect.closeTo(value, 2));
const POOL: Fill = ['water', [0, 1, 8], [16, 3, 8]];

describe('the player', () => {
  test('climbs one block, is stopped by two, and walks through plants', () => {
    const land = yard([
      ['tall grass', [8, 4, 13]],
      ['stone', [0, 4, 0], [16, 1, 12]],
      ['stone', [0, 5, 0], [16, 2, 8]],
    ]);
    expect(hold(playerIn(land), land, { ahead: 1 }, 4)).toEqual(near([8.5, 5, 8.3]));
  });

  test('floats with the eye above water, dives to the bottom, and climbs out', () => {
    const land = yard([POOL]);
    const player = playerIn(land, [8.5, 9, 12.5]);
    hold(player, land, {}, 10);
    expect([player.body.isSwimming, player.body.isMoving, player.eye[1] > 4]).toEqual([true, false, true]);
    expect(hold(player, land, { up: -1 }, 2)[1]).toBeCloseTo(1);
    expect(isWater(blockAt(land, player.eye))).toBe(true);
    hold(player, land, {}, 5);
    expect(hold(player, land, { ahead: 1 }, 3)[1]).toBeCloseTo(4);
    expect(player.body.isSwimming).toBe(false);
  });

  test('floats as deep in a fluid that fills only part of its top cell', () => {
    const land = yard([POOL]);
    const shallows = land.world.addBlockType({ name: 'shallows', material: 'water', fluid: 'water', level: 0.25 });
    land.world.fill({ origin: [0, 4, 8], size: [16, 1, 8] }, shallows);
    expect(hold(playerIn(land, [8.5, 9, 12.5]), land, {}, 10)[1]).toBeCloseTo(3.25, 1);
  });

  test('floats as deep among plants that stand in the water', () => {
    const land = yard([POOL]);
    const bare = hold(playerIn(land, [8.5, 9, 12.5]), land, {}, 5);
    const kelp = land.world.addBlockType({ name: 'kelp', shape: 'cross', standsIn: 'water' });
    land.world.fill({ origin: [0, 1, 8], size: [16, 3, 8] }, kelp);
    expect(hold(playerIn(land, [8.5, 9, 12.5]), land, {}, 5)).toEqual(bare);
  });

  test.each([3, 30, 144])('goes as far and jumps as high at %i frames a second', (rate) => {
    const land = yard();
    const [player, log] = [playerIn(land), new SteeringLog()];
    // Both taps fall between two slow frames. The jump is at its highest when the last frame is drawn.
    const inputs: [number, Partial<Steering>][] = [
      [0.05, { ahead: 1 }],
      [0.25, { ahead: 0 }],
      [1.686, { up: 1 }],
      [1.686, { up: 0 }],
    ];
    for (let frame = 1; frame <= 2 * rate; frame++) {
      while (inputs.length > 0 && inputs[0][0] <= frame / rate) {
        const [time, changes] = inputs.shift()!;
        log.change(changes, time);
      }
      for (const spell of log.take(frame / rate)) player.advance(land, spell);
    }
    const [, y, z] = player.body.position;
    expect([y - 4, 14.5 - z]).toEqual([expect.closeTo(1.383, 2), expect.closeTo(0.88, 1)]);
  });

  test('never ends in a block or outside the bounds, also far from the origin', () => {
    const names = fc.constantFrom('stone', 'slab', 'post', 'lantern', 'water', 'tile stairs +x', 'air');
    const cells = fc.tuple(
      fc.integer({ min: 4, max: 12 }),
      fc.integer({ min: 2, max: 7 }),
      fc.integer({ min: 4, max: 12 }),
    );
    const way = fc.integer({ min: -1, max: 1 });
    const moves = fc.record({
      steering: fc.record({ ahead: way, right: way, up: way, turnRight: way, run: fc.nat(1) }),
      milliseconds: fc.integer({ min: 1, max: 500 }),
      isFlying: fc.boolean(),
    });
    const property = fc.property(
      fc.array(fc.tuple(names, cells), { minLength: 120, maxLength: 120 }),
      fc.array(moves, { minLength: 25, maxLength: 25 }),
      fc.constantFrom(0, -1_000_000, 899_000_000),
      fc.constantFrom(4, 100),
      (fills, walk, corner, flyingSpeed) => {
        const land = yard(fills, corner);
        const player = Object.assign(playerIn(land, [corner + 8.5, 4, 8.5]), { flyingSpeed });
        for (const { steering, milliseconds, isFlying } of walk) {
          player.body.isFlying = isFlying;
          hold(player, land, steering, milliseconds / 1000);
          expect(obstaclesIn(land, player.body.box)).toEqual([]);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe('building', () => {
  const downAt = (land: Site, x: number, z: number): ReturnType<typeof aim> =>
    aim(land, { origin: [x + 0.5, 6.5, z + 0.5], direction: [0, -1, 0] });

  test('a block goes against the side in aim, or in place of a plant or water', () => {
    const land = yard([POOL, ['fern', [3, 4, 3]]]);
    const id = land.world.idOf('planks');
    const outcomes = [downAt(land, 2, 3), downAt(land, 3, 3), downAt(land, 3, 10)].map((hit) =>
      planPlacing(land, hit, id, []),
    );
    expect(outcomes).toEqual(
      [
        [2, 4, 3],
        [3, 4, 3],
        [3, 1, 10],
      ].map((cell) => ({ cell, id })),
    );
  });

  test('nobody is walled in, though they can be wetted', () => {
    const land = yard();
    const place = (name: string): unknown =>
      planPlacing(land, downAt(land, 8, 14), land.world.idOf(name), [playerIn(land).body.box]);
    expect([place('planks'), place('water')]).toEqual([
      'Someone is standing there.',
      { cell: [8, 4, 14], id: land.world.idOf('water') },
    ]);
  });

  test('a block that stands in water leaves it behind, even on land', () => {
    const land = yard();
    land.world.setBlock([3, 3, 3], land.world.addBlockType({ name: 'wet', closedFaces: ['-y'], standsIn: 'water' }));
    expect(planBreaking(land, downAt(land, 3, 3))).toEqual({ cell: [3, 3, 3], id: land.world.idOf('water') });
  });

  test('a hole under water fills, one on land does not, and the floor of the world stays', () => {
    const land = yard([POOL, ['sand', [3, 1, 10]]]);
    const hits = [downAt(land, 3, 10), downAt(land, 3, 3), downAt(land, 5, 10)];
    expect(hits.map((hit) => planBreaking(land, hit))).toEqual([
      { cell: [3, 1, 10], id: land.world.idOf('water') },
      { cell: [3, 3, 3], id: 0 },
      'The floor of the world stays.',
    ]);
  });
});

/** With the worker's part done in place. */
function landscape(side: number): Landscape {
  const streamer = new Streamer();
  return new Landscape(side, ({ bounds, edits }) => Promise.resolve(streamer.moveTo(bounds, edits)));
}

test('edits outlive the unloading of their land, in the blocks and in the meshes', async () => {
  const across = fc.integer({ min: -32, max: 31 });
  const edits = fc.array(fc.tuple(fc.tuple(across, fc.nat(40), across), fc.constantFrom('air', ...HOTBAR)), {
    minLength: 20,
    maxLength: 20,
  });
  const property = fc.asyncProperty(edits, async (list) => {
    const land = landscape(64);
    const meshes = (): unknown =>
      new Map([...land.meshSource().update(land.bounds)].map(([key, mesh]) => [key, mesh?.quads.join()]));
    const blocks = (): string[] => list.map(([cell]) => blockAt(land, cell).name);
    await land.follow([0, 0, 0]);
    const untouched = meshes();
    await Promise.all(list.map(([cell, name]) => land.setBlock(cell, land.world.idOf(name))));
    const built = [blocks(), meshes()];
    expect(built[1]).not.toEqual(untouched);
    await land.follow([1000, 0, 0]);
    expect(new Set(blocks())).toEqual(new Set(['air']));
    await land.follow([0, 0, 0]);
    expect([blocks(), meshes()]).toEqual(built);
  });
  await fc.assert(property, { seed: 1, numRuns: 2, endOnFailure: true });
});

test('poured water is broken and not the ground under it, slabs add up, and the game says how long that lasts', async () => {
  const news: string[] = [];
  const [game, land] = [new Game((text) => news.push(text)), landscape(64)];
  const advance = (): void => game.advance([], { elapsed: 0, frozen: true, flashes: false });
  await game.enter(land);
  advance();
  game.herds.animals = [];
  game.player.turn(0, -0.75);
  const column = (): string[] => [19, 20, 21].map((y) => blockAt(land, [0, y, 17]).name);
  const untouched = column();
  game.placeBlock('water');
  expect(column()).toEqual(untouched.with(1, 'water'));
  game.breakBlock();
  expect([column(), news.at(-1)]).toEqual([untouched, 'Removed water at 0, 20, 17.']);

  game.placeBlock('slab');
  game.player.turn(0, 0.17);
  game.placeBlock('slab');
  expect(column()).toEqual(untouched.with(1, 'planks'));

  game.jump(1000);
  await land.follow([1000, 0, 19]);
  advance();
  expect(news.at(-1)).toMatch(/kept until this page is reloaded or closed/);
});

test('animals roam the village without entering blocks or water, and stand still when frozen', async () => {
  const [game, land] = [new Game(() => {}), landscape(128)];
  await game.enter(land);
  const advance = (frozen: boolean): Vec3[] => {
    game.advance([], { elapsed: 1 / 3, frozen, flashes: true });
    return game.herds.animals.map(({ body }) => body.position);
  };
  const start = advance(true);
  expect(start.length).toBeGreaterThan(5);
  expect(advance(true)).toEqual(start);
  for (let frame = 0; frame < 180; frame++) {
    advance(false);
    const strays = game.herds.animals.filter(({ body }) => body.isSwimming || obstaclesIn(land, body.box).length > 0);
    expect(strays).toEqual([]);
  }
  const end = advance(true);
  expect(start.filter((position, index) => position.join() === end[index].join())).toEqual([]);
});

test('the torch flickers by less than a flash, and only while flashes are on', () => {
  const [torch, player] = [new Torch(), playerIn(yard())];
  const spread = (flashes: boolean): number => {
    const intensities = Array.from({ length: 300 }, () => {
      torch.advance(1 / 30, flashes);
      return torch.show(player, 1).lights[0].intensity!;
    });
    return 1 - Math.min(...intensities) / Math.max(...intensities);
  };
  expect(spread(false)).toBe(0);
  expect(spread(true)).toSatisfy((share: number) => share > 0.02 && share < 0.1);
});
