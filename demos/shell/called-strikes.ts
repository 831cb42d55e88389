import { raycast, STRIKE_SECONDS, type Impact, type Ray, type Strike, type VoxelWorld } from 'fulgur';
import type { Shell } from './shell.js';

/** Strikes that the user calls down with a click, on a clock of their own. */
export class CalledStrikes {
  readonly #shell: Shell;
  #strikes: Strike[] = [];
  #time = 0;
  #count = 0;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  readonly onImpact = ({ position, thunderDelay }: Impact): void => {
    this.#shell.say(`Struck ${position.map(Math.floor).join(', ')}. Thunder follows in ${thunderDelay.toFixed(2)} s.`);
  };

  callAt(world: VoxelWorld, ray: Ray): void {
    const hit = raycast(world, ray, 8192);
    if (!hit) return this.#shell.say('There is no block under the pointer.');
    const [x, y, z] = hit.point;
    const seed = ++this.#count;
    this.#strikes.push({
      from: [x + 22 * Math.sin(2.4 * seed), y + 80, z + 22 * Math.cos(2.4 * seed)],
      to: hit.point,
      seed,
      time: this.#time,
    });
  }

  advance(elapsed: number): { strikes: readonly Strike[]; time: number } {
    // Slowed on a slow adapter, so that no stage of a strike falls between two frames.
    this.#time += Math.min(elapsed, 0.11);
    this.#strikes = this.#strikes.filter(({ time }) => this.#time < time + STRIKE_SECONDS + 0.2);
    return { strikes: this.#strikes, time: this.#time };
  }
}
