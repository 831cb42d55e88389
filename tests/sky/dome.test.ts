import { domeMesh, type DomeShape, type Vec3 } from 'fulgur';
import { expect, test } from 'vitest';
import { cross, dot, length } from '../../src/core/vector.js';

/** The strip's triangles that have an area, each in the winding that the GPU gives it. */
function trianglesOf(indices: ArrayLike<number>): number[][] {
  const all = Array.from({ length: indices.length - 2 }, (_, at) => [
    indices[at + (at % 2)],
    indices[at + 1 - (at % 2)],
    indices[at + 2],
  ]);
  return all.filter((corners) => new Set(corners).size === 3);
}

/** Positive where the triangle is anticlockwise as seen from the centre. */
function solidAngle([a, b, c]: Vec3[]): number {
  const [la, lb, lc] = [a, b, c].map(length);
  return -2 * Math.atan2(dot(a, cross(b, c)), la * lb * lc + dot(a, b) * lc + dot(a, c) * lb + dot(b, c) * la);
}

test.each<DomeShape>([
  {},
  { rings: 1, segments: 4 },
  { rings: 3, segments: 5 },
  { rings: 7, segments: 19, radius: 50, height: 9 },
  { rings: 2, segments: 31, height: 5000 },
])('the strip of %j faces inward and covers every direction once', (shape) => {
  const { points, indices, upperCount, rings, segments } = domeMesh(shape);
  const anglesOf = (part: ArrayLike<number>): number[] =>
    trianglesOf(part).map((corners) => solidAngle(corners.map((corner) => points[corner])));
  const [upper, all] = [anglesOf(indices.subarray(0, upperCount)), anglesOf(indices)];
  expect(upper).toHaveLength(segments * (2 * rings - 1));
  expect(Math.min(...all)).toBeGreaterThan(0);
  expect([upper, all].map((angles) => angles.reduce((sum, angle) => sum + angle) / Math.PI)).toEqual([
    expect.closeTo(2, 9),
    expect.closeTo(4, 9),
  ]);
  // Every edge is walked once in each direction, so there is no seam.
  const edges = trianglesOf(indices).flatMap((corners) => corners.map((corner, at) => [corner, corners[(at + 1) % 3]]));
  expect(edges.map(String).sort()).toEqual([...new Set(edges.map((edge) => String(edge.toReversed())))].sort());
  const { radius = 1000, height = radius } = shape;
  for (const [x, y, z] of points) expect(Math.hypot(x / radius, y / height, z / radius)).toBeCloseTo(1, 9);
});

test('tiny values are clamped', () => {
  expect(domeMesh({ rings: 0, segments: -3 })).toMatchObject({ rings: 1, segments: 4 });
});
