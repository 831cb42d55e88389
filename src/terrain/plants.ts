import { forEachCell, growBox, tilesOf } from '../core/box.js';
import { smoothstep } from '../core/scalar.js';
import type { TerrainBlock } from './blocks.js';
import { VILLAGE_RADIUS, WATER_LEVEL, type Land } from './land.js';
import type { Site } from './site.js';

/** At most one tree grows in each square of this side. */
const PLOT = 7;
const WIDEST_CROWN = 4;
const BROADLEAVES = ['autumn leaves', 'oak leaves', 'oak leaves', 'oak leaves', 'birch leaves'] as const;
/** At most this share of the ground has a small plant. */
const DENSEST_UNDERGROWTH = 0.3;

export function growBroadleaf(site: Site, land: Land, [x, y, z]: readonly number[], leaves: TerrainBlock): void {
  const isBirch = leaves === 'birch leaves';
  const trunk = (isBirch ? 6 : 4) + Math.floor(3 * land.chance(x, z, 2));
  const radius = 2.6 + land.chance(x, z, 3);
  site.fill([x, y, z], [x, y + trunk, z], isBirch ? 'birch log' : 'log');
  forEachCell(growBox({ origin: [0, 0, 0], size: [1, 1, 1] }, WIDEST_CROWN), (dx, dy, dz) => {
    const ragged = 0.7 * land.chance(x + dx, z + dz, dy);
    if (Math.hypot(dx, dy * (dy < 0 ? 1.6 : 1.15), dz) + ragged < radius + 0.3)
      site.add(x + dx, y + trunk + dy, z + dz, leaves);
  });
}

function growPine(site: Site, land: Land, [x, y, z]: readonly number[]): void {
  const height = 9 + Math.floor(5 * land.chance(x, z, 2));
  site.fill([x, y, z], [x, y + height - 3, z], 'log');
  forEachCell({ origin: [-3, 0, -3], size: [7, height - 2, 7] }, (dx, fromTop, dz) => {
    const radius = 0.3 * fromTop + (fromTop % 2 === 0 ? 0.5 : -0.3);
    if (Math.hypot(dx, dz) <= Math.max(radius, 0)) site.add(x + dx, y + height - fromTop, z + dz, 'pine needles');
  });
}

/** `chance` runs from 0 to 1 among the columns that may have one. */
function smallPlantAt(land: Land, x: number, z: number, chance: number): TerrainBlock | undefined {
  const lushness = land.noise(x, z, 17);
  if (land.heightAt(x, z) === WATER_LEVEL) return land.noise(x, z, 9) > 0.35 ? 'reeds' : undefined;
  if (chance > 0.35 + 0.65 * lushness || !land.isMeadow(x, z)) return undefined;
  if (chance < 0.2 && lushness > 0.4) return land.noise(x, z, 31) > 0 ? 'poppies' : 'daisies';
  return chance < 0.1 && land.noise(x, z, 47) > 0 ? 'fern' : 'tall grass';
}

export function plant(site: Site, land: Land): void {
  const plots = tilesOf(growBox(site.box, WIDEST_CROWN), [PLOT, 1, PLOT]);
  forEachCell({ origin: plots.origin, size: plots.size.with(1, 1) }, (plotX, _, plotZ) => {
    const x = PLOT * plotX + Math.floor(5 * land.chance(plotX, plotZ, 4));
    const z = PLOT * plotZ + Math.floor(5 * land.chance(plotX, plotZ, 5));
    const density =
      (0.12 + 0.7 * smoothstep(-0.25, 0.45, land.noise(x, z, 47))) * Number(Math.hypot(x, z) > VILLAGE_RADIUS + 2);
    // The lake's south shore stays clear, for the view.
    if (land.chance(x, z, 6) >= density || Math.hypot(x + 12, z - 66) < 30 || !land.isMeadow(x, z)) return;
    const foot = [x, land.heightAt(x, z), z];
    if (foot[1] + 14 * land.chance(x, z, 7) > 37) growPine(site, land, foot);
    else growBroadleaf(site, land, foot, BROADLEAVES[Math.floor(BROADLEAVES.length * land.chance(x, z, 8))]);
  });
  forEachCell({ origin: site.box.origin, size: site.box.size.with(1, 1) }, (x, _, z) => {
    const chance = land.chance(x, z, 9) / DENSEST_UNDERGROWTH;
    const small = chance < 1 && smallPlantAt(land, x, z, chance);
    if (small) site.add(x, land.heightAt(x, z), z, small);
  });
}
