// One solve of some bricks, which can be cut anywhere to fit a budget of rays.
import type { Task } from './brick.js';
import type { Plan } from './plan.js';
import { costOfRun, serves, type Stage } from './stages.js';

export class Solve {
  readonly tasks: readonly Task[];
  readonly #stages: readonly Stage[];
  readonly #number: number;
  #stage = 0;
  #task = 0;
  #face = 0;

  /** `number` tells its faces from those of other solves. */
  constructor(tasks: readonly Task[], stages: readonly Stage[], number: number) {
    this.tasks = tasks;
    this.#stages = stages;
    this.#number = number;
  }

  get isDone(): boolean {
    return this.#stage === this.#stages.length;
  }

  /** From 0 to 1, by rays. */
  get progress(): number {
    let [done, total] = [0, 0];
    this.#stages.forEach(({ cost, firstGroup, endGroup }, at) => {
      const share = at === this.#stage ? this.#task / this.tasks.length : Number(at < this.#stage);
      done += cost * (endGroup - firstGroup) * share;
      total += cost * (endGroup - firstGroup);
    });
    return done / total;
  }

  /** Adds to a plan until it is done, or the plan has `mostRays`. `onBlurred` hears of each brick that has new light to show. */
  advance(plan: Plan, mostRays: number, onBlurred: (task: Task) => void): void {
    for (; !this.isDone; this.#stage++, this.#task = 0) {
      const stage = this.#stages[this.#stage];
      plan.begin({ ...stage, solve: this.#number });
      for (; this.#task < this.tasks.length; this.#task++, this.#face = 0) {
        const task = this.tasks[this.#task];
        if (!serves(stage, task) || !task.brick.isHeld || !task.brick.contents) continue;
        const { groupStarts } = task.brick.contents;
        const end = groupStarts[stage.endGroup];
        const first = Math.min(groupStarts[stage.firstGroup] + this.#face, end);
        const count = plan.roomFor(stage, task.brick, first, end, mostRays);
        if (count > 0)
          plan.addFaces(task.brick, first, count, task.bounced, costOfRun(stage, task.brick, first, first + count));
        this.#face += count;
        if (first + count < end) return;
        task.direct &= ~stage.finishes;
        if (stage.kernel === 'blur') onBlurred(task);
      }
    }
  }
}
