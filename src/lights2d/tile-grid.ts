import { checkInteger } from '../core/checks.js';
import { RectList } from './rect-list.js';
import { EVERYWHERE, NOWHERE, SparseGrid, squaresOf, union, type Rect } from './rect.js';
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
  /** Of the last change to it, or to a tile that borders it. */
  revision: number;
  /** Worked out when first asked for. */
  patches?: RectList<Patch<Value>>;
  edges?: RectList<Edge>;
}

/** Clockwise from the top. */
export const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
] as const;

/** Linear colours are arrays, which are equal by their numbers. */
const isSame = (a: unknown, b: unknown): boolean =>
  a === b || (Array.isArray(a) && Array.isArray(b) && a.every((item, at) => item === b[at]));

const listOf = <Item extends Rect>(rects: readonly Item[]): RectList<Item> => new RectList(rects, (rect) => rect);

/** Counts the changes to all grids, so that a revision also tells two grids apart. */
let lastRevision = 0;

/** A value for some of the tiles of an unbounded map. */
export class TileGrid<Value> {
  /** Of the last change. */
  revision = 0;
  /** In chunks, around all that have ever held a value. */
  chunkBounds = NOWHERE;
  readonly #chunks = new SparseGrid<Chunk<Value>>();
  /** Tiles are mostly read near the one before. */
  #lastX = NaN;
  #lastY = NaN;
  #lastChunk: Chunk<Value> | undefined;

  get(x: number, y: number): Value | undefined {
    if (x >> 4 !== this.#lastX || y >> 4 !== this.#lastY)
      this.#lastChunk = this.#chunks.get((this.#lastX = x >> 4), (this.#lastY = y >> 4));
    return this.#lastChunk?.values[(x & 15) + TILE_CHUNK * (y & 15)];
  }

  set(x: number, y: number, value: Value | undefined): void {
    checkInteger('x', x, -MAX_TILE, MAX_TILE);
    checkInteger('y', y, -MAX_TILE, MAX_TILE);
    if (isSame(this.get(x, y), value)) return;
    const chunk = this.#lastChunk ?? this.#addChunk(x >> 4, y >> 4);
    chunk.values[(x & 15) + TILE_CHUNK * (y & 15)] = value;
    chunk.patches = undefined;
    this.revision = ++lastRevision;
    for (const [stepX, stepY] of SIDES) {
      const beside = this.#chunks.get((x + stepX) >> 4, (y + stepY) >> 4);
      if (beside) Object.assign(beside, { edges: undefined, revision: this.revision });
    }
    if (value === undefined && chunk.values.every((each) => each === undefined)) this.#chunks.delete(x >> 4, y >> 4);
    this.#lastX = NaN;
  }

  /** The chunks that hold any value, within a range of chunks. */
  chunksWithin(range: Rect): { x: number; y: number }[] {
    return this.#chunks.within(range);
  }

  /** Changes whenever a chunk does, or a tile that borders it. 0 for an empty one. */
  revisionOf(chunkX: number, chunkY: number): number {
    return this.#chunks.get(chunkX, chunkY)?.revision ?? 0;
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

  /** Disjoint rectangles of equal values that cover the tiles: those that touch a range, or all. */
  patches(range?: Rect): Patch<Value>[] {
    const found: Patch<Value>[] = [];
    for (const { x, y, value } of this.#chunks.within(range && squaresOf(range, TILE_CHUNK)))
      (value.patches ??= listOf(mergePatches(x, y, value.values))).addTouching(found, range ?? EVERYWHERE);
    return found;
  }

  /** The borders between tiles with a value and those without: those that touch a range, or all. */
  edges(range?: Rect): Edge[] {
    const found: Edge[] = [];
    for (const { x, y, value } of this.#chunks.within(range && squaresOf(range, TILE_CHUNK)))
      (value.edges ??= listOf(this.#traceEdges(x, y))).addTouching(found, range ?? EVERYWHERE);
    return found;
  }

  #addChunk(x: number, y: number): Chunk<Value> {
    this.chunkBounds = union(this.chunkBounds, { left: x, top: y, right: x + 1, bottom: y + 1 });
    return this.#chunks.set(x, y, { values: Array<undefined>(TILE_CHUNK ** 2).fill(undefined), revision: 0 });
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
