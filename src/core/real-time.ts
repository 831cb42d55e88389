// What keeps flashing safe when a game says nothing: the time that really passes, and the system's wish for calm.

/** Real time that may be carried over, since a game with a fixed step skips some frames and then catches up. */
const MAX_CREDIT_SECONDS = 0.05;

/** The game's choice, or without one the system's reduced-motion setting. Workers and Node have no such setting. */
export function flashesAllowed(flashes: boolean | undefined): boolean {
  return flashes ?? !globalThis.matchMedia?.('(prefers-reduced-motion: reduce)').matches;
}

/** Holds the steps of a game's clock to the time that really passes. */
export class RealPace {
  #lastCall = -Infinity;
  #credit = 0;

  /** Call it once a frame. Returns as much of `seconds` as real time has left room for. */
  step(seconds: number): number {
    const now = performance.now() / 1000;
    const available = this.#credit + now - this.#lastCall;
    const taken = Math.min(seconds, available);
    this.#credit = available > taken ? Math.min(available - taken, MAX_CREDIT_SECONDS) : 0;
    this.#lastCall = now;
    return taken;
  }
}
