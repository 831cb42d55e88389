import type { Steering } from './steering.js';

/** What keys, mouse and fingers can all ask for. */
export interface Actions {
  /** Holds until it is changed again. */
  steer(changes: Partial<Steering>): void;
  /** By radians. */
  turn(right: number, up: number): void;
  breakBlock(): void;
  placeBlock(): void;
  toggleFlight(): void;
  toggleTorch(): void;
}
