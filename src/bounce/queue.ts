// The bricks whose light is out of date, by how much it may be off and how near the viewer they are.
import type { Vec3 } from '../core/vector.js';
import { LAMPS, SKY, SUN, type Brick, type Task } from './brick.js';

/** A brick of this priority is solved ahead of the rest. */
export const URGENT = 0.02;
/** The lamps' direct light is cheap, and most of what a lamp changes, so it goes ahead from this priority on. */
const LAMPS_URGENT = URGENT / 8;
/** In cells: at this distance from the viewer, an error counts half. */
const HALF_PRIORITY = 32;
/** Past this, light is simply wrong. */
const MOST_URGENCY = 4;

export interface Ranked {
  readonly brick: Brick;
  readonly priority: number;
}

/** Whether it lacks more than a new sun, beside what a solve has taken on. */
export const lacksLight = ({ staleDirect, isShown, task }: Brick): boolean =>
  (staleDirect & ~SUN) !== 0 || (!isShown && !task);

export class BrickQueue {
  focus: Vec3 | undefined;
  readonly #bricks = new Set<Brick>();

  get isEmpty(): boolean {
    return this.#bricks.size === 0;
  }

  /** Those that wait, and those that a solve has taken and not finished. */
  get bricks(): ReadonlySet<Brick> {
    return this.#bricks;
  }

  /** Its urgency is raised to at least `urgency`. */
  add(brick: Brick, sources: number, urgency: number): void {
    if (brick.faceCount === 0) return;
    brick.staleDirect |= sources;
    brick.staleBounced |= sources;
    brick.urgency = Math.min(Math.max(brick.urgency, urgency), MOST_URGENCY);
    if (sources & SKY) brick.skyDoubt = 0;
    if (sources & SUN) brick.sunDoubt = 0;
    if (sources & LAMPS) brick.lampDoubt = 0;
    this.#bricks.add(brick);
  }

  /** Those that are at least half urgent, or lack new light of the lamps; the highest first. It also drops what has no faces any more. */
  ranked(): Ranked[] {
    const ranked: Ranked[] = [];
    for (const brick of this.#bricks) {
      if (!brick.isHeld || brick.contents === undefined) {
        this.#drop(brick);
        continue;
      }
      const least = brick.isShown && brick.staleDirect & LAMPS ? LAMPS_URGENT : URGENT / 2;
      const urgency = brick.task ? Math.max(brick.urgency, brick.task.urgency) : brick.urgency;
      if (urgency < least) continue;
      const priority = this.#priorityOf(brick, urgency);
      if (priority >= least) ranked.push({ brick, priority });
    }
    return ranked.sort((a, b) => b.priority - a.priority);
  }

  /** Those that lack light, the nearest first. */
  overlooked(): Ranked[] {
    const ranked: Ranked[] = [];
    for (const brick of this.#bricks)
      if (lacksLight(brick)) ranked.push({ brick, priority: this.#priorityOf(brick, LAMPS_URGENT) });
    return ranked.sort((a, b) => b.priority - a.priority);
  }

  /** All that is out of date in a brick, also what another solve had taken on. A hurried task is not hurried again. */
  take(brick: Brick, isHurried: boolean): Task {
    this.giveBack(brick);
    const urgency = isHurried ? 0 : brick.urgency;
    brick.task = { brick, direct: brick.staleDirect, bounced: brick.staleBounced, urgency };
    brick.staleDirect = brick.staleBounced = brick.urgency = 0;
    return brick.task;
  }

  /** Ends a brick's task before it is done. */
  giveBack(brick: Brick): void {
    const { task } = brick;
    if (!task) return;
    brick.staleDirect |= task.direct;
    brick.staleBounced |= task.bounced;
    brick.urgency = Math.max(brick.urgency, task.urgency);
    task.direct = task.bounced = 0;
    brick.task = undefined;
  }

  finish(task: Task): void {
    const { brick } = task;
    if (brick.task !== task) return;
    brick.task = undefined;
    if (brick.staleBounced === 0) this.#bricks.delete(brick);
  }

  #priorityOf(brick: Brick, urgency: number): number {
    const away = this.focus ? brick.awayFrom(this.focus) / HALF_PRIORITY : 0;
    return urgency / (1 + away * away);
  }

  #drop(brick: Brick): void {
    this.giveBack(brick);
    brick.staleDirect = brick.staleBounced = brick.urgency = 0;
    this.#bricks.delete(brick);
  }
}
