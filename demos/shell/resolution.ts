const MIN_WIDTH = 280;

/** Lowers the canvas's resolution while frames are slow, and raises it again when they are fast. */
export class AdaptiveResolution {
  readonly #slowMilliseconds: number;
  #width: number;
  #trend = 0;

  constructor(isSoftware: boolean) {
    this.#slowMilliseconds = isSoftware ? 190 : 40;
    this.#width = isSoftware ? 400 : Infinity;
  }

  /** The size at which to draw into a canvas that would be sharp at `full`. */
  sizeFor(full: readonly number[]): number[] {
    const factor = Math.min(1, this.#width / full[0]);
    return full.map((side) => Math.max(1, Math.round(side * factor)));
  }

  /** Several frames in a row must agree, since one slow frame is usually an edit and not the picture's size. */
  record(milliseconds: number, width: number): void {
    const verdict = milliseconds > this.#slowMilliseconds ? -1 : Number(milliseconds < 0.5 * this.#slowMilliseconds);
    this.#trend = Math.sign(this.#trend) === verdict ? this.#trend + verdict : verdict;
    if (this.#trend > -3 && this.#trend < 4) return;
    this.#width = Math.max(MIN_WIDTH, width * (verdict < 0 ? 0.8 : 1.15));
    this.#trend = 0;
  }
}
