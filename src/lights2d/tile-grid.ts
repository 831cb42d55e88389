import { checkInteger } from '../core/checks.js';
import { SparseGrid, squaresOf, type Rect } from './rect.js';
import { MAX_TILE } from './schema.js';

export const TILE_CHUNK = 16;

/** A stretch of a solid area's border, in tiles. Seen along it from `from`, with y down, the solid is on the right. */
export interface Edge extends Rect {
  readonly from: readonly number[];
  readonly to: readonly number[];
}

export interface Patch<Value> extends Rect {
  readonly value: Value;
}

interface Chunk<Value> {
  readonly values: (Value | undefined)[];
  /** Worked out when first asked for. */
  patches?: Patch<Value>[];
  edges?: Edge[];
}

const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
] as const;

/** Linear colours are arrays, which are equal by their numbers. */
const isSame = (a: unknown, b: unknown): boolean =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.every((item, at) => item === b[at]));

/** A value for some of the tiles of an unbounded map. */
export class TileGrid<Value> {
  readonly #chunks = new SparseGrid<Chunk<Value>>();

  get(x: number, y: number): Value | undefined {
    return this.#chunks.get(x >> 4, y >> 4)?.values[(x & 15) + TILE_CHUNK * (y & 15)];
  }

  set(x: number, y: number, value: Value | undefined): void {
    checkInteger('x', x, -MAX_TILE, MAX_TILE);
    checkInteger('y', y, -MAX_TILE, MAX_TILE);
    if (isSame(this.get(x, y), value)) return;
    const chunk =
      this.#chunks.get(x >> 4, y >> 4) ??
      this.#chunks.set(x >> 4, y >> 4, { values: Array<undefined>(TILE_CHUNK ** 2).fill(undefined) });
    chunk.values[(x & 15) + TILE_CHUNK * (y & 15)] = value;
    chunk.patches = undefined;
    for (const [stepX, stepY] of SIDES) {
      const beside = this.#chunks.get((x + stepX) >> 4, (y + stepY) >> 4);
      if (beside) beside.edges = undefined;
    }
    if (value === undefined && chunk.values.every((each) => each === undefined)) this.#chunks.delete(x >> 4, y >> 4);
  }

  /** Gives every tile of one value another, or none. */
  replace(before: Value, after: Value | undefined): void {
    for (const { x, y, length, value } of this.runs()) {
      for (let step = 0; step < length && value === before; step++) this.set(x + step, y, after);
    }
  }

  /** All tiles as rows of equal values, from the top and then from the left. */
  runs(): { x: number; y: number; length: number; value: Value }[] {
    const pieces = this.patches().flatMap(({ left, top, right, bottom, value }) =>
      Array.from({ length: bottom - top }, (_, row) => ({ x: left, y: top + row, length: right - left, value })),
    );
    const runs: typeof pieces = [];
    for (const piece of pieces.sort((a, b) => a.y - b.y || a.x - b.x)) {
      const last = runs.at(-1);
      if (last?.y === piece.y && last.x + last.length === piece.x && isSame(last.value, piece.value))
        last.length += piece.length;
      else runs.push(piece);
    }
    return runs;
  }

  /** Disjoint rectangles of equal values that cover the tiles in and around a range, or all. */
  patches(range?: Rect): Patch<Value>[] {
    return this.#chunks
      .within(range && squaresOf(range, TILE_CHUNK))
      .flatMap(({ x, y, value }) => (value.patches ??= mergePatches(x, y, value.values)));
  }

  /** The borders between tiles with a value and those without, in and around a range. */
  edges(range?: Rect): Edge[] {
    return this.#chunks
      .within(range && squaresOf(range, TILE_CHUNK))
      .flatMap(({ x, y, value }) => (value.edges ??= this.#traceEdges(x, y)));
  }

  #traceEdges(chunkX: number, chunkY: number): Edge[] {
    const edges: Edge[] = [];
    for (const [outX, outY] of SIDES) {
      for (let line = 0; line < TILE_CHUNK; line++) {
        const tileAt = (along: number): number[] => [
          TILE_CHUNK * chunkX + (outX ? line : along),
          TILE_CHUNK * chunkY + (outX ? along : line),
        ];
        let start = -1;
        for (let along = 0; along <= TILE_CHUNK; along++) {
          const [x, y] = tileAt(along);
          const isBorder =
            along < TILE_CHUNK && this.get(x, y) !== undefined && this.get(x + outX, y + outY) === undefined;
          if (isBorder === start >= 0) continue;
          if (!isBorder) {
            const [[left, top], [right, bottom]] = [tileAt(start), [x, y]].map(([atX, atY]) => [
              atX + Math.max(outX, 0),
              atY + Math.max(outY, 0),
            ]);
            const [from, to] =
              outX - outY > 0
                ? [
                    [left, top],
                    [right, bottom],
                  ]
                : [
                    [right, bottom],
                    [left, top],
                  ];
            edges.push({ left, top, right, bottom, from, to });
          }
          start = isBorder ? along : -1;
        }
      }
    }
    return edges;
  }
}

/** Rows of equal values, each joined to the one above if that matches it. */
function mergePatches<Value>(chunkX: number, chunkY: number, values: readonly (Value | undefined)[]): Patch<Value>[] {
  const patches: { left: number; top: number; right: number; bottom: number; value: Value }[] = [];
  for (let at = 0, length = 1; at < values.length; at += length) {
    const value = values[at];
    for (length = 1; (at + length) % TILE_CHUNK !== 0 && isSame(values[at + length], value);) length++;
    if (value === undefined) continue;
    const [left, top] = [TILE_CHUNK * chunkX + (at % TILE_CHUNK), TILE_CHUNK * chunkY + Math.floor(at / TILE_CHUNK)];
    const above = patches.find(
      (patch) =>
        patch.bottom === top && patch.left === left && patch.right === left + length && isSame(patch.value, value),
    );
    if (above) above.bottom++;
    else patches.push({ left, top, right: left + length, bottom: top + 1, value });
  }
  return patches;
}
