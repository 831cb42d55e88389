import type { Box } from '../core/box.js';
import type { Block } from '../world/block.js';
import type { Chunk } from '../world/chunk.js';
import type { VoxelWorld, WorldView } from '../world/voxel-world.js';
import { WorldWatcher } from '../world/watcher.js';

/** The world as the twin's planner sees it: all its blocks, but only the edits that the queues have left. */
export class LeftEdits implements WorldView {
  readonly #world: VoxelWorld;
  readonly #watchers: WorldWatcher[] = [];

  constructor(world: VoxelWorld) {
    this.#world = world;
  }

  get palette(): readonly Block[] {
    return this.#world.palette;
  }

  chunkAt(x: number, y: number, z: number): Chunk {
    return this.#world.chunkAt(x, y, z);
  }

  chunkFloorsAt(x: number, z: number): number[] {
    return this.#world.chunkFloorsAt(x, z);
  }

  watch(region: Box): WorldWatcher {
    const watcher = new WorldWatcher(region);
    this.#watchers.push(watcher);
    return watcher;
  }

  add(edits: readonly Box[]): void {
    for (const watcher of this.#watchers) for (const edit of edits) watcher.record(edit);
  }
}
