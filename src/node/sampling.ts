// How many samples a still gets, and through what lens.
import { boxCentre, splitBox } from '../core/box.js';
import { cameraRays, rayAt } from '../core/camera-rays.js';
import { cameraFrame } from '../core/camera.js';
import { clamp } from '../core/scalar.js';
import { distance, dot, length, subtract } from '../core/vector.js';
import { roughnessOfBlock } from '../renderer/mirrors/roughness.js';
import { LEAST_FOCUS, type FrameSample, type Lens } from '../renderer/sample.js';
import type { Scene } from '../terrain/index.js';
import { CHUNK_SIZE } from '../world/chunk.js';
import { raycast } from '../world/raycast.js';

export interface SamplingRequest {
  readonly size: readonly number[];
  readonly samples?: number;
  readonly sunSize: number;
  /** 0 for a pinhole. */
  readonly aperture: number;
  readonly focus?: number;
  readonly turntable?: number;
}

/** What a sample costs. On a software adapter, land, sky and what mirrors take several times as long as a matt model alone. */
export type SampleCost = 'hardware' | 'softwareModel' | 'softwareScene';

/** `most` is for the widest blur. */
export const DEFAULT_SAMPLES: Record<SampleCost, { usual: number; most: number }> = {
  hardware: { usual: 64, most: 1024 },
  softwareModel: { usual: 12, most: 128 },
  softwareScene: { usual: 6, most: 64 },
};
/** Each picture of a turntable is seen for a moment only. */
const TURNTABLE = { share: 1 / 4, least: 4 };
/** In pixels: copies of a blurred point that lie this far apart run together. */
const COPY_SPACING = 2;
/** Samples are counted for the blur that this share of what is seen stays within. */
const BLUR_QUANTILE = 0.9;

const SOUNDINGS = 400;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** As far as `raycast` goes. */
const FARTHEST = 65536;

/** Whether any block in the bounds casts rays. A file's palette may hold many that it does not use. */
export function castsRays({ world, bounds }: Scene): boolean {
  const mirrors = world.palette.map((block) => block.ior > 1 || roughnessOfBlock(block) !== undefined);
  return (
    mirrors.includes(true) && splitBox(bounds, CHUNK_SIZE).some((box) => world.idsIn(box).some((id) => mirrors[id]))
  );
}

const quantileOf = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

/** The depths of the blocks along a spiral from the picture's middle, where it is densest. A miss is undefined. */
function soundDepths({ world, bounds, camera }: Scene, aspect: number): (number | undefined)[] {
  const rays = cameraRays(camera, aspect);
  const maxDistance = Math.min(distance(camera.position, boxCentre(bounds)) + length(bounds.size), FARTHEST);
  return Array.from({ length: SOUNDINGS }, (_, place) => {
    const [radius, angle] = [place / SOUNDINGS, place * GOLDEN_ANGLE];
    const ray = rayAt(rays, radius * Math.cos(angle), radius * Math.sin(angle));
    const hit = raycast(world, ray, { bounds, maxDistance });
    return hit && Math.max(dot(subtract(hit.point, camera.position), rays.forward), LEAST_FOCUS);
  });
}

/** The diameter of the circle of confusion at a depth, in pixels. */
function blurAt(depth: number, { aperture, focus }: Lens, { camera }: Scene, height: number): number {
  const { isParallel, slope } = cameraFrame(camera);
  const pixelsPerBlock = height / (2 * slope * (isParallel ? 1 : depth));
  return (pixelsPerBlock * aperture * Math.abs(depth - focus)) / focus;
}

function defaultCount({ turntable }: SamplingRequest, cost: SampleCost, blur: number): number {
  const { usual, most } = DEFAULT_SAMPLES[cost];
  const count = clamp((blur / COPY_SPACING) ** 2, usual, most);
  return Math.round(turntable === undefined ? count : Math.max(TURNTABLE.share * count, TURNTABLE.least));
}

/** What all the samples share. A turntable keeps its first camera's focus, or it would hunt. */
export function samplingFor(request: SamplingRequest, scene: Scene, cost: SampleCost): Omit<FrameSample, 'index'> {
  const { size, samples, sunSize, aperture } = request;
  if (aperture === 0 || samples === 1) return { count: samples ?? defaultCount(request, cost, 0), sunSize };
  const soundings = soundDepths(scene, size[0] / size[1]);
  const depths = soundings.filter((depth) => depth !== undefined);
  if (depths.length === 0) depths.push(Math.max(distance(scene.camera.position, scene.camera.target), LEAST_FOCUS));
  // Where the middle is empty, the nearest thing to it is often a far horizon.
  const lens = { aperture, focus: request.focus ?? soundings[0] ?? quantileOf(depths, 0.5) };
  const blurs = depths.map((depth) => blurAt(depth, lens, scene, size[1]));
  return { count: samples ?? defaultCount(request, cost, quantileOf(blurs, BLUR_QUANTILE)), sunSize, lens };
}
