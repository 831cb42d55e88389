import { checkCell, checkChoice, checkNumber, checkPositive, checkVec3, MAX_POSITION } from './checks.js';
import { invalidArgument } from './errors.js';
import { checkFields, type Fields } from './fields.js';
import { orthographic, perspective, type Matrix } from './matrix.js';
import { radians } from './scalar.js';
import { cross, distance, dot, length, normalize, subtract, type Vec3 } from './vector.js';

/** A camera that looks at a point. */
export interface Camera {
  readonly position: Vec3;
  readonly target: Vec3;
  /** The direction that points up in the picture. Default `[0, 1, 0]`. */
  readonly up?: Vec3;
  /** The vertical field of view in degrees. Default 55. */
  readonly fieldOfView?: number;
  /** Makes the camera orthographic, with a picture this many blocks high. `fieldOfView` then has no effect. */
  readonly orthographicHeight?: number;
  /** Default 0.05. */
  readonly near?: number;
}

/** `standard` has 0 at the near plane, `reversed` has 1. */
export type DepthDirection = 'standard' | 'reversed';

/** A camera as an engine has it. */
export interface ViewMatrices {
  /** Column-major, from world space (less `origin`) to the camera's, without scaling. */
  readonly view: ArrayLike<number>;
  /** Column-major, to WebGPU's clip space. */
  readonly projection: ArrayLike<number>;
  /** For engines with a floating origin. Default `[0, 0, 0]`. */
  readonly origin?: Vec3;
  readonly depthDirection?: DepthDirection;
}

export interface CheckedMatrices extends Required<ViewMatrices> {
  readonly view: Matrix;
  readonly projection: Matrix;
}

export interface CameraFrame {
  readonly position: Vec3;
  readonly right: Vec3;
  readonly up: Vec3;
  readonly forward: Vec3;
  readonly isParallel: boolean;
  /** Half the picture's height: at a distance of 1, or everywhere if the rays are parallel. */
  readonly slope: number;
  readonly near: number;
}

const CAMERA_FIELDS: Fields<Camera> = {
  position: 'other',
  target: 'other',
  up: 'other',
  fieldOfView: 'number',
  orthographicHeight: 'number',
  near: 'number',
};
const MATRICES_FIELDS: Fields<ViewMatrices> = {
  view: 'other',
  projection: 'other',
  origin: 'other',
  depthDirection: 'string',
};

/** An orthographic camera sees this far past its target: across the largest bounds, with depth to a thousandth. */
const ORTHOGRAPHIC_REACH = 4096;

/** Checks a camera and works out its axes. */
export function cameraFrame(camera: Camera): CameraFrame {
  const position = checkVec3('camera.position', checkFields('camera', camera, CAMERA_FIELDS).position);
  const target = checkVec3('camera.target', camera.target);
  if (distance(position, target) === 0)
    throw invalidArgument('camera.target', target, 'different from camera.position');
  const forward = normalize(subtract(target, position));
  const sideways = cross(forward, checkVec3('camera.up', camera.up ?? [0, 1, 0]));
  const looksAlongUp = length(sideways) < 1e-9;
  if (looksAlongUp && camera.up && String(camera.up) !== '0,1,0')
    throw invalidArgument('camera.up', camera.up, 'a direction off the line of sight');
  const right = looksAlongUp ? [1, 0, 0] : normalize(sideways);
  const slope = Math.tan(radians(checkNumber('camera.fieldOfView', camera.fieldOfView ?? 55, 0.01, 179)) / 2);
  const isParallel = camera.orthographicHeight !== undefined;
  return {
    position,
    right,
    up: cross(right, forward),
    forward,
    isParallel,
    slope: isParallel ? checkPositive('camera.orthographicHeight', camera.orthographicHeight) / 2 : slope,
    near: checkPositive('camera.near', camera.near ?? 0.05),
  };
}

/** The column-major matrix from the world to a camera with these axes at `eye`. */
export function viewMatrix({ right, up, forward }: CameraFrame, eye: Vec3): number[] {
  const rotation = [0, 1, 2].flatMap((axis) => [right[axis], up[axis], -forward[axis], 0]);
  return [...rotation, -dot(right, eye), -dot(up, eye), dot(forward, eye), 1];
}

export function cameraMatrices(camera: Camera, aspect: number, depthDirection: DepthDirection): CheckedMatrices {
  const frame = cameraFrame(camera);
  const { position, slope, near } = frame;
  const [origin, isReversed] = [position.map(Math.trunc), depthDirection === 'reversed'];
  const far = near + distance(position, camera.target) + ORTHOGRAPHIC_REACH;
  const projection = frame.isParallel
    ? orthographic(slope * aspect, slope, isReversed ? far : near, isReversed ? near : far)
    : perspective(slope, aspect, near, isReversed);
  return { view: viewMatrix(frame, subtract(position, origin)), projection, origin, depthDirection };
}

export const checkDepthDirection = (name: string, direction: DepthDirection = 'standard'): DepthDirection =>
  checkChoice(name, direction, ['standard', 'reversed'] as const);

function checkMatrix(name: string, matrix: ArrayLike<number>): Matrix {
  const copy = Array.from(matrix ?? []);
  if (copy.length === 16 && copy.every(Number.isFinite)) return copy;
  throw invalidArgument(name, copy, '16 finite numbers');
}

export function checkMatrices(name: string, matrices: ViewMatrices): CheckedMatrices {
  const { view, projection, origin = [0, 0, 0], depthDirection } = checkFields(name, matrices, MATRICES_FIELDS);
  return {
    view: checkMatrix('view', view),
    projection: checkMatrix('projection', projection),
    origin: checkCell('origin', origin, -MAX_POSITION, MAX_POSITION),
    depthDirection: checkDepthDirection('depthDirection', depthDirection),
  };
}
