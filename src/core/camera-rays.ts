// The rays through a picture, for a camera in either form.
import {
  cameraFrame,
  cameraMatrices,
  checkMatrices,
  type Camera,
  type CheckedMatrices,
  type ViewMatrices,
} from './camera.js';
import { checkObject, checkPoint, checkSize } from './checks.js';
import { invalidArgument } from './errors.js';
import { product, rowOf } from './matrix.js';
import { add, cross, dot, length, normalize, scale, type Vec3 } from './vector.js';

export interface CameraRays {
  /** The eye or, if the rays are parallel, the middle of the near plane. */
  readonly start: Vec3;
  /** Through the middle of the picture, and 1 long. */
  readonly forward: Vec3;
  /** What the picture's right and top edges add to `forward` or, if the rays are parallel, to `start`. */
  readonly right: Vec3;
  readonly up: Vec3;
  readonly isParallel: boolean;
  /** From `start` to the near plane. */
  readonly near: number;
}

const isMatrices = (camera: Camera | ViewMatrices): camera is ViewMatrices =>
  'view' in checkObject('camera', camera) || 'projection' in camera;

function withReversedDepth(matrices: CheckedMatrices): CheckedMatrices {
  if (matrices.depthDirection === 'reversed') return matrices;
  const projection = matrices.projection.map((value, at, all) => (at % 4 === 2 ? all[at + 1] - value : value));
  return { ...matrices, projection, depthDirection: 'reversed' };
}

export function reversedMatrices(camera: Camera | ViewMatrices, aspect: number): CheckedMatrices {
  return isMatrices(camera)
    ? withReversedDepth(checkMatrices('camera', camera))
    : cameraMatrices(camera, aspect, 'reversed');
}

function raysOfMatrices({ view, projection, origin }: CheckedMatrices): CameraRays {
  const toClip = product(projection, view);
  const isParallel = length(rowOf(toClip, 3)) === 0;
  // Clip x and y, with depth or w, fix a point. The columns of their inverse are the picture's axes in the world.
  const [x, y, third] = [0, 1, isParallel ? 2 : 3].map((row) => rowOf(toClip, row));
  const determinant = dot(x, cross(y, third));
  const [right, up, ahead] = [cross(y, third), cross(third, x), cross(x, y)].map((axis) =>
    scale(axis, 1 / determinant),
  );
  if (![right, up, ahead].flat().every(Number.isFinite))
    throw invalidArgument('camera.projection × camera.view', toClip, 'a matrix that can be inverted');
  const w = toClip[15];
  const start = [
    scale(right, -toClip[12]),
    scale(up, -toClip[13]),
    scale(ahead, isParallel ? w - toClip[14] : -w),
  ].reduce(add);
  const [depthRow, unit] = [rowOf(toClip, 2), isParallel ? w : 1 / length(ahead)];
  return {
    start: add(origin, start),
    forward: normalize(scale(ahead, isParallel ? -1 : 1)),
    right: scale(right, unit),
    up: scale(up, unit),
    isParallel,
    near: isParallel ? 0 : (dot(depthRow, start) + toClip[14]) / (1 - dot(depthRow, ahead)) / unit,
  };
}

/** Checks a camera, for a picture `aspect` times as wide as it is high. Matrices have their own aspect. */
export function cameraRays(camera: Camera | ViewMatrices, aspect: number): CameraRays {
  if (isMatrices(camera)) return raysOfMatrices(reversedMatrices(camera, aspect));
  const { position, forward, right, up, isParallel, slope, near } = cameraFrame(camera);
  return {
    start: isParallel ? add(position, scale(forward, near)) : position,
    forward,
    right: scale(right, slope * aspect),
    up: scale(up, slope),
    isParallel,
    near: isParallel ? 0 : near,
  };
}

/** `x` and `y` run from -1 to 1 across the picture, with y up. */
export function rayAt(rays: CameraRays, x: number, y: number): { origin: Vec3; direction: Vec3 } {
  const offset = add(scale(rays.right, x), scale(rays.up, y));
  return rays.isParallel
    ? { origin: add(rays.start, offset), direction: rays.forward }
    : { origin: rays.start, direction: normalize(add(rays.forward, offset)) };
}

/** The ray through a point of the picture, in pixels from its top left corner. */
export function cameraRay(
  camera: Camera | ViewMatrices,
  pixel: readonly number[],
  size: readonly number[],
): { origin: Vec3; direction: Vec3 } {
  const [[x, y], [width, height]] = [checkPoint('pixel', pixel), checkSize('size', size)];
  return rayAt(cameraRays(camera, width / height), (2 * x) / width - 1, 1 - (2 * y) / height);
}
