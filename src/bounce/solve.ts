// One solve of some bricks, as a list of runs that can be cut anywhere to fit a budget of rays.
import { constants as lamps } from '../../wgsl/bounce/lamps.wgsl';
import { constants } from '../../wgsl/bounce/solve.wgsl';
import type { Vec3 } from '../core/vector.js';
import type { Brick } from './face-index.js';
import { MAX_CLUSTERS } from './emitter-tree.js';
import { FACE_WORDS, IS_OPEN } from './face-values.js';
import { PROBE_GROUP } from './scan.js';

export const KERNELS = [
  'moveFaces',
  'judgeOpenness',
  'castAtSky',
  'castAtLamps',
  'castAtSun',
  'sweep',
  'gather',
  'blur',
] as const;
export type Kernel = (typeof KERNELS)[number];

/** One kernel over some groups of every brick of a solve. */
export interface Stage {
  readonly kernel: Kernel;
  readonly firstGroup: number;
  readonly endGroup: number;
  /** The most for a face. */
  readonly rays: number;
  readonly seed: number;
}

/** A solve stops where the light that is still to bounce is this share of all. */
const LEFT_OVER = 0.005;
/** A sweep in place is worth this many bounces. */
const BOUNCES_PER_SWEEP = 1.7;
/** The last sweep has this share of a gather's rays. Each before it has half, since it adds only later bounces. */
const LAST_SWEEP_SHARE = 1 / 8;
const LEAST_SWEEP_SHARE = 1 / 96;
/** In rays. */
const BLUR_COST = 4;

const albedoOf = (bricks: readonly Brick[]): number =>
  bricks.reduce((most, { contents }) => Math.max(most, contents?.albedo ?? 0), 0);

function stagesOf(albedo: number, raysPerFace: number, hasEmitters: boolean): Stage[] {
  const whole = (kernel: Kernel, rays: number, endGroup = PROBE_GROUP + 1): Stage => ({
    kernel,
    firstGroup: 0,
    endGroup,
    rays,
    seed: 0,
  });
  const sweeps = Math.max(2, Math.ceil(Math.log(LEFT_OVER) / Math.log(albedo) / BOUNCES_PER_SWEEP));
  const sweeping = Array.from({ length: 6 * sweeps }, (_, at): Stage => {
    const seed = sweeps - 1 - Math.floor(at / 6);
    const rays = Math.ceil(raysPerFace * Math.max(LAST_SWEEP_SHARE / 2 ** seed, LEAST_SWEEP_SHARE));
    return { kernel: 'sweep', firstGroup: at % 6, endGroup: (at % 6) + 1, rays, seed };
  });
  return [
    whole('judgeOpenness', constants.STRANDS),
    whole('castAtSky', raysPerFace / 2),
    whole('castAtLamps', hasEmitters ? 4 * (lamps.LAMP_RAYS + MAX_CLUSTERS) : 4),
    whole('castAtSun', constants.SUN_RAYS, PROBE_GROUP),
    ...sweeping,
    whole('gather', raysPerFace),
    whole('blur', BLUR_COST),
  ];
}

/** A budget counts the most that each face may cast. This counts what they did cast, from their `FaceLight`s. */
export function countRays(
  bricks: readonly Brick[],
  words: Uint32Array,
  raysPerFace: number,
): { faces: number; rays: number } {
  const stages = stagesOf(albedoOf(bricks), raysPerFace, false).filter(
    ({ kernel }) => kernel !== 'castAtLamps' && kernel !== 'blur',
  );
  let [faces, rays] = [0, 0];
  for (const { contents, firstFace } of bricks) {
    if (!contents) continue;
    const { groupStarts } = contents;
    faces += groupStarts.at(-1)!;
    for (const { kernel, firstGroup, endGroup, rays: most } of stages) {
      for (let face = groupStarts[firstGroup]; face < groupStarts[endGroup]; face++) {
        const isOpen = face >= groupStarts[PROBE_GROUP] || words[(firstFace + face) * FACE_WORDS + IS_OPEN] === 1;
        // Half of all faces are turned away from the sun.
        if (kernel === 'castAtSun') rays += (isOpen ? constants.OPEN_SUN_RAYS : most) / 2;
        else
          rays += isOpen && kernel !== 'judgeOpenness' ? Math.max(Math.floor(most / constants.OPEN_SAVING), 1) : most;
      }
    }
  }
  return { faces, rays };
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
    const costs = this.#stages.map(({ rays, kernel }) => rays / (kernel === 'sweep' ? 6 : 1));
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
        const count = Math.min(waiting, Math.floor(left / stage.rays));
        if (count > 0) take(stage, brick, brick.firstFace + first, count);
        left -= Math.max(count, 0) * stage.rays;
        this.#face += count;
        if (count < waiting) return left;
        if (stage.kernel === 'castAtLamps') brick.litFor = revision;
      }
    }
    return left;
  }

  #skips({ kernel }: Stage, brick: Brick): boolean {
    if (kernel === 'gather' || kernel === 'blur') return this.overtaken.has(brick);
    // The sun's motion does not change these.
    return kernel !== 'castAtSun' && kernel !== 'sweep' && brick.litFor === this.inputs.revision;
  }
}
