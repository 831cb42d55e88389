// What the CPU knows about each brick of the lit window: enough to tell which ones need no solving.
import { boxVolume, cellIndex, forEachCell, intersectBoxes, tilesOf, type Box } from '../core/box.js';
import { emits, isSolid, type Block } from '../world/block.js';
import { CHUNK_SIDE, indexInChunk, pairsOf } from '../world/chunk.js';
import type { ColumnHeights } from '../world/column-heights.js';
import { extendTable } from '../world/id-table.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { BRICK_HEIGHT, BRICK_SIDE, BRICK_SIZE, HALO, hasBarrier, isOpen, mostBricksAcross } from './layout.js';

/**
 * `sky` is sunlit air that no lamp reaches, `solid` is dark rock, and `unlit` is anything beyond the reach of sun and
 * lamps. Only the last two are solved, `barriers` with the general kernels.
 */
export const BrickKind = { outside: 0, unknown: 1, sky: 2, solid: 3, unlit: 4, plain: 5, barriers: 6 } as const;

const NOT_SOLID = 1;
const NOT_OPEN = 2;
const BARRIER = 4;
const CLOSED_FACE = 8;
const LAMP = 16;

/** How many bricks light crosses along x, y and z. */
export const BRICK_REACH = /* @__PURE__ */ BRICK_SIZE.map((side) => Math.ceil(HALO / side));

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
  readonly #world: VoxelWorld;
  readonly #sun: ColumnHeights;
  /** Bricks start at the floor of the first window, which saves a layer of them. */
  readonly #floor: number;
  #window: Box;
  #contentsById = new Uint8Array(0);
  #kinds: Uint8Array;
  #contents: Uint8Array;
  /** A bit for each of a brick's layers that has a lamp. */
  #lampLayers: Int32Array;
  /** By stack of bricks, since the last `forgetSun`. */
  readonly #sunSpans = new Map<number, readonly number[]>();

  constructor(world: VoxelWorld, sun: ColumnHeights, window: Box) {
    this.#world = world;
    this.#sun = sun;
    this.#window = window;
    this.#floor = window.origin[1];
    const size = mostBricksAcross(window.size).map((bricks, axis) => bricks + 2 * BRICK_REACH[axis]);
    this.range = { origin: [0, 0, 0], size };
    this.faceSteps = [1, size[0] * size[2], size[0]].flatMap((step) => [-step, step]);
    const reach = { origin: BRICK_REACH.map((bricks) => -bricks), size: BRICK_REACH.map((bricks) => 2 * bricks + 1) };
    forEachCell(reach, (x, y, z) => this.reachSteps.push(cellIndex(this.range, x, y, z)));
    this.#kinds = new Uint8Array(0);
    this.#contents = new Uint8Array(0);
    this.#lampLayers = new Int32Array(0);
  }

  get length(): number {
    return boxVolume(this.range);
  }

  /** Keeps what is known of the bricks that stay. The caller scans those that enter. */
  moveTo(window: Box): void {
    const [before, kinds, contents, lampLayers] = [this.range, this.#kinds, this.#contents, this.#lampLayers];
    const bricks = this.#bricksOf(window);
    const kept = kinds.length > 0 && intersectBoxes(bricks, this.#bricksOf(this.#window));
    this.#window = window;
    this.range = { origin: bricks.origin.map((start, axis) => start - BRICK_REACH[axis]), size: before.size };
    this.#kinds = new Uint8Array(this.length);
    this.#contents = new Uint8Array(this.length);
    this.#lampLayers = new Int32Array(this.length);
    if (!kept) return;
    forEachCell(kept, (x, y, z) => {
      const [from, to] = [cellIndex(before, x, y, z), cellIndex(this.range, x, y, z)];
      this.#kinds[to] = kinds[from];
      this.#contents[to] = contents[from];
      this.#lampLayers[to] = lampLayers[from];
    });
  }

  /** Visits the index of every brick that a box of cells in the window touches. */
  forEachBrick(box: Box, visit: (brick: number) => void): void {
    forEachCell(this.#bricksOf(box), (x, y, z) => visit(cellIndex(this.range, x, y, z)));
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
    this.#contentsById = extendTable(this.#contentsById, this.#world.palette, contentsOf);
    const bricks = new Set<number>();
    for (const box of boxes) this.forEachBrick(box, (brick) => bricks.add(brick));
    for (const brick of bricks) this.#scanBrick(brick);
  }

  /** Forgets the kind of a brick whose light may have changed. */
  reset(brick: number): void {
    this.#kinds[brick] = BrickKind.unknown;
  }

  /** To be called when the sun's heights or the window have changed. */
  forgetSun(): void {
    this.#sunSpans.clear();
  }

  kindOf(brick: number): number {
    if (this.#kinds[brick] === BrickKind.unknown) this.#kinds[brick] = this.#classify(brick);
    return this.#kinds[brick];
  }

  #bricksOf({ origin, size }: Box): Box {
    return tilesOf({ origin: origin.with(1, origin[1] - this.#floor), size }, BRICK_SIZE);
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
    if (contents === NOT_OPEN) return BrickKind.solid;
    if (!this.#lampsReach(brick)) {
      if (contents === NOT_SOLID && this.#isSunlit(brick)) return BrickKind.sky;
      if (!this.#sunReaches(brick)) return BrickKind.unlit;
    }
    const besideClosedFace = this.faceSteps.some((step) => this.#contents[brick + step] & CLOSED_FACE);
    return contents & BARRIER || besideClosedFace ? BrickKind.barriers : BrickKind.plain;
  }

  #lampsReach(brick: number): boolean {
    if (this.#contents[brick] & LAMP) return true;
    const up = this.faceSteps[3];
    for (const step of this.reachSteps) {
      const layers = this.#lampLayers[brick + step];
      if (layers === 0) continue;
      const rise = Math.round(step / up);
      if (rise === 0 || (rise < 0 ? layers >>> (BRICK_HEIGHT - HALO) : layers << (BRICK_HEIGHT - HALO)) !== 0)
        return true;
    }
    return false;
  }

  #isSunlit(brick: number): boolean {
    return this.#sunUnder(brick)[1] <= Math.max(this.originOf(brick, 1), this.#window.origin[1]);
  }

  #sunReaches(brick: number): boolean {
    const top = this.originOf(brick, 1) + BRICK_HEIGHT - 1 + HALO;
    if (this.#sunUnder(brick)[0] <= top) return true;
    for (let z = -BRICK_REACH[2]; z <= BRICK_REACH[2]; z++) {
      for (let x = -BRICK_REACH[0]; x <= BRICK_REACH[0]; x++)
        if (this.#sunUnder(brick + x + z * this.faceSteps[5])[0] <= top) return true;
    }
    return false;
  }

  /** The least and the greatest height that the sun falls to in a brick's columns. */
  #sunUnder(brick: number): readonly number[] {
    const stack = brick % this.faceSteps[3];
    let span = this.#sunSpans.get(stack);
    if (!span) {
      const origin = [this.originOf(brick, 0), this.#window.origin[1], this.originOf(brick, 2)];
      const inside = intersectBoxes({ origin, size: BRICK_SIZE }, this.#window);
      this.#sunSpans.set(stack, (span = inside ? this.#sun.spanUnder(inside) : [Infinity, Infinity]));
    }
    return span;
  }
}
