/** In the map's pixels or in tiles, with y down. `right` and `bottom` lie just outside. */
export interface Rect {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export const rectAround = ([x, y]: readonly number[], reach: number): Rect => ({
  left: x - reach,
  top: y - reach,
  right: x + reach,
  bottom: y + reach,
});

/** What `union` starts from. */
export const NOWHERE: Rect = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

export const EVERYWHERE: Rect = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

export const union = (a: Rect, b: Rect): Rect => ({
  left: Math.min(a.left, b.left),
  top: Math.min(a.top, b.top),
  right: Math.max(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
});

/** Inside out if they do not meet. */
export const intersection = (a: Rect, b: Rect): Rect => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export const grown = ({ left, top, right, bottom }: Rect, margin: number): Rect => ({
  left: left - margin,
  top: top - margin,
  right: right + margin,
  bottom: bottom + margin,
});

export const scaled = ({ left, top, right, bottom }: Rect, factor: number): Rect => ({
  left: left * factor,
  top: top * factor,
  right: right * factor,
  bottom: bottom * factor,
});

export const rectsTouch = (a: Rect, b: Rect): boolean =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

export const rectContains = (outer: Rect, { left, top, right, bottom }: Rect): boolean =>
  left >= outer.left && top >= outer.top && right <= outer.right && bottom <= outer.bottom;

export function circleTouches(centre: readonly number[], radius: number, { left, top, right, bottom }: Rect): boolean {
  const gapX = Math.max(left - centre[0], 0, centre[0] - right);
  const gapY = Math.max(top - centre[1], 0, centre[1] - bottom);
  return gapX * gapX + gapY * gapY <= radius * radius;
}

/** The squares of a grid that a rectangle touches. */
export function squaresOf({ left, top, right, bottom }: Rect, side: number): Rect {
  return {
    left: Math.floor(left / side),
    top: Math.floor(top / side),
    right: Math.floor(right / side) + 1,
    bottom: Math.floor(bottom / side) + 1,
  };
}

export const areaOf = ({ left, top, right, bottom }: Rect): number => (right - left) * (bottom - top);

interface Square<Value> {
  readonly x: number;
  readonly y: number;
  readonly value: Value;
}

/** Values on an unbounded grid of squares. */
export class SparseGrid<Value> {
  /** By y, and then by x. */
  readonly #rows = new Map<number, Map<number, Square<Value>>>();
  #size = 0;

  get(x: number, y: number): Value | undefined {
    return this.#rows.get(y)?.get(x)?.value;
  }

  set(x: number, y: number, value: Value): Value {
    const row = this.#rows.get(y) ?? new Map<number, Square<Value>>();
    this.#size += Number(!row.has(x));
    this.#rows.set(y, row.set(x, { x, y, value }));
    return value;
  }

  delete(x: number, y: number): void {
    const row = this.#rows.get(y);
    if (row?.delete(x)) this.#size--;
    if (row?.size === 0) this.#rows.delete(y);
  }

  /** The filled squares within a range, or all. It takes the time of the range or of the grid, whichever is smaller. */
  within(range?: Rect): Square<Value>[] {
    if (this.#size === 0) return [];
    if (!range || areaOf(range) > this.#size) {
      const all = [...this.#rows.values()].flatMap((row) => [...row.values()]);
      return all.filter(
        ({ x, y }) => !range || (x >= range.left && x < range.right && y >= range.top && y < range.bottom),
      );
    }
    const found = [];
    for (let y = range.top; y < range.bottom; y++) {
      const row = this.#rows.get(y);
      for (let x = range.left; row && x < range.right; x++) {
        const square = row.get(x);
        if (square) found.push(square);
      }
    }
    return found;
  }
}
