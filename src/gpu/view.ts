import shader, { group, VIEW } from '../../wgsl/gpu/view.wgsl';
import type { Box } from '../core/box.js';
import { cameraMatrices, checkMatrices, type Camera, type DepthDirection, type ViewMatrices } from '../core/camera.js';
import { checkPoint, checkPositive, checkSize } from '../core/checks.js';
import { checkFields } from '../core/fields.js';
import { orthographic, product, rowOf, translation, type Matrix } from '../core/matrix.js';
import { add, cross, dot, length, normalize, scale, subtract, type Vec3 } from '../core/vector.js';
import { VIEW_2D_FIELDS, type View2D } from '../core/view-2d.js';
import { Bindings, type BindingGroup } from './bindings.js';
import { checkDevice } from './resources.js';

/** Bind group 0 in every part that draws. */
export const VIEW_GROUP: BindingGroup<'view'> = group;

/** WGSL to put before your own. It declares `view` in group 0, which a `View`'s `bindGroup` fills. */
export const viewWgsl: string = shader.code;

/**
 * A camera on the GPU, which every part's `draw` takes. Set it once per submit, and use one for each camera.
 * Shaders work relative to `origin`, a cell beside the eye, so that floats stay exact far from the world's origin.
 */
export class View {
  readonly buffer: GPUBuffer;
  readonly bindGroup: GPUBindGroup;
  /** Of `bindGroup`. Any view's serves for all. */
  readonly layout: GPUBindGroupLayout;
  /** Column-major, from the world less `origin` to clip space. */
  toClip: Matrix = [];
  origin: Vec3 = [0, 0, 0];
  /** The eye in the world. */
  position: Vec3 = [0, 0, 0];
  /** The direction through the middle of the picture. */
  forward: Vec3 = [0, 0, -1];
  /** Whether the camera is orthographic. */
  isParallel = false;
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
    const bindings = new Bindings(device, group, 'draw');
    this.layout = bindings.layout;
    this.bindGroup = bindings.of({ view: this.buffer });
  }

  setCamera(camera: Camera, size: readonly number[], depthDirection: DepthDirection = 'standard'): void {
    const [width, height] = checkSize('size', size);
    this.setMatrices(cameraMatrices(camera, width / height, depthDirection), size);
  }

  /** For a 2D world with y down: `centre` is in the middle of the picture, and one unit takes `zoom` pixels. */
  set2D(view: Omit<View2D, 'size'>, size: readonly number[]): void {
    const { centre, zoom = 1 } = checkFields('view', view, VIEW_2D_FIELDS);
    const [x, y] = checkPoint('centre', centre);
    const [width, height] = checkSize('size', size).map((side) => side / checkPositive('zoom', zoom));
    this.setMatrices({ view: translation([-x, -y, 0]), projection: orthographic(width / 2, -height / 2, -1, 1) }, size);
  }

  setMatrices(matrices: ViewMatrices, size: readonly number[]): void {
    const { view, projection, origin: base, depthDirection } = checkMatrices('matrices', matrices);
    const isReversed = depthDirection === 'reversed';
    this.size = checkSize('size', size);
    const eye = [0, 4, 8].map(
      (column) => -(view[column] * view[12] + view[column + 1] * view[13] + view[column + 2] * view[14]),
    );
    const shift = eye.map(Math.floor);
    const toClip = product(product(projection, view), translation(shift));
    this.toClip = toClip;
    this.origin = add(base, shift);
    this.position = add(base, eye);
    this.#planes = [0, 1].flatMap((row) =>
      [-1, 1].map((sign) => [0, 4, 8, 12].map((column) => toClip[column + 3] + sign * toClip[column + row])),
    );
    const [across, upward, depth, w] = [0, 1, 2, 3].map((row) => rowOf(toClip, row));
    this.isParallel = length(w) === 0;
    const axis = normalize(cross(across, upward));
    const isMirrored = dot(axis, this.isParallel ? scale(depth, isReversed ? -1 : 1) : w) > 0;
    this.forward = scale(axis, isMirrored ? 1 : -1);
    const values = {
      toClip,
      origin: this.origin,
      pixelsPerUnit: (Math.abs(projection[5]) * size[1]) / 2,
      eye: subtract(eye, shift),
      nearDepth: Number(isReversed),
      forward: this.forward,
      isParallel: Number(this.isParallel),
      size,
      isMirrored: Number(isMirrored),
    };
    this.#queue.writeBuffer(this.buffer, 0, VIEW.pack(values));
  }

  /** False only if no part of the box can be seen. */
  sees({ origin, size }: Box): boolean {
    for (const plane of this.#planes) {
      let reach = plane[3];
      for (let axis = 0; axis < 3; axis++)
        reach += plane[axis] * (origin[axis] - this.origin[axis] + (plane[axis] > 0 ? size[axis] : 0));
      if (!(reach >= 0)) return false;
    }
    return true;
  }

  /** The same for the cube that reaches this far from a point. */
  seesAround(centre: Vec3, reach: number): boolean {
    return this.sees({ origin: subtract(centre, [reach, reach, reach]), size: [2 * reach, 2 * reach, 2 * reach] });
  }

  destroy(): void {
    this.buffer.destroy();
  }
}
