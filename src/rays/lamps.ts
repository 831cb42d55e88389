// The lights that rays go to, snapped to the fixed-point grid and binned by chunk.
import { forEachCell, tilesOf, type Box } from '../core/box.js';
import { checkArray, checkNumber, checkVec3 } from '../core/checks.js';
import { checkColor, type Color } from '../core/color.js';
import { checkFields, type Fields } from '../core/fields.js';
import { groupBy } from '../core/group.js';
import { scale, type Vec3 } from '../core/vector.js';
import { CHUNK_SIZE, chunkKey } from '../world/chunk.js';
import { SUBCELL } from '../world/face-table.js';
import { MAX_LAMP_RADIUS } from './options.js';

export interface PointLight {
  readonly position: Vec3;
  /** Default white. */
  readonly color?: Color;
  /** Multiplies the colour. Default 1, about as bright as a block of level 15. */
  readonly intensity?: number;
  /** In blocks. Default 16. */
  readonly range?: number;
  /** For soft shadows, up to 4 blocks. Default 0. */
  readonly radius?: number;
}

const LIGHT_FIELDS: Fields<PointLight> = {
  position: 'other',
  color: 'other',
  intensity: 'number',
  range: 'number',
  radius: 'number',
};

/** Lengths are in 256ths of a cell, the position from the world's origin. */
export interface Lamp {
  readonly position: Vec3;
  readonly range: number;
  readonly radius: number;
  readonly color: Vec3;
  /** The id of the blocks that it shines from, or 0. */
  readonly source: number;
}

/** Keeps a texel's sum within 32 bits and a half float. */
const MAX_BRIGHTNESS = 1000;

export function snapLamp(name: string, light: PointLight, maxRange: number, source = 0): Lamp {
  const { position, color = '#fff', intensity = 1, range = 16, radius = 0 } = checkFields(name, light, LIGHT_FIELDS);
  const linear = scale(checkColor(`${name}.color`, color), checkNumber(`${name}.intensity`, intensity, 0));
  return {
    position: checkVec3(`${name}.position`, position).map((value) => 2 * Math.floor((value * SUBCELL) / 2) + 1),
    range: Math.round(checkNumber(`${name}.range`, range, 0.01, maxRange) * SUBCELL),
    radius: Math.round(checkNumber(`${name}.radius`, radius, 0, MAX_LAMP_RADIUS) * SUBCELL),
    color: checkVec3(`${name}.color × intensity`, linear, 0, MAX_BRIGHTNESS),
    source,
  };
}

export function checkLights(lights: readonly PointLight[], maxRange: number): Lamp[] {
  return checkArray('lights', lights).map((light, index) => snapLamp(`lights[${index}]`, light, maxRange));
}

/** The cells that a lamp can light, with one more all round for the patches' padding. */
export function reachOf({ position, range }: Lamp): Box {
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
  readonly #groups = new Map<string, readonly Lamp[]>();
  readonly #bins = new Map<string, Set<Lamp>>();
  readonly #changed: Lamp[] = [];

  /** The lamps that may reach a chunk. */
  near(key: string): Lamp[] {
    return [...(this.#bins.get(key) ?? [])];
  }

  replace(group: string, lamps: readonly Lamp[]): void {
    const old = groupBy(this.#groups.get(group) ?? [], (lamp) => JSON.stringify(lamp));
    const kept = lamps.map((lamp) => old.get(JSON.stringify(lamp))?.pop() ?? this.#add(lamp));
    for (const lamp of [...old.values()].flat()) this.#remove(lamp);
    if (kept.length > 0) this.#groups.set(group, kept);
    else this.#groups.delete(group);
  }

  /** The lamps that came or went since the last call. */
  takeChanged(): Lamp[] {
    return this.#changed.splice(0);
  }

  #add(lamp: Lamp): Lamp {
    for (const key of chunkKeysOf(reachOf(lamp))) this.#bins.set(key, (this.#bins.get(key) ?? new Set()).add(lamp));
    this.#changed.push(lamp);
    this.count++;
    return lamp;
  }

  #remove(lamp: Lamp): void {
    for (const key of chunkKeysOf(reachOf(lamp))) {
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
