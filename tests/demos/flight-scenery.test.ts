// What the flight demo adds to the terrain: torches, tints, the stream, and the cavern with its stairs.
import { tintAt, VoxelWorld, type Block, type Vec3 } from 'fulgur';
import { CpuFloodLight, floodSample } from 'fulgur/cpu';
import { terrainPalette } from 'fulgur/terrain';
import { describe, expect, test } from 'vitest';
import { airAt } from '../../demos/flight/cavern-air.js';
import { Game } from '../../demos/flight/game.js';
import { Landscape } from '../../demos/flight/landscape.js';
import { blockAt, isLiquid, solidBoxesOf } from '../../demos/shell/walking/obstacles.js';
import { palette } from '../../demos/flight/palette.js';
import { generate } from '../../demos/flight/scenery.js';
import { STAIRS_FOOT } from '../../demos/flight/stairway.js';
import { IDLE, type Steering } from '../../demos/shell/walking/steering.js';
import { Streamer } from '../../demos/flight/streamer.js';
import { swatchAt } from '../../demos/shell/walking/swatch.js';
import { torchesOn } from '../../demos/flight/wall-torch.js';
import { forEachCell } from '../../src/core/box.js';

const bounds = { origin: [-104, -16, -44], size: [136, 56, 88] };
const world = new VoxelWorld({ palette: palette() });
world.setBlocks(bounds, generate(world, bounds));
const scenery = { world, bounds };

function cellsOf(isWanted: (block: Block) => boolean): Vec3[] {
  const cells: Vec3[] = [];
  forEachCell(bounds, (x, y, z) => {
    if (isWanted(blockAt(scenery, [x, y, z]))) cells.push([x, y, z]);
  });
  return cells;
}

const sidesOf = ([x, y, z]: Vec3): Vec3[] => [
  [x - 1, y, z],
  [x + 1, y, z],
  [x, y, z - 1],
  [x, y, z + 1],
];

interface Play {
  readonly game: Game;
  readonly land: Landscape;
  readonly news: string[];
  readonly hold: (steering: Partial<Steering>, seconds: number) => void;
}

async function play(side = 64): Promise<Play> {
  const [news, streamer] = [[] as string[], new Streamer()];
  const land = new Landscape(side, (order) => Promise.resolve(streamer.moveTo(order.bounds, order.edits)));
  const game = new Game((text) => news.push(text));
  const hold: Play['hold'] = (steering, seconds) =>
    game.advance([{ steering: { ...IDLE, ...steering }, seconds }], { elapsed: 0, frozen: true, flashes: false });
  await game.enter(land);
  hold({}, 0.1);
  game.herds.animals = [];
  return { game, land, news, hold };
}

test("the terrain's ids keep their names, and a swatch has its block's tint", () => {
  const plain = new VoxelWorld({ palette: terrainPalette() });
  expect(world.palette.slice(0, plain.palette.length).map(({ name }) => name)).toEqual(
    plain.palette.map(({ name }) => name),
  );
  for (const [name, v] of [
    ['grass', 0.1],
    ['grass', 0.95],
    ['oak leaves', 0.5],
  ] as const) {
    const [dressed, painted] = [world, plain].map((each) => swatchAt(each.palette[each.idOf(name)], 0.5, v));
    expect(dressed).toEqual(painted.map((value) => expect.closeTo(value, 1.5)));
  }
});

test('tints come and go with the land, and vary across it', async () => {
  const { land } = await play();
  const tints = (): unknown[] => [-30, 0, 30].map((x) => tintAt(land.world, 'grass', [x, 0, 0])?.join());
  const before = tints();
  expect(new Set(before.filter(Boolean)).size).toBe(3);
  await land.follow([1000, 0, 0]);
  expect(tints()).toEqual([undefined, undefined, undefined]);
  await land.follow([0, 0, 0]);
  expect(tints()).toEqual(before);
});

describe('wall torches', () => {
  test('all that the land has hang on a whole block', () => {
    const torches = cellsOf(({ model }) => model !== undefined);
    const isHeld = (torch: Vec3): boolean =>
      sidesOf(torch).some(
        (wall) =>
          blockAt(scenery, wall).opacity === 15 &&
          torchesOn(scenery, wall).some((cell) => cell.join() === torch.join()),
      );
    expect(torches.length).toBeGreaterThan(25);
    expect(torches.filter((torch) => !isHeld(torch))).toEqual([]);
  });

  test.each([
    ['+z', [0, 1], 0],
    ['+x', [1, 0], -Math.PI / 2],
    ['-z', [0, -1], Math.PI],
    ['-x', [-1, 0], Math.PI / 2],
  ] as const)('one goes on a wall that faces %s, is picked there, and falls with it', async (face, [x, z], yaw) => {
    const { game, land, news } = await play();
    const [wall, cell] = [
      [0, 41, 16],
      [x, 41, 16 + z],
    ];
    await land.setBlock(wall, land.world.idOf('bricks'));
    Object.assign(game.player, { yaw, pitch: 0 }).standAt(land, [0.5 + 3 * x, 40, 16.5 + 3 * z]);
    game.placeBlock('torch');
    const torch = blockAt(land, cell);
    expect([torch.name, solidBoxesOf(torch)]).toEqual([`wall torch ${face}`, []]);
    // Its plate lies on the wall.
    const [{ min, max }] = torch.shape;
    const axis = x === 0 ? 2 : 0;
    expect(x + z > 0 ? min[axis] : 1 - max[axis]).toBeCloseTo(0);
    game.placeBlock('torch');
    expect(news.at(-1)).toBe('A torch needs a wall or a floor.');
    game.breakBlock();
    expect(news.at(-1)).toBe(`Removed wall torch ${face} at ${cell.join(', ')}.`);

    game.placeBlock('torch');
    // Past the torch.
    game.player.turn(0.13, 0);
    game.placeBlock('planks');
    expect(news.at(-1)).toBe(`There is wall torch ${face} there already.`);
    game.breakBlock();
    expect([wall, cell].map((each) => blockAt(land, each).name)).toEqual(['air', 'air']);
  });
});

describe.each(['stream', 'lava'])('the %s', (fluid) => {
  const cells = cellsOf((block) => block.fluid === fluid);

  test('is held on every side, but where it flows on towards +x', () => {
    const isOpen = (cell: Vec3): boolean => blockAt(scenery, cell).opacity < 15 && !isLiquid(blockAt(scenery, cell));
    const flowsOn = ([x, y, z]: Vec3): boolean => isLiquid(blockAt(scenery, [x + 1, y - 1, z]));
    const leaks = (cell: Vec3): boolean =>
      [cell.with(1, cell[1] - 1), ...sidesOf(cell)].some(
        (next) => isOpen(next) && !(next[0] > cell[0] && flowsOn(cell)),
      );
    expect(cells.filter(leaks)).toEqual([]);
  });

  test('only runs downhill', () => {
    const surfaces = new Map<number, number>();
    for (const cell of cells)
      surfaces.set(cell[0], Math.max(surfaces.get(cell[0]) ?? -Infinity, cell[1] + blockAt(scenery, cell).level!));
    const heights = [...surfaces].sort(([a], [b]) => a - b).map(([, height]) => height);
    expect(heights).toEqual(heights.toSorted((a, b) => b - a));
    expect(heights[0] - heights.at(-1)!).toBeGreaterThan(7);
  });
});

describe('the cavern', () => {
  test('is reached on foot, by degrees, and left again', async () => {
    const { game, land, hold } = await play();
    const { player } = game;
    const airs = [airAt(player.eye, 1)];
    const walk = (yaw: number, seconds: number): void => {
      player.yaw = yaw;
      for (let time = 0; time < seconds; time += 1 / 60) {
        hold({ ahead: 1 }, 1 / 60);
        airs.push(airAt(player.eye, 1));
      }
    };
    player.standAt(land, [-4, 20, 17]);
    walk(0, 7);
    while (player.body.position[0] > STAIRS_FOOT[0] && airs.length < 1500) walk(-Math.PI / 2, 0.1);
    hold({}, 1);
    expect([player.body.position[1], airs[0], airs.at(-1)!.sky]).toEqual([expect.closeTo(STAIRS_FOOT[1]), {}, false]);
    const densities = airs.map(({ fog }) => airs.at(-1)!.fog!.distance / (fog?.distance ?? Infinity));
    expect(Math.max(...densities.slice(1).map((density, at) => Math.abs(density - densities[at])))).toBeLessThan(0.06);
    walk(Math.PI / 2, 9);
    walk(Math.PI, 5);
    expect([player.body.position[2] > 15, airs.at(-1)]).toEqual([true, {}]);
  });

  test('has no daylight where it is drawn without a sky', () => {
    const flood = new CpuFloodLight(scenery);
    const daylit = cellsOf(({ name }) => name === 'air').filter(
      (cell) =>
        airAt(cell, 0).sky === false &&
        floodSample(
          flood,
          cell.map((value) => value + 0.5),
        )[0] > 0,
    );
    expect(daylit).toEqual([]);
  });

  test('has lava that cannot be broken, is built over, and sends a bather back', async () => {
    const { game, land, news, hold } = await play(128);
    game.goToCavern();
    hold({}, 0.1);
    expect(game.player.body.position).toEqual(STAIRS_FOOT.map((value) => expect.closeTo(value)));
    Object.assign(game.player, { pitch: -1.55 }).standAt(land, [-40.5, -9, 0.5]);
    game.breakBlock();
    expect(news.at(-1)).toBe('The lava cannot be broken, only built over.');
    game.placeBlock('torch');
    expect(news.at(-1)).toBe('A torch needs a dry place.');
    game.placeBlock('bricks');
    expect(news.at(-1)).toBe('Placed bricks at -41, -12, 0.');
    game.player.standAt(land, [-43.5, -9, 0.5]);
    hold({}, 1);
    expect([news.at(-1), game.player.body.position]).toEqual([expect.stringMatching(/too hot/), STAIRS_FOOT]);
  });
});
