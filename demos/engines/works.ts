// What is built and dug in the valley.
import type { Vec3, VoxelWorld } from 'fulgur';
import { PANES } from './blocks.js';

const CAVE = { x: 14, z: -21, radius: 8.5, height: 6 };
const PILLARS = [
  [11, -19],
  [15, -18],
  [13, -23],
  [17, -22],
];
const CRYSTALS = [
  [8, -21, 'violet crystal'],
  [12, -27, 'violet crystal'],
  [17, -26, 'cyan crystal'],
  [21, -20, 'rose crystal'],
] as const;

/** Both corners are included. */
function fill(world: VoxelWorld, name: string, from: Vec3, to = from): void {
  world.fill({ origin: from, size: to.map((end, axis) => end - from[axis] + 1) }, world.idOf(name));
}

function buildRoof(world: VoxelWorld): void {
  for (let step = 0; step < 5; step++) {
    const [west, east, y] = [-13 + step, -3 - step, 4 + step];
    fill(world, 'planks', [west + 1, y, -6], [east - 1, y, 0]);
    fill(world, 'tile stairs +x', [west, y, -7], [west, y, 1]);
    fill(world, 'tile stairs -x', [east, y, -7], [east, y, 1]);
  }
  fill(world, 'tile ridge', [-8, 9, -7], [-8, 9, 1]);
  fill(world, 'planks', [-8, 8, -7], [-8, 8, 1]);
  fill(world, 'lit window', [-8, 6, 0]);
  fill(world, 'cobbles', [-5, 5, -4], [-5, 9, -4]);
}

function buildYard(world: VoxelWorld): void {
  fill(world, 'gravel', [-6, -1, 1], [-5, -1, 13]);
  fill(world, 'gravel', [-4, -1, 1], [7, -1, 1]);
  fill(world, 'gravel', [7, -1, -4], [9, -1, 1]);
  fill(world, 'fence x', [-13, 0, 5], [-7, 0, 5]);
  fill(world, 'fence z', [-14, 0, -2], [-14, 0, 4]);
  for (const [x, z] of [
    [-14, 5],
    [-3, 2],
    [5, 0],
  ]) {
    fill(world, 'post', [x, 0, z], [x, 1, z]);
    fill(world, 'lantern', [x, 2, z]);
  }
}

export function buildHut(world: VoxelWorld): void {
  fill(world, 'plaster', [-12, 0, -6], [-4, 3, 0]);
  fill(world, 'cobbles', [-12, 0, -6], [-4, 0, 0]);
  fill(world, 'air', [-11, 0, -5], [-5, 3, -1]);
  fill(world, 'sand', [-11, -1, -5], [-5, -1, 0]);
  for (const x of [-12, -4]) for (const z of [-6, 0]) fill(world, 'log', [x, 0, z], [x, 3, z]);
  fill(world, 'air', [-6, 0, 0], [-6, 1, 0]);
  // A window to the east, the south and the west, so that the sun comes in all day.
  for (let across = 0; across < 3; across++) {
    for (const y of [1, 2]) {
      const color = Object.keys(PANES)[(across + 2 * y) % 4];
      fill(world, `${color} pane z`, [-10 + across, y, 0]);
      for (const x of [-12, -4]) fill(world, `${color} pane x`, [x, y, -4 + across]);
    }
  }
  buildRoof(world);
  buildYard(world);
}

export function digCave(world: VoxelWorld): void {
  for (let x = CAVE.x - 9; x <= CAVE.x + 9; x++) {
    for (let z = CAVE.z - 9; z <= CAVE.z + 9; z++) {
      const share = Math.hypot(x - CAVE.x, z - CAVE.z) / CAVE.radius;
      const height = Math.round(CAVE.height * Math.sqrt(1 - share ** 2) + 0.6 * Math.sin(2.3 * x + 1.1 * z * z));
      if (height >= 2) fill(world, 'air', [x, 0, z], [x, height - 1, z]);
    }
  }
  for (const [x, z] of PILLARS) fill(world, 'cobbles', [x, 0, z], [x, CAVE.height, z]);
  for (const [x, z, name] of CRYSTALS) fill(world, name, [x, 0, z]);
  // The tunnel bends, so that no daylight is seen from the cave.
  fill(world, 'air', [7, 0, -11], [9, 2, 0]);
  fill(world, 'air', [7, 0, -11], [14, 2, -10]);
  fill(world, 'air', [13, 0, -15], [14, 2, -10]);
  for (const x of [6, 10]) fill(world, 'log', [x, 0, -3], [x, 2, -3]);
  fill(world, 'planks', [6, 3, -3], [10, 3, -3]);
}
