/** Something that the user did. */
export interface Step {
  /** Fits after "Undid". */
  readonly name: string;
  /** Exchanges what the step changed with what it holds, so that it undoes and redoes in turn. */
  swap(): void;
  /** It keeps a whole world in memory. */
  readonly isHeavy?: boolean;
}

const MAX_STEPS = 1000;
export const MAX_HEAVY_STEPS = 3;

export class History {
  readonly #done: Step[] = [];
  #undone: Step[] = [];

  /** Takes a step for the first time. */
  take(step: Step): void {
    step.swap();
    this.#done.push(step);
    this.#undone = [];
    while (this.#done.length > MAX_STEPS || this.#done.filter(({ isHeavy }) => isHeavy).length > MAX_HEAVY_STEPS)
      this.#done.shift();
  }

  /** Whether this is the step that an undo would take back. */
  endsWith(step: Step): boolean {
    return this.#done.at(-1) === step;
  }

  /** -1 to undo and 1 to redo. Returns what to tell the user. */
  travel(steps: -1 | 1): string {
    const [from, to] = steps < 0 ? [this.#done, this.#undone] : [this.#undone, this.#done];
    const step = from.pop();
    if (!step) return `Nothing to ${steps < 0 ? 'undo' : 'redo'}.`;
    step.swap();
    to.push(step);
    return `${steps < 0 ? 'Undid' : 'Redid'} ${step.name}.`;
  }
}
