// Keeps large changes of brightness within WCAG 2.3.1, which allows three flashes in any second.
//
// One strike at a time lights the scene. That light may jump, to a higher level or to another strike, only once in
// every interval, and between jumps it only fades. So no pixel has more than one rise and one fall per interval.

/** Leaves room for a frame's delay under the limit of a third of a second. */
export const RISE_INTERVAL = 0.42;

export interface FlashCandidate {
  readonly key: string;
  readonly level: number;
}

export class FlashLimiter<Candidate extends FlashCandidate> {
  #held: Candidate | undefined;
  #sinceRise = Infinity;

  /** The one candidate that may light the scene now, with its level cut to what is allowed. */
  update(candidates: readonly Candidate[], elapsed: number): Candidate | undefined {
    this.#sinceRise += elapsed;
    const held = this.#held;
    const current = held && candidates.find(({ key }) => key === held.key);
    const level = current ? Math.min(held.level, current.level) : 0;
    const brightest = candidates.reduce<Candidate | undefined>(
      (best, next) => (best && best.level >= next.level ? best : next),
      undefined,
    );
    if (brightest && brightest.level > level && this.#sinceRise >= RISE_INTERVAL) {
      this.#sinceRise = 0;
      this.#held = brightest;
    } else {
      // Holding the level through a restrike, not dropping it, lets a long flash stay long.
      this.#held = current && level > 0 ? { ...current, level } : undefined;
    }
    return this.#held;
  }
}
