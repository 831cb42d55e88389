// The shape of the ground: endless hills and caves, and around the origin a valley with a lake and a crag.
import { createNoise2D, createNoise3D, type NoiseFunction2D, type NoiseFunction3D } from 'simplex-noise';
import { hashPair, hashToUnit, randomStream } from '../core/hash.js';
import { clamp, mix, smoothstep } from '../core/scalar.js';
import type { TerrainBlock } from './blocks.js';
import type { Site } from './site.js';

/** Nothing is generated below 0, or at or above this. */
export const TERRAIN_HEIGHT = 80;
/** The first cell above the water, and the first above the village green. */
export const WATER_LEVEL = 18;
export const VILLAGE_LEVEL = 20;
export const VILLAGE_RADIUS = 36;

const LAKE = { x: -6, z: 46, width: 46, depth: 24 };
const CRAG = { x: 56, z: -14, radius: 19, top: 43 };
/** A grotto in the crag's foot, open towards the village. */
const GROTTO = { x: 47, y: 22, z: -4, radius: 12 };
const CRYSTALS = ['violet crystal', 'cyan crystal', 'rose crystal', 'green crystal'] as const;

export class Land {
  readonly #seed: number;
  readonly #flat: NoiseFunction2D;
  readonly #solid: NoiseFunction3D;

  constructor(seed: number) {
    this.#seed = seed;
    this.#flat = createNoise2D(randomStream(seed));
    this.#solid = createNoise3D(randomStream(seed + 1));
  }

  /** A repeatable number in [0, 1) for a column. */
  chance(x: number, z: number, salt: number): number {
    return hashToUnit(hashPair(hashPair(hashPair(this.#seed, salt), x), z));
  }

  /** Smooth noise from -1 to 1, with features about `size` cells across. */
  noise(x: number, z: number, size: number): number {
    return this.#flat(x / size + size, z / size - size);
  }

  /** The first cell above the hills. */
  heightAt(x: number, z: number): number {
    const away = Math.hypot(x, z);
    const rolling = 7 * this.noise(x, z, 75) + 2.4 * this.noise(x, z, 29) + 0.7 * this.noise(x, z, 11);
    // A gap in the ring of hills, through which the sun sets.
    const pass = 0.3 + 0.7 * smoothstep(20, 75, Math.hypot(x - 45, z + 115));
    const ranges = mix(1, this.noise(x, z, 260), smoothstep(140, 300, away)) * smoothstep(50, 122, away) * pass;
    const hills = 23 + rolling + (ranges > 0 ? ranges * (21 + 7 * this.noise(x, z, 54)) : 9 * ranges);
    const valley = mix(VILLAGE_LEVEL + 0.5, hills, smoothstep(VILLAGE_RADIUS - 2, VILLAGE_RADIUS + 34, away));
    const shore = Math.hypot((x - LAKE.x) / LAKE.width, (z - LAKE.z) / LAKE.depth) + 0.08 * this.noise(x, z, 21);
    return Math.floor(clamp(mix(12, valley, smoothstep(0.45, 1.2, shore)), 4, TERRAIN_HEIGHT - 16));
  }

  /** Whether a tree or flower can stand on the column. */
  isMeadow(x: number, z: number): boolean {
    const height = this.heightAt(x, z);
    const isLevel = Math.abs(this.heightAt(x + 1, z + 1) - height) < 3;
    return isLevel && height > WATER_LEVEL + 1 && !this.#isNearCrag(x, z) && !this.#isCave(x, height - 1, z, height);
  }

  /** Lays the ground of one column. */
  layColumn(site: Site, x: number, z: number): void {
    const height = this.heightAt(x, z);
    const nearCrag = this.#isNearCrag(x, z);
    const isSteep = Math.abs(this.heightAt(x + 1, z + 1) - height) >= 3;
    const soil: readonly TerrainBlock[] =
      height <= WATER_LEVEL ? ['sand', 'sand'] : isSteep ? [] : ['grass', 'dirt', 'dirt'];
    let depth = 0;
    let isUnderRock = false;
    let isUnderCave = false;
    for (let y = Math.max(height, WATER_LEVEL, nearCrag ? CRAG.top + 3 : 0) - 1; y >= 0; y--) {
      const isGround = y < height || (nearCrag && this.#isCrag(x, y, z));
      const isCave = isGround && (this.#isCave(x, y, z, height) || (nearCrag && this.#isGrotto(x, y, z)));
      if (isGround && !isCave) {
        site.set(x, y, z, (isUnderCave || (y >= height && depth > 0) ? undefined : soil[depth]) ?? 'stone');
        if (isUnderCave && isUnderRock && depth === 0 && this.chance(x, z, y) < (nearCrag ? 0.045 : 0.02)) {
          site.set(x, y + 1, z, CRYSTALS[Math.floor(4 * this.chance(x >> 3, z >> 3, 1))]);
        }
        depth++;
        isUnderRock = true;
      } else {
        if (!isGround && y < WATER_LEVEL) site.set(x, y, z, 'water');
        depth = 0;
        isUnderCave = isCave;
      }
    }
  }

  #isNearCrag(x: number, z: number): boolean {
    return Math.hypot(x - CRAG.x, z - CRAG.z) < CRAG.radius + 10;
  }

  /** The crag widens towards its top, which makes an overhang. */
  #isCrag(x: number, y: number, z: number): boolean {
    const radius = CRAG.radius - 2 + 6 * smoothstep(30, 39, y) + 2.6 * this.#solid(x / 15, y / 7, z / 15);
    const away = Math.hypot(x - CRAG.x, z - CRAG.z);
    return away < radius && y < CRAG.top + 2 * this.noise(x, z, 19) - 4 * (away / CRAG.radius) ** 3 + 1;
  }

  #isGrotto(x: number, y: number, z: number): boolean {
    return (
      y >= VILLAGE_LEVEL &&
      Math.hypot(x - GROTTO.x, 1.3 * (y - GROTTO.y), z - GROTTO.z) <
        GROTTO.radius + 1.5 * this.#solid(x / 6, y / 6, z / 6)
    );
  }

  /** Tunnels run where two noises are both near 0. They stay clear of lakes and the village. */
  #isCave(x: number, y: number, z: number, height: number): boolean {
    if (y < 3 || (height < VILLAGE_LEVEL + 6 && y > Math.min(height, WATER_LEVEL) - 6)) return false;
    const first = this.#solid(x / 58, y / 34, z / 58) ** 2;
    return first < 0.02 && first + this.#solid(z / 58 + 91, y / 34, x / 58) ** 2 < 0.02;
  }
}
