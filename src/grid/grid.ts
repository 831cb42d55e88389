import type { Box } from '../core/box.js';
import type { Resources } from '../gpu/resources.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { WorldWindow } from '../world/window-options.js';

/**
 * A window of a world on the GPU, once for all the parts that share it. It is made of layers: `BlockIds`, `TraceLayer` and
 * `RoofMap`. A part brings the layers that it reads up to date, which costs nothing if another part just has.
 */
export class Grid {
  readonly resources: Resources;
  readonly world: VoxelWorld;
  /** Where the window starts out. Its size stays. */
  readonly bounds: Box;
  readonly #layers = new Map<unknown, unknown>();

  constructor(resources: Resources, { world, bounds }: WorldWindow) {
    this.resources = resources;
    this.world = world;
    this.bounds = bounds;
  }

  /** A layer is made when first asked for, so neither a device nor a bundle holds one that no part reads. */
  layer<Layer>(Kind: new (grid: Grid) => Layer): Layer {
    if (!this.#layers.has(Kind)) this.#layers.set(Kind, new Kind(this));
    return this.#layers.get(Kind) as Layer;
  }
}
