// The changes that have yet to be spread, which is done a few steps at a time.
import type { Allowance } from '../grid/upload-queue.js';
import type { Change } from './change.js';
import type { Steps } from './spread.js';

/** However short the time, this many steps are taken, so that the surroundings of an edit are queued at once. */
const LEAST_STEPS = 3;

export class Backlog {
  readonly #spread: (change: Change) => Steps;
  #waiting: Change[] = [];
  #running: Steps | undefined;

  constructor(spread: (change: Change) => Steps) {
    this.#spread = spread;
  }

  get length(): number {
    return this.#waiting.length + Number(this.#running !== undefined);
  }

  /** Small edits go first. */
  add(changes: readonly Change[]): void {
    if (changes.length === 0) return;
    const rankOf = ({ isEdit, area }: Change): number => (isEdit ? area : Number.MAX_VALUE);
    this.#waiting = [...this.#waiting, ...changes].sort((a, b) => rankOf(a) - rankOf(b));
  }

  /** For when everything is going to be solved anyway. Only the smallest edits are kept, to be hurried. */
  keepOnly(count: number): void {
    this.#waiting = this.#waiting.slice(0, count).filter(({ isEdit }) => isEdit);
    if (count === 0) this.#running = undefined;
  }

  advance(hasTime: Allowance): void {
    for (let steps = 0; this.length > 0 && (steps < LEAST_STEPS || hasTime()); steps++) {
      this.#running ??= this.#spread(this.#waiting.shift()!);
      if (this.#running.next().done) this.#running = undefined;
    }
  }
}
