// The few column-major 4×4 matrices that a View needs. wgpu-matrix cannot be imported in part, and would take half of
// the bytes that an application with only bolts and lines is promised.
import type { Vec3 } from './vector.js';

export type Matrix = readonly number[];

export const translation = ([x, y, z]: Vec3): Matrix => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

export const product = (a: Matrix, b: Matrix): Matrix =>
  a.map((_, at) => [0, 1, 2, 3].reduce((sum, step) => sum + a[4 * step + (at & 3)] * b[(at & 12) + step], 0));

/** With no far plane. `slope` is the tangent of half the vertical field of view. */
export function perspective(slope: number, aspect: number, near: number, isReversed: boolean): Matrix {
  const [depth, offset] = isReversed ? [0, near] : [-1, -near];
  return [1 / (slope * aspect), 0, 0, 0, 0, 1 / slope, 0, 0, 0, 0, depth, -1, 0, 0, offset, 0];
}

/** Depth runs from 0 at the distance `start` to 1 at `end`. */
export function orthographic(halfWidth: number, halfHeight: number, start: number, end: number): Matrix {
  const perDepth = 1 / (start - end);
  return [1 / halfWidth, 0, 0, 0, 0, 1 / halfHeight, 0, 0, 0, 0, perDepth, 0, 0, 0, start * perDepth, 1];
}

/** The first three numbers of a row. */
export const rowOf = (matrix: Matrix, row: number): Vec3 => [matrix[row], matrix[row + 4], matrix[row + 8]];
