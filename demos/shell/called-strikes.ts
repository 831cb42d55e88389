import { LEADER_SECONDS, STRIKE_SECONDS, type Impact, type Ray, type Strike } from 'fulgur';
import { NOTHING_THERE, pick, type Drawn } from './picking.js';

/** The age at which a strike is at its brightest. */
export const PEAK_SECONDS = LEADER_SECONDS + 0.02;

/** Strikes that the user calls down with a click, on a clock of their own. */
export class CalledStrikes {
  readonly #say: (text: string) => void;
  #strikes: Strike[] = [];
  #time = 0;
  #count = 0;

  constructor(say: (text: string) => void) {
    this.#say = say;
  }

  readonly onImpact = ({ position, thunderDelay }: Impact): void => {
    this.#say(`Struck ${position.map(Math.floor).join(', ')}. Thunder follows in ${thunderDelay.toFixed(2)} s.`);
  };

  get isIdle(): boolean {
    return this.#strikes.length === 0;
  }

  /** Whether a strike has yet to reach its peak. */
  get isFalling(): boolean {
    return this.#time < this.#lastPeak;
  }

  callAt(drawn: Drawn, ray: Ray): void {
    const hit = pick(drawn, ray);
    if (!hit) return this.#say(NOTHING_THERE);
    const [x, y, z] = hit.point;
    const seed = ++this.#count;
    this.#strikes.push({
      from: [x + 22 * Math.sin(2.4 * seed), y + 80, z + 22 * Math.cos(2.4 * seed)],
      to: hit.point,
      seed,
      time: this.#time,
    });
  }

  /** In a frozen picture a new strike still comes down, and then stands at its peak. */
  advance(elapsed: number, isFrozen = false): { strikes: readonly Strike[]; time: number } {
    // Slowed on a slow adapter, so that no stage of a strike falls between two frames.
    const next = this.#time + Math.min(elapsed, 0.11);
    this.#time = isFrozen ? Math.max(this.#time, Math.min(next, this.#lastPeak)) : next;
    this.#strikes = this.#strikes.filter(({ time }) => this.#time < time + STRIKE_SECONDS + 0.2);
    return { strikes: this.#strikes, time: this.#time };
  }

  get #lastPeak(): number {
    return (this.#strikes.at(-1)?.time ?? -Infinity) + PEAK_SECONDS;
  }
}
