// One solve of some bricks, as a list of runs that can be cut anywhere to fit a budget of rays.
import { constants as index } from '../../wgsl/bounce/index.wgsl';
import { constants as lamps } from '../../wgsl/bounce/lamps.wgsl';
import { constants } from '../../wgsl/bounce/solve.wgsl';
import type { Vec3 } from '../core/vector.js';
import type { Brick } from './face-index.js';
import { MAX_CLUSTERS } from './emitter-tree.js';
import { pilotsOf } from './face-values.js';
import { PROBE_GROUP } from './scan.js';

export const KERNELS = [
  'moveFaces',
  'castPilots',
  'castAtSky',
  'lookFromProbes',
  'castAtLamps',
  'castAtSun',
  'bounceOnce',
  'sweep',
  'gather',
  'blur',
] as const;
export type Kernel = (typeof KERNELS)[number];

/** The sun's motion does not change what these find. */
const SUNLESS_KERNELS: readonly Kernel[] = ['castPilots', 'castAtSky', 'lookFromProbes', 'castAtLamps'];

/** One kernel over some groups of every brick of a solve. */
export interface Stage {
  readonly kernel: Kernel;
  readonly firstGroup: number;
  readonly endGroup: number;
  readonly rays: number;
  /** The most rays that a face may cast. */
  readonly cost: number;
  readonly seed: number;
}

/** A solve stops where the light that is still to bounce is this share of all. */
const LEFT_OVER = 0.005;
/** A sweep in place is worth this many bounces. */
const BOUNCES_PER_SWEEP = 1.7;
/** Shares of `raysPerFace`. Each sweep before the last has half the next one's, since it adds only later bounces. */
const GATHER_SHARE = 1 / 4;
const LAST_SWEEP_SHARE = 1 / 16;
const LEAST_SWEEP_SHARE = 1 / 96;
const PROBE_SHARE = 1 / 4;
/** In rays. */
const BLUR_COST = 4;

const albedoOf = (bricks: readonly Brick[]): number =>
  bricks.reduce((most, { contents }) => Math.max(most, contents?.albedo ?? 0), 0);

function stagesOf(albedo: number, raysPerFace: number, hasEmitters: boolean): Stage[] {
  const all = (kernel: Kernel, rays: number): Stage => ({
    kernel,
    firstGroup: 0,
    endGroup: PROBE_GROUP + 1,
    rays,
    cost: rays,
    seed: 0,
  });
  const apart = (kernel: Kernel, share: number, effort = 1): Stage[] => {
    const rays = Math.ceil(share * raysPerFace);
    return [
      { ...all(kernel, rays), endGroup: PROBE_GROUP, cost: effort * rays },
      { ...all(kernel, Math.ceil(PROBE_SHARE * rays)), firstGroup: PROBE_GROUP },
    ];
  };
  const sweeps = Math.max(1, Math.ceil((Math.log(LEFT_OVER) / Math.log(albedo) - 2) / BOUNCES_PER_SWEEP));
  const sweeping = Array.from({ length: 6 * sweeps }, (_, at): Stage => {
    const seed = sweeps - 1 - Math.floor(at / 6);
    const rays = Math.ceil(raysPerFace * Math.max(LAST_SWEEP_SHARE / 2 ** seed, LEAST_SWEEP_SHARE));
    return { ...all('sweep', rays), firstGroup: at % 6, endGroup: (at % 6) + 1, seed };
  });
  return [
    all('castPilots', constants.PILOT_RAYS),
    ...apart('castAtSky', 1, constants.GLIMPSE_EFFORT),
    { ...all('lookFromProbes', 32 * index.BOUNCE_SIGHT_WORDS), firstGroup: PROBE_GROUP },
    all('castAtLamps', hasEmitters ? 4 * (lamps.LAMP_RAYS + MAX_CLUSTERS) : 4),
    { ...all('castAtSun', constants.SUN_RAYS), endGroup: PROBE_GROUP },
    ...apart('bounceOnce', 1),
    ...sweeping,
    ...apart('gather', GATHER_SHARE),
    all('blur', BLUR_COST),
  ];
}

/** A budget counts the most that each face may cast. From their `FaceLight`s, this counts about what they did cast. */
export function countRays(
  bricks: readonly Brick[],
  words: Uint32Array,
  raysPerFace: number,
): { faces: number; rays: number } {
  const stages = stagesOf(albedoOf(bricks), raysPerFace, false);
  let [faces, rays] = [0, 0];
  for (const { contents, firstFace } of bricks) {
    if (!contents) continue;
    faces += contents.names.length;
    for (const stage of stages) {
      for (let face = contents.groupStarts[stage.firstGroup]; face < contents.groupStarts[stage.endGroup]; face++)
        rays += leastRaysOf(stage, pilotsOf(words, firstFace + face));
    }
  }
  return { faces, rays };
}

function leastRaysOf({ kernel, rays }: Stage, pilots: number): number {
  const isOpen = pilots >= constants.OPEN_PILOTS;
  if (kernel === 'lookFromProbes' || kernel === 'castAtLamps' || kernel === 'blur') return 0;
  if (kernel === 'castPilots') return rays;
  // Half of all faces are turned away from the sun.
  if (kernel === 'castAtSun') return (isOpen ? constants.OPEN_SUN_RAYS : rays) / 2;
  if (kernel === 'castAtSky' && pilots === 0) return rays / constants.DARK_SAVING;
  return isOpen ? Math.max(Math.floor(rays / constants.OPEN_SAVING), 1) : rays;
}

export interface SolveInputs {
  /** In the order in which their light is wanted. */
  readonly bricks: readonly Brick[];
  /** 0 for a solve of everything over many frames, 1 for one that goes ahead of it. */
  readonly slot: number;
  readonly towardsSun: Vec3 | undefined;
  readonly revision: number;
  readonly raysPerFace: number;
  readonly hasEmitters: boolean;
}

export class Solve {
  readonly inputs: SolveInputs;
  /** Bricks that a later solve has taken over. Their light is not shown from this one. */
  readonly overtaken = new Set<Brick>();
  readonly #stages: readonly Stage[];
  #stage = 0;
  #brick = 0;
  #face = 0;

  constructor(inputs: SolveInputs) {
    this.inputs = inputs;
    this.#stages = stagesOf(albedoOf(inputs.bricks), inputs.raysPerFace, inputs.hasEmitters);
  }

  get isDone(): boolean {
    return this.#stage === this.#stages.length;
  }

  /** From 0 to 1, by rays. */
  get progress(): number {
    const costs = this.#stages.map(({ cost, firstGroup, endGroup }) => cost * (endGroup - firstGroup));
    const done = costs.reduce(
      (sum, cost, at) =>
        sum + cost * (at < this.#stage ? 1 : at === this.#stage ? this.#brick / this.inputs.bricks.length : 0),
      0,
    );
    return done / costs.reduce((sum, cost) => sum + cost) || 0;
  }

  /** Hands out runs of faces until it is done or the budget is spent, and returns what is left of that. */
  advance(budget: number, take: (stage: Stage, brick: Brick, first: number, count: number) => void): number {
    const { bricks, revision } = this.inputs;
    let left = budget;
    for (; !this.isDone; this.#stage++, this.#brick = 0) {
      const stage = this.#stages[this.#stage];
      for (; this.#brick < bricks.length; this.#brick++, this.#face = 0) {
        const brick = bricks[this.#brick];
        if (!brick.contents || this.#skips(stage, brick)) continue;
        const { groupStarts } = brick.contents;
        const first = groupStarts[stage.firstGroup] + this.#face;
        const waiting = groupStarts[stage.endGroup] - first;
        // A face may cost more than a small budget holds.
        const count = Math.min(waiting, Math.max(Math.floor(left / stage.cost), Number(left > 0 && left === budget)));
        if (count > 0) take(stage, brick, brick.firstFace + first, count);
        left -= Math.max(count, 0) * stage.cost;
        this.#face += count;
        if (count < waiting) return left;
        if (stage.kernel === 'castAtLamps') brick.litFor = revision;
      }
    }
    return left;
  }

  #skips({ kernel }: Stage, brick: Brick): boolean {
    if (kernel === 'gather' || kernel === 'blur') return this.overtaken.has(brick);
    return SUNLESS_KERNELS.includes(kernel) && brick.litFor === this.inputs.revision;
  }
}
