// Decides what each frame casts, for the GPU and for its twin.
//
// After any change everything is solved afresh, so the settled light owes nothing to the past. In a large window that
// takes many frames, so solves of what is near the change, or near the viewer, go ahead of it.
import { constants } from '../../wgsl/bounce/index.wgsl';
import { boxCentre, checkBox, copyBox, type Box } from '../core/box.js';
import { distance, subtract, type Vec3 } from '../core/vector.js';
import { BrickWindow } from './brick-window.js';
import type { EmitterRecord } from './emitter-tree.js';
import { faceCountOf, type Brick, type Move } from './face-index.js';
import { BRICK_SIDE, checkState, type BounceSettings, type BounceState, type CheckedState } from './options.js';
import { Solve, type Kernel, type Stage } from './solve.js';

/** In cells: what is solved ahead around an edit, and around the viewer. */
const EDIT_REACH = 17;
const FOCUS_REACH = 48;
/** A solve that goes ahead holds as many faces as this many frames' rays can light. */
const AHEAD_FRAMES = 12;
/** What a face costs in all, for each of its `raysPerFace`. */
const COST_PER_RAY = 5;
/** While there is work ahead, the solve of everything still gets one frame in this many. */
const WHOLE_SOLVE_TURN = 6;
/** A sun that turns by more radians than this at once is solved ahead around the viewer. */
const SUDDEN_TURN = 0.03;
/** Keeps every dispatch within the 65,535 workgroups that any device allows. */
const MOST_FACES_PER_STEP = 2 ** 17;

export interface Step {
  readonly kernel: Kernel;
  /** Its part of the plan's `work`. */
  readonly first: number;
  count: number;
  readonly slot: number;
  readonly rays: number;
  readonly seed: number;
  readonly towardsSun: Vec3;
}

export interface Plan {
  readonly moves: readonly Move[];
  readonly steps: Step[];
  readonly work: number[];
  /** They follow the emitters. */
  readonly clusters: EmitterRecord[];
}

const middleOf = ({ origin }: Brick): Vec3 => origin.map((start) => start + BRICK_SIDE / 2);
const turnBetween = (a: Vec3 | undefined, b: Vec3 | undefined): number => (a && b ? distance(a, b) : Number(a !== b));

function nearestFirst(bricks: Iterable<Brick>, point: Vec3): Brick[] {
  return [...bricks]
    .filter((brick) => faceCountOf(brick) > 0)
    .map((brick) => ({ brick, away: distance(middleOf(brick), point) }))
    .sort((a, b) => a.away - b.away)
    .map(({ brick }) => brick);
}

/** At least one. */
function firstThatFit(bricks: readonly Brick[], faces: number): Brick[] {
  const taken: Brick[] = [];
  let left = faces;
  for (const brick of bricks) {
    left -= faceCountOf(brick);
    if (left < 0 && taken.length > 0) break;
    taken.push(brick);
  }
  return taken;
}

export class BouncePlanner {
  window: BrickWindow;
  state: CheckedState = checkState({});
  /** Counts the plans that did anything. */
  tick = 0;
  readonly #settings: BounceSettings;
  readonly #maxFaces: number;
  #bounds: Box;
  #whole: Solve | undefined;
  #ahead: Solve | undefined;
  /** What the last solve of everything began with. */
  #solvedFor: { revision: number; towardsSun: Vec3 | undefined } | undefined;
  /** Bricks to solve ahead: those that were edited, and then those around them or the viewer. */
  readonly #urgent = new Set<Brick>();
  readonly #wanted = new Set<Brick>();
  /** Bricks whose light is missing or far off. They are wanted once the viewer is near. */
  readonly #unlit = new Set<Brick>();
  #wasUrgent = false;
  #wasViewers = false;
  #lastEdit: Vec3 | undefined;
  #sunShown: Vec3 | undefined;
  #fadesUntil = 0;

  constructor(settings: BounceSettings, maxFaces: number) {
    this.#settings = settings;
    this.#maxFaces = maxFaces;
    this.#bounds = settings.bounds;
    this.window = new BrickWindow(settings.world, settings.bounds, maxFaces);
  }

  get bounds(): Box {
    return copyBox(this.#bounds);
  }

  get raysPerFace(): number {
    return this.#settings.raysPerFace;
  }

  get settled(): boolean {
    this.window.follow(this.#bounds);
    return this.window.isScanned && !this.#isOutdated && !this.#whole && !this.#ahead && this.tick >= this.#fadesUntil;
  }

  /** From 0 to 1, of the solve of everything. */
  get progress(): number {
    if (this.settled) return 1;
    return this.#isOutdated ? 0 : ((this.#whole ?? this.#ahead)?.progress ?? 1);
  }

  get #isOutdated(): boolean {
    const solved = this.#solvedFor;
    return solved?.revision !== this.window.revision || turnBetween(solved.towardsSun, this.state.towardsSun) > 0;
  }

  set(state: BounceState): void {
    this.state = checkState(state);
  }

  moveTo(origin: Vec3): void {
    this.#bounds = checkBox('bounds', { origin, size: this.#bounds.size });
  }

  invalidate(): void {
    this.window = new BrickWindow(this.#settings.world, this.#bounds, this.#maxFaces);
    [this.#whole, this.#ahead, this.#solvedFor] = [undefined, undefined, undefined];
    for (const bricks of [this.#urgent, this.#wanted, this.#unlit]) bricks.clear();
  }

  /** Undefined once all is settled. */
  plan(): Plan | undefined {
    if (this.settled) return undefined;
    this.#takeInChanges();
    this.tick++;
    this.window.index.tick = this.tick;
    const plan: Plan = { moves: this.window.moves.splice(0), steps: [], work: [], clusters: [] };
    for (const { firstFace, sources } of plan.moves) {
      const step = this.#stepFor(plan, { kernel: 'moveFaces', rays: 0, seed: 0 }, undefined, plan.work.length === 0);
      step.count += sources.length;
      sources.forEach((source, at) => plan.work.push(firstFace + at, source));
    }
    this.#startSolves();
    const order = this.tick % WHOLE_SOLVE_TURN === 0 ? [this.#whole, this.#ahead] : [this.#ahead, this.#whole];
    let budget = this.#settings.raysPerFrame;
    for (const solve of order) if (solve) budget = this.#advance(plan, solve, budget);
    if (this.#ahead?.isDone) this.#ahead = undefined;
    if (this.#whole?.isDone) this.#whole = undefined;
    return plan;
  }

  #takeInChanges(): void {
    const { window, state } = this;
    const changes = { edited: [] as Brick[], entered: [] as Brick[] };
    window.scan(changes, state.focus);
    for (const brick of changes.entered) if (faceCountOf(brick) > 0) this.#unlit.add(brick);
    for (const brick of changes.edited) this.#urgent.add(brick);
    if (changes.edited.length > 0) this.#lastEdit = middleOf(changes.edited[0]);
    if (turnBetween(this.#sunShown, state.towardsSun) <= SUDDEN_TURN) return;
    this.#sunShown = state.towardsSun;
    for (const brick of window.bricks.values()) if (faceCountOf(brick) > 0) this.#unlit.add(brick);
  }

  #startSolves(): void {
    const { focus, towardsSun } = this.state;
    const { raysPerFace, raysPerFrame } = this.#settings;
    const { bricks, revision, isScanned } = this.window;
    const room = (AHEAD_FRAMES * raysPerFrame) / (COST_PER_RAY * raysPerFace);
    const centre = focus ?? this.#lastEdit ?? boxCentre(this.#bounds);
    const start = (solved: Brick[], slot: number): Solve =>
      new Solve({
        bricks: solved,
        slot,
        towardsSun,
        revision,
        raysPerFace,
        hasEmitters: this.window.emitters.emitters.length > 0,
      });
    if (!this.#whole && isScanned && this.#isOutdated) {
      this.#whole = start(nearestFirst(bricks.values(), centre), 0);
      this.#solvedFor = { revision, towardsSun };
      this.#sunShown = towardsSun;
    }
    const whole = this.#whole;
    // All of a small window is as soon done as a part of it.
    if (
      whole &&
      whole.inputs.bricks.reduce((sum, brick) => sum + faceCountOf(brick), 0) <= room &&
      this.window.index.faceEnd <= 2 * room
    ) {
      for (const set of [this.#urgent, this.#wanted, this.#unlit]) set.clear();
      return;
    }
    if (this.#ahead) return;
    const next = this.#nextAhead(room);
    if (next.length === 0) return;
    this.#ahead = start(next, 1);
    if (this.#isOutdated) for (const brick of next) whole?.overtaken.add(brick);
  }

  /** The edited bricks, their surroundings and the viewer's take turns, so that digging on and on starves none. */
  #nextAhead(room: number): Brick[] {
    const { focus } = this.state;
    const isUrgent = this.#urgent.size > 0 && (!this.#wasUrgent || this.#wanted.size === 0);
    this.#wasUrgent = isUrgent;
    // What has left the window has no faces.
    for (const brick of this.#unlit) if (faceCountOf(brick) === 0) this.#unlit.delete(brick);
    const near =
      focus && !isUrgent ? [...this.#unlit].filter((brick) => distance(middleOf(brick), focus) < FOCUS_REACH) : [];
    const isViewers = near.length > 0 && (!this.#wasViewers || this.#wanted.size === 0);
    if (!isUrgent) this.#wasViewers = isViewers;
    const waiting = isUrgent ? this.#urgent : isViewers ? new Set(near) : this.#wanted;
    if (waiting.size === 0) return [];
    const sorted = nearestFirst(waiting, (isUrgent || isViewers ? focus : undefined) ?? this.#lastEdit!);
    const next = firstThatFit(sorted, room);
    // What an edit leaves over is too far off to hurry.
    if (isUrgent) this.#wantAround([...waiting].slice(0, 8));
    if (isUrgent) for (const brick of sorted.slice(next.length)) this.#unlit.add(brick);
    waiting.clear();
    for (const brick of next) this.#unlit.delete(brick);
    return next;
  }

  #wantAround(edited: readonly Brick[]): void {
    const middles = edited.map(middleOf);
    for (const brick of this.window.bricks.values()) {
      if (faceCountOf(brick) > 0 && middles.some((middle) => distance(middleOf(brick), middle) < EDIT_REACH))
        this.#wanted.add(brick);
    }
  }

  #advance(plan: Plan, solve: Solve, budget: number): number {
    let current: Stage | undefined;
    return solve.advance(budget, (stage, brick, first, count) => {
      this.#stepFor(plan, stage, solve, stage !== current).count += count;
      current = stage;
      const clusters = stage.kernel === 'castAtLamps' ? this.#addClusters(plan, brick) : undefined;
      for (let face = first; face < first + count; face++) {
        plan.work.push(face);
        if (clusters !== undefined) plan.work.push(clusters);
      }
      if (stage.kernel !== 'blur') return;
      this.#fadesUntil = this.tick + constants.BOUNCE_FADE;
      if (solve === this.#whole && !this.#isOutdated) this.#unlit.delete(brick);
    });
  }

  /** Returns the word that `castAtLamps` takes: bits 0-5 are their number, and the rest where they start. */
  #addClusters(plan: Plan, { origin }: Brick): number {
    const { emitters, box } = this.window;
    const clusters = emitters.clustersAt(subtract(origin, box.origin));
    const first = emitters.emitters.length + plan.clusters.length;
    plan.clusters.push(...clusters);
    return 64 * first + clusters.length;
  }

  #stepFor(
    plan: Plan,
    { kernel, rays, seed }: Pick<Stage, 'kernel' | 'rays' | 'seed'>,
    solve: Solve | undefined,
    isNew: boolean,
  ): Step {
    const { slot = 0, towardsSun = [0, 0, 0] } = solve?.inputs ?? {};
    if (isNew || plan.steps.at(-1)!.count > MOST_FACES_PER_STEP)
      plan.steps.push({ kernel, first: plan.work.length, count: 0, slot, rays, seed, towardsSun });
    return plan.steps.at(-1)!;
  }
}
