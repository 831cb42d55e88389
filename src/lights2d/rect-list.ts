import type { Rect } from './rect.js';

/** Items with their bounds side by side in one array, which is several times faster to search than objects are. */
export class RectList<Item> {
  readonly #items: readonly Item[];
  readonly #sides: Float64Array;

  constructor(items: readonly Item[], boundsOf: (item: Item) => Rect) {
    this.#items = items;
    this.#sides = new Float64Array(4 * items.length);
    items.forEach((item, at) => {
      const { left, top, right, bottom } = boundsOf(item);
      this.#sides[4 * at] = left;
      this.#sides[4 * at + 1] = top;
      this.#sides[4 * at + 2] = right;
      this.#sides[4 * at + 3] = bottom;
    });
  }

  addTouching(found: Item[], { left, top, right, bottom }: Rect): void {
    const sides = this.#sides;
    for (let at = 0; at < sides.length; at += 4) {
      if (sides[at] <= right && sides[at + 2] >= left && sides[at + 1] <= bottom && sides[at + 3] >= top)
        found.push(this.#items[at >> 2]);
    }
  }
}
