import type { Box } from '../core/box.js';
import { cameraFrame, viewMatrix, type Camera } from '../core/camera.js';
import { checkCell, checkPoint, checkPositive, checkSize, MAX_POSITION } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { flat, perspective, product, translation, type Matrix } from '../core/matrix.js';
import { add, subtract, type Vec3 } from '../core/vector.js';
import { VIEW_2D_FIELDS, type View2D } from '../core/view-2d.js';
import { BINDING, bindGroup, bindingLayout } from './pipelines.js';
import { checkDevice } from './resources.js';
import { defineStruct } from './struct.js';
import { checkDepthDirection, type DepthDirection } from './target.js';

export const VIEW = /* @__PURE__ */ defineStruct('View', {
  toClip: 'mat4x4f',
  origin: 'vec3i',
  pixelsPerUnit: 'f32',
  eye: 'vec3f',
  nearDepth: 'f32',
  size: 'vec2f',
});

/** The layout of bind group 0 in every part that draws. */
export const viewLayout = (device: GPUDevice): GPUBindGroupLayout => bindingLayout(device, 'draw', [BINDING.uniform]);

export interface ViewMatrices {
  /** Column-major, from world space (less `origin`) to the camera's, without scaling. */
  readonly view: ArrayLike<number>;
  /** Column-major, to WebGPU's clip space. */
  readonly projection: ArrayLike<number>;
  /** For engines with a floating origin. Default `[0, 0, 0]`. */
  readonly origin?: Vec3;
  readonly depthDirection?: DepthDirection;
}

const MATRICES_FIELDS: Fields<ViewMatrices> = {
  view: 'other',
  projection: 'other',
  origin: 'other',
  depthDirection: 'string',
};

function checkMatrix(name: string, matrix: ArrayLike<number>): Matrix {
  const copy = Array.from(matrix ?? []);
  if (copy.length === 16 && copy.every(Number.isFinite)) return copy;
  throw invalidArgument(name, copy, '16 finite numbers');
}

/**
 * A camera on the GPU, which every part's `draw` takes. Set it once per submit, and use one for each camera.
 * Shaders work relative to `origin`, a cell beside the eye, so that floats stay exact far from the world's origin.
 */
export class View {
  readonly buffer: GPUBuffer;
  readonly bindGroup: GPUBindGroup;
  origin: Vec3 = [0, 0, 0];
  /** The eye in the world. */
  position: Vec3 = [0, 0, 0];
  /** The picture's width and height in pixels. */
  size: readonly number[] = [1, 1];
  readonly #queue: GPUQueue;
  /** The four sides of the frustum, relative to `origin`. */
  #planes: number[][] = [];

  constructor(device: GPUDevice) {
    this.#queue = checkDevice(device).queue;
    this.buffer = device.createBuffer({
      label: 'View',
      size: VIEW.size,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    this.bindGroup = bindGroup(device, viewLayout(device), [this.buffer]);
  }

  setCamera(camera: Camera, size: readonly number[], depthDirection: DepthDirection = 'standard'): void {
    const frame = cameraFrame(camera);
    const { position, slope, near } = frame;
    const origin = position.map(Math.trunc);
    const view = viewMatrix(frame, subtract(position, origin));
    const [width, height] = checkSize('size', size);
    this.setMatrices(
      {
        view,
        projection: perspective(slope, width / height, near, depthDirection === 'reversed'),
        origin,
        depthDirection,
      },
      size,
    );
  }

  /** For a 2D world with y down: `centre` is in the middle of the picture, and one unit takes `zoom` pixels. */
  set2D(view: Omit<View2D, 'size'>, size: readonly number[]): void {
    const { centre, zoom = 1 } = checkFields('view', view, VIEW_2D_FIELDS);
    const [x, y] = checkPoint('centre', centre);
    const [width, height] = checkSize('size', size).map((side) => side / checkPositive('zoom', zoom));
    this.setMatrices({ view: translation([-x, -y, 0]), projection: flat(width, height) }, size);
  }

  setMatrices(matrices: ViewMatrices, size: readonly number[]): void {
    checkFields('matrices', matrices, MATRICES_FIELDS);
    const isReversed = checkDepthDirection('depthDirection', matrices.depthDirection) === 'reversed';
    const [view, projection] = [checkMatrix('view', matrices.view), checkMatrix('projection', matrices.projection)];
    const base = checkCell('origin', matrices.origin ?? [0, 0, 0], -MAX_POSITION, MAX_POSITION);
    this.size = checkSize('size', size);
    const eye = [0, 4, 8].map(
      (column) => -(view[column] * view[12] + view[column + 1] * view[13] + view[column + 2] * view[14]),
    );
    const shift = eye.map(Math.floor);
    const toClip = product(product(projection, view), translation(shift));
    this.origin = add(base, shift);
    this.position = add(base, eye);
    this.#planes = [0, 1].flatMap((row) =>
      [-1, 1].map((sign) => [0, 4, 8, 12].map((column) => toClip[column + 3] + sign * toClip[column + row])),
    );
    const values = {
      toClip,
      origin: this.origin,
      pixelsPerUnit: (Math.abs(projection[5]) * size[1]) / 2,
      eye: subtract(eye, shift),
      nearDepth: Number(isReversed),
      size,
    };
    this.#queue.writeBuffer(this.buffer, 0, VIEW.pack(values));
  }

  /** False only if no part of the box can be seen. */
  sees({ origin, size }: Box): boolean {
    return this.#planes.every((plane) => {
      let reach = plane[3];
      for (let axis = 0; axis < 3; axis++)
        reach += plane[axis] * (origin[axis] - this.origin[axis] + (plane[axis] > 0 ? size[axis] : 0));
      return reach >= 0;
    });
  }

  destroy(): void {
    this.buffer.destroy();
  }
}
