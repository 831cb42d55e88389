// A plan's jobs in 32-bit coordinates, as the kernel and its twin take them.
import type { Vec3 } from '../core/vector.js';
import { SUBCELL } from '../world/quads.js';
import type { Lamp } from './lamps.js';
import type { Patch } from './patches.js';
import type { Change } from './planner.js';

/** Measures lamps and changes from a cell. Each is converted once, and numbered in order of first use. */
export class LocalFrame {
  readonly lamps: Lamp[] = [];
  readonly changes: Change[] = [];
  readonly #origin: Vec3;
  readonly #numbers = new Map<Lamp | Change, number>();

  constructor(origin: Vec3) {
    this.#origin = origin;
  }

  /** The patch's lowest corner, one step off its quad. */
  cornerOf({ corner, face }: Patch): Vec3 {
    return corner.map(
      (value, axis) => (value - this.#origin[axis]) * SUBCELL + (axis === face >> 1 ? 2 * (face & 1) - 1 : 0),
    );
  }

  lampNumber(lamp: Lamp): number {
    return (
      this.#numbers.get(lamp) ?? this.#number(lamp, this.lamps.push({ ...lamp, position: this.#local(lamp.position) }))
    );
  }

  changeNumber(change: Change): number {
    return (
      this.#numbers.get(change) ??
      this.#number(
        change,
        this.changes.push({ ...change, low: this.#local(change.low), high: this.#local(change.high) }),
      )
    );
  }

  #number(item: Lamp | Change, count: number): number {
    this.#numbers.set(item, count - 1);
    return count - 1;
  }

  #local(point: Vec3): Vec3 {
    // A change that waited through a long move may be far away, and still must fit 32 bits.
    return point.map(
      (value, axis) => Math.max(-(2 ** 29), Math.min(value - this.#origin[axis] * SUBCELL, 2 ** 29)) | 0,
    );
  }
}
