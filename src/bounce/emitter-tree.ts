// All emitters in an order in which any octree cell is one run, and the clusters that stand for them at a brick.
import { luminance } from '../core/color.js';
import type { Vec3 } from '../core/vector.js';
import { BRICK_SIDE } from './options.js';

/** A box whose faces shine. */
export interface Emitter {
  readonly low: Vec3;
  readonly high: Vec3;
  /** A bit for each face that shines. */
  readonly sides: number;
  readonly radiance: Vec3;
}

/** As `LampCluster` in wgsl/bounce/lamps.wgsl, which is one of them or a cluster. */
export interface EmitterRecord extends Emitter {
  readonly count: number;
  readonly power: number;
  readonly powerBefore: number;
}

interface Cluster extends EmitterRecord {
  readonly halves?: readonly Cluster[];
}

export const MAX_CLUSTERS = 24;

function powerOf({ low, high, sides, radiance }: Emitter): number {
  let area = 0;
  for (let side = 0; side < 6; side++) {
    const [u, v] = [((side >> 1) + 1) % 3, ((side >> 1) + 2) % 3];
    if (sides & (1 << side)) area += (high[u] - low[u]) * (high[v] - low[v]);
  }
  // A deep blue lamp must not go without rays.
  return area * (luminance(radiance) + 0.25 * Math.max(...radiance));
}

/** The bits of x, y and z in turn. They take 33, so this is arithmetic. */
function mortonOf({ low }: Emitter): number {
  let code = 0;
  for (let bit = 10; bit >= 0; bit--)
    code = 8 * code + (((low[0] >> bit) & 1) | (((low[1] >> bit) & 1) << 1) | (((low[2] >> bit) & 1) << 2));
  return code;
}

/** How much a brick gains if a cluster is split: its light there, times how wide it looks. */
function coarsenessOf({ low, high, power, halves }: Cluster, brick: Vec3): number {
  if (!halves) return -1;
  let [gapSquared, widthSquared] = [1, 0];
  for (let axis = 0; axis < 3; axis++) {
    gapSquared += Math.max(low[axis] - brick[axis] - BRICK_SIDE, brick[axis] - high[axis], 0) ** 2;
    widthSquared += (high[axis] - low[axis]) ** 2;
  }
  return (power / gapSquared) * Math.sqrt(widthSquared / gapSquared);
}

export class EmitterTree {
  readonly emitters: readonly EmitterRecord[];
  readonly #codes: readonly number[];
  readonly #root: Cluster | undefined;

  /** The emitters are measured from the window's origin. */
  constructor(emitters: readonly Emitter[]) {
    const sorted = emitters.map((emitter) => ({ emitter, code: mortonOf(emitter) })).sort((a, b) => a.code - b.code);
    let total = 0;
    this.emitters = sorted.map(({ emitter }) => {
      const [powerBefore, power] = [total, powerOf(emitter)];
      total += power;
      return { ...emitter, count: 1, power, powerBefore };
    });
    this.#codes = sorted.map(({ code }) => code);
    this.#root = emitters.length > 0 ? this.#cluster(0, emitters.length, 2 ** 32) : undefined;
  }

  /** Clusters that hold every emitter once, the finest near a brick. */
  clustersAt(brick: Vec3): EmitterRecord[] {
    const clusters = this.#root ? [this.#root] : [];
    const coarseness = clusters.map((cluster) => coarsenessOf(cluster, brick));
    while (clusters.length < MAX_CLUSTERS) {
      const worst = coarseness.indexOf(Math.max(...coarseness));
      const halves = clusters.at(worst)?.halves;
      if (!halves) break;
      clusters.splice(worst, 1, ...halves);
      coarseness.splice(worst, 1, ...halves.map((half) => coarsenessOf(half, brick)));
    }
    return clusters;
  }

  /** The codes of the run agree above `bit`. */
  #cluster(first: number, end: number, bit: number): Cluster {
    if (end - first === 1) return { ...this.emitters[first], sides: first };
    const border = (Math.floor(this.#codes[first] / bit) + 1) * bit;
    if (bit >= 1 && this.#codes[end - 1] < border) return this.#cluster(first, end, bit / 2);
    let middle = first + 1;
    while (bit >= 1 && this.#codes[middle] < border) middle++;
    const [a, b] = [this.#cluster(first, middle, bit / 2), this.#cluster(middle, end, bit / 2)];
    return {
      ...a,
      low: a.low.map((value, axis) => Math.min(value, b.low[axis])),
      high: a.high.map((value, axis) => Math.max(value, b.high[axis])),
      count: end - first,
      power: a.power + b.power,
      halves: [a, b],
    };
  }
}
