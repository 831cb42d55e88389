// What one encode does: dispatches over lists of faces, within a budget of rays.
import { constants } from '../../wgsl/bounce/field.wgsl';
import { withRoomFor } from '../core/room.js';
import type { Vec3 } from '../core/vector.js';
import type { Brick } from './brick.js';
import { lightOfClusters, type EmitterTree } from './emitter-tree.js';
import type { Move } from './face-index.js';
import type { ShiningPoint } from './options.js';
import { costOfRun, type Cost } from './stages.js';

export const KERNELS = [
  'moveFaces',
  'castAtLamps',
  'castPilots',
  'castScouts',
  'castAtSun',
  'castAtSky',
  'lookFromProbes',
  'showDirect',
  'bounceOnce',
  'sweep',
  'gather',
  'blur',
  'ease',
  'castAtLights',
  'bounceLights',
  'blurLights',
] as const;
export type Kernel = (typeof KERNELS)[number];

/** The words of `work` for each face, or for each brick of `ease`. */
export const strideOf = (kernel: Kernel): number =>
  kernel === 'ease' ? 3 : kernel === 'moveFaces' || kernel === 'castAtLamps' ? 2 : 1;

/** Bounds a frame's upload and its time on the main thread. Moves and fades come on top. */
const MOST_WORDS = 2 ** 17;
/** Keeps every dispatch within the 65,535 workgroups that any device allows. */
const MOST_PER_STEP = 2 ** 15;

/** As `Step` in wgsl/bounce/field.wgsl. */
export interface Dispatch {
  readonly kernel: Kernel;
  readonly solve: number;
  readonly rays: number;
  readonly seed: number;
}

export interface Step extends Dispatch {
  readonly first: number;
  count: number;
}

/** Plans are carried out one at a time, so they share this. */
let words = /* @__PURE__ */ new Uint32Array(2 ** 12);

export class Plan {
  readonly moves: Move[] = [];
  readonly steps: Step[] = [];
  /** Numbers of nodes of the emitters' tree. */
  readonly clusters: number[] = [];
  lights: readonly ShiningPoint[] = [];
  towardsSun: Vec3 = [0, 0, 0];
  /** The most rays that it may cast, and those that it is allowed. */
  rays = 0;
  readonly budget: number;
  readonly #emitters: EmitterTree;
  readonly #clustersOf = new Map<Brick, number>();
  #length = 0;
  /** The last step, and the words for each of its items. */
  #step!: Step;
  #stride = 1;

  constructor(budget: number, emitters: EmitterTree) {
    this.budget = budget;
    this.#emitters = emitters;
  }

  get work(): Uint32Array<ArrayBuffer> {
    return words.subarray(0, this.#length);
  }

  /** How many of a run of faces fit, if the plan may grow to `mostRays`. A plan always has room for one. */
  roomFor(stage: Cost, brick: Brick, first: number, end: number, mostRays: number): number {
    let count = Math.min(end - first, Math.max(MOST_WORDS - this.#length, 0));
    while (count > 0 && this.rays + costOfRun(stage, brick, first, first + count) > mostRays) count--;
    return Math.max(count, Number(this.rays === 0 && end > first));
  }

  /** What is added after this is in a dispatch of its own, and sees what came before. */
  begin({ kernel, solve, rays, seed }: Dispatch): void {
    this.end();
    this.#step = { kernel, solve, rays, seed, first: this.#length, count: 0 };
    this.#stride = strideOf(kernel);
    this.steps.push(this.#step);
  }

  /** `first` counts from the brick's first face, and `rays` is the most that they cast in all. */
  addFaces(brick: Brick, first: number, count: number, sources: number, rays: number): void {
    const { shelteredBefore } = brick;
    const job = (sources << constants.SOURCES_SHIFT) + brick.firstFace;
    const start = this.#reserve(count);
    const filled = words;
    const stride = this.#stride;
    for (let face = first, at = start; face < first + count; face++, at += stride)
      filled[at] = (job + face) | ((shelteredBefore[face + 1] - shelteredBefore[face]) << 31);
    if (this.#step.kernel === 'castAtLamps') {
      const clusters = this.#clustersFor(brick);
      for (let face = 0; face < count; face++) filled[start + stride * face + 1] = clusters;
    }
    this.rays += rays;
  }

  addMove(move: Move): void {
    const { firstFace, sources } = move;
    let at = this.#reserve(sources.length);
    for (let face = 0; face < sources.length; face++) {
      words[at++] = firstFace + face;
      words[at++] = sources[face];
    }
    this.moves.push(move);
  }

  addEase({ firstFace, faceCount }: Brick, encodesLeft: number): void {
    const at = this.#reserve(1);
    words[at] = firstFace;
    words[at + 1] = faceCount;
    words[at + 2] = encodesLeft;
  }

  /** Drops a last step that is empty. */
  end(): void {
    if (this.steps.at(-1)?.count === 0) this.steps.pop();
  }

  /** Adds some items to the last step, and returns where their words go. */
  #reserve(count: number): number {
    if (this.#step.count + count > MOST_PER_STEP) this.begin(this.#step);
    const at = this.#length;
    this.#step.count += count;
    this.#length += count * this.#stride;
    words = withRoomFor(words, this.#length);
    return at;
  }

  /** The word that `castAtLamps` takes: bits 0-5 are their number, and the rest where they start. */
  #clustersFor(brick: Brick): number {
    let word = this.#clustersOf.get(brick);
    if (word === undefined) {
      const clusters = this.#emitters.clustersAt(brick.origin);
      word = 64 * this.clusters.length + clusters.length;
      for (const { number } of clusters) this.clusters.push(number);
      this.#clustersOf.set(brick, word);
      brick.lampLight = lightOfClusters(clusters, brick.origin);
    }
    return word;
  }
}
