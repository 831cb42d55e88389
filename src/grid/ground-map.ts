// Where the ground is, far around a lit window, for wgsl/engines/ground.wgsl. A texel holds two columns along x. Each has
// the height of its highest solid block's top above BOTTOMLESS, and a bit for each open cell among the 32 below that.
import { boxEnd, footprintOf, type Box } from '../core/box.js';
import { modulo } from '../core/scalar.js';
import { isSolid, type Block } from '../world/block.js';
import { CHUNK_LAYER, CHUNK_SIDE, indexInChunk } from '../world/chunk.js';
import { BOTTOMLESS, ColumnHeights, columnsOf } from '../world/column-heights.js';
import { extendTable } from '../world/id-table.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { TexelStore } from './texel-store.js';
import { UNLIMITED, UploadQueue } from './upload-queue.js';

/** How far the map reaches past each side of the window, at least. */
const GROUND_MARGIN = 256;
/** Every device takes a texture of this size. */
const MAX_SIDE = 2048;
const OPEN_BITS = 32;

const isGround = (block: Block): boolean => isSolid(block) || block.closedFaces.includes('+y');

/** Each is an x and a z. The map is known from `low` up to `high`. It is of `size`, and its first texel stands for `base`. */
export type GroundPlacement = Readonly<Record<'low' | 'high' | 'base' | 'size', readonly number[]>>;

export class GroundMap<Texture> {
  readonly texture: Texture;
  readonly #world: VoxelWorld;
  readonly #store: TexelStore<Texture>;
  readonly #tops: ColumnHeights;
  readonly #queue: UploadQueue;
  /** By id. */
  #isOpen = new Uint8Array(0);

  constructor(world: VoxelWorld, store: TexelStore<Texture>, [sizeX, , sizeZ]: readonly number[]) {
    const [width, depth] = [sizeX, sizeZ].map((side) => {
      const chunks = Math.ceil((side + 2 * GROUND_MARGIN) / CHUNK_SIDE) + 1;
      return Math.min(chunks * CHUNK_SIDE, MAX_SIDE);
    });
    this.#world = world;
    this.#store = store;
    this.#tops = new ColumnHeights(world, width, depth, (block) => (isGround(block) ? 'top' : undefined));
    this.#queue = new UploadQueue(world, [CHUNK_SIDE, 1, CHUNK_SIDE], footprintOf);
    this.texture = store.create('ground', [width / 2, depth]);
  }

  get isPending(): boolean {
    return this.#queue.isPending;
  }

  get placement(): GroundPlacement {
    const { held } = this.#queue;
    const size = [this.#tops.width, this.#tops.depth];
    const [low, high] = [held.origin, boxEnd(held)].map(([x, , z]) => [x, z]);
    return { low, high, base: low.map((start, axis) => start - modulo(start, size[axis])), size };
  }

  follow(window: Box, hasTime = UNLIMITED): void {
    this.#isOpen = extendTable(this.#isOpen, this.#world.palette, (block) => Number(!isGround(block)));
    const size = [this.#tops.width, 0, this.#tops.depth];
    const origin = window.origin.map(
      (start, axis) => CHUNK_SIDE * Math.round((start + (window.size[axis] - size[axis]) / 2) / CHUNK_SIDE),
    );
    this.#queue.follow(
      columnsOf({ origin, size }),
      hasTime,
      (part) => this.#upload(part),
      ({ origin: [x, , z] }) => this.#world.chunkFloorsAt(x, z).length === 0,
    );
  }

  #upload({ origin, size }: Box): void {
    const [firstX, firstZ] = [origin[0] & ~1, origin[2]];
    const [width, depth] = [((origin[0] + size[0] + 1) & ~1) - firstX, size[2]];
    this.#tops.refresh({ origin: [firstX, 0, firstZ], size: [width, 1, depth] });
    const words = new Uint32Array(2 * width * depth);
    for (let column = 0; column < width * depth; column++) {
      const x = firstX + (column % width);
      const z = firstZ + Math.floor(column / width);
      const top = this.#tops.at(x, z);
      if (top === BOTTOMLESS) continue;
      words[2 * column] = top - BOTTOMLESS;
      words[2 * column + 1] = this.#openBelow(x, top, z);
    }
    const firstTexel = [modulo(firstX, this.#tops.width) / 2, modulo(firstZ, this.#tops.depth)];
    this.#store.write(this.texture, firstTexel, [width / 2, depth], words);
  }

  #openBelow(x: number, top: number, z: number): number {
    const isOpen = this.#isOpen;
    let bits = 0;
    for (let depth = 1; depth < OPEN_BITS;) {
      const y = top - 1 - depth;
      const chunk = this.#world.chunkAt(x, y, z);
      const end = Math.min(OPEN_BITS, depth + (y & (CHUNK_SIDE - 1)) + 1);
      if (typeof chunk === 'number') for (; depth < end; depth++) bits |= isOpen[chunk] << depth;
      else
        for (let at = indexInChunk(x, y, z); depth < end; depth++, at -= CHUNK_LAYER)
          bits |= isOpen[chunk[at]] << depth;
    }
    return bits;
  }
}
