// The place: a meadow with a pond and a hut, a hill with a cave in it, and wooded slopes all around.
import { VoxelWorld, type Box, type Vec3 } from 'fulgur';
import { clamp } from '../shell/space.js';
import { randomFrom, type Random } from '../shell/walking/random.js';
import { palette } from './blocks.js';
import { buildHut, digCave } from './works.js';

/** What is drawn. */
export const LAND: Box = { origin: [-64, -4, -64], size: [128, 32, 128] };
/** What is lit, and can be walked in. */
export const bounds: Box = { origin: [-40, -4, -40], size: [80, 32, 80] };

const HILL = { x: 13, z: -19, radius: 22, height: 13 };
const POND = { x: 4, z: 7, width: 6.5, depth: 4.2 };
const MEADOW: Box = { origin: [-24, 0, -12], size: [48, 1, 36] };
const MEADOW_RADIUS = 27;
/** At most one tree grows in each square of this side. */
const PLOT = 9;
const MEADOW_TREES = [
  [-17, 7, 'oak leaves'],
  [14, 4, 'autumn leaves'],
  [-1, -10, 'birch leaves'],
  [-18, -10, 'oak leaves'],
  [21, 9, 'birch leaves'],
  [17, -14, 'pine needles'],
  [7, -21, 'pine needles'],
] as const;

function ease(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** Smooth, from -1 to 1. */
const swell = (x: number, z: number): number =>
  (Math.sin(x + 1.7 * Math.sin(0.6 * z)) + Math.sin(0.9 * z + 1.3 * Math.sin(0.7 * x + 2))) / 2;

/** 1 at the shore. */
const pondDistance = (x: number, z: number): number =>
  Math.hypot((x - POND.x) / POND.width, (z - POND.z) / POND.depth) + 0.12 * swell(x / 2, z / 2);

/** The first cell above the ground. */
export function heightAt(x: number, z: number): number {
  const pond = pondDistance(x, z);
  if (pond < 1) return pond < 0.65 ? -2 : -1;
  const fromHill = Math.hypot(x - HILL.x, z - HILL.z) + 1.6 * swell(x / 3, z / 3);
  const hill = HILL.height * Math.sqrt(ease(HILL.radius - 4, 2, fromHill));
  const slopes = ease(MEADOW_RADIUS - 4, 64, Math.hypot(x, z)) * (8 + 5 * swell(x / 11, z / 11));
  return Math.floor(Math.max(hill, slopes));
}

function layColumn(world: VoxelWorld, x: number, z: number): void {
  const [height, floor] = [heightAt(x, z), LAND.origin[1]];
  const lowest = Math.min(heightAt(x - 1, z), heightAt(x + 1, z), heightAt(x, z - 1), heightAt(x, z + 1));
  world.fill({ origin: [x, floor, z], size: [1, height - floor, 1] }, world.idOf('stone'));
  const soil = height - lowest > 2 ? 'stone' : pondDistance(x, z) < 1.17 ? 'sand' : 'grass';
  world.setBlock([x, height - 1, z], world.idOf(soil));
  if (soil === 'grass') world.setBlock([x, height - 2, z], world.idOf('dirt'));
  if (height < 0) world.fill({ origin: [x, height, z], size: [1, -height, 1] }, world.idOf('water'));
}

function addIfFree(world: VoxelWorld, cell: Vec3, name: string): void {
  if (world.getBlock(cell) === 0) world.setBlock(cell, world.idOf(name));
}

function growTree(world: VoxelWorld, x: number, z: number, leaves: string, random: Random): void {
  const foot = heightAt(x, z);
  const trunk = 5 + Math.floor(2 * random());
  const radii = leaves === 'pine needles' ? [2.9, 1.6, 2.4, 1.2, 1.6, 0.5, 0.5] : [2.2, 3.2, 3.2, 2.6, 1.5];
  const log = world.idOf(leaves === 'birch leaves' ? 'birch log' : 'log');
  world.fill({ origin: [x, foot, z], size: [1, trunk + 1, 1] }, log);
  radii.forEach((radius, layer) => {
    for (let east = -3; east <= 3; east++)
      for (let south = -3; south <= 3; south++)
        if (Math.hypot(east, south) + 0.5 * random() < radius)
          addIfFree(world, [x + east, foot + trunk - 2 + layer, z + south], leaves);
  });
}

function growWoods(world: VoxelWorld, random: Random): void {
  for (const [x, z, leaves] of MEADOW_TREES) growTree(world, x, z, leaves, random);
  for (let west = -58; west < 54; west += PLOT) {
    for (let north = -58; north < 54; north += PLOT) {
      const [x, z] = [west, north].map((start) => start + Math.floor(6 * random()));
      const leaves = heightAt(x, z) > 4 ? 'pine needles' : random() < 0.25 ? 'autumn leaves' : 'oak leaves';
      // The west stays open, for the evening sun.
      const density = x < -20 && Math.abs(z - 6) < 20 ? 0.1 : 0.45;
      if (Math.hypot(x, z) > MEADOW_RADIUS + 3 && random() < density) growTree(world, x, z, leaves, random);
    }
  }
}

function sow(world: VoxelWorld, x: number, z: number, chance: number): void {
  const y = heightAt(x, z);
  const soil = world.palette[world.getBlock([x, y - 1, z])].name;
  const lushness = swell(x / 3 + 4, z / 3);
  if (soil === 'sand' && x > POND.x && chance < 0.3) addIfFree(world, [x, y, z], 'reeds');
  if (soil !== 'grass' || y > 2 || chance > 0.07 + 0.14 * lushness) return;
  addIfFree(world, [x, y, z], chance > 0.04 ? 'tall grass' : chance > 0.015 ? 'poppies' : 'daisies');
}

function forEachColumn({ origin, size }: Box, visit: (x: number, z: number) => void): void {
  for (let z = origin[2]; z < origin[2] + size[2]; z++)
    for (let x = origin[0]; x < origin[0] + size[0]; x++) visit(x, z);
}

export function createValley(): VoxelWorld {
  const world = new VoxelWorld({ palette: palette() });
  const random = randomFrom(3);
  forEachColumn(LAND, (x, z) => layColumn(world, x, z));
  buildHut(world);
  digCave(world);
  growWoods(world, random);
  forEachColumn(MEADOW, (x, z) => sow(world, x, z, random()));
  return world;
}
