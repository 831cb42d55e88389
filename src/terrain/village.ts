import type { TerrainBlock } from './blocks.js';
import { VILLAGE_LEVEL as GROUND, WATER_LEVEL, type Land } from './land.js';
import { growBroadleaf } from './plants.js';
import type { Site } from './site.js';

type Roofing = 'tile' | 'slate';

/** The centre and the half sizes of a house. Its ridge runs along the longer side. */
type House = readonly [x: number, z: number, halfX: number, halfZ: number, storeys: number, roofing: Roofing];

const HOUSES: readonly House[] = [
  [-12, 12, 5, 3, 1, 'tile'],
  [11, 13, 3, 4, 1, 'slate'],
  [-26, 6, 3, 5, 2, 'slate'],
  [23, 9, 5, 3, 1, 'tile'],
  [-13, -8, 5, 3, 2, 'tile'],
  [13, -9, 3, 5, 2, 'tile'],
  [25, -12, 4, 3, 1, 'slate'],
  [-22, -20, 3, 4, 1, 'tile'],
  [12, -25, 5, 3, 1, 'slate'],
];
const LAMP_POSTS = [
  [-3, 20],
  [3, 7],
  [-5, -3],
  [-19, 3],
  [17, 3],
  [4, -15],
  [30, 1],
  [-20, 19],
  [19, 20],
  [-33, -3],
];
const TREES = [
  [-7, -18],
  [31, 15],
  [-31, -12],
  [-27, 17],
];

function buildRoof(site: Site, [x, z, halfX, halfZ, storeys, roofing]: House): void {
  const alongX = halfX > halfZ;
  const [halfLength, halfSpan] = alongX ? [halfX, halfZ] : [halfZ, halfX];
  const row = (across: number, y: number, reach: number, block: TerrainBlock): void =>
    alongX
      ? site.fill([x - reach, y, z + across], [x + reach, y, z + across], block)
      : site.fill([x + across, y, z - reach], [x + across, y, z + reach], block);
  const eaves = GROUND + 3 * storeys;
  for (let across = -halfSpan - 1; across <= halfSpan + 1; across++) {
    const y = eaves + halfSpan + 1 - Math.abs(across);
    row(
      across,
      y,
      halfLength + 1,
      across === 0 ? `${roofing} ridge` : `${roofing} stairs ${across < 0 ? '+' : '-'}${alongX ? 'z' : 'x'}`,
    );
    for (let below = eaves + 1; below < y; below++)
      row(across, below, halfLength, across === 0 && below === eaves + 2 ? 'lit window' : 'plaster');
  }
  site.fill([x + halfX - 2, eaves + 1, z - 1], [x + halfX - 2, eaves + halfSpan + 2, z - 1], 'cobbles');
}

function buildHouse(site: Site, land: Land, house: House): void {
  const [x, z, halfX, halfZ, storeys] = house;
  const top = GROUND + 3 * storeys;
  site.fill([x - halfX, GROUND - 3, z - halfZ], [x + halfX, GROUND, z + halfZ], 'cobbles');
  site.fill([x - halfX, GROUND + 1, z - halfZ], [x + halfX, top, z + halfZ], 'plaster');
  for (let y = GROUND + 3; y <= top; y += 3) site.fill([x - halfX, y, z - halfZ], [x + halfX, y, z + halfZ], 'planks');
  site.fill([x - halfX + 1, GROUND, z - halfZ + 1], [x + halfX - 1, top - 1, z + halfZ - 1], 'air');
  const pane = (paneX: number, y: number, paneZ: number): void =>
    site.set(paneX, y, paneZ, land.chance(paneX, paneZ, y) < 0.72 ? 'lit window' : 'glass');
  for (const side of [-1, 1]) {
    for (const end of [-1, 1])
      site.fill([x + side * halfX, GROUND, z + end * halfZ], [x + side * halfX, top, z + end * halfZ], 'log');
    for (let y = GROUND + 1; y < top; y += y === GROUND + 1 ? 4 : 3) {
      for (let along = 2 - halfX; along <= halfX - 2; along += 2) pane(x + along, y, z + side * halfZ);
      for (let along = 2 - halfZ; along <= halfZ - 2; along += 2) pane(x + side * halfX, y, z + along);
    }
  }
  site.fill([x, GROUND, z + halfZ], [x, GROUND + 1, z + halfZ], 'air');
  site.set(x + 1, GROUND, z, 'lantern');
  buildRoof(site, house);
}

function buildTower(site: Site, x: number, z: number): void {
  const belfry = GROUND + 13;
  site.fill([x - 2, GROUND - 1, z - 2], [x + 2, belfry + 3, z + 2], 'cobbles');
  site.fill([x - 1, GROUND, z - 1], [x + 1, belfry - 2, z + 1], 'air');
  site.fill([x, GROUND, z + 2], [x, GROUND + 1, z + 2], 'air');
  site.fill([x - 2, belfry, z - 1], [x + 2, belfry + 2, z + 1], 'air');
  site.fill([x - 1, belfry, z - 2], [x + 1, belfry + 2, z + 2], 'air');
  for (const y of [GROUND, belfry]) site.set(x, y, z, 'lantern');
  site.set(x, belfry + 2, z, 'gold');
  site.fill([x, GROUND + 3, z + 2], [x, GROUND + 4, z + 2], 'red glass');
  site.fill([x, GROUND + 8, z + 2], [x, GROUND + 9, z + 2], 'lit window');
  for (let half = 3, y = belfry + 4; half > 0; half--, y++) {
    site.fill([x - half, y, z - half], [x + half, y, z + half], 'cobbles');
    site.fill([x - half, y, z - half], [x - half, y, z + half], 'slate stairs +x');
    site.fill([x + half, y, z - half], [x + half, y, z + half], 'slate stairs -x');
    site.fill([x - half, y, z - half], [x + half, y, z - half], 'slate stairs +z');
    site.fill([x - half, y, z + half], [x + half, y, z + half], 'slate stairs -z');
  }
  site.fill([x, belfry + 7, z], [x, belfry + 9, z], 'post');
}

function buildLampPost(site: Site, x: number, y: number, z: number, height: number): void {
  site.fill([x, y, z], [x, y + height - 1, z], 'post');
  site.set(x, y + height, z, 'lantern');
}

function buildPier(site: Site): void {
  site.fill([-1, WATER_LEVEL, 24], [1, WATER_LEVEL, 37], 'planks');
  for (const x of [-2, 2]) for (const z of [29, 37]) site.fill([x, 10, z], [x, WATER_LEVEL, z], 'log');
  buildLampPost(site, 2, WATER_LEVEL + 1, 37, 1);
  buildLampPost(site, -2, WATER_LEVEL + 1, 29, 1);
}

function buildCampfire(site: Site, land: Land, x: number, z: number): void {
  const y = land.heightAt(x, z);
  site.fill([x - 1, y - 1, z - 1], [x + 1, y - 1, z + 1], 'cobbles');
  site.fill([x - 1, y, z - 1], [x + 1, y, z + 1], 'air');
  site.set(x, y, z, 'fire');
}

function layStreets(site: Site, land: Land): void {
  for (let z = -20; z <= 24; z++) {
    for (let x = -34; x <= 36; x++) {
      const edge = 1.2 + land.chance(x, z, 10);
      const isSquare = Math.hypot(x, z) < 4 + edge;
      if (!isSquare && Math.abs(x) > edge && Math.abs(z - 1.5 * Math.sin(x / 9)) > edge) continue;
      site.set(x, land.heightAt(x, z) - 1, z, isSquare ? 'cobbles' : 'gravel');
      site.set(x, land.heightAt(x, z), z, 'air');
    }
  }
  site.fill([-1, GROUND, -1], [1, GROUND, 1], 'cobbles');
  site.set(0, GROUND, 0, 'water');
}

export function buildVillage(site: Site, land: Land): void {
  layStreets(site, land);
  buildPier(site);
  buildCampfire(site, land, 5, 12);
  buildTower(site, 0, -22);
  for (const house of HOUSES) buildHouse(site, land, house);
  for (const [x, z] of LAMP_POSTS) buildLampPost(site, x, land.heightAt(x, z), z, 2);
  TREES.forEach(([x, z], index) =>
    growBroadleaf(site, land, [x, land.heightAt(x, z), z], index % 2 ? 'oak leaves' : 'autumn leaves'),
  );
}
