// The kernels of a solve in their order, with the rays that each may cast.
import { constants as index } from '../../wgsl/bounce/index.wgsl';
import { constants as lamps } from '../../wgsl/bounce/lamps.wgsl';
import { constants } from '../../wgsl/bounce/solve.wgsl';
import { ALL_SOURCES, LAMPS, SKY, SUN, type Brick, type Task } from './brick.js';
import type { Kernel } from './plan.js';
import { PROBE_GROUP } from './scan.js';

/** One kernel over some groups of faces, in every brick of a solve that needs it. */
export interface Stage {
  readonly kernel: Kernel;
  readonly firstGroup: number;
  readonly endGroup: number;
  readonly rays: number;
  /** The most rays that a face may cast, and how many more under a roof. */
  readonly cost: number;
  readonly shelterCost: number;
  readonly seed: number;
  /** It serves a task that has any of these as `direct`, or as `bounced`. */
  readonly direct: number;
  readonly bounced: number;
  /** The direct light that is done after it. */
  readonly finishes: number;
}

export type Cost = Pick<Stage, 'cost' | 'shelterCost'>;

/** A solve stops where the light that is still to bounce is this share of all. */
const LEFT_OVER = 0.005;
/** A sweep in place is worth this many bounces. */
const BOUNCES_PER_SWEEP = 1.7;
/** Shares of `raysPerFace`. Each sweep before the last has half the next one's, since it adds only later bounces. */
const GATHER_SHARE = 1 / 4;
const LAST_SWEEP_SHARE = 1 / 16;
const LEAST_SWEEP_SHARE = 1 / 96;
const PROBE_SHARE = 1 / 4;
const SCOUT_SHARE = 1 / 4;
/** A spot that is aimed at gets half as many rays again. */
const WITH_ONE_SPOT = 1.5;
const WITH_TWO_SPOTS = 2;
/** In rays. */
export const BLUR_COST = 4;
const SHOW_COST = 1;

const FACES = { endGroup: PROBE_GROUP };
const PROBES = { firstGroup: PROBE_GROUP };

/** Written out, so that all stages have one shape for the JavaScript engine. */
function stage(kernel: Kernel, rays: number, others: Partial<Stage>): Stage {
  const { firstGroup = 0, endGroup = PROBE_GROUP + 1, cost = rays, shelterCost = 0 } = others;
  const { seed = 0, direct = 0, bounced = 0, finishes = 0 } = others;
  return { kernel, firstGroup, endGroup, rays, cost, shelterCost, seed, direct, bounced, finishes };
}

/** The faces, and then the probes with fewer rays. */
function apart(kernel: Kernel, rays: number, others: Partial<Stage>, effort = WITH_ONE_SPOT): Stage[] {
  return [
    stage(kernel, rays, { ...others, ...FACES, shelterCost: Math.floor((effort - 1) * rays) }),
    stage(kernel, Math.ceil(PROBE_SHARE * rays), { ...others, ...PROBES }),
  ];
}

export function directStages(raysPerFace: number, emitters: number): Stage[] {
  const scouts = Math.ceil(SCOUT_SHARE * raysPerFace);
  const lampRays = 4 * (emitters > 0 ? lamps.LAMP_RAYS + Math.min(emitters, lamps.MOST_CLUSTERS) : 1);
  return [
    stage('castAtLamps', lampRays, { direct: LAMPS }),
    stage('showDirect', SHOW_COST, { direct: LAMPS, finishes: LAMPS }),
    stage('castPilots', constants.PILOT_RAYS, { direct: SKY }),
    stage('castScouts', scouts, { ...FACES, direct: SKY, cost: SHOW_COST, shelterCost: scouts }),
    stage('castAtSun', constants.SUN_RAYS, { ...FACES, direct: SUN, finishes: SUN }),
    ...apart('castAtSky', raysPerFace, { direct: SKY }, constants.GLIMPSE_EFFORT),
    stage('lookFromProbes', 32 * index.BOUNCE_SIGHT_WORDS, { ...PROBES, direct: SKY }),
    stage('showDirect', SHOW_COST, { ...PROBES, direct: SKY, finishes: SKY }),
  ];
}

/** `albedo` is that of the whitest face. At 0 there are no sweeps. */
export function bounceStages(raysPerFace: number, albedo: number): Stage[] {
  const any = { bounced: ALL_SOURCES };
  const needed = Math.ceil((Math.log(LEFT_OVER) / Math.log(albedo) - 2) / BOUNCES_PER_SWEEP);
  const sweeps = albedo > 0 ? Math.max(needed, 1) : 0;
  const sweeping = Array.from({ length: 6 * sweeps }, (_, at): Stage => {
    const seed = sweeps - 1 - Math.floor(at / 6);
    const rays = Math.ceil(raysPerFace * Math.max(LAST_SWEEP_SHARE / 2 ** seed, LEAST_SWEEP_SHARE));
    return stage('sweep', rays, {
      ...any,
      firstGroup: at % 6,
      endGroup: (at % 6) + 1,
      seed,
      shelterCost: Math.floor((WITH_ONE_SPOT - 1) * rays),
    });
  });
  const again = {
    ...FACES,
    bounced: SKY | SUN,
    seed: constants.SPOTLIT_SEED,
    cost: BLUR_COST,
    shelterCost: WITH_TWO_SPOTS * raysPerFace,
  };
  return [
    ...apart('bounceOnce', raysPerFace, { ...any, seed: constants.FIRST_BOUNCE_SEED }),
    stage('bounceOnce', raysPerFace, again),
    ...sweeping,
    ...apart('gather', Math.ceil(GATHER_SHARE * raysPerFace), any),
  ];
}

export const blurStage = (seed = 0): Stage => stage('blur', BLUR_COST, { bounced: ALL_SOURCES, seed });

/** For direct light alone. The sky's is shown through the blur. */
export const directOnlyStages = (raysPerFace: number, emitters: number): Stage[] => [
  ...directStages(raysPerFace, emitters).map((each) => stage(each.kernel, each.rays, { ...each, finishes: 0 })),
  stage('blur', BLUR_COST, { direct: SKY }),
];

export const serves = (stage: Stage, task: Task): boolean =>
  ((stage.direct & task.direct) | (stage.bounced & task.bounced)) !== 0;

/** The most rays that some faces of a brick cast. */
export const costOfRun = (
  { cost, shelterCost }: Cost,
  { shelteredBefore }: Brick,
  first: number,
  end: number,
): number => cost * (end - first) + shelterCost * (shelteredBefore[end] - shelteredBefore[first]);

/** The same for some stages of a task. */
export function costOf(stages: readonly Stage[], task: Task): number {
  const { groupStarts } = task.brick.contents!;
  let cost = 0;
  for (const each of stages)
    if (serves(each, task))
      cost += costOfRun(each, task.brick, groupStarts[each.firstGroup], groupStarts[each.endGroup]);
  return cost;
}
