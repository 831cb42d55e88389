import { TRACE_WINDOW } from '../../wgsl/grid/cells.wgsl';
import {
  boxContains,
  boxEnd,
  growBox,
  isSameBox,
  NOWHERE,
  splitBox,
  tilesOf,
  wrapCell,
  type Box,
} from '../core/box.js';
import { clamp } from '../core/scalar.js';
import { distance, scale, type Vec3 } from '../core/vector.js';
import { CHUNK_SIDE, CHUNK_SIZE, chunksHolding, wholeChunksOver } from '../world/chunk.js';
import { extendTable } from '../world/id-table.js';
import { SlidingWatcher } from '../world/sliding-watcher.js';
import { BlockIds } from './block-ids.js';
import { BRICK_SIDE, CHUNK_BRICKS, createBrickWords, kindOf, packBricks } from './bricks.js';
import type { Grid } from './grid.js';
import { OpticsTexture } from './optics-texture.js';
import { opticsIn } from './optics.js';
import { gpuTexelStore } from './texel-store.js';
import type { Allowance } from './upload-queue.js';
import { baseOf, createVolume, toTextureAxes } from './volume.js';

/** In cells: the ids follow a move in steps of this, unless it is so far that little would be kept. */
const ID_STEP = 8;
const LONGEST_SLIDE = 128;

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
  /** Chunks of the window whose bricks are not on the GPU yet. */
  #entered: Box[] = [];
  #idOrigin: Vec3;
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
    this.#idOrigin = grid.bounds.origin;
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
   * Uploads what changed for bounds at `origin`. It goes through the queue, so a dropped encoder loses nothing.
   * Whoever has a grid to itself may spread a move over frames with `hasTime`, and must cast no ray until this returns true.
   */
  follow(origin: Vec3, hasTime?: Allowance): boolean {
    const { world, bounds } = this.#grid;
    const table = opticsIn(world);
    this.#optics.update(table);
    this.#kinds = extendTable(this.#kinds, world.palette, (_, id) => kindOf(table[id]));
    const hasIds = this.#slideIds(origin, hasTime);
    const window = growBox({ origin, size: bounds.size }, this.#halo);
    const chunks = wholeChunksOver(window);
    const isBlank = !this.#watcher.window;
    const { entered, edits } = this.#watcher.take(chunks);
    for (const chunk of chunksHolding(edits).values()) this.#upload(chunk.origin, isBlank);
    const waiting = this.#entered.concat(entered.flatMap((slab) => splitBox(slab, CHUNK_SIZE)));
    this.#entered = waiting.filter((chunk) => boxContains(chunks, chunk));
    while (this.#entered.length > 0 && (!hasTime || hasTime())) this.#upload(this.#entered.pop()!.origin, isBlank);
    this.#place(window, chunks);
    return hasIds && this.#entered.length === 0;
  }

  /** Returns whether they have arrived. */
  #slideIds(origin: Vec3, hasTime: Allowance | undefined): boolean {
    if (!hasTime || distance(origin, this.#idOrigin) > LONGEST_SLIDE) this.#idOrigin = origin;
    this.#ids.follow(this.#idOrigin);
    while (distance(origin, this.#idOrigin) > 0) {
      if (!hasTime!()) return false;
      this.#idOrigin = this.#idOrigin.map((place, axis) => place + clamp(origin[axis] - place, -ID_STEP, ID_STEP));
      this.#ids.follow(this.#idOrigin);
    }
    return true;
  }

  #upload(origin: Vec3, isBlank: boolean): void {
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
