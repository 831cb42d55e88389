import { intersectBoxes, splitBox, subtractBox, tilesOf, wrapCell, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import type { Resources } from '../gpu/resources.js';
import { createVolume, GRID_WINDOW, packWindow, toTextureAxes } from '../gpu/volume.js';
import { CHUNK_CELLS, CHUNK_SIDE, CHUNK_SIZE, indexInChunk } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { WorldWatcher } from '../world/watcher.js';

/** A texel holds this many ids along x. A shader pays for each texel it loads, whatever its width. */
const IDS_PER_TEXEL = 8;

/** The box of texels that holds a box of cells. */
const texelsOf = (box: Box): Box => tilesOf(box, [IDS_PER_TEXEL, 1, 1]);

/** A window of a world's block ids in an `rgba32uint` volume, kept current by uploading only what changed. */
export class BlockGrid {
  readonly texture: GPUTexture;
  /** A `GridWindow` uniform, in texels, which places the texture in the world. */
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
    const texelsAcross = Math.ceil((box.size[0] - 1) / IDS_PER_TEXEL) + 1;
    this.#box = { origin: [NaN, NaN, NaN], size: box.size.with(0, texelsAcross * IDS_PER_TEXEL) };
    this.moveTo(box.origin);
    this.#watcher = world.watch(this.#box);
    this.windowBuffer = resources.uniform('window', GRID_WINDOW.size);
    this.texture = createVolume(
      resources,
      'block ids',
      texelsOf(this.#box).size,
      'rgba32uint',
      GPUTextureUsage.COPY_DST,
    );
  }

  moveTo([x, y, z]: Vec3): void {
    const origin = [x & -IDS_PER_TEXEL, y, z];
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
      this.#queue.writeBuffer(this.windowBuffer, 0, packWindow(texelsOf(box)));
      this.#uploaded = this.#watcher.region = box;
    }
    for (const part of stale) {
      const chunk = this.#world.chunkAt(part.origin[0], part.origin[1], part.origin[2]);
      // A new texture already holds zeros.
      if (chunk === 0 && !before) continue;
      if (typeof chunk === 'number' && this.#uniformChunk[0] !== chunk) this.#uniformChunk.fill(chunk);
      for (const piece of splitBox(texelsOf(part), texelsOf(box).size))
        this.#write(piece, typeof chunk === 'number' ? this.#uniformChunk : chunk);
    }
  }

  #write({ origin, size }: Box, ids: Uint16Array<ArrayBuffer>): void {
    this.#queue.writeTexture(
      { texture: this.texture, origin: toTextureAxes(wrapCell(origin, texelsOf(this.#box).size)) },
      ids,
      {
        offset: 2 * indexInChunk(origin[0] * IDS_PER_TEXEL, origin[1], origin[2]),
        bytesPerRow: 2 * CHUNK_SIDE,
        rowsPerImage: CHUNK_SIDE,
      },
      toTextureAxes(size),
    );
  }
}
