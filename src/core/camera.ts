import { checkNumber, checkPoint, checkPositive, checkSize, checkVec3 } from './checks.js';
import { invalidArgument } from './errors.js';
import { checkFields, type Fields } from './fields.js';
import { radians } from './scalar.js';
import { add, cross, distance, dot, length, normalize, scale, subtract, type Vec3 } from './vector.js';

/** A perspective camera with y up and no far plane. */
export interface Camera {
  readonly position: Vec3;
  readonly target: Vec3;
  /** The vertical field of view in degrees. Default 55. */
  readonly fieldOfView?: number;
  /** Default 0.05. */
  readonly near?: number;
}

const CAMERA_FIELDS: Fields<Camera> = { position: 'other', target: 'other', fieldOfView: 'number', near: 'number' };

export interface CameraFrame {
  readonly position: Vec3;
  readonly right: Vec3;
  readonly up: Vec3;
  readonly forward: Vec3;
  /** The tangent of half the vertical field of view. */
  readonly slope: number;
  readonly near: number;
}

/** Checks a camera and works out its axes. */
export function cameraFrame(camera: Camera): CameraFrame {
  const position = checkVec3('camera.position', checkFields('camera', camera, CAMERA_FIELDS).position);
  const target = checkVec3('camera.target', camera.target);
  if (distance(position, target) === 0)
    throw invalidArgument('camera.target', target, 'different from camera.position');
  const forward = normalize(subtract(target, position));
  const sideways = cross(forward, [0, 1, 0]);
  const right = length(sideways) < 1e-9 ? [1, 0, 0] : normalize(sideways);
  const slope = Math.tan(radians(checkNumber('camera.fieldOfView', camera.fieldOfView ?? 55, 0.01, 179)) / 2);
  return {
    position,
    right,
    up: cross(right, forward),
    forward,
    slope,
    near: checkPositive('camera.near', camera.near ?? 0.05),
  };
}

/** The column-major matrix from the world to a camera with these axes at `eye`. */
export function viewMatrix({ right, up, forward }: CameraFrame, eye: Vec3): number[] {
  const rotation = [0, 1, 2].flatMap((axis) => [right[axis], up[axis], -forward[axis], 0]);
  return [...rotation, -dot(right, eye), -dot(up, eye), dot(forward, eye), 1];
}

/** The ray through a point of the picture, in pixels from its top left corner. */
export function cameraRay(
  camera: Camera,
  pixel: readonly number[],
  size: readonly number[],
): { origin: Vec3; direction: Vec3 } {
  const [[x, y], [width, height]] = [checkPoint('pixel', pixel), checkSize('size', size)];
  const { position, right, up, forward, slope } = cameraFrame(camera);
  const offset = add(scale(right, (2 * x - width) / height), scale(up, (height - 2 * y) / height));
  return { origin: position, direction: normalize(add(forward, scale(offset, slope))) };
}
