import { contentWindow, REGION_WINDOW, VoxelWorld, type Ray } from 'fulgur';
import { readWorld } from 'fulgur/formats';
import { terrainPalette } from 'fulgur/terrain';
import { expect, test } from 'vitest';
import { hallScene } from '../../demos/shadows/hall.js';
import { grabLamp } from '../../demos/shadows/lamp-drag.js';
import { CalledStrikes, PEAK_SECONDS } from '../../demos/shell/called-strikes.js';
import { placeAt, removeAt } from '../../demos/shell/editing.js';
import { History, MAX_HEAVY_STEPS } from '../../demos/shell/history.js';
import type { Drawn } from '../../demos/shell/picking.js';
import { windowOn } from '../../demos/voxels/places.js';
import { hasData, readData } from '../support/data.js';

const down = (x: number, z: number, y = 200): Ray => ({ origin: [x, y, z], direction: [0, -1, 0] });

/** Stone up to y = 0, drawn up to `top`. */
function ground(top: number): Drawn {
  const world = new VoxelWorld({ palette: terrainPalette() });
  world.fill({ origin: [0, -20, 0], size: [8, 20, 8] }, world.idOf('stone'));
  return { world, bounds: { origin: [0, -20, 0], size: [8, 20 + top, 8] } };
}

test('edits and strikes hit the top of a cut, not the blocks above it', () => {
  const [cut, history, strikes] = [ground(-9), new History(), new CalledStrikes(() => {})];
  expect(removeAt(cut, down(1.5, 1.5), history)).toBe('Removed stone at 1, -10, 1.');
  expect(placeAt(cut, down(1.5, 1.5), 'torch', history)).toBe('Placed torch at 1, -10, 1.');
  expect(placeAt(cut, down(3.5, 1.5), 'torch', history)).toBe('Placed torch at 3, -10, 1, in place of stone.');
  strikes.callAt(cut, down(5.5, 5.5));
  expect(strikes.advance(0).strikes.map(({ to }) => to)).toEqual([[5.5, -9, 5.5]]);
});

test('a window on flat land has room to build on, unless it is a cut, and a tower never replaces its own top', () => {
  const [{ world }, history] = [ground(0), new History()];
  for (const centre of [
    [4, 4],
    [4, -1, 4],
  ]) {
    expect(placeAt(windowOn(world, centre, 1), down(1.5, 1.5), 'torch', history)).toBe('Placed torch at 1, 0, 1.');
    history.travel(-1);
  }
  expect(windowOn(world, [4, -5, 4], 1).bounds).toEqual({ origin: [0, -20, 0], size: [8, 16, 8] });
  const low = ground(1);
  const told = [0, 1].map(() => placeAt(low, down(1.5, 1.5), 'planks', history));
  expect(told).toEqual(['Placed planks at 1, 0, 1.', expect.stringMatching(/^There is no room/)]);
});

test('a slab on a slab makes a whole block, in one step to undo', () => {
  const [drawn, history] = [ground(8), new History()];
  const column = (): string[] => [0, 1].map((y) => drawn.world.palette[drawn.world.getBlock([1, y, 1])].name);
  for (let slab = 0; slab < 2; slab++) placeAt(drawn, down(1.5, 1.5), 'slab', history);
  expect(column()).toEqual(['planks', 'air']);
  history.travel(-1);
  expect(column()).toEqual(['slab', 'air']);
});

test.skipIf(!hasData)('the lush caves, cut at y = -10, are edited at the cut', async () => {
  const world = await readWorld(readData('mca/lush-caves/r.-1.0.mca'));
  const { origin, size } = contentWindow(world, { maxSize: REGION_WINDOW });
  const [x, z] = [0, 2].map((axis) => origin[axis] + (size[axis] >> 1));
  const bounds = contentWindow(world, { maxSize: REGION_WINDOW, centre: [x, -10, z] });
  expect(removeAt({ world, bounds }, down(x + 0.5, z + 0.5), new History())).toMatch(/^Removed .* at -?\d+, -1\d, /);
});

test('beside a post the ground is hit, and the post is not built over', () => {
  const [drawn, history] = [ground(8), new History()];
  placeAt(drawn, down(2.5, 2.5), 'post', history);
  expect(placeAt(drawn, down(2.1, 2.1), 'glass', history)).toBe('There is already post at 2, 0, 2.');
  expect(removeAt(drawn, down(2.1, 2.1), history)).toBe('Removed stone at 2, -1, 2.');
  expect(removeAt(drawn, down(2.5, 2.5), history)).toBe('Removed post at 2, 0, 2.');
});

test('a block in water is removed first, and then its water', () => {
  const [drawn, history] = [ground(4), new History()];
  drawn.world.setBlock([1, 0, 1], drawn.world.addBlockType({ name: 'kelp', shape: 'cross', standsIn: 'water' }));
  const removed = ['kelp', 'water'].map(() => removeAt(drawn, down(1.05, 1.05), history));
  expect(removed).toEqual(['Removed kelp at 1, 0, 1.', 'Removed water at 1, 0, 1.']);
});

test('edits and a whole drag of the lamp are undone and redone step by step', () => {
  const [hall, history] = [hallScene(), new History()];
  const read = (): string => hall.world.getBlocks(hall.bounds).join();
  const states = [read()];
  const drag = grabLamp(hall, down(1.5, 1.5, 8), history)!;
  expect([2.5, 3.5, 40].map((x) => drag(down(x, 1.5, 8)))).toEqual([[2, 2, 1], [3, 2, 1], undefined]);
  states.push(read());
  expect(placeAt(hall, down(3.5, 1.5, 8), 'water', history)).toBe('Placed water at 3, 3, 1.');
  states.push(read());
  removeAt(hall, down(6.5, 1.5, 8), history);
  states.push(read());

  const travel = (steps: -1 | 1): number => {
    history.travel(steps);
    return states.indexOf(read());
  };
  expect(([-1, -1, -1, -1, 1, 1, 1, 1, -1, -1, -1] as const).map(travel)).toEqual([2, 1, 0, 0, 1, 2, 3, 3, 2, 1, 0]);
  expect(drag(down(4.5, 1.5, 8))).toBeUndefined();
  removeAt(hall, down(6.5, 1.5, 8), history);
  expect(history.travel(1)).toBe('Nothing to redo.');
});

test('the history lets go of all but the last few worlds', () => {
  const history = new History();
  for (let file = 0; file < 10; file++) history.take({ name: `file ${file}`, swap: () => {}, isHeavy: true });
  const told = Array.from({ length: MAX_HEAVY_STEPS + 1 }, () => history.travel(-1));
  expect([told[0], told.at(-2), told.at(-1)]).toEqual(['Undid file 9.', 'Undid file 7.', 'Nothing to undo.']);
});

test('in a frozen picture a called strike comes down and stands at its peak', () => {
  const strikes = new CalledStrikes(() => {});
  expect(strikes.advance(0.1, true).time).toBe(0);
  strikes.callAt(ground(8), down(1.5, 1.5));
  expect(strikes.isFalling).toBe(true);
  const times = Array.from({ length: 4 }, () => strikes.advance(0.1, true).time);
  expect([times, strikes.isFalling]).toEqual([[0.1, 0.2, PEAK_SECONDS, PEAK_SECONDS], false]);
});
