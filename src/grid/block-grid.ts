import { intersectBoxes, splitBox, subtractBox, wrapCell, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import type { Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import { toTextureAxes } from '../gpu/volume.js';
import { CHUNK_CELLS, CHUNK_SIDE, CHUNK_SIZE, indexInChunk } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { WorldWatcher } from '../world/watcher.js';

export const GRID_WINDOW = /* @__PURE__ */ defineStruct('GridWindow', { origin: 'vec3i', size: 'vec3i', wrap: 'vec3i' });

/** A window of a world's block ids in an `r16uint` volume, kept current by uploading only what changed. */
export class BlockGrid {
  readonly texture: GPUTexture;
  /** A `GridWindow` uniform, which places the texture in the world. */
  readonly windowBuffer: GPUBuffer;
  readonly #queue: GPUQueue;
  readonly #world: VoxelWorld;
  readonly #watcher: WorldWatcher;
  readonly #uniformChunk = new Uint16Array(CHUNK_CELLS);
  #box: Box;
  #uploaded: Box | undefined;

  constructor(resources: Resources, world: VoxelWorld, box: Box) {
    this.#queue = resources.device.queue;
    this.#world = world;
    this.#box = box;
    this.#watcher = world.watch(box);
    this.windowBuffer = resources.uniform('window', GRID_WINDOW.size);
    this.texture = resources.texture('block ids', {
      dimension: '3d',
      size: toTextureAxes(box.size),
      format: 'r16uint',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
  }

  moveTo(origin: Vec3): void {
    if (origin.some((start, axis) => start !== this.#box.origin[axis])) this.#box = { origin, size: this.#box.size };
  }

  /** Brings the texture up to date through the queue, so a dropped encoder loses nothing. */
  upload(): void {
    const [box, before] = [this.#box, this.#uploaded];
    const stale = this.#watcher.take().flatMap((changed) => (before && intersectBoxes(changed, box)) ?? []);
    if (box !== before) {
      for (const entered of before ? subtractBox(box, before) : [box]) {
        for (const part of splitBox(entered, CHUNK_SIZE)) stale.push(part);
      }
      this.#queue.writeBuffer(this.windowBuffer, 0, GRID_WINDOW.pack({ ...box, wrap: wrapCell(box.origin, box.size) }));
      this.#uploaded = this.#watcher.region = box;
    }
    for (const part of stale) {
      const chunk = this.#world.chunkAt(part.origin[0], part.origin[1], part.origin[2]);
      // A new texture already holds zeros.
      if (chunk === 0 && !before) continue;
      if (typeof chunk === 'number' && this.#uniformChunk[0] !== chunk) this.#uniformChunk.fill(chunk);
      for (const piece of splitBox(part, box.size)) this.#write(piece, typeof chunk === 'number' ? this.#uniformChunk : chunk);
    }
  }

  #write({ origin, size }: Box, ids: Uint16Array<ArrayBuffer>): void {
    this.#queue.writeTexture(
      { texture: this.texture, origin: toTextureAxes(wrapCell(origin, this.#box.size)) },
      ids,
      { offset: 2 * indexInChunk(origin[0], origin[1], origin[2]), bytesPerRow: 2 * CHUNK_SIDE, rowsPerImage: CHUNK_SIDE },
      toTextureAxes(size),
    );
  }
}
