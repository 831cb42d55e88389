// What the player holds down, and for how long. Frames can be far apart, so it is timed by the input and not by them.
import { clamp } from '../space.js';

/** Each from -1 to 1. */
export interface Steering {
  readonly ahead: number;
  readonly right: number;
  /** Jumps, or rises and sinks in the air and in water. */
  readonly up: number;
  readonly turnRight: number;
  readonly turnUp: number;
  /** From 0 to 1. */
  readonly run: number;
}

export const IDLE: Steering = { ahead: 0, right: 0, up: 0, turnRight: 0, turnUp: 0, run: 0 };

/** A time in which the steering stayed the same. */
export interface Spell {
  readonly steering: Steering;
  readonly seconds: number;
}

export const isSteered = (spells: readonly Spell[]): boolean =>
  spells.some(({ steering }) => Object.values(steering).some(Boolean));

/** The briefest tap still jumps, and a page that has stalled does not carry the player far. */
const SPELL_SECONDS = { least: 0.001, most: 0.5 };

/** Its times are in seconds. */
export class SteeringLog {
  #steering = IDLE;
  #since = 0;
  readonly #spells: Spell[] = [];

  change(changes: Partial<Steering>, now: number): void {
    const seconds = clamp(now - this.#since, SPELL_SECONDS.least, SPELL_SECONDS.most);
    this.#spells.push({ steering: this.#steering, seconds });
    this.#steering = { ...this.#steering, ...changes };
    this.#since = now;
  }

  /** The spells since the last call. */
  take(now: number): Spell[] {
    this.change({}, now);
    return this.#spells.splice(0);
  }
}
