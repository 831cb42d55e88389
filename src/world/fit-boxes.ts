// The few boxes that stand for a mesh where rays meet it.
import type { Vec3 } from '../core/vector.js';

/** A mesh is halved this often at most, into eight boxes. */
const MOST_SPLITS = 3;
const BINS = 12;
/** Of a larger mesh, only as many evenly spaced triangles count. */
const MOST_TRIANGLES = 4096;

export interface FittedBox {
  readonly min: Vec3;
  readonly max: Vec3;
}

const NOTHING: FittedBox = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };

function boxAround(boxes: readonly FittedBox[]): FittedBox {
  const [min, max] = [[...NOTHING.min], [...NOTHING.max]];
  for (const box of boxes) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], box.min[axis]);
      max[axis] = Math.max(max[axis], box.max[axis]);
    }
  }
  return { min, max };
}

function surfaceOf({ min, max }: FittedBox): number {
  const [x, y, z] = max.map((high, axis) => high - min[axis]);
  return x * y + y * z + z * x;
}

function split(triangles: readonly FittedBox[], splitsLeft: number, leastSaving: number): FittedBox[] {
  const whole = boxAround(triangles);
  let best = { surface: (1 - leastSaving) * surfaceOf(whole), halves: [] as FittedBox[][] };
  for (let axis = 0; axis < 3 && splitsLeft > 0; axis++) {
    const binOf = ({ min, max }: FittedBox): number =>
      (BINS * ((min[axis] + max[axis]) / 2 - whole.min[axis])) / (whole.max[axis] - whole.min[axis]);
    for (let bin = 1; bin < BINS; bin++) {
      const halves = [triangles.filter((each) => binOf(each) < bin), triangles.filter((each) => binOf(each) >= bin)];
      if (halves.some((half) => half.length === 0)) continue;
      const surface = surfaceOf(boxAround(halves[0])) + surfaceOf(boxAround(halves[1]));
      if (surface < best.surface) best = { surface, halves };
    }
  }
  return best.halves.length > 0 ? best.halves.flatMap((half) => split(half, splitsLeft - 1, leastSaving)) : [whole];
}

/**
 * `vertices` has `stride` numbers for each, of which the first three are its position. A split must save `leastSaving` of
 * the surface, which is what a shadow's size follows (the surface area heuristic).
 */
export function fitBoxes(
  vertices: Float32Array,
  stride: number,
  indices: Uint32Array,
  leastSaving = 0.15,
): FittedBox[] {
  const count = indices.length / 3;
  const triangles = Array.from({ length: Math.min(count, MOST_TRIANGLES) }, (_, at) => {
    const first = 3 * Math.floor(at * Math.max(count / MOST_TRIANGLES, 1));
    const corners = [...indices.subarray(first, first + 3)].map((index) => [
      ...vertices.subarray(stride * index, stride * index + 3),
    ]);
    return boxAround(corners.map((corner) => ({ min: corner, max: corner })));
  });
  return split(triangles, MOST_SPLITS, leastSaving);
}
