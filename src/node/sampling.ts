// How many samples a still gets, and through what lens.
import { boxCentre } from '../core/box.js';
import { cameraRays, rayAt } from '../core/camera-rays.js';
import type { Camera } from '../core/camera.js';
import { distance, dot, length, subtract } from '../core/vector.js';
import { isSoftwareAdapter } from '../gpu/adapter.js';
import { LEAST_FOCUS, type FrameSample } from '../renderer/sample.js';
import type { Scene } from '../terrain/index.js';
import { raycast } from '../world/raycast.js';

export interface SamplingRequest {
  readonly samples?: number;
  readonly sunSize: number;
  /** 0 for a pinhole. */
  readonly aperture: number;
  readonly focus?: number;
  readonly turntable?: number;
}

export const DEFAULT_SAMPLES = { hardware: 64, software: 12 };
/** A blur needs more samples than a shadow, since no filter joins its copies. */
const LENS_FACTOR = 4;
/** Each picture of a turntable is seen for a moment only. */
const TURNTABLE_SHARE = 1 / 3;

const FOCUS_RAYS = 400;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** As far as `raycast` goes. */
const FARTHEST_FOCUS = 65536;

/** The depth of the block in the middle of the picture, or of the one nearest the middle, or else of the camera's target. */
export function autofocus({ world, bounds }: Omit<Scene, 'camera'>, camera: Camera): number {
  const rays = cameraRays(camera, 1);
  const maxDistance = Math.min(distance(camera.position, boxCentre(bounds)) + length(bounds.size), FARTHEST_FOCUS);
  for (let ray = 0; ray < FOCUS_RAYS; ray++) {
    const [radius, angle] = [ray / FOCUS_RAYS, ray * GOLDEN_ANGLE];
    const sight = rayAt(rays, radius * Math.cos(angle), radius * Math.sin(angle));
    const hit = raycast(world, sight, { bounds, maxDistance });
    if (hit) return Math.max(dot(subtract(hit.point, camera.position), rays.forward), LEAST_FOCUS);
  }
  return Math.max(distance(camera.position, camera.target), LEAST_FOCUS);
}

function defaultCount({ aperture, turntable }: SamplingRequest, adapter: GPUAdapterInfo): number {
  let count = isSoftwareAdapter(adapter) ? DEFAULT_SAMPLES.software : DEFAULT_SAMPLES.hardware;
  if (aperture > 0) count *= LENS_FACTOR;
  if (turntable !== undefined) count *= TURNTABLE_SHARE;
  return Math.round(count);
}

/** What all the samples share. A turntable keeps its first camera's focus, or it would hunt. */
export function samplingFor(
  request: SamplingRequest,
  scene: Scene,
  adapter: GPUAdapterInfo,
): Omit<FrameSample, 'index'> {
  const { samples: count = defaultCount(request, adapter), sunSize, aperture } = request;
  if (aperture === 0 || count === 1) return { count, sunSize };
  return { count, sunSize, lens: { aperture, focus: request.focus ?? autofocus(scene, scene.camera) } };
}
