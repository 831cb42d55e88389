// What the tracer reads, for an engine: on WebGL too, made at once, and filled over as many frames as the caller allows.
import { boxEnd, boxVolume, intersectBoxes, NOWHERE, tilesOf, wrapCell, type Box } from '../core/box.js';
import { multiply, type Vec3 } from '../core/vector.js';
import { CHUNK_CELLS, CHUNK_SIDE, CHUNK_SIZE, chunkOriginOf, idsOfChunk, type Chunk } from '../world/chunk.js';
import { extendTable } from '../world/id-table.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { BRICK_SIDE, CHUNK_BRICKS, createBrickWords, kindOf, packBricks } from './bricks.js';
import { OpticsTexture } from './optics-texture.js';
import { opticsIn } from './optics.js';
import type { TexelStore } from './texel-store.js';
import { UNLIMITED, UploadQueue } from './upload-queue.js';
import { baseOf, toTextureAxes } from './volume.js';

/** The cells that a texel of each volume stands for. */
export const BRICK_CELLS = [BRICK_SIDE, BRICK_SIDE, BRICK_SIDE];
export const ID_CELLS = [8, 1, 1];

export const inTexels = (cells: Vec3, texel: Vec3): Vec3 => cells.map((value, axis) => value / texel[axis]);

/** In cells. Rays meet those from `low` up to `high`. Both volumes are of `size`, and their first texels stand for `base`. */
export interface TracePlacement {
  readonly low: Vec3;
  readonly high: Vec3;
  readonly base: Vec3;
  readonly size: Vec3;
}

export class TraceTextures<Texture> {
  readonly bricks: Texture;
  readonly ids: Texture;
  readonly #world: VoxelWorld;
  readonly #store: TexelStore<Texture>;
  readonly #optics: OpticsTexture<Texture>;
  readonly #queue: UploadQueue;
  readonly #uniformChunk = new Uint16Array(CHUNK_CELLS);
  readonly #words = createBrickWords();
  /** In cells: whole chunks, enough for the window wherever it lies. */
  readonly #size: Vec3;
  #window = NOWHERE;
  /** By id. */
  #kinds = new Int32Array(0);

  constructor(world: VoxelWorld, store: TexelStore<Texture>, windowSize: Vec3) {
    this.#world = world;
    this.#store = store;
    this.#queue = new UploadQueue(world, CHUNK_SIZE);
    this.#size = windowSize.map((side) =>
      Math.min(CHUNK_SIDE * (Math.ceil((side - 1) / CHUNK_SIDE) + 1), store.maxSide),
    );
    this.bricks = store.create('bricks', toTextureAxes(inTexels(this.#size, BRICK_CELLS)));
    this.ids = store.create('block ids', toTextureAxes(inTexels(this.#size, ID_CELLS)));
    this.#optics = new OpticsTexture(store);
  }

  /** `follow` may replace it. */
  get optics(): Texture {
    return this.#optics.texture;
  }

  get isPending(): boolean {
    return this.#queue.isPending;
  }

  get placement(): TracePlacement {
    const { held } = this.#queue;
    const met = intersectBoxes(this.#window, held) ?? { ...this.#window, size: NOWHERE.size };
    return { low: met.origin, high: boxEnd(met), base: baseOf(met, this.#size), size: this.#size };
  }

  follow(window: Box, hasTime = UNLIMITED): void {
    const table = opticsIn(this.#world);
    this.#optics.update(table);
    this.#kinds = extendTable(this.#kinds, this.#world.palette, (_, id) => kindOf(table[id]));
    this.#window = window;
    this.#queue.follow(
      { origin: chunkOriginOf(window.origin), size: this.#size },
      hasTime,
      (part) => this.#upload(part),
      (chunk) => this.#chunkOf(chunk) === 0,
    );
  }

  #chunkOf({ origin }: Box): Chunk {
    return this.#world.chunkAt(origin[0], origin[1], origin[2]);
  }

  #upload(part: Box): void {
    // An edit changes how far rays may leap anywhere in its chunk.
    const chunk = this.#chunkOf(part);
    packBricks(chunk, this.#kinds, this.#words);
    const firstBrick = inTexels(wrapCell(chunkOriginOf(part.origin), this.#size), BRICK_CELLS);
    const bricks = [CHUNK_BRICKS, CHUNK_BRICKS, CHUNK_BRICKS];
    this.#store.write(this.bricks, toTextureAxes(firstBrick), bricks, new Uint32Array(this.#words.buffer));

    const texels = tilesOf(part, ID_CELLS);
    const cells = { origin: multiply(texels.origin, ID_CELLS), size: multiply(texels.size, ID_CELLS) };
    const firstTexel = inTexels(wrapCell(cells.origin, this.#size), ID_CELLS);
    const ids = boxVolume(cells) === CHUNK_CELLS ? idsOfChunk(chunk, this.#uniformChunk) : this.#world.idsIn(cells);
    this.#store.write(
      this.ids,
      toTextureAxes(firstTexel),
      toTextureAxes(texels.size),
      new Uint32Array(ids.buffer, ids.byteOffset),
    );
  }
}
