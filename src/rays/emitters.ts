// Makes lamps of emissive blocks. Touching blocks of one kind within an 8³ tile share a lamp, so a lake of lava gets
// one for every 64 blocks of its surface.
import { boxContains, forEachCell, growBox, intersectBoxes, subtractBox, tilesOf, type Box } from '../core/box.js';
import { FACE_NORMALS } from '../core/faces.js';
import { checkLight } from '../core/point-light.js';
import { add, distance, scale, type Vec3 } from '../core/vector.js';
import { opticsIn } from '../grid/optics.js';
import { emits, LEVEL_FALLOFF, MAX_LEVEL } from '../world/block.js';
import { indexInChunk } from '../world/chunk.js';
import { extendTable } from '../world/id-table.js';
import { snapLamp, type Lamp, type LampSet } from './lamps.js';
import type { RaySettings } from './options.js';

const TILE = 8;
const TILE_SIZE = [TILE, TILE, TILE];

const tileBox = (tile: Vec3): Box => ({ origin: scale(tile, TILE), size: TILE_SIZE });

/** The cells that lamps within a window depend on. */
export function emitterRegion(window: Box): Box {
  return growBox(window, TILE + 1);
}

export class Emitters {
  readonly #settings: RaySettings;
  readonly #lamps: LampSet;
  readonly #litTiles = new Map<string, Box>();
  /** By id. */
  #emits = new Uint8Array(0);
  #window: Box | undefined;

  constructor(settings: RaySettings, lamps: LampSet) {
    this.#settings = settings;
    this.#lamps = lamps;
  }

  /** Looks again at the tiles that entered the window or that an edit touches, and forgets those that have left it. */
  update(window: Box, edits: readonly Box[]): void {
    const changed = [...(this.#window ? subtractBox(window, this.#window) : [window]), ...edits];
    if (changed.length === 0) return;
    this.#window = window;
    const { palette } = this.#settings.world;
    this.#emits = extendTable(this.#emits, palette, (block) => Number(emits(block)));
    const stale = new Map([...this.#litTiles].filter(([, box]) => !intersectBoxes(box, window)));
    for (const box of changed) {
      const inside = intersectBoxes(growBox(box, 1), window);
      if (inside) forEachCell(tilesOf(inside, TILE_SIZE), (...tile) => stale.set(tile.join(), tileBox(tile)));
    }
    for (const [key, box] of stale) {
      const lamps = intersectBoxes(box, window) ? this.#lampsIn(box) : [];
      if (lamps.length > 0) this.#litTiles.set(key, box);
      else if (!this.#litTiles.delete(key)) continue;
      this.#lamps.replace(key, lamps);
    }
  }

  #lampsIn(box: Box): Lamp[] {
    const { world } = this.#settings;
    const [startX, startY, startZ] = box.origin;
    const chunk = world.chunkAt(startX, startY, startZ);
    if (typeof chunk === 'number' && !this.#emits[chunk]) return [];
    const idOf = ([x, y, z]: Vec3): number => world.idAt(x, y, z);
    const optics = opticsIn(world);
    const unclaimed = new Map<string, Vec3>();
    for (let at = 0; at < TILE ** 3; at++) {
      const id =
        typeof chunk === 'number'
          ? chunk
          : chunk[indexInChunk(startX + (at & 7), startY + (at >> 6), startZ + ((at >> 3) & 7))];
      if (!this.#emits[id]) continue;
      const cell = [startX + (at & 7), startY + (at >> 6), startZ + ((at >> 3) & 7)];
      const isExposed = FACE_NORMALS.map((step) => idOf(add(cell, step))).some(
        (next) => next !== id && !optics[next].isSolid,
      );
      if (isExposed) unclaimed.set(cell.join(), cell);
    }
    const lamps: Lamp[] = [];
    for (const [key, first] of unclaimed) {
      const [id, cluster] = [idOf(first), [first]];
      unclaimed.delete(key);
      for (const cell of cluster) {
        for (const next of FACE_NORMALS.map((step) => add(cell, step))) {
          const isNear = boxContains(box, { origin: next, size: [1, 1, 1] });
          if (isNear && idOf(next) === id && unclaimed.delete(next.join())) cluster.push(next);
        }
      }
      lamps.push(this.#lampOf(cluster, id));
    }
    return lamps;
  }

  #lampOf(cluster: readonly Vec3[], id: number): Lamp {
    const { world, emitterRange, emitterRadius, maxRange } = this.#settings;
    const { emission } = world.palette[id];
    const centre = scale(cluster.reduce(add), 1 / cluster.length);
    const middle = cluster.reduce((best, cell) => (distance(cell, centre) < distance(best, centre) ? cell : best));
    const light = {
      position: add(middle, [0.5, 0.5, 0.5]),
      color: emission.map((level) => (level > 0 ? LEVEL_FALLOFF ** (MAX_LEVEL - level) : 0)),
      // Far less than their number, or a wall of lamps would be blinding beside the flood's picture of it.
      intensity: Math.cbrt(cluster.length),
      range: emitterRange ?? Math.max(...emission) + 1,
      radius: emitterRadius,
    };
    return snapLamp(checkLight('emitter', light, maxRange), id);
  }
}
