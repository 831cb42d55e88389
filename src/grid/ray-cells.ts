import { group, OCCUPANCY_WINDOW } from '../../wgsl/grid/walk.wgsl';
import type { Vec3 } from '../core/vector.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { CHUNK_SIDE } from '../world/chunk.js';
import { MAX_PALETTE_SIZE } from '../world/voxel-world.js';
import { BlockIds } from './block-ids.js';
import type { Grid } from './grid.js';
import { Occupancy } from './occupancy.js';

const INITIAL_SHAPE_BYTES = 4096;

/** The grid as rays meet it: all that wgsl/grid/walk.wgsl binds. */
export class RayCells {
  readonly #grid: Grid;
  readonly #ids: BlockIds;
  readonly #bindings: BindingsOf<typeof group>;
  readonly #window: GPUBuffer;
  readonly #traits: GPUBuffer;
  readonly #shapes: GrowingBuffer;
  #occupancy!: Occupancy;
  #words!: GPUBuffer;
  #halo = -1;
  #uploadedTraits = 0;

  constructor(grid: Grid) {
    this.#grid = grid;
    this.#ids = grid.layer(BlockIds);
    this.#bindings = new Bindings(grid.resources.device, group, 'compute');
    this.#window = grid.resources.uniform('occupancy window', OCCUPANCY_WINDOW.size);
    this.#traits = grid.resources.storage('ray traits', 4 * MAX_PALETTE_SIZE);
    this.#shapes = new GrowingBuffer(grid.resources, 'ray shapes', 'storage', INITIAL_SHAPE_BYTES);
  }

  /** Lets rays go at least `halo` cells out of the bounds. */
  async widen(halo: number): Promise<void> {
    if (halo <= this.#halo) return;
    const { resources, world, bounds } = this.#grid;
    await this.#ids.widen(halo);
    const occupancy = new Occupancy(world, bounds.size, halo);
    const words = await resources.watchMemory(() => resources.storage('occupancy', occupancy.words.byteLength));
    resources.release(this.#words);
    [this.#occupancy, this.#words, this.#halo] = [occupancy, words, halo];
    resources.device.queue.writeBuffer(this.#window, 0, OCCUPANCY_WINDOW.pack(occupancy));
  }

  /** Uploads what changed for bounds at `origin`. */
  follow(origin: Vec3): void {
    const [{ queue }, occupancy] = [this.#grid.resources.device, this.#occupancy];
    this.#ids.follow(origin);
    for (const {
      origin: [x, y, z],
      size,
    } of occupancy.follow(origin)) {
      const first = occupancy.wordAt(x, y, z & -CHUNK_SIDE);
      queue.writeBuffer(this.#words, 4 * first, occupancy.words, first, CHUNK_SIDE * size[1]);
    }
    if (occupancy.traits.length > this.#uploadedTraits) {
      queue.writeBuffer(this.#traits, 0, occupancy.traits);
      this.#shapes.write(occupancy.shapes);
    }
    this.#uploadedTraits = occupancy.traits.length;
  }

  /** Sets bind group 0. */
  bind(pass: GPUComputePassEncoder): void {
    this.#bindings.set(pass, {
      occupancyWindow: this.#window,
      idWindow: this.#ids.windowBuffer,
      blockIds: this.#ids.texture,
      rayTraits: this.#traits,
      occupancy: this.#words,
      rayShapes: this.#shapes.buffer,
    });
  }
}
