import { TRACE_WINDOW } from '../../wgsl/grid/cells.wgsl';
import {
  boxEnd,
  growBox,
  intersectBoxes,
  isSameBox,
  NOWHERE,
  splitBox,
  tilesOf,
  wrapCell,
  type Box,
} from '../core/box.js';
import { multiply, scale, type Vec3 } from '../core/vector.js';
import { CHUNK_SIDE, CHUNK_SIZE, chunksHolding, wholeChunksOver } from '../world/chunk.js';
import { extendTable } from '../world/id-table.js';
import { SlidingWatcher } from '../world/sliding-watcher.js';
import { BlockIds, IDS_PER_TEXEL } from './block-ids.js';
import { BRICK_SIDE, CHUNK_BRICKS, createBrickWords, kindOf, packBricks } from './bricks.js';
import type { Grid } from './grid.js';
import { OpticsTexture } from './optics-texture.js';
import { opticsIn } from './optics.js';
import { gpuTexelStore } from './texel-store.js';
import type { Allowance } from './upload-queue.js';
import { baseOf, createVolume, toTextureAxes } from './volume.js';

const ID_TEXEL = [IDS_PER_TEXEL, 1, 1];

/** By the names that shaders here give them. */
export interface TraceBindings {
  readonly traceWindow: GPUBuffer;
  readonly bricks: GPUTexture;
  readonly blockIds: GPUTexture;
  readonly optics: GPUTexture;
}

/** The grid as rays meet it: all that wgsl/grid/trace.wgsl reads. */
export class TraceLayer {
  readonly #grid: Grid;
  readonly #ids: BlockIds;
  readonly #optics: OpticsTexture<GPUTexture>;
  readonly #windowBuffer: GPUBuffer;
  readonly #words = createBrickWords();
  readonly #idsPutOff: Box[] = [];
  readonly #chunksPutOff: Box[] = [];
  #bricks!: GPUTexture;
  /** Of the volume, in bricks. */
  #size!: Vec3;
  #watcher!: SlidingWatcher;
  #halo = -1;
  /** What the window's buffer was last written for. */
  #window = NOWHERE;
  #idTexels = NOWHERE;
  /** By id. */
  #kinds = new Int32Array(0);

  constructor(grid: Grid) {
    this.#grid = grid;
    this.#ids = grid.layer(BlockIds);
    this.#optics = new OpticsTexture(gpuTexelStore(grid.resources));
    this.#windowBuffer = grid.resources.uniform('trace window', TRACE_WINDOW.size);
  }

  /** `widen` and `follow` may replace the textures. */
  get bound(): TraceBindings {
    return {
      traceWindow: this.#windowBuffer,
      bricks: this.#bricks,
      blockIds: this.#ids.texture,
      optics: this.#optics.texture,
    };
  }

  /** Lets rays go at least `halo` cells out of the bounds. */
  async widen(halo: number): Promise<void> {
    if (halo <= this.#halo) return;
    const { resources, world, bounds } = this.#grid;
    await this.#ids.widen(halo);
    const size = growBox(bounds, halo).size.map((side) => CHUNK_BRICKS * (Math.ceil((side - 1) / CHUNK_SIDE) + 1));
    const bricks = await resources.watchMemory(() =>
      createVolume(resources, 'bricks', size, 'rgba32uint', GPUTextureUsage.COPY_DST),
    );
    resources.release(this.#bricks);
    [this.#bricks, this.#size, this.#halo] = [bricks, size, halo];
    this.#watcher = new SlidingWatcher(world);
    this.#window = NOWHERE;
  }

  /**
   * Uploads what changed for bounds at `origin`. It goes through the queue, so a dropped encoder loses nothing. Whoever
   * has a grid to itself may put off what has entered, and must then `catchUp` before it casts a ray.
   */
  follow(origin: Vec3, putsOff = false): void {
    const { world, bounds } = this.#grid;
    const table = opticsIn(world);
    this.#optics.update(table);
    this.#kinds = extendTable(this.#kinds, world.palette, (_, id) => kindOf(table[id]));
    this.#ids.follow(origin, putsOff ? this.#idsPutOff : undefined);
    const window = growBox({ origin, size: bounds.size }, this.#halo);
    const chunks = wholeChunksOver(window);
    const isBlank = !this.#watcher.window;
    const { entered, edits } = this.#watcher.take(chunks);
    for (const chunk of chunksHolding(edits).values()) this.#upload(chunk.origin);
    for (const chunk of entered.flatMap((slab) => splitBox(slab, CHUNK_SIZE))) {
      if (putsOff) this.#chunksPutOff.push(chunk);
      else this.#upload(chunk.origin, isBlank);
    }
    this.#place(window, chunks);
  }

  /** Uploads what was put off and is still in the window, for as long as there is time. Returns whether that was all. */
  catchUp(hasTime: Allowance): boolean {
    const [ids, chunks, { texels }] = [this.#idsPutOff, this.#chunksPutOff, this.#ids];
    const cells = { origin: multiply(texels.origin, ID_TEXEL), size: multiply(texels.size, ID_TEXEL) };
    while (ids.length > 0 && hasTime()) {
      const part = intersectBoxes(ids.pop()!, cells);
      if (part) this.#ids.upload(part);
    }
    while (chunks.length > 0 && hasTime()) {
      const chunk = chunks.pop()!;
      if (intersectBoxes(chunk, this.#watcher.window!)) this.#upload(chunk.origin);
    }
    return ids.length + chunks.length === 0;
  }

  #upload(origin: Vec3, isBlank = false): void {
    const { world, resources } = this.#grid;
    const chunk = world.chunkAt(origin[0], origin[1], origin[2]);
    if (chunk === 0 && isBlank) return;
    packBricks(chunk, this.#kinds, this.#words);
    resources.device.queue.writeTexture(
      { texture: this.#bricks, origin: toTextureAxes(wrapCell(scale(origin, 1 / BRICK_SIDE), this.#size)) },
      this.#words,
      { bytesPerRow: 16 * CHUNK_BRICKS, rowsPerImage: CHUNK_BRICKS },
      [CHUNK_BRICKS, CHUNK_BRICKS, CHUNK_BRICKS],
    );
  }

  #place(window: Box, chunks: Box): void {
    const { texels } = this.#ids;
    if (isSameBox(window, this.#window) && texels === this.#idTexels) return;
    const values = {
      low: window.origin,
      high: boxEnd(window),
      brickBase: baseOf(tilesOf(chunks, [BRICK_SIDE, BRICK_SIDE, BRICK_SIDE]), this.#size),
      brickSize: this.#size,
      idBase: baseOf(texels, texels.size),
      idSize: texels.size,
    };
    this.#grid.resources.device.queue.writeBuffer(this.#windowBuffer, 0, TRACE_WINDOW.pack(values));
    [this.#window, this.#idTexels] = [window, texels];
  }
}
