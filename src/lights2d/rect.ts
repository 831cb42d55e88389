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

/** Values on an unbounded grid of squares. */
export class SparseGrid<Value> {
  readonly #cells = new Map<string, { x: number; y: number; value: Value }>();

  get(x: number, y: number): Value | undefined {
    return this.#cells.get(`${x},${y}`)?.value;
  }

  set(x: number, y: number, value: Value): Value {
    this.#cells.set(`${x},${y}`, { x, y, value });
    return value;
  }

  delete(x: number, y: number): void {
    this.#cells.delete(`${x},${y}`);
  }

  /** The filled squares within a range, or all. It takes the time of the range or of the grid, whichever is smaller. */
  within(range?: Rect): { x: number; y: number; value: Value }[] {
    if (!range || areaOf(range) > this.#cells.size) {
      return [...this.#cells.values()].filter(
        ({ x, y }) => !range || (x >= range.left && x < range.right && y >= range.top && y < range.bottom),
      );
    }
    const found = [];
    for (let y = range.top; y < range.bottom; y++) {
      for (let x = range.left; x < range.right; x++) found.push(this.#cells.get(`${x},${y}`));
    }
    return found.filter((cell) => cell !== undefined);
  }
}
