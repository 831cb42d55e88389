// What the CPU knows about each brick of the lit window: enough to tell which ones need no solving.
import { boxVolume, cellIndex, forEachCell, intersectBoxes, NOWHERE, tilesOf, type Box } from '../core/box.js';
import { emits, isSolid, type Block } from '../world/block.js';
import { CHUNK_SIDE, indexInChunk, pairsOf } from '../world/chunk.js';
import type { ColumnHeights } from '../world/column-heights.js';
import { extendTable } from '../world/id-table.js';
import type { WorldView } from '../world/voxel-world.js';
import { BRICK_HEIGHT, BRICK_SIDE, BRICK_SIZE, HALO, hasBarrier, isOpen, mostBricksAcross } from './layout.js';

// The kinds of brick, after 0 for one outside the window. Only the last two are solved.
const UNKNOWN = 1;
/** Sunlit air that no lamp reaches. */
export const SKY_BRICK = 2;
const SOLID_BRICK = 3;
/** Beyond the reach of sun and lamps. */
export const UNLIT_BRICK = 4;
export const PLAIN_BRICK = 5;
/** Takes the general kernels. */
export const BARRIER_BRICK = 6;

// What a brick contains.
const NOT_SOLID = 1;
const NOT_OPEN = 2;
const BARRIER = 4;
const CLOSED_FACE = 8;
const LAMP = 16;

/** How many bricks light crosses along x, y and z. */
const BRICK_REACH = /* @__PURE__ */ BRICK_SIZE.map((side) => Math.ceil(HALO / side));

/** The fewest steps between the cells of two bricks that lie so many apart along x or z. */
const gapOf = (bricks: number): number => bricks && BRICK_SIDE * (Math.abs(bricks) - 1) + 1;

function contentsOf(block: Block): number {
  const barrier = hasBarrier(block) ? BARRIER | (block.closedFaces.length > 0 ? CLOSED_FACE : 0) : 0;
  return (isSolid(block) ? 0 : NOT_SOLID) | (isOpen(block) ? 0 : NOT_OPEN) | barrier | (emits(block) ? LAMP : 0);
}

/** Reads two ids at a time, and passes over rows that only repeat the last pair, as most do. */
function contentsOfLayer(pairs: Int32Array, start: number, byId: Uint8Array): number {
  let contents = 0;
  let previous = ~pairs[start];
  for (let at = start; at < start + (BRICK_SIDE * CHUNK_SIDE) / 2; at += CHUNK_SIDE / 2) {
    const a = pairs[at];
    const b = pairs[at + 1];
    const c = pairs[at + 2];
    const d = pairs[at + 3];
    if (((a ^ previous) | (b ^ previous) | (c ^ previous) | (d ^ previous)) === 0) continue;
    contents |= byId[a & 0xffff] | byId[a >>> 16] | byId[b & 0xffff] | byId[b >>> 16];
    contents |= byId[c & 0xffff] | byId[c >>> 16] | byId[d & 0xffff] | byId[d >>> 16];
    previous = d;
  }
  return contents;
}

export class BrickTable {
  /** The bricks that the table indexes. It is padded, so that no neighbour needs a range check. */
  range: Box;
  /** The index steps to a brick's six neighbours. */
  readonly faceSteps: readonly number[];
  /** The index steps to every brick within light's reach. */
  readonly reachSteps: number[] = [];
  /** For each of those, a bit for every layer of that brick from which light can arrive. */
  readonly #reachLayers: number[] = [];
  readonly #world: WorldView;
  readonly #sun: ColumnHeights;
  /** Bricks start at the floor of the first window, which saves a layer of them. */
  readonly #floor: number;
  #window: Box;
  #contentsById = new Uint8Array(0);
  readonly #kinds: Int32Array;
  readonly #contents: Int32Array;
  /** A bit for each of a brick's layers that has a lamp. */
  readonly #lampLayers: Int32Array;
  /** By stack of bricks, since the last `forgetSun`. */
  #sunSpans: (readonly number[] | undefined)[] = [];

  constructor(world: WorldView, sun: ColumnHeights, window: Box) {
    this.#world = world;
    this.#sun = sun;
    this.#window = window;
    this.#floor = window.origin[1];
    const size = mostBricksAcross(window.size).map((bricks, axis) => bricks + 2 * BRICK_REACH[axis]);
    this.range = { origin: [0, 0, 0], size };
    this.faceSteps = [1, size[0] * size[2], size[0]].flatMap((step) => [-step, step]);
    const reach = { origin: BRICK_REACH.map((bricks) => -bricks), size: BRICK_REACH.map((bricks) => 2 * bricks + 1) };
    forEachCell(reach, (x, y, z) => {
      const left = HALO - gapOf(x) - gapOf(z);
      if (left < 0) return;
      this.reachSteps.push(cellIndex(this.range, x, y, z));
      this.#reachLayers.push(y < 0 ? ~(~0 >>> left) : y > 0 ? ~(~0 << left) : ~0);
    });
    [this.#kinds, this.#contents, this.#lampLayers] = [0, 1, 2].map(() => new Int32Array(this.length));
  }

  get length(): number {
    return boxVolume(this.range);
  }

  /** Keeps what is known of the bricks that stay. Those that enter are read. */
  moveTo(window: Box): void {
    const [before, bricks] = [this.range, this.#bricksOf(window)];
    const kept = intersectBoxes(bricks, this.#bricksOf(this.#window)) ?? NOWHERE;
    this.#window = window;
    this.range = { origin: bricks.origin.map((start, axis) => start - BRICK_REACH[axis]), size: before.size };
    for (const table of [this.#kinds, this.#contents, this.#lampLayers]) {
      const old = table.slice();
      table.fill(0);
      forEachCell({ origin: kept.origin, size: kept.size.with(0, 1) }, (x, y, z) => {
        const from = cellIndex(before, x, y, z);
        table.set(old.subarray(from, from + kept.size[0]), cellIndex(this.range, x, y, z));
      });
    }
    this.#read(this.bricksIn([window]).filter((brick) => !this.#contents[brick]));
  }

  /** The index of each of the window's bricks that some boxes touch, once. */
  bricksIn(boxes: readonly Box[]): number[] {
    const bricks: number[] = [];
    const [isListed, all] = [new Uint8Array(this.length), this.#bricksOf(this.#window)];
    for (const { origin, size } of boxes.map((box) => intersectBoxes(this.#bricksOf(box), all) ?? NOWHERE)) {
      forEachCell({ origin, size: size.with(0, 1) }, (x, y, z) => {
        for (let brick = cellIndex(this.range, x, y, z) | 0, end = brick + size[0]; brick < end; brick++) {
          if (!isListed[brick]) bricks.push(brick);
          isListed[brick] = 1;
        }
      });
    }
    return bricks;
  }

  /** The world coordinate of a brick's first cell along an axis. */
  originOf(brick: number, axis: number): number {
    const { origin, size } = this.range;
    return (
      ((Math.floor(brick / this.faceSteps[2 * axis + 1]) % size[axis]) + origin[axis]) * BRICK_SIZE[axis] +
      (axis === 1 ? this.#floor : 0)
    );
  }

  /** Reads the blocks of the bricks that the boxes touch. */
  scan(boxes: readonly Box[]): void {
    this.#read(this.bricksIn(boxes));
  }

  /** Forgets the kind of a brick whose light may have changed. */
  reset(brick: number): void {
    this.#kinds[brick] = UNKNOWN;
  }

  /** Resets bricks, and returns those that must be written: all but the ones that were sky or rock, and still are. */
  renew(bricks: readonly number[]): number[] {
    return bricks.filter((brick) => {
      const before = this.#kinds[brick];
      this.reset(brick);
      return (before !== SKY_BRICK && before !== SOLID_BRICK) || this.kindOf(brick) !== before;
    });
  }

  /** To be called when the sun's heights or the window's columns have changed. */
  forgetSun(): void {
    this.#sunSpans = [];
  }

  kindOf(brick: number): number {
    if (this.#kinds[brick] === UNKNOWN) this.#kinds[brick] = this.#classify(brick);
    return this.#kinds[brick];
  }

  #bricksOf({ origin, size }: Box): Box {
    return tilesOf({ origin: origin.with(1, origin[1] - this.#floor), size }, BRICK_SIZE);
  }

  #read(bricks: readonly number[]): void {
    this.#contentsById = extendTable(this.#contentsById, this.#world.palette, contentsOf);
    for (const brick of bricks) this.#scanBrick(brick);
  }

  #scanBrick(brick: number): void {
    const [x, floor, z] = [this.originOf(brick, 0), this.originOf(brick, 1), this.originOf(brick, 2)];
    const byId = this.#contentsById;
    let chunk: number | Int32Array = 0;
    let contents = 0;
    let lampLayers = 0;
    for (let layer = 0; layer < BRICK_HEIGHT; layer++) {
      const y = floor + layer;
      if (layer === 0 || (y & (CHUNK_SIDE - 1)) === 0) {
        const ids = this.#world.chunkAt(x, y, z);
        chunk = typeof ids === 'number' ? ids : pairsOf(ids);
      }
      const inLayer =
        typeof chunk === 'number' ? byId[chunk] : contentsOfLayer(chunk, indexInChunk(x, y, z) >> 1, byId);
      contents |= inLayer;
      if (inLayer & LAMP) lampLayers |= 1 << layer;
    }
    this.#contents[brick] = contents;
    this.#lampLayers[brick] = lampLayers;
  }

  #classify(brick: number): number {
    const contents = this.#contents[brick];
    if (contents === NOT_OPEN) return SOLID_BRICK;
    if (!this.#lampsReach(brick)) {
      if (contents === NOT_SOLID && this.#isSunlit(brick)) return SKY_BRICK;
      if (!this.#sunReaches(brick)) return UNLIT_BRICK;
    }
    const besideClosedFace = this.faceSteps.some((step) => this.#contents[brick + step] & CLOSED_FACE);
    return contents & BARRIER || besideClosedFace ? BARRIER_BRICK : PLAIN_BRICK;
  }

  #lampsReach(brick: number): boolean {
    return this.reachSteps.some((step, at) => this.#lampLayers[brick + step] & this.#reachLayers[at]);
  }

  #isSunlit(brick: number): boolean {
    return this.#sunUnder(brick)[1] <= Math.max(this.originOf(brick, 1), this.#window.origin[1]);
  }

  #sunReaches(brick: number): boolean {
    const top = this.originOf(brick, 1) + BRICK_HEIGHT - 1 + HALO;
    return this.#sunUnder(brick)[0] <= top || this.reachSteps.some((step) => this.#sunUnder(brick + step)[0] <= top);
  }

  /** The least and the greatest height that the sun falls to in a brick's columns. */
  #sunUnder(brick: number): readonly number[] {
    const stack = brick % this.faceSteps[3];
    if (this.#sunSpans[stack]) return this.#sunSpans[stack];
    const origin = [this.originOf(brick, 0), this.#window.origin[1], this.originOf(brick, 2)];
    const inside = intersectBoxes({ origin, size: BRICK_SIZE }, this.#window);
    return (this.#sunSpans[stack] = inside ? this.#sun.spanUnder(inside) : [Infinity, Infinity]);
  }
}
