// A model's boxes where a placement has put them.
import { clamp } from '../core/scalar.js';
import { cross, dot, normalize, subtract, type Vec3 } from '../core/vector.js';
import type { FittedBox } from '../world/fit-boxes.js';

/** A placed model that casts shadows. */
export interface Caster {
  readonly mesh: { readonly boxes: readonly FittedBox[]; readonly cover: number };
  readonly transform: ArrayLike<number>;
  /** Where its own origin lies. */
  readonly centre: Vec3;
}

export interface OrientedBox {
  readonly centre: Vec3;
  /** Its axes, of length 1 and at right angles. */
  readonly x: Vec3;
  readonly y: Vec3;
  readonly z: Vec3;
  readonly half: Vec3;
  /** Of the ball that holds it. */
  readonly radius: number;
  /** Its second longest side. */
  readonly width: number;
  readonly opacity: number;
}

function longestTwo(a: Vec3, b: Vec3, c: Vec3): Vec3[] {
  if (dot(a, a) < dot(b, b)) return longestTwo(b, a, c);
  return dot(b, b) < dot(c, c) ? longestTwo(a, c, b) : [a, b];
}

/** Measured from the cell `origin`. A placement that flattens a model to a line or a point has none. */
export function orientedBoxes({ mesh, transform, centre: place }: Caster, origin: Vec3): OrientedBox[] {
  const a = [transform[0], transform[1], transform[2]];
  const b = [transform[4], transform[5], transform[6]];
  const c = [transform[8], transform[9], transform[10]];
  const [first, second] = longestTwo(a, b, c);
  const x = normalize(first);
  const z = normalize(cross(first, second));
  if (dot(z, z) === 0) return [];
  const y = cross(z, x);
  return mesh.boxes.map(({ min, max }) => {
    const centreOn = (axis: number): number =>
      place[axis] -
      origin[axis] +
      (a[axis] * (min[0] + max[0]) + b[axis] * (min[1] + max[1]) + c[axis] * (min[2] + max[2])) / 2;
    // A sheared box is held by one with right angles.
    const halfAlong = (axis: Vec3): number =>
      (Math.abs(dot(axis, a)) * (max[0] - min[0]) +
        Math.abs(dot(axis, b)) * (max[1] - min[1]) +
        Math.abs(dot(axis, c)) * (max[2] - min[2])) /
      2;
    const centre = [centreOn(0), centreOn(1), centreOn(2)];
    const half = [halfAlong(x), halfAlong(y), halfAlong(z)];
    const width = 2 * clamp(half[0], Math.min(half[1], half[2]), Math.max(half[1], half[2]));
    return { centre, x, y, z, half, radius: Math.sqrt(dot(half, half)), width, opacity: mesh.cover };
  });
}

/** From a point to a box, and 0 inside it. */
export function gapTo({ centre, x, y, z, half }: OrientedBox, point: Vec3): number {
  const offset = subtract(point, centre);
  const pastX = Math.max(Math.abs(dot(x, offset)) - half[0], 0);
  const pastY = Math.max(Math.abs(dot(y, offset)) - half[1], 0);
  const pastZ = Math.max(Math.abs(dot(z, offset)) - half[2], 0);
  return Math.sqrt(pastX * pastX + pastY * pastY + pastZ * pastZ);
}
