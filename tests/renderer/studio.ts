import {
  Renderer,
  VoxelWorld,
  type BlockDefinition,
  type Box,
  type Camera,
  type Clock,
  type Frame,
  type Pixels,
  type RendererOptions,
  type Vec3,
} from 'fulgur';
import { createPictureTarget, readPicture } from 'fulgur/node';
import { onTestFinished } from 'vitest';
import { mat4d, vec3d } from 'wgpu-matrix';
import { cameraMatrices } from '../../src/core/camera.js';
import { scale, subtract } from '../../src/core/vector.js';
import { device, submit } from '../support/gpu.js';
import { meanColor } from '../support/pictures.js';

export interface Studio {
  readonly renderer: Renderer;
  /** Submits a frame without reading it. */
  draw(frame: Omit<Frame, 'target'>): void;
  shoot(frame: Omit<Frame, 'target'>): Promise<Pixels>;
}

/** A renderer and a target, for the length of one test. */
export async function createStudio(
  options: Omit<RendererOptions, 'format'>,
  size: readonly number[] = [128, 128],
  on: GPUDevice = device,
): Promise<Studio> {
  const renderer = await Renderer.create(on, { ...options, format: 'rgba8unorm' });
  const target = createPictureTarget(device, size);
  onTestFinished(() => [renderer, target].forEach((owned) => owned.destroy()));
  const draw = (frame: Omit<Frame, 'target'>): void =>
    submit((encoder) => renderer.encode(encoder, { ...frame, target }));
  const shoot = (frame: Omit<Frame, 'target'>): Promise<Pixels> => {
    draw(frame);
    return readPicture(device, target);
  };
  return { renderer, draw, shoot };
}

/** Where a point of the world lies in a picture, in pixels. */
export function projected(
  { width, height }: Pick<Pixels, 'width' | 'height'> & Partial<Pixels>,
  camera: Camera,
  point: Vec3,
): number[] {
  const { view, projection, origin } = cameraMatrices(camera, width / height, 'standard');
  const [x, y] = vec3d.transformMat4([...subtract(point, origin)], mat4d.multiply([...projection], [...view]));
  return [(width * (1 + x)) / 2, (height * (1 - y)) / 2];
}

/** The mean colour of the 3×3 pixels that show a point of the world. */
export function colorAt(picture: Pixels, camera: Camera, point: Vec3): number[] {
  const [x, y] = projected(picture, camera, point).map(Math.floor);
  const { width, height } = picture;
  return meanColor(picture, [(x - 0.5) / width, (y - 0.5) / height, (x + 1.5) / width, (y + 1.5) / height]);
}

export const valueAt = (picture: Pixels, camera: Camera, point: Vec3): number =>
  colorAt(picture, camera, point).reduce((sum, value) => sum + value) / 3;

/** Where the shadow of a point falls on level ground at a height of 0. */
export const shadowOf = (point: Vec3, { heavens: { sun } }: Clock): Vec3 =>
  subtract(point, scale(sun, point[1] / sun[1]));

export const lookingDown = ([x, , z]: Vec3, height: number): Camera => ({
  position: [x, height, z],
  target: [x, 0, z],
});

export const placedAt = (position: Vec3): number[] => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...position, 1];

/** Level ground of entry 1, whose top is at a height of 0. */
export function plain(blocks: readonly BlockDefinition[], half = 16): { world: VoxelWorld; bounds: Box } {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'ground', color: '#bbb' }, ...blocks] });
  world.fill({ origin: [-half, -8, -half], size: [2 * half, 8, 2 * half] }, 1);
  return { world, bounds: { origin: [-half, -8, -half], size: [2 * half, 32, 2 * half] } };
}
