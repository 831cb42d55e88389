// The twin of wgsl/rays/bake.wgsl, and of RayLight.
import { constants as tracing } from '../../wgsl/grid/trace.wgsl';
import { BAKE_JOB } from '../../wgsl/rays/bake.wgsl';
import { copyBox, type Box } from '../core/box.js';
import { FACE_NORMALS } from '../core/faces.js';
import { pointFacing, pointFalloff } from '../core/falloff.js';
import type { PointLight } from '../core/point-light.js';
import { lowestBit } from '../core/scalar.js';
import { add, subtract, type Vec3 } from '../core/vector.js';
import { readStruct } from '../gpu/struct.js';
import { traceLight, traceWith, type TraceScene } from '../grid/cpu-trace.js';
import { opticsIn } from '../grid/optics.js';
import { SUBCELL } from '../world/quads.js';
import { boxesAt, isBetween, lampBoundsAt, type LampBounds, type WallScene } from './cpu-walls.js';
import type { BakeJobs } from './jobs.js';
import { softOffsets, type Lamp } from './lamps.js';
import { checkRayOptions, type RayLightOptions, type RaySettings } from './options.js';
import { atlasIndex, cutPatches, type BakeCounts, type PatchLight } from './patch-light.js';
import type { Change } from './patches.js';
import { BakePlanner } from './planner.js';

export const LIGHT_STEPS = 16384;

interface BakeScene extends TraceScene, WallScene {
  readonly texelsPerBlock: number;
  readonly offsets: readonly Vec3[];
}

const blocksRays = (scene: BakeScene, point: Vec3): boolean => boxesAt(scene, point).length > 0;

function texelPoint(
  scene: BakeScene,
  corner: Vec3,
  face: number,
  texel: readonly number[],
  inner: readonly number[],
): Vec3 {
  const pointAt = (u: number, v: number): number[] => {
    const point = [corner[0], corner[1], corner[2]];
    point[((face >> 1) + 1) % 3] += Math.floor(((2 * u + 1) * 128) / scene.texelsPerBlock);
    point[((face >> 1) + 2) % 3] += Math.floor(((2 * v + 1) * 128) / scene.texelsPerBlock);
    for (let axis = 0; axis < 3; axis++) point[axis] |= 1;
    return point;
  };
  if (texel[0] === inner[0] && texel[1] === inner[1]) return pointAt(texel[0], texel[1]);
  const openU = !blocksRays(scene, pointAt(texel[0], inner[1]));
  const openV = !blocksRays(scene, pointAt(inner[0], texel[1]));
  const cornerShut = openU && openV && blocksRays(scene, pointAt(texel[0], texel[1]));
  return pointAt(openU && !cornerShut ? texel[0] : inner[0], openV && !cornerShut ? texel[1] : inner[1]);
}

const squaredDistance = (a: Vec3, b: Vec3): number => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2;
const heightOver = (point: Vec3, face: number, other: Vec3): number =>
  (other[face >> 1] - point[face >> 1]) * FACE_NORMALS[face][face >> 1];

function samplesOf({ offsets }: BakeScene, lamp: Lamp, point: Vec3, face: number): number {
  const shines = squaredDistance(lamp.position, point) < lamp.range ** 2 && heightOver(point, face, lamp.position) > 0;
  return shines ? (lamp.radius > 0 ? offsets.length : 1) : 0;
}

function rayEnd({ offsets }: BakeScene, { position, radius }: Lamp, sample: number): Vec3 {
  return radius === 0 ? position : position.map((value, axis) => (value + ((offsets[sample][axis] * radius) >> 8)) | 1);
}

function rayTouches(start: Vec3, end: Vec3, low: Vec3, high: Vec3): boolean {
  const span = start.map((value, axis) => Math.abs(end[axis] - value));
  const near = start.map((value, axis) => Math.max(end[axis] > value ? low[axis] - value : value - high[axis], 0));
  const far = start.map((value, axis) =>
    Math.min(end[axis] > value ? high[axis] - value : value - low[axis], span[axis]),
  );
  return near.every(
    (entry, axis) => entry <= far[axis] && far.every((exit, other) => entry * span[other] <= exit * span[axis]),
  );
}

function isChanged(
  scene: BakeScene,
  lamps: readonly Lamp[],
  { low, high, range }: Change,
  point: Vec3,
  face: number,
): boolean {
  if (range > 0) return squaredDistance(low, point) < range ** 2;
  if (point.every((value, axis) => value > low[axis] - SUBCELL && value < high[axis] + SUBCELL)) return true;
  const [below, above] = [subtract(low, [1, 1, 1]), add(high, [1, 1, 1])];
  return lamps.some((lamp) =>
    scene.offsets
      .slice(0, samplesOf(scene, lamp, point, face))
      .some((_, sample) => rayTouches(point, rayEnd(scene, lamp, sample), below, above)),
  );
}

const cellsBetween = (start: Vec3, end: Vec3): Vec3 => [
  (end[0] - start[0]) / SUBCELL,
  (end[1] - start[1]) / SUBCELL,
  (end[2] - start[2]) / SUBCELL,
];

function lightAlong(scene: BakeScene, point: Vec3, end: Vec3, source: number): Vec3 {
  const { origin } = scene;
  const ray = {
    origin: [origin[0] + (point[0] >> 8), origin[1] + (point[1] >> 8), origin[2] + (point[2] >> 8)],
    start: [(point[0] & 255) / SUBCELL, (point[1] & 255) / SUBCELL, (point[2] & 255) / SUBCELL],
    direction: cellsBetween(point, end),
    farthest: 1,
  };
  return traceLight(traceWith(scene, ray, { flags: tracing.TRACE_FREE_ENDS, passes: source }));
}

/** Writes a texel's light to `out`, and returns the number of rays. */
function bakeTexel(
  scene: BakeScene,
  lamps: readonly Lamp[],
  point: Vec3,
  face: number,
  out: Float32Array,
  start: number,
): number {
  let rays = 0;
  out[start] = out[start + 1] = out[start + 2] = 0;
  let bounds: LampBounds | undefined;
  for (const lamp of lamps) {
    const samples = samplesOf(scene, lamp, point, face);
    if (samples === 0) continue;
    rays += samples;
    bounds ??= lampBoundsAt(scene, point, face >> 1, Math.floor(SUBCELL / scene.texelsPerBlock));
    const toLamp = cellsBetween(point, lamp.position);
    const share = (pointFalloff(toLamp, lamp.range / SUBCELL) * pointFacing(FACE_NORMALS[face], toLamp)) / samples;
    for (let sample = 0; sample < samples; sample++) {
      const end = rayEnd(scene, lamp, sample);
      if (!isBetween(end, bounds)) continue;
      const left = lightAlong(scene, point, end, lamp.source);
      for (let channel = 0; channel < 3; channel++)
        out[start + channel] += Math.round(lamp.color[channel] * left[channel] * share * LIGHT_STEPS) / LIGHT_STEPS;
    }
  }
  return rays;
}

/** `RayLight` without a GPU: the same patches and texels. */
export class CpuRayLight {
  /** Red, green and blue for each texel of the atlas. */
  atlas = new Float32Array(0);
  atlasSize = 0;
  readonly #settings: RaySettings;
  readonly #planner: BakePlanner;

  constructor(options: RayLightOptions) {
    this.#settings = checkRayOptions(options);
    this.#planner = new BakePlanner(this.#settings);
    this.#growAtlas();
  }

  get bounds(): Box {
    return copyBox(this.#planner.bounds);
  }

  setLights(lights: readonly PointLight[]): void {
    this.#planner.setLights(lights);
  }

  moveTo(origin: Vec3): void {
    this.#planner.moveTo(origin);
  }

  invalidate(): void {
    this.#planner.invalidate();
  }

  /** Casts what changed, and returns how much that was. */
  update(): BakeCounts {
    const jobs = this.#planner.plan();
    this.#growAtlas();
    const { world, texelsPerBlock, softSamples } = this.#settings;
    const { window } = this.#planner;
    const scene = {
      world,
      optics: opticsIn(world),
      window,
      origin: window.origin,
      texelsPerBlock,
      offsets: softOffsets(softSamples),
    };
    const counts = { rays: 0, texels: 0 };
    this.#planner.meshChanges.clear();
    for (let job = 0; job < jobs.count; job++) this.#bakePatch(scene, jobs, job, counts);
    return counts;
  }

  /** Every quad with its texels, after an `update`. */
  read(): PatchLight[] {
    this.update();
    return cutPatches(
      this.#planner.patches.all,
      this.atlasSize,
      this.#settings.texelsPerBlock,
      (texel, channel) => this.atlas[3 * texel + channel],
    );
  }

  #growAtlas(): void {
    const [{ side }, row] = [this.#planner.atlas, 3 * this.atlasSize];
    if (side === this.atlasSize) return;
    const grown = new Float32Array(3 * side * side);
    for (let y = 0; y < this.atlasSize; y++) grown.set(this.atlas.subarray(y * row, (y + 1) * row), 3 * side * y);
    [this.atlas, this.atlasSize] = [grown, side];
  }

  #bakePatch(scene: BakeScene, jobs: BakeJobs, index: number, counts: { rays: number; texels: number }): void {
    const job = readStruct(BAKE_JOB, new DataView(jobs.records.buffer), index * BAKE_JOB.size);
    const [{ face, place, firstLamp, firstEntry, lampWords, changeCount }, { lists }] = [job, jobs];
    const [corner, lastU, lastV] = [Array.from(job.corner), job.texels[0] - 1, job.texels[1] - 1];
    const lamps: Lamp[] = [];
    for (let word = 0; word < lampWords; word++) {
      for (let bits = lists[firstEntry + word]; bits !== 0; bits &= bits - 1)
        lamps.push(jobs.lamps[lists[firstLamp + 32 * word + lowestBit(bits)]]);
    }
    const changes = Array.from({ length: changeCount }, (_, at) => jobs.changes[lists[firstEntry + lampWords + at]]);
    for (let v = -1; v <= lastV + 1; v++) {
      for (let u = -1; u <= lastU + 1; u++) {
        const inner = [Math.min(Math.max(u, 0), lastU), Math.min(Math.max(v, 0), lastV)];
        const point = texelPoint(scene, corner, face, [u, v], inner);
        if (changes.length > 0 && !changes.some((change) => isChanged(scene, lamps, change, point, face))) continue;
        counts.rays += bakeTexel(
          scene,
          lamps,
          point,
          face,
          this.atlas,
          3 * atlasIndex(place, this.atlasSize, u + 1, v + 1),
        );
        counts.texels++;
      }
    }
  }
}
