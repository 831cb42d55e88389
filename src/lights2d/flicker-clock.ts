import { checkNumber } from '../core/checks.js';
import { RealPace } from '../core/real-time.js';

/** The time that lamps flicker by: the game's, but never faster than real time, at which flicker is safe. */
export class FlickerClock {
  readonly #pace = new RealPace();
  #lastTime: number | undefined;
  /** How far it has fallen behind the game's time. */
  #lag = 0;

  follow(time: number, elapsed: number | undefined, flashes: boolean): number {
    const change = checkNumber('time', time) - (this.#lastTime ?? time);
    const measured = this.#pace.step(Math.abs(change));
    const allowed = Math.min(Math.abs(change), checkNumber('elapsed', elapsed ?? measured, 0));
    this.#lag += change - Math.sign(change) * allowed;
    this.#lastTime = time;
    return flashes ? time - this.#lag : 0;
  }
}
