// How far something that falls straight down (sunlight, rain) gets in each column of a wrap-around window.
import { footprintOf, joinBoxes, splitBox, type Box } from '../core/box.js';
import { MAX_COORDINATE } from '../core/checks.js';
import { lowestBit, modulo } from '../core/scalar.js';
import type { Block } from './block.js';
import { CHUNK_LAYER, CHUNK_SIDE, chunkKey, indexInChunk, pairsOf, type Chunk } from './chunk.js';
import { extendTable } from './id-table.js';
import { SlidingWatcher } from './sliding-watcher.js';
import type { WorldView } from './voxel-world.js';

/** The height of a column in which nothing stops the fall. Below every cell, and safe to subtract from in 32 bits. */
export const BOTTOMLESS = -MAX_COORDINATE - 1024;

/** Where a block stops the fall: on top of its cell, at the bottom of it, or not at all. */
export type FallStop = 'top' | 'bottom' | undefined;

// The fall through one stack of chunks: a bit for each column still falling, by z, and where the others have landed.
const falling = /* @__PURE__ */ new Int32Array(CHUNK_SIDE);
const landed = /* @__PURE__ */ new Int32Array(CHUNK_LAYER);

/** Of some cells of a chunk's row, which starts at pair `at`: those in a run of eight that holds any id but 0. */
function nearBlocks(cells: number, pairs: Int32Array, at: number): number {
  for (let run = 0xff; run !== 0; run <<= 8, at += 4)
    if (cells & run && (pairs[at] | pairs[at + 1] | pairs[at + 2] | pairs[at + 3]) === 0) cells &= ~run;
  return cells;
}

/** Goes layer by layer, which reads memory in order, and passes over empty runs. */
function fallThrough(chunk: Chunk, floor: number, stops: Int8Array, firstZ: number, endZ: number): void {
  if (typeof chunk === 'number') {
    for (let z = firstZ; z < endZ && stops[chunk] >= 0; z++) {
      for (; falling[z] !== 0; falling[z] &= falling[z] - 1)
        landed[z * CHUNK_SIDE + lowestBit(falling[z])] = floor + CHUNK_SIDE - 1 + stops[chunk];
    }
    return;
  }
  const pairs = pairsOf(chunk);
  for (let y = CHUNK_SIDE - 1, anyFalls = 1; y >= 0 && anyFalls !== 0; y--) {
    anyFalls = 0;
    for (let z = firstZ; z < endZ; z++) {
      const row = indexInChunk(0, y, z);
      anyFalls |= falling[z];
      for (let left = nearBlocks(falling[z], pairs, row >> 1); left !== 0; left ^= left & -left) {
        const x = lowestBit(left);
        const id = chunk[row + x];
        if (id === 0 || stops[id] < 0) continue;
        landed[z * CHUNK_SIDE + x] = floor + y + stops[id];
        falling[z] ^= 1 << x;
      }
    }
  }
}

export class ColumnHeights {
  /** The lowest y reached in each column, at `x mod width + width * (z mod depth)`. */
  readonly heights: Int32Array<ArrayBuffer>;
  readonly width: number;
  readonly depth: number;
  readonly #world: WorldView;
  readonly #stopOf: (block: Block) => FallStop;
  /** By id: the height above its cell's floor at which a block stops the fall, or -1. */
  #stops = new Int8Array(0);
  #watcher: SlidingWatcher | undefined;

  constructor(world: WorldView, width: number, depth: number, stopOf: (block: Block) => FallStop) {
    this.#world = world;
    this.#stopOf = stopOf;
    this.width = width;
    this.depth = depth;
    this.heights = new Int32Array(width * depth).fill(BOTTOMLESS);
  }

  /** The columns as of the last `slideTo`. */
  get window(): Box | undefined {
    return this.#watcher?.window;
  }

  at(x: number, z: number): number {
    return this.heights[modulo(x, this.width) + this.width * modulo(z, this.depth)];
  }

  /** The least and the greatest height among the columns under a box. */
  spanUnder({ origin, size }: Box): [number, number] {
    const { heights, width, depth } = this;
    const firstX = modulo(origin[0], width);
    let lowest = -BOTTOMLESS;
    let highest = BOTTOMLESS;
    for (let z = origin[2]; z < origin[2] + size[2]; z++) {
      const row = width * modulo(z, depth);
      for (let x = firstX; x < firstX + size[0]; x++) {
        const height = heights[row + (x < width ? x : x - width)];
        lowest = Math.min(lowest, height);
        highest = Math.max(highest, height);
      }
    }
    return [lowest, highest];
  }

  /**
   * Measures the columns under `box` again, through the whole height of the world.
   * Returns, for each chunk column, the box of cells that came into the fall or left it.
   */
  refresh(box: Box): Box[] {
    this.#stops = extendTable(
      this.#stops,
      this.#world.palette,
      (block) => [undefined, 'bottom', 'top'].indexOf(this.#stopOf(block)) - 1,
    );
    return splitBox(footprintOf(box), [CHUNK_SIDE, 1, CHUNK_SIDE]).flatMap((part) => this.#refreshInChunkColumn(part));
  }

  /**
   * Slides the window over a box's columns, and takes in edits. Returns the columns that entered, and what the edits
   * moved, as `refresh` does.
   */
  slideTo(box: Box): { entered: Box[]; moved: Box[] } {
    this.#watcher ??= new SlidingWatcher(this.#world);
    const { entered, edits } = this.#watcher.take(columnsOf(box));
    for (const columns of entered) this.refresh(columns);
    // A stack of chunks is measured once, however many of them changed.
    const stacks = new Map<string, Box>();
    for (const edit of edits) {
      const key = chunkKey(edit.origin.with(1, 0));
      stacks.set(key, joinBoxes(stacks.get(key), edit));
    }
    return { entered, moved: [...stacks.values()].flatMap((stack) => this.refresh(stack)) };
  }

  #refreshInChunkColumn({ origin, size }: Box): Box[] {
    const [startX, , startZ] = origin;
    const { heights, width } = this;
    const [firstX, count] = [startX & (CHUNK_SIDE - 1), size[0]];
    const firstZ = startZ & (CHUNK_SIDE - 1);
    const endZ = firstZ + size[2];
    falling.fill((~0 >>> (32 - count)) << firstX);
    landed.fill(BOTTOMLESS, firstZ * CHUNK_SIDE, endZ * CHUNK_SIDE);
    for (const floor of this.#world.chunkFloorsAt(startX, startZ))
      fallThrough(this.#world.chunkAt(startX, floor, startZ), floor, this.#stops, firstZ, endZ);

    const wrappedX = modulo(startX, width);
    let low = -BOTTOMLESS;
    let high = BOTTOMLESS;
    for (let z = firstZ; z < endZ; z++) {
      const row = width * modulo(startZ + z - firstZ, this.depth);
      for (let x = 0; x < count; x++) {
        const index = row + wrappedX + x - (wrappedX + x < width ? 0 : width);
        const before = heights[index];
        const after = landed[z * CHUNK_SIDE + firstX + x];
        if (after === before) continue;
        heights[index] = after;
        low = Math.min(low, before, after);
        high = Math.max(high, before, after);
      }
    }
    return low < high ? [{ origin: origin.with(1, low), size: size.with(1, high - low) }] : [];
  }
}

/** Everything over a box's columns: the region in which an edit can change their heights. */
export function columnsOf({ origin, size }: Box): Box {
  return { origin: origin.with(1, BOTTOMLESS), size: size.with(1, -2 * BOTTOMLESS) };
}

/** Heights, not yet measured, at which rain stops over a box's columns. */
export function roofHeights(world: WorldView, { size }: Box): ColumnHeights {
  return new ColumnHeights(world, size[0], size[2], (block) => (block.stopsRain ? 'top' : undefined));
}
