// A model's boxes where a placement has put them.
import { add, cross, dot, length, lerp, normalize, scale, subtract, type Vec3 } from '../core/vector.js';
import type { FittedBox } from './fit-boxes.js';

/** A placed model that casts shadows. */
export interface Caster {
  readonly mesh: { readonly boxes: readonly FittedBox[]; readonly cover: number };
  readonly transform: ArrayLike<number>;
  /** Where its own origin lies. */
  readonly centre: Vec3;
}

export interface OrientedBox {
  readonly centre: Vec3;
  /** Two of its axes, of length 1 and at right angles. */
  readonly x: Vec3;
  readonly y: Vec3;
  readonly half: Vec3;
  /** Of the ball that holds it. */
  readonly radius: number;
  /** Its second longest side. */
  readonly width: number;
  readonly opacity: number;
}

/** Measured from the cell `origin`. A placement that flattens a model to a line or a point has none. */
export function orientedBoxes({ mesh, transform, centre: place }: Caster, origin: Vec3): OrientedBox[] {
  const columns = [0, 4, 8].map((at) => [transform[at], transform[at + 1], transform[at + 2]]);
  const [first, second] = columns.toSorted((a, b) => length(b) - length(a));
  const [x, z] = [normalize(first), normalize(cross(first, second))];
  if (length(z) === 0) return [];
  const y = cross(z, x);
  // A sheared box is held by one with right angles.
  const stretches = [x, y, z].map((axis) => columns.map((column) => Math.abs(dot(axis, column))));
  return mesh.boxes.map(({ min, max }) => {
    const middle = lerp(min, max, 0.5);
    const centre = columns.reduce<Vec3>(
      (sum, column, axis) => add(sum, scale(column, middle[axis])),
      subtract(place, origin),
    );
    const half = stretches.map((stretch) => dot(stretch, subtract(max, middle)));
    const width = 2 * (half[0] + half[1] + half[2] - Math.min(...half) - Math.max(...half));
    return { centre, x, y, half, radius: length(half), width, opacity: mesh.cover };
  });
}
