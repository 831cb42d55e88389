import { GRID_WINDOW_BYTES } from '../../wgsl/grid/window.wgsl';
import { NOWHERE, splitBox, tilesOf, wrapCell, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { CHUNK_CELLS, CHUNK_SIDE, CHUNK_SIZE, idsOfChunk, indexInChunk } from '../world/chunk.js';
import { SlidingWatcher } from '../world/sliding-watcher.js';
import type { Grid } from './grid.js';
import { createVolume, packWindow, toTextureAxes } from './volume.js';

/** A texel holds this many ids along x. A shader pays for each texel it loads, whatever its width. */
const IDS_PER_TEXEL = 8;

/** The box of texels that holds a box of cells. */
const texelsOf = (box: Box): Box => tilesOf(box, [IDS_PER_TEXEL, 1, 1]);

/** The grid's block ids in an `rgba32uint` volume, for wgsl/grid/blocks.wgsl. */
export class BlockIds {
  /** `widen` may replace it. */
  texture!: GPUTexture;
  /** A `GridWindow` uniform, in texels, which places the texture in the world. */
  readonly windowBuffer: GPUBuffer;
  /** The box of texels that it holds, as of the last `follow`. */
  texels = NOWHERE;
  readonly #grid: Grid;
  readonly #uniformChunk = new Uint16Array(CHUNK_CELLS);
  #halo = -1;
  /** In texels. */
  #size!: Vec3;
  #watcher!: SlidingWatcher;

  constructor(grid: Grid) {
    this.#grid = grid;
    this.windowBuffer = grid.resources.uniform('id window', GRID_WINDOW_BYTES);
  }

  /** Makes room for at least `halo` cells around the bounds. If the device has none, nothing changes. */
  async widen(halo: number): Promise<void> {
    if (halo <= this.#halo) return;
    const { resources, world, bounds } = this.#grid;
    const [width, ...others] = bounds.size.map((side) => side + 2 * halo);
    const size = [Math.ceil((width - 1) / IDS_PER_TEXEL) + 1, ...others];
    const texture = await resources.watchMemory(() =>
      createVolume(resources, 'block ids', size, 'rgba32uint', GPUTextureUsage.COPY_DST),
    );
    resources.release(this.texture);
    [this.texture, this.#halo, this.#size, this.#watcher] = [texture, halo, size, new SlidingWatcher(world)];
  }

  /** Uploads what changed for bounds at `origin`. It goes through the queue, so a dropped encoder loses nothing. */
  follow(origin: Vec3): void {
    const [{ resources, world }, size] = [this.#grid, this.#size];
    const [x, y, z] = origin.map((start) => start - this.#halo);
    const box = { origin: [x & -IDS_PER_TEXEL, y, z], size: size.with(0, size[0] * IDS_PER_TEXEL) };
    const isBlank = !this.#watcher.window;
    const { entered, edits } = this.#watcher.take(box);
    if (entered.length > 0) {
      this.texels = texelsOf(box);
      resources.device.queue.writeBuffer(this.windowBuffer, 0, packWindow(this.texels));
    }
    for (const part of [...entered.flatMap((slab) => splitBox(slab, CHUNK_SIZE)), ...edits]) {
      const chunk = world.chunkAt(part.origin[0], part.origin[1], part.origin[2]);
      if (chunk === 0 && isBlank) continue;
      const ids = idsOfChunk(chunk, this.#uniformChunk);
      for (const piece of splitBox(texelsOf(part), size)) this.#write(piece, ids);
    }
  }

  #write({ origin, size }: Box, ids: Uint16Array<ArrayBuffer>): void {
    this.#grid.resources.device.queue.writeTexture(
      { texture: this.texture, origin: toTextureAxes(wrapCell(origin, this.#size)) },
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
