// Keeps large changes of brightness within WCAG 2.3.1, which allows three flashes in any second.
//
// One strike at a time lights the scene. That light may jump, to a higher level or to another strike, only once in
// every interval, and between jumps it only fades. So no pixel has more than one rise and one fall per interval.
import { checkNumber } from '../core/checks.js';
import { checkFlash, type Flash, type FlatFlash } from '../core/flash.js';
import { RealPace } from '../core/real-time.js';

/** Leaves room for a frame's delay under the limit of a third of a second. */
const RISE_INTERVAL = 0.42;
/** Shorter, so that what one limiter has let through passes a gate as it is. */
const GATE_INTERVAL = 0.35;

export class FlashLimiter {
  readonly #interval: number;
  #held: Flash | undefined;
  #sinceRise = Infinity;

  constructor(interval = RISE_INTERVAL) {
    this.#interval = interval;
  }

  /** The one candidate that may light the scene now, with its level cut to what is allowed. */
  update(candidates: readonly Flash[], elapsed: number): Flash | undefined {
    this.#sinceRise += elapsed;
    const held = this.#held;
    const current = held && candidates.find(({ key }) => key === held.key);
    const level = current ? Math.min(held.level, current.level) : 0;
    const brightest = candidates.reduce<Flash | undefined>(
      (best, next) => (best && best.level >= next.level ? best : next),
      undefined,
    );
    if (brightest && brightest.level > level && this.#sinceRise >= this.#interval) {
      this.#sinceRise = 0;
      this.#held = brightest;
    } else {
      // Holding the level through a restrike, not dropping it, lets a long flash stay long.
      this.#held = current && level > 0 ? { ...current, level } : undefined;
    }
    return this.#held;
  }
}

/** For adapters, which are handed a flash and cannot know whether it came from one `Lightning`, several or none. */
export class FlashGate {
  readonly #limiter = new FlashLimiter(GATE_INTERVAL);
  readonly #pace = new RealPace();

  pass(flash: FlatFlash | undefined, elapsed: number | undefined): Flash | undefined {
    const candidates = flash === undefined ? [] : [checkFlash(flash)];
    const measured = this.#pace.step(GATE_INTERVAL);
    return this.#limiter.update(candidates, checkNumber('elapsed', elapsed ?? measured, 0));
  }
}
