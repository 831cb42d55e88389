// Decides what each frame casts, for the GPU and for its twin:
//
//   BrickWindow   finds what has changed in the world, and holds the bricks near the viewer
//   Spread        finds the bricks to which that can matter
//   Doubts        queues them once it does
//   BrickQueue    ranks them
//   Solves        solves them, the urgent ones ahead
//   Showing       eases the new light in
import { constants } from '../../wgsl/bounce/index.wgsl';
import { checkBox, copyBox, cornersOf, type Box } from '../core/box.js';
import { luminance } from '../core/color.js';
import { distance, type Vec3 } from '../core/vector.js';
import { allowanceOf, type Allowance } from '../grid/upload-queue.js';
import { Backlog } from './backlog.js';
import { BrickWindow } from './brick-window.js';
import { ALL_SOURCES, LAMPS, SUN, type Brick } from './brick.js';
import { Doubts } from './doubt.js';
import { MovingBounce } from './moving-bounce.js';
import { checkState, type BounceSettings, type CheckedState } from './options.js';
import { Plan } from './plan.js';
import { BrickQueue } from './queue.js';
import { Showing } from './showing.js';
import { Solves } from './solves.js';
import { Spread } from './spread.js';

/** Of the main thread, for scanning bricks and following changes. */
const PLANNING_MILLISECONDS = { inPlay: 1.25, forStill: 20 };
/** Of what has no light, or that of another sun. It is hurried within about 50 cells of the viewer. */
const UNLIT_URGENCY = 0.07;
/** By how much of itself the light may change as the sun turns by a radian, and the elevation's sine below which that grows no more. */
const TURN_GAIN = 0.8;
const LOW_SUN = 0.2;
/** A sun that has turned within this many frames will turn again, so far bricks follow it with this share of the rays. */
const SUN_MOVES_FOR = 120;
const MOVING_SUN_SHARE = 0.25;
/** With more changes than this to follow, everything is solved again. */
const MOST_BACKLOG = 400;
/** Even then this many of the smallest edits are followed, so that they are hurried. */
const LEAST_FOLLOWED = 4;

function isAnyShown(bricks: Iterable<Brick>): boolean {
  for (const brick of bricks) if (brick.isShown) return true;
  return false;
}

export class BouncePlanner {
  readonly window: BrickWindow;
  readonly showing: Showing;
  state: CheckedState = checkState({});
  /** From `solveAfresh` until it has settled: nothing is hurried, and frames may take long. */
  isForStill = false;
  /** Counts the plans. */
  tick = 0;
  readonly #queue = new BrickQueue();
  readonly #doubts = new Doubts(this.#queue);
  readonly #backlog: Backlog;
  readonly #solves: Solves;
  readonly #moving: MovingBounce;
  #bounds: Box;
  #sunTurnedAt = -Infinity;
  #hangsFree: boolean;
  /** The sources for which every brick is to be queued, once all are scanned. At first, bricks may be lit before all lamps are known. */
  #awaited = LAMPS;
  /** The sources whose light has followed changes since it was last queued for every brick. */
  #followed = 0;
  #isFirstScan = true;

  /** `deviceFaces` is the most that the device has room for. */
  constructor(settings: BounceSettings, deviceFaces: number) {
    this.#bounds = settings.bounds;
    this.window = new BrickWindow(settings, deviceFaces);
    const { held, anchor, hangsFree } = this.window;
    this.showing = new Showing(anchor);
    this.#backlog = new Backlog((change) => new Spread(change, held, this.#doubts).steps());
    this.#moving = new MovingBounce(held, settings.raysPerFace);
    this.#solves = new Solves(this.#queue, held.emitters, settings.raysPerFace, ({ brick, bounced }) => {
      if (!brick.isShown) this.#moving.notice(brick);
      brick.isShown ||= bounced !== 0;
      this.showing.show(brick);
    });
    this.#hangsFree = hangsFree;
  }

  get bounds(): Box {
    return copyBox(this.#bounds);
  }

  get settled(): boolean {
    this.#follow();
    const isSolved = this.#isQuiet && !this.#awaited && this.#queue.isEmpty && this.#solves.isIdle;
    const isSettled = isSolved && this.#moving.isSettled && this.showing.isSettled;
    this.isForStill &&= !isSettled;
    return isSettled;
  }

  /** From 0 to 1, of the longest solve that is under way. */
  get progress(): number {
    if (this.settled) return 1;
    return this.#solves.progress ?? Number(this.#isQuiet && !this.#awaited && this.#queue.isEmpty);
  }

  get #isQuiet(): boolean {
    return this.window.isScanned && this.window.changes.length + this.#backlog.length === 0;
  }

  moveTo(origin: Vec3): void {
    this.#bounds = checkBox('bounds', { origin, size: this.#bounds.size });
  }

  /** For a still: one solve of everything, which owes nothing to the past. */
  solveAfresh(): void {
    if (this.settled && !this.#followed) return;
    this.#solves.cancel();
    this.#awaited |= this.#followed;
    this.isForStill = true;
    for (const brick of this.#queue.bricks) brick.urgency = 0;
  }

  /** The main thread's time for one frame, from now. */
  allowance(): Allowance {
    const hasTime = allowanceOf(PLANNING_MILLISECONDS[this.isForStill ? 'forStill' : 'inPlay']);
    hasTime();
    return hasTime;
  }

  /** Undefined once all is settled. */
  plan(budget: number, hasTime = this.allowance()): Plan | undefined {
    if (this.settled) return undefined;
    const { window } = this;
    const plan = new Plan(budget, window.held.emitters);
    plan.towardsSun = this.state.towardsSun ?? [0, 0, 0];
    this.tick++;
    this.#takeInChanges(plan, hasTime);
    this.#moving.advance(plan, window.box);
    this.#solves.advance(plan, {
      tick: this.tick,
      isSpreading: this.#backlog.length > 0,
      isQuiet: this.#isQuiet,
      awaitsAll: this.#awaited !== 0,
      sunShare: !this.isForStill && this.tick - this.#sunTurnedAt < SUN_MOVES_FOR ? MOVING_SUN_SHARE : 1,
    });
    this.#aimBall();
    this.showing.advance(plan);
    plan.end();
    window.held.emitters.refit();
    window.held.index.writeHeader(this.tick, this.showing.centre, this.showing.radius);
    return plan;
  }

  #follow(): void {
    const { window, state } = this;
    window.follow(this.#bounds, state.focus);
    this.#queue.focus = state.focus;
    this.#doubts.setSkyLight(luminance(state.sky), window.held.lit);
    this.#moving.set(state.lights, state.focus);
    if (window.hangsFree !== this.#hangsFree) this.#awaited = ALL_SOURCES;
    this.#hangsFree = window.hangsFree;
    this.#turnSun(state.towardsSun);
  }

  #turnSun(after: Vec3 | undefined): void {
    const before = this.#doubts.towardsSun;
    const turn = before && after ? distance(before, after) : Number(before !== after);
    if (turn === 0) return;
    this.#doubts.towardsSun = after;
    if (this.tick === 0) return;
    this.#sunTurnedAt = this.tick;
    this.#followed |= SUN;
    const gain = this.state.focus ? (TURN_GAIN * turn) / Math.max(Math.abs(after?.[1] ?? 0), LOW_SUN) : 0;
    for (const brick of this.window.held.lit) {
      const urgency = Math.max(brick.urgency, brick.task?.urgency ?? 0) + gain;
      this.#queue.add(brick, SUN, Math.min(urgency, UNLIT_URGENCY));
    }
  }

  #takeInChanges(plan: Plan, hasTime: Allowance): void {
    const { window } = this;
    window.scanEdits(hasTime);
    const edited = [...window.held.index.moves];
    this.#spread(hasTime);
    window.scanEntered(hasTime);

    plan.begin({ kernel: 'moveFaces', solve: 0, rays: 0, seed: 0 });
    for (const move of window.held.index.moves.splice(0)) {
      if (!move.brick.isHeld) continue;
      plan.addMove(move);
      this.#queue.add(move.brick, ALL_SOURCES, this.state.focus && !this.isForStill ? UNLIT_URGENCY : 0);
      this.#moving.notice(move.brick);
    }
    this.#solves.lightNewFaces(
      plan,
      edited.filter(({ brick }) => brick.isHeld),
    );
    if (this.#awaited && window.isScanned) this.#queueAll();
  }

  #queueAll(): void {
    const { window } = this;
    for (const brick of window.held.lit) this.#queue.add(brick, this.#awaited, 0);
    if (this.#isFirstScan || this.#awaited === ALL_SOURCES) window.changes.length = 0;
    this.#followed &= ~this.#awaited;
    this.#awaited = 0;
    this.#isFirstScan = false;
  }

  #spread(hasTime: Allowance): void {
    // What enters during the first scan has not been lit yet.
    const changes = this.window.changes.splice(0).filter(({ isEdit }) => isEdit || !this.#isFirstScan);
    if (changes.length > 0) this.#followed = ALL_SOURCES;
    this.#backlog.add(changes);
    if (this.#backlog.length > (this.isForStill ? 0 : MOST_BACKLOG)) this.#awaited = ALL_SOURCES;
    if (this.#awaited === ALL_SOURCES) this.#backlog.keepOnly(this.isForStill ? 0 : LEAST_FOLLOWED);
    this.#backlog.advance(hasTime);
  }

  #nearestUnshown(): number {
    let nearest = Infinity;
    for (const brick of this.#queue.bricks)
      if (!brick.isShown) nearest = Math.min(nearest, brick.awayFrom(this.window.anchor));
    return nearest;
  }

  /** The ball grows as bricks get their first light, and shrinks only to what the memory holds. */
  #aimBall(): void {
    const { anchor, heldRadius, isFull, box, held } = this.window;
    // After a jump it starts again from nothing.
    const kept = isAnyShown(held.lit) ? this.showing.wantedRadius : 0;
    if (kept === Infinity && !isFull) return;
    const grown = kept < heldRadius ? Math.max(kept, this.#nearestUnshown()) : kept;
    const radius = Math.min(grown, isFull ? heldRadius : Math.max(heldRadius, kept));
    const extent = Math.max(...cornersOf(box).map((corner) => distance(corner, anchor))) + constants.BOUNCE_RIM;
    this.showing.aim(anchor, radius, extent);
  }
}
