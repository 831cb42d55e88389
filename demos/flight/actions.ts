/** What keys, mouse and fingers can all ask for. */
export interface Actions {
  /** By radians. */
  turn(right: number, up: number): void;
  breakBlock(): void;
  placeBlock(): void;
  toggleFlight(): void;
  toggleTorch(): void;
  /** After any input, so that a resting picture wakes. */
  changed(): void;
}
