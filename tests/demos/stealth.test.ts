import { Clock, Weather } from 'fulgur';
import { CpuLights2D } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { Game } from '../../demos/pixi/stealth/game.js';
import { CHEST, START, yardMap } from '../../demos/pixi/stealth/yard.js';

const map = yardMap();
const night = { map, clock: new Clock({ time: '23:00' }), weather: new Weather({ kind: 'rain' }) };

function looked(thief: number[], guard: number[], heading: number, hasFlashlightOn = false): Game {
  const game = Object.assign(new Game(map), { hasFlashlightOn });
  game.thief.feet = thief;
  Object.assign(game.guard, { feet: guard, heading });
  game.look(new CpuLights2D({ ...night, lights: game.lights, occluders: game.occluders }));
  return game;
}

test('the guard sees a thief who is lit, before him, and not behind a wall', () => {
  expect(looked([40, 200], [100, 200], 180).isSeen).toBe(false);
  expect(looked([40, 200], [100, 200], 180, true).isSeen).toBe(true);
  expect(looked([40, 200], [100, 200], 0, true).isSeen).toBe(false);
  expect(looked([120, 280], [120, 200], 90, true).isSeen).toBe(false);
  expect(looked([218, 215], [300, 200], 180).isSeen).toBe(true);
});

test('a try ends in his arms or at the chest, and no slow frame leads through a wall', () => {
  const caught = looked([40, 200], [60, 200], 180, true);
  caught.advance(0.25, [0, 0]);
  const won = looked([CHEST[0] - 30, CHEST[1]], [60, 200], 180);
  won.advance(0.25, [1, 0]);
  expect([caught.ending, won.ending, won.thief.feet]).toEqual(['caught', 'won', START]);
  won.advance(5, [0, -1]);
  expect(won.thief.feet[1]).toBeGreaterThan(272);
});
