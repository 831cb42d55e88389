// How far something that falls straight down (sunlight, rain) gets in each column of a wrap-around window.
import { splitBox, type Box } from '../core/box.js';
import { MAX_COORDINATE } from '../core/checks.js';
import { modulo } from '../core/scalar.js';
import type { Block } from './block.js';
import { CHUNK_LAYER, CHUNK_SIDE, indexInChunk, type Chunk } from './chunk.js';
import type { VoxelWorld } from './voxel-world.js';

/** The height of a column in which nothing stops the fall. Below every cell, and safe to subtract from in 32 bits. */
export const BOTTOMLESS = -MAX_COORDINATE - 1024;

/** Where a block stops the fall: on top of its cell, at the bottom of it, or not at all. */
export type FallStop = 'top' | 'bottom' | undefined;

/** Falls through a stack of chunks from the cell at `top` of the first. */
function measureColumn(chunks: readonly Chunk[], floors: readonly number[], stops: Int8Array, top: number): number {
  for (let layer = 0; layer < chunks.length; layer++) {
    const chunk = chunks[layer];
    if (typeof chunk === 'number') {
      if (stops[chunk] >= 0) return floors[layer] + CHUNK_SIDE - 1 + stops[chunk];
      continue;
    }
    for (let index = top; index >= 0; index -= CHUNK_LAYER) {
      const id = chunk[index];
      if (id !== 0 && stops[id] >= 0) return floors[layer] + (index >> 10) + stops[id];
    }
  }
  return BOTTOMLESS;
}

export class ColumnHeights {
  /** The lowest y reached in each column, at `x mod width + width * (z mod depth)`. */
  readonly heights: Int32Array<ArrayBuffer>;
  readonly width: number;
  readonly depth: number;
  readonly #world: VoxelWorld;
  readonly #stopOf: (block: Block) => FallStop;
  /** By id: the height above its cell's floor at which a block stops the fall, or -1. */
  #stops = new Int8Array(0);

  constructor(world: VoxelWorld, width: number, depth: number, stopOf: (block: Block) => FallStop) {
    this.#world = world;
    this.#stopOf = stopOf;
    this.width = width;
    this.depth = depth;
    this.heights = new Int32Array(width * depth).fill(BOTTOMLESS);
  }

  at(x: number, z: number): number {
    return this.heights[modulo(x, this.width) + this.width * modulo(z, this.depth)];
  }

  /** The greatest height among the columns under a box. */
  highestUnder({ origin, size }: Box): number {
    const { heights, width, depth } = this;
    const firstX = modulo(origin[0], width);
    let highest = BOTTOMLESS;
    for (let z = origin[2]; z < origin[2] + size[2]; z++) {
      const row = width * modulo(z, depth);
      for (let x = firstX; x < firstX + size[0]; x++)
        highest = Math.max(highest, heights[row + (x < width ? x : x - width)]);
    }
    return highest;
  }

  /**
   * Measures the columns under `box` again, through the whole height of the world.
   * Returns, for each chunk column, the box of cells that came into the fall or left it.
   */
  refresh({ origin, size }: Box): Box[] {
    const { palette } = this.#world;
    if (this.#stops.length < palette.length) {
      this.#stops = Int8Array.from(palette, (block) => [undefined, 'bottom', 'top'].indexOf(this.#stopOf(block)) - 1);
    }
    const footprint = { origin: origin.with(1, 0), size: size.with(1, 1) };
    return splitBox(footprint, [CHUNK_SIDE, 1, CHUNK_SIDE]).flatMap((part) => this.#refreshInChunkColumn(part));
  }

  #refreshInChunkColumn({ origin, size }: Box): Box[] {
    const [startX, , startZ] = origin;
    const stops = this.#stops;
    const floors = this.#world.chunkFloorsAt(startX, startZ);
    const chunks = floors.map((floor) => this.#world.chunkAt(startX, floor, startZ));
    let low = -BOTTOMLESS;
    let high = BOTTOMLESS;
    for (let z = startZ; z < startZ + size[2]; z++) {
      for (let x = startX; x < startX + size[0]; x++) {
        const index = modulo(x, this.width) + this.width * modulo(z, this.depth);
        const before = this.heights[index];
        const after = measureColumn(chunks, floors, stops, indexInChunk(x, CHUNK_SIDE - 1, z));
        if (after === before) continue;
        this.heights[index] = after;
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
export function roofHeights(world: VoxelWorld, { size }: Box): ColumnHeights {
  return new ColumnHeights(world, size[0], size[2], (block) => (block.stopsRain ? 'top' : undefined));
}
