import { expect, test } from 'vitest';
import { Game } from '../../demos/engines/game.js';
import { queryOf, settingsFrom, type Settings } from '../../demos/engines/settings.js';
import { blockAt } from '../../demos/shell/walking/obstacles.js';
import { IDLE } from '../../demos/shell/walking/steering.js';

const flags = { dayRuns: true, storm: false, torch: true, shadows: true, frozen: true, flying: false };
const usual: Settings = { engine: 'a', hours: 12, ...flags, x: 0, y: 0, z: 0, yaw: 0, pitch: 0 };
const read = (search: string): unknown => settingsFrom(search, ['a', 'b'], usual);

test('every setting goes through the address, and a wrong one there is passed over', () => {
  const flipped = Object.fromEntries(Object.entries(flags).map(([name, value]) => [name, !value]));
  const chosen = { ...usual, ...flipped, engine: 'b', hours: 0, x: 1.5, y: -2, z: 30, yaw: -7.25, pitch: 1 };
  expect(read(queryOf(chosen, usual))).toEqual(chosen);
  expect(read('?engine=constructor&hours=noon&torch=maybe&yaw=Infinity&x=1e9')).toEqual({ ...usual, x: 39.5 });
});

test("the tunnel leads from the meadow into the cave, and the torch's light stays out of its walls", () => {
  const game = new Game(() => {});
  const { player, site } = game;
  player.standAt(site, [9.5, 0, 1]);
  // North to the bend, east to its end, and north again.
  for (const yaw of [0, Math.PI / 2, 0]) {
    player.yaw = yaw;
    for (let step = 0; step < 40; step++) {
      player.advance(site, { steering: { ...IDLE, ahead: 1 }, seconds: 0.1 });
      expect(blockAt(site, game.show(1, false).torch.position).name).toBe('air');
    }
  }
  const [, y, z] = player.body.position;
  expect(y).toBeCloseTo(0);
  expect(z).toBeLessThan(-20);
});

test('nothing blocks the villager, who comes round the pond to where he began', () => {
  const { villager, site } = new Game(() => {});
  const eastings = Array.from({ length: 90 }, () => {
    villager.advance(site, 0.5);
    return villager.body.position[0];
  });
  const farSide = eastings.findIndex((x) => x > 11);
  expect(farSide).toBeGreaterThan(0);
  expect(Math.min(...eastings.slice(farSide))).toBeLessThan(-3.5);
});
