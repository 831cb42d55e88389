// The twin of wgsl/grid/line.wgsl and penumbra.wgsl. Times are rounded to 32 bits at each step, as a GPU rounds them.
import { constants } from '../../wgsl/grid/penumbra.wgsl';
import type { Vec3 } from '../core/vector.js';

const { fround } = Math;
const LEAST_SPEED = /* @__PURE__ */ fround(1e-9);
export const NO_AXIS = 3;

export class TraceLine {
  readonly flip = [0, 0, 0];
  readonly first = [0, 0, 0];
  readonly fraction = [0, 0, 0];
  readonly speeds = [0, 0, 0];
  readonly rates: Vec3;
  readonly timeScale: number;

  constructor(origin: Vec3, start: Vec3, direction: Vec3) {
    for (let axis = 0; axis < 3; axis++) {
      const sign = fround(direction[axis]) >= 0 ? 1 : -1;
      const mirrored = sign * fround(start[axis]);
      this.flip[axis] = sign < 0 ? -1 : 0;
      this.first[axis] = sign * origin[axis] + Math.floor(mirrored);
      this.fraction[axis] = fround(mirrored - Math.floor(mirrored));
      this.speeds[axis] = Math.max(Math.abs(fround(direction[axis])), LEAST_SPEED);
    }
    const { speeds } = this;
    this.rates = [fround(speeds[1] * speeds[2]), fround(speeds[2] * speeds[0]), fround(speeds[0] * speeds[1])];
    this.timeScale = fround(this.rates[0] * speeds[0]);
  }

  /** When it crosses a plane, which is measured from its first cell. */
  time(axis: number, plane: number): number {
    return fround(fround(fround(plane) - this.fraction[axis]) * this.rates[axis]);
  }

  /** The cell that steps would have led to when it crosses a plane. */
  landing(time: number, crossed: number): number[] {
    return this.speeds.map((speed, axis) => {
      const hasCrossed = (plane: number): number =>
        Number(axis <= crossed ? this.time(axis, plane) <= time : this.time(axis, plane) < time);
      const guess = Math.floor(this.fraction[axis] + (speed * time) / this.timeScale);
      return Math.max(guess - 1 + hasCrossed(guess) + hasCrossed(guess + 1), 0);
    });
  }

  face(axis: number): number {
    return 2 * axis + (this.flip[axis] ? 1 : 0);
  }
}

export const tracePenumbra = (radius: number, share: number): number =>
  constants.TRACE_LEAST_PENUMBRA + 2 * radius * share;

export const traceEdgeSpeed = (a: number, b: number): number => (a * b) / Math.hypot(a, b);

export function traceClearance(entries: Vec3, exits: Vec3, speeds: Vec3, penumbra: number): number {
  let clearance = -Infinity;
  for (let axis = 0; axis < 3; axis++) {
    for (const other of [(axis + 1) % 3, (axis + 2) % 3]) {
      const scale = Math.max(traceEdgeSpeed(speeds[axis], speeds[other]) / penumbra, speeds[axis]);
      clearance = Math.max(clearance, (entries[axis] - exits[other]) * scale);
    }
  }
  return clearance;
}
