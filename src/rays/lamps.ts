// The lights that rays go to, snapped to the fixed-point grid and binned by chunk.
import { forEachCell, tilesOf, type Box } from '../core/box.js';
import { groupBy } from '../core/group.js';
import type { CheckedLight } from '../core/point-light.js';
import { type Vec3 } from '../core/vector.js';
import { CHUNK_SIZE, chunkKey } from '../world/chunk.js';
import { SUBCELL } from '../world/quads.js';

/** Lengths are in 256ths of a cell, the position from the world's origin. */
export interface Lamp {
  readonly position: Vec3;
  readonly range: number;
  readonly radius: number;
  readonly color: Vec3;
  /** The id of the blocks that it shines from, or 0. */
  readonly source: number;
}

export interface BinnedLamp extends Lamp {
  /** The keys of the chunks that it may reach. */
  readonly chunks: readonly string[];
}

const identityOf = ({ position, range, radius, color, source }: Lamp): string =>
  `${position[0]},${position[1]},${position[2]} ${range} ${radius} ${color[0]},${color[1]},${color[2]} ${source}`;

export function snapLamp({ position, range, radius, color }: CheckedLight, source = 0): Lamp {
  return {
    position: position.map((value) => 2 * Math.floor((value * SUBCELL) / 2) + 1),
    range: Math.round(range * SUBCELL),
    radius: Math.round(radius * SUBCELL),
    color,
    source,
  };
}

/** The cells that a lamp can light, with one more all round for the patches' padding. */
export function reachOf({ position, range }: Pick<Lamp, 'position' | 'range'>): Box {
  const origin = position.map((value) => Math.floor((value - range) / SUBCELL) - 2);
  return { origin, size: position.map((value, axis) => Math.ceil((value + range) / SUBCELL) + 2 - origin[axis]) };
}

export function chunkKeysOf(box: Box): string[] {
  const keys: string[] = [];
  forEachCell(tilesOf(box, CHUNK_SIZE), (x, y, z) => keys.push(chunkKey([32 * x, 32 * y, 32 * z])));
  return keys;
}

/** Lamps in named groups. Replacing a group reports only the lamps that really came or went. */
export class LampSet {
  count = 0;
  readonly #groups = new Map<string, readonly BinnedLamp[]>();
  readonly #bins = new Map<string, Set<Lamp>>();
  readonly #changed: BinnedLamp[] = [];

  /** The lamps that may reach a chunk. */
  near(key: string): Lamp[] {
    return [...(this.#bins.get(key) ?? [])];
  }

  replace(group: string, lamps: readonly Lamp[]): void {
    const old = groupBy(this.#groups.get(group) ?? [], identityOf);
    const kept = lamps.map((lamp) => old.get(identityOf(lamp))?.pop() ?? this.#add(lamp));
    for (const lamp of [...old.values()].flat()) this.#remove(lamp);
    if (kept.length > 0) this.#groups.set(group, kept);
    else this.#groups.delete(group);
  }

  /** The lamps that came or went since the last call. */
  takeChanged(): BinnedLamp[] {
    return this.#changed.splice(0);
  }

  #add({ position, range, radius, color, source }: Lamp): BinnedLamp {
    const lamp = { position, range, radius, color, source, chunks: chunkKeysOf(reachOf({ position, range })) };
    for (const key of lamp.chunks) this.#bins.set(key, (this.#bins.get(key) ?? new Set()).add(lamp));
    this.#changed.push(lamp);
    this.count++;
    return lamp;
  }

  #remove(lamp: BinnedLamp): void {
    for (const key of lamp.chunks) {
      const bin = this.#bins.get(key)!;
      if (bin.delete(lamp) && bin.size === 0) this.#bins.delete(key);
    }
    this.#changed.push(lamp);
    this.count--;
  }
}

/** Points spread through a ball of radius 256, on a golden spiral. */
export function softOffsets(count: number): Vec3[] {
  return Array.from({ length: count }, (_, index) => {
    const y = 1 - (2 * index + 1) / count;
    const around = 2.399963 * index;
    const point = [Math.sqrt(1 - y * y) * Math.cos(around), y, Math.sqrt(1 - y * y) * Math.sin(around)];
    return point.map((value) =>
      count === 1 ? 0 : Math.round(value * 255 * Math.cbrt(1 - ((index * 0.618034) % 1) * 0.8)),
    );
  });
}
