// Turns the queue into solves. Direct light needs no neighbours, so that of urgent bricks comes first. Their bounces follow in a
// quick solve of a few frames. All else goes into a thorough one, of any length, from which a quick solve may take bricks.
import { constants as field } from '../../wgsl/bounce/field.wgsl';
import { constants as index } from '../../wgsl/bounce/index.wgsl';
import { constants as showing } from '../../wgsl/bounce/show.wgsl';
import { ALL_SOURCES, LAMPS, SKY, SUN, type Brick, type Task } from './brick.js';
import type { EmitterTree } from './emitter-tree.js';
import type { Move } from './face-index.js';
import type { Plan } from './plan.js';
import { lacksLight, URGENT, type BrickQueue, type Ranked } from './queue.js';
import { Solve } from './solve.js';
import { blurStage, bounceStages, costOf, directOnlyStages, directStages, type Stage } from './stages.js';

/** A quick solve holds as many bricks as this many frames' rays can light. */
const QUICK_FRAMES = 14;
/** It gives way to what is this many times as urgent. */
const OVERTAKING = 8;
/** The share of a frame that direct light may take from solves that are under way. */
const DIRECT_SHARE = 0.75;
/** While there is urgent work, the thorough solve still goes first in one frame of this many. */
const THOROUGH_TURN = 8;
/** The most frames for which a solve waits for more to be queued, or for urgent work to end. */
const QUICK_PATIENCE = 4;
const THOROUGH_PATIENCE = 120;
/** New faces are lit at once if they are no more than these, and take no more than this share of a frame. */
const MOST_NEW_FACES = 512;
const NEW_FACES_SHARE = 0.4;

export interface Outlook {
  readonly tick: number;
  /** Whether edits are still being followed, so that more may soon be urgent. */
  readonly isSpreading: boolean;
  /** Whether all bricks are scanned and all changes followed. */
  readonly isQuiet: boolean;
  /** Whether everything is going to be queued once it is quiet. */
  readonly awaitsAll: boolean;
  /** The share of a frame for a thorough solve that is mostly of the sun alone. */
  readonly sunShare: number;
}

const albedoOf = (bricks: readonly { brick: Brick }[]): number =>
  bricks.reduce((most, { brick }) => Math.max(most, brick.contents!.albedo), 0);

const isAmong = ({ firstGroup, endGroup }: Stage, { contents }: Brick, face: number): boolean =>
  face >= contents!.groupStarts[firstGroup] && face < contents!.groupStarts[endGroup];

const pendingOf = (brick: Brick): Task => ({
  brick,
  direct: brick.staleDirect | (brick.task?.direct ?? 0),
  bounced: brick.staleBounced | (brick.task?.bounced ?? 0),
  urgency: 0,
});

export class Solves {
  readonly #queue: BrickQueue;
  readonly #emitters: EmitterTree;
  readonly #raysPerFace: number;
  readonly #onBlurred: (task: Task) => void;
  #direct: Solve | undefined;
  #quick: Solve | undefined;
  #quickPriority = 0;
  #thorough: Solve | undefined;
  #isMostlySun = false;
  #count = 0;
  /** Frames for which each has waited to start. */
  #quickWait = 0;
  #thoroughWait = 0;

  constructor(queue: BrickQueue, emitters: EmitterTree, raysPerFace: number, onBlurred: (task: Task) => void) {
    this.#queue = queue;
    this.#emitters = emitters;
    this.#raysPerFace = raysPerFace;
    this.#onBlurred = onBlurred;
  }

  get isIdle(): boolean {
    return !this.#direct && !this.#quick && !this.#thorough;
  }

  /** From 0 to 1, of the longest that is under way. */
  get progress(): number | undefined {
    return (this.#thorough ?? this.#quick)?.progress;
  }

  /** Gives back all that is under way. */
  cancel(): void {
    for (const solve of [this.#quick, this.#thorough]) this.#giveBack(solve);
    this.#direct = this.#quick = this.#thorough = undefined;
  }

  /** Lights the few faces that an edit has made in one go, from their neighbours' light as it stands, so that they never lack any. */
  lightNewFaces(plan: Plan, moves: readonly Move[]): void {
    const made: { brick: Brick; face: number }[] = [];
    for (const { brick, sources } of moves)
      sources.forEach((source, face) => source === index.BOUNCE_NO_FACE && made.push({ brick, face }));
    if (made.length === 0 || made.length > MOST_NEW_FACES) return;
    const steps = this.#stagesFor(0)
      .with(-1, blurStage(showing.AT_ONCE))
      .map((stage) => ({ stage, faces: made.filter(({ brick, face }) => isAmong(stage, brick, face)) }));
    const rays = steps.reduce((sum, { stage, faces }) => sum + (stage.cost + stage.shelterCost) * faces.length, 0);
    if (rays > NEW_FACES_SHARE * plan.budget) return;
    const solve = this.#nextNumber();
    for (const { stage, faces } of steps) {
      plan.begin({ ...stage, solve });
      for (const { brick, face } of faces) plan.addFaces(brick, face, 1, ALL_SOURCES, stage.cost + stage.shelterCost);
    }
  }

  advance(plan: Plan, outlook: Outlook): void {
    const ranked = this.#queue.ranked();
    const urgent = ranked.filter(({ priority }) => priority >= URGENT / 2);
    const share = this.#quick || this.#thorough ? DIRECT_SHARE : 1;
    this.#direct ??= this.#startDirect(ranked, share * (plan.budget - plan.rays));
    this.#direct?.advance(plan, plan.budget, this.#onBlurred);
    if (this.#direct?.isDone === false) return;
    this.#direct = undefined;

    const isUrgent = urgent.length > 0 && urgent[0].priority >= URGENT;
    if (isUrgent) this.#hurry(urgent, plan.budget, outlook);
    // Under a moving sun a thorough solve is always under way, and new land cannot wait for its end.
    else if (this.#thorough && !this.#quick) this.#hurry(this.#queue.overlooked(), plan.budget, outlook);
    if (!this.#thorough) this.#considerThorough(isUrgent, outlook);
    const thoroughRays = plan.budget * (this.#isMostlySun ? outlook.sunShare : 1);
    if (outlook.tick % THOROUGH_TURN === 0) this.#thorough?.advance(plan, thoroughRays, this.#onBlurred);
    this.#quick?.advance(plan, plan.budget, this.#onBlurred);
    this.#thorough?.advance(plan, thoroughRays, this.#onBlurred);
    this.#quick = this.#unlessDone(this.#quick);
    this.#thorough = this.#unlessDone(this.#thorough);
  }

  #stagesFor(albedo: number): Stage[] {
    const direct = directStages(this.#raysPerFace, this.#emitters.count);
    return [...direct, ...bounceStages(this.#raysPerFace, albedo), blurStage()];
  }

  #nextNumber(): number {
    this.#count = (this.#count % (2 ** (32 - field.SOLVE_SHIFT) - 1)) + 1;
    return this.#count;
  }

  /** What gains most for its rays, as far as they go. */
  #startDirect(ranked: readonly Ranked[], rays: number): Solve | undefined {
    const stages = directOnlyStages(this.#raysPerFace, this.#emitters.count);
    const offers: { task: Task; cost: number; gain: number }[] = [];
    for (const { brick, priority } of ranked) {
      for (const direct of priority < URGENT ? [LAMPS] : [LAMPS, SUN, SKY]) {
        if ((brick.staleDirect & direct) === 0) continue;
        const task = { brick, direct, bounced: 0, urgency: 0 };
        const cost = costOf(stages, task);
        offers.push({ task, cost, gain: priority * Math.sqrt(brick.faceCount / (cost + 1)) });
      }
    }
    const tasks: Task[] = [];
    let left = rays;
    for (const { task, cost } of offers.sort((a, b) => b.gain - a.gain)) {
      if (cost > left && tasks.length > 0) continue;
      left -= cost;
      task.brick.staleDirect &= ~task.direct;
      tasks.push(task);
    }
    return tasks.length > 0 ? new Solve(tasks, stages, 0) : undefined;
  }

  #hurry(urgent: readonly Ranked[], budget: number, { isSpreading, awaitsAll }: Outlook): void {
    if (urgent.length === 0) return;
    if (this.#quick && urgent[0].priority < OVERTAKING * this.#quickPriority) return;
    if (isSpreading && this.#quickWait++ < QUICK_PATIENCE) return;
    this.#quickWait = 0;
    this.#giveBack(this.#quick);
    this.#quickPriority = urgent[0].priority;

    const stages = this.#stagesFor(albedoOf(urgent));
    const chosen = new Set<Brick>();
    let left = QUICK_FRAMES * budget;
    for (const { brick } of urgent) {
      left -= costOf(stages, pendingOf(brick));
      if (left < 0 && chosen.size > 0) break;
      chosen.add(brick);
    }
    // If the rest fits too, nothing has to be solved twice.
    const others = [...this.#queue.bricks].filter((brick) => !chosen.has(brick));
    let othersSources = awaitsAll ? ALL_SOURCES : 0;
    for (const brick of others) {
      const pending = pendingOf(brick);
      if (left >= 0) left -= costOf(stages, pending);
      othersSources |= pending.bounced;
    }
    const takesAll = left >= 0 && !awaitsAll;
    const tasks = [...chosen, ...(takesAll ? others : [])].map((brick) => this.#queue.take(brick, true));
    // These take light from bricks that are out of date themselves, so they are solved again with those.
    if (!takesAll) for (const { brick, bounced } of tasks) brick.staleBounced |= bounced & othersSources;
    this.#quick = new Solve(tasks, this.#stagesFor(albedoOf(tasks)), this.#nextNumber());
  }

  #considerThorough(isUrgent: boolean, { isQuiet, awaitsAll, sunShare }: Outlook): void {
    if (this.#queue.isEmpty || awaitsAll) return;
    const isItsTime = (isQuiet && !isUrgent) || this.#thoroughWait++ >= THOROUGH_PATIENCE;
    if (!isItsTime || (this.#quick && this.#thoroughWait <= THOROUGH_PATIENCE)) return;
    this.#thoroughWait = 0;
    const waiting = [...this.#queue.bricks].filter(({ task }) => !task);
    this.#isMostlySun = waiting.filter(({ staleBounced }) => staleBounced === SUN).length > waiting.length / 2;
    const isSlow = this.#isMostlySun && sunShare < 1;
    const tasks = waiting
      .filter((brick) => !(isSlow && lacksLight(brick)))
      .map((brick) => this.#queue.take(brick, false));
    if (tasks.length > 0) this.#thorough = new Solve(tasks, this.#stagesFor(albedoOf(tasks)), this.#nextNumber());
  }

  #giveBack(solve: Solve | undefined): void {
    for (const task of solve?.tasks ?? []) {
      if (task.brick.task !== task) continue;
      this.#queue.giveBack(task.brick);
      if (solve === this.#quick) task.brick.urgency = Math.max(task.brick.urgency, this.#quickPriority);
    }
  }

  #unlessDone(solve: Solve | undefined): Solve | undefined {
    if (!solve?.isDone) return solve;
    for (const task of solve.tasks) this.#queue.finish(task);
    return undefined;
  }
}
