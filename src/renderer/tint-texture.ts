// A world's maps of tints over the bounds, in a texture that wraps round.
import { footprintOf, growBox, NOWHERE, splitBox, subtractBox, wrapCell, type Box } from '../core/box.js';
import type { Resources } from '../gpu/resources.js';
import { CHUNK_LAYER, CHUNK_SIDE, chunkKey, chunksHolding, wholeChunksOver } from '../world/chunk.js';
import { tintMapsOf, type TintMaps } from '../world/tints.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { WorldWatcher } from '../world/watcher.js';

const TILE = [CHUNK_SIDE, 1, CHUNK_SIDE];
/** A model reaches out of its cell, and filtering takes in the next column. */
const MARGIN = 2;

const tilesUnder = (bounds: Box): Box => footprintOf(wholeChunksOver(growBox(bounds, MARGIN)));

export class TintTexture {
  /** `follow` may replace it. */
  texture: GPUTexture;
  /** Of the maps, from layer 1 on. Layer 0 is blank, for a tint that has no map. */
  names: readonly string[] = [];
  readonly #resources: Resources;
  readonly #tints: TintMaps;
  readonly #watcher: WorldWatcher;
  readonly #blank = new Uint8Array(4 * CHUNK_LAYER);
  #held = NOWHERE;

  constructor(resources: Resources, world: VoxelWorld) {
    this.#resources = resources;
    this.#tints = tintMapsOf(world);
    this.#watcher = this.#tints.watch(NOWHERE);
    this.texture = this.#createTexture([1, 1, 1]);
  }

  follow(bounds: Box): void {
    const { maps } = this.#tints;
    if (maps.size === 0) return;
    if (maps.size > this.names.length) {
      // A power of two, so that a shader can wrap a large coordinate by a mask.
      const [width, , depth] = bounds.size.map((side) => 2 ** Math.ceil(Math.log2(side + 2 * (MARGIN + CHUNK_SIDE))));
      const texture = this.#createTexture([width, depth, 1 + maps.size]);
      this.#resources.release(this.texture);
      [this.texture, this.names, this.#held] = [texture, [...maps.keys()], NOWHERE];
    }
    const tiles = tilesUnder(bounds);
    const entered = subtractBox(tiles, this.#held).flatMap((slab) => splitBox(slab, TILE));
    const painted = this.#watcher.take().filter((box) => subtractBox(box, tiles).length === 0);
    for (const { origin } of [...entered, ...chunksHolding(painted).values()]) this.#upload(origin);
    if (entered.length > 0) this.#watcher.region = tiles;
    this.#held = tiles;
  }

  #upload(origin: readonly number[]): void {
    const [x, , z] = wrapCell(origin, [this.texture.width, 1, this.texture.height]);
    this.names.forEach((name, at) =>
      this.#resources.device.queue.writeTexture(
        { texture: this.texture, origin: [x, z, 1 + at] },
        this.#tints.maps.get(name)?.get(chunkKey(origin)) ?? this.#blank,
        { bytesPerRow: 4 * CHUNK_SIDE },
        [CHUNK_SIDE, CHUNK_SIDE],
      ),
    );
  }

  #createTexture(size: readonly number[]): GPUTexture {
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    return this.#resources.texture('tints', { size: [...size], format: 'rgba8unorm-srgb', usage });
  }
}
