// What each block does to a ray, and a bit for every cell of a window that does anything.
import { splitBox, type Box } from '../core/box.js';
import { FACES } from '../core/faces.js';
import type { Vec3 } from '../core/vector.js';
import { isSolid, type Block } from '../world/block.js';
import { CHUNK_LAYER, CHUNK_SIDE, CHUNK_SIZE, indexInChunk } from '../world/chunk.js';
import { fillsCell, isDense } from '../world/face-table.js';
import { extendTable } from '../world/id-table.js';
import { SlidingWatcher } from '../world/sliding-watcher.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { hasShadingShape, packShapes } from './ray-shapes.js';

/** A level takes half of its byte, which leaves room for `RAY_SHAPED`. */
export const RAY_LEVELS = 0x0f0f0f;
export const RAY_SHAPED = 1 << 23;
export const RAY_CLOSED_SHIFT = 24;
export const RAY_BLOCKED = 1 << 30;

/** The levels that a block takes from red, green and blue beyond what air does, a byte each, then what stops a ray. */
export function rayTraitsOf(block: Block): number {
  // Leaves let the flood through, but what cannot be seen through casts a shadow.
  if (isSolid(block) || (fillsCell(block) && isDense(block))) return RAY_BLOCKED;
  const closed = block.closedFaces.reduce((bits, face) => bits | (1 << FACES.indexOf(face)), 0);
  const levels = block.filter.reduceRight((bits, cost) => (bits << 8) | Math.max(cost - 1, 0), 0);
  return levels | (hasShadingShape(block) ? RAY_SHAPED : 0) | (closed << RAY_CLOSED_SHIFT);
}

export class Occupancy {
  /** A word for each row along x, 1,024 to a chunk. Chunks wrap around. */
  readonly words: Int32Array<ArrayBuffer>;
  readonly chunkMask: Vec3;
  readonly chunkStrides: Vec3;
  traits = new Int32Array(0);
  shapes = new Int32Array(0);
  readonly #world: VoxelWorld;
  readonly #watcher: SlidingWatcher;
  readonly #halo: number;
  readonly #size: Vec3;

  /** For bounds of `size`, and `halo` cells around them. */
  constructor(world: VoxelWorld, size: Vec3, halo: number) {
    this.#size = size.map((side) => side + 2 * halo);
    const [x, y, z] = this.#size.map((side) => 2 ** Math.ceil(Math.log2(Math.ceil(side / CHUNK_SIDE) + 1)));
    this.#world = world;
    this.#watcher = new SlidingWatcher(world);
    this.#halo = halo;
    this.chunkMask = [x - 1, y - 1, z - 1];
    this.chunkStrides = [CHUNK_LAYER, CHUNK_LAYER * x * z, CHUNK_LAYER * x];
    this.words = new Int32Array(CHUNK_LAYER * x * y * z);
  }

  wordAt(x: number, y: number, z: number): number {
    const { chunkMask: mask, chunkStrides: strides } = this;
    return (
      ((x >> 5) & mask[0]) * strides[0] +
      ((y >> 5) & mask[1]) * strides[1] +
      ((z >> 5) & mask[2]) * strides[2] +
      (z & 31) +
      ((y & 31) << 5)
    );
  }

  /** Takes in edits, and the bounds' place. Returns the parts of chunks that it read. */
  follow(origin: Vec3): Box[] {
    const { palette } = this.#world;
    if (this.traits.length < palette.length) {
      this.traits = extendTable(this.traits, palette, rayTraitsOf);
      this.shapes = packShapes(palette);
    }
    const { entered, edits } = this.#watcher.take({
      origin: origin.map((start) => start - this.#halo),
      size: this.#size,
    });
    const parts = [...entered.flatMap((box) => splitBox(box, CHUNK_SIZE)), ...edits];
    for (const part of parts) this.#scanRows(part);
    return parts;
  }

  #scanRows({ origin, size }: Box): void {
    const { traits, words } = this;
    const chunk = this.#world.chunkAt(origin[0], origin[1], origin[2]);
    for (let y = origin[1]; y < origin[1] + size[1]; y++) {
      for (let z = origin[2], word = this.wordAt(origin[0], y, z); z < origin[2] + size[2]; z++, word++) {
        let bits = typeof chunk === 'number' && traits[chunk] !== 0 ? ~0 : 0;
        for (let x = 0, start = indexInChunk(0, y, z); x < CHUNK_SIDE && typeof chunk !== 'number'; x++)
          bits |= (-traits[chunk[start + x]] >>> 31) << x;
        words[word] = bits;
      }
    }
  }
}
