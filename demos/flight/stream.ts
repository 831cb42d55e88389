// A stream that runs towards +x, from a spring on the western hill down to the lake.
import type { Terrain } from 'fulgur/terrain';
import type { Plot } from './plot.js';

const [SPRING_X, MOUTH_X] = [-59, -27];
const LAKE_HEIGHT = 18;
const HALF_WIDTH = 1.5;
/** The surface follows the hill's mean height over this many blocks each way, and lies this far below it. */
const SMOOTHING = 4;
const SUNK = 1;
const LEAST_DEPTH = 0.3;
const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];

const middleAt = (x: number): number => 27 + 1.6 * Math.sin(x / 4.5);
const isChannel = (x: number, z: number): boolean => x >= SPRING_X && Math.abs(z - middleAt(x)) < HALF_WIDTH;

function surfaceAt(terrain: Terrain, x: number): number {
  let sum = 0;
  for (let near = x - SMOOTHING; near <= x + SMOOTHING; near++) sum += terrain.heightAt(near, middleAt(near));
  return Math.max(LAKE_HEIGHT, sum / (2 * SMOOTHING + 1) - SUNK);
}

export function layStream(plot: Plot, terrain: Terrain): void {
  for (const [x, z] of plot.columns([SPRING_X - 1, 22], [MOUTH_X, 32])) {
    const [surface, ground] = [surfaceAt(terrain, x), terrain.heightAt(x, z)];
    if (ground < LAKE_HEIGHT) continue;
    if (isChannel(x, z)) {
      // As deep as the next column's surface, or the two would not join in one slope.
      const bed = Math.floor(surfaceAt(terrain, x + 1) - LEAST_DEPTH) - 1;
      plot.fill([x, bed, z], [x, ground + 1, z], 'air');
      plot.set([x, bed, z], 'gravel');
      plot.pour([x, bed + 1, z], surface, 'stream');
    } else {
      const wetSides = SIDES.filter(([east, south]) => isChannel(x + east, z + south));
      const brim = Math.ceil(Math.max(...wetSides.map(([east]) => surfaceAt(terrain, x + east))));
      if (ground < brim) plot.fill([x, ground - 1, z], [x, brim - 1, z], 'grass');
    }
  }
}
