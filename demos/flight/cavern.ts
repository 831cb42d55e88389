// The cavern west of the village and under it: a dome over a lake of lava, which a fall feeds from the far wall.
import { createNoise2D, createNoise3D } from 'simplex-noise';
import { clamp } from '../shell/space.js';
import { LEVELS } from './palette.js';
import type { Plot } from './plot.js';
import { randomFrom } from '../shell/walking/random.js';

/** `rim` is the height at which its floor and its ceiling would meet, and `top` the highest that it gets. */
export const CAVERN = { x: -44, z: 0, radiusX: 29, radiusZ: 23, bed: -14, rim: -4, top: 8 };
const LAKE_HEIGHT = -11 - 1 / LEVELS;
/** Its rock reaches this far past it, in blocks and as a share of its radius, and so seals the tunnels that it cuts. */
const LINING = { blocks: 2, share: 1.15 };
/** It drops a block with each block towards +x, and ends in the lake. */
const FALL = { x: -66, z: -3, height: 2 + 1 / LEVELS };
const PILLARS = [
  [-38, -12],
  [-47, 11],
];

const flat = createNoise2D(randomFrom(5));
const solid = createNoise3D(randomFrom(6));

/** 0 in the middle, and 1 at the wall. */
const outwardness = (x: number, z: number): number =>
  Math.hypot((x - CAVERN.x) / CAVERN.radiusX, (z - CAVERN.z) / CAVERN.radiusZ) + 0.06 * flat(x / 11, z / 11);

/** The first cell of air in a column, and the first of rock above that. */
function spanAt(x: number, z: number): [floor: number, ceiling: number] {
  const { bed, rim, top } = CAVERN;
  const out = Math.min(outwardness(x, z), 1);
  const toPillar = Math.min(...PILLARS.map(([pillarX, pillarZ]) => Math.hypot(x - pillarX, z - pillarZ)));
  const pillar = 34 / (1 + toPillar ** 2 / 2);
  const stalactite = 16 * Math.max(0, flat(x / 3.5 + 40, z / 3.5) - 0.55);
  const shore = clamp((out - 0.42 + 0.1 * flat(x / 8, z / 8 + 40)) / 0.55, 0, 1);
  const floor = bed + (rim - bed) * shore ** 1.5 + pillar;
  const ceiling = rim + (top - rim) * Math.sqrt(1 - out ** 2) - stalactite - pillar;
  return [Math.round(floor), Math.round(ceiling)];
}

function digColumn(plot: Plot, x: number, z: number): void {
  for (let y = CAVERN.bed - 1; y < CAVERN.top + LINING.blocks; y++)
    plot.set([x, y, z], solid(x / 3, y / 3, z / 3) > 0.77 ? 'glowing ore' : 'basalt');
  const [floor, ceiling] = spanAt(x, z);
  plot.fill([x, floor, z], [x, ceiling - 1, z], 'air');
  if (floor < LAKE_HEIGHT) plot.pour([x, floor, z], LAKE_HEIGHT, 'lava');
}

/** A chute of lava between two walls, on a buttress that slopes away to both sides. */
function layFall(plot: Plot): void {
  const length = Math.floor(FALL.height - LAKE_HEIGHT);
  for (const [x, z] of plot.columns([FALL.x, FALL.z - 12], [FALL.x + length, FALL.z + 12])) {
    const surface = FALL.height - (x - FALL.x);
    const top = Math.floor(surface);
    const pastEdge = Math.abs(z - FALL.z) - (1 + Math.floor((x - FALL.x) / 5));
    const rock = pastEdge <= 0 ? top - 2 : top - Math.floor((pastEdge - 1) * (1.4 + 0.5 * flat(x / 3, z / 3)));
    plot.fill([x, CAVERN.bed, z], [x, rock, z], 'basalt');
    if (pastEdge > 0) continue;
    plot.fill([x, top, z], [x, top + 2, z], 'air');
    plot.pour([x, top - 1, z], surface, 'lava');
  }
  plot.fill([FALL.x - 1, CAVERN.bed, FALL.z - 2], [FALL.x - 1, CAVERN.top, FALL.z + 2], 'basalt');
}

export function digCavern(plot: Plot): void {
  const reach = [CAVERN.radiusX, CAVERN.radiusZ].map((radius) => Math.ceil(1.1 * LINING.share * radius));
  const first = [CAVERN.x - reach[0], CAVERN.z - reach[1]];
  for (const [x, z] of plot.columns(first, [CAVERN.x + reach[0], CAVERN.z + reach[1]]))
    if (outwardness(x, z) < LINING.share) digColumn(plot, x, z);
  layFall(plot);
}
