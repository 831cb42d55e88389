// Meshes of the blocks that lie between the bounds and the light. They are never seen, but their shadows are.
import { boxBetween, boxEnd, growBox, intersectBoxes, splitBox, subtractBox, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { ChunkMesher } from '../world/chunk-mesher.js';
import { CHUNK_SIZE } from '../world/chunk.js';
import type { MeshChanges } from '../world/mesh-set.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { WorldWatcher } from '../world/watcher.js';

/** Blocks this far outside the bounds still cast. */
export const CASTER_MARGIN = 64;

const keyOf = ({ origin, size }: Box): string => [origin, size].join();

function regionTowards(light: Vec3, bounds: Box): Box {
  return boxBetween(
    bounds.origin.map((start, axis) => start - CASTER_MARGIN * Number(axis !== 1 && light[axis] < 0)),
    boxEnd(bounds).map((end, axis) => end + CASTER_MARGIN * Number(axis === 1 || light[axis] > 0)),
  );
}

export class OuterCasters {
  readonly #world: VoxelWorld;
  readonly #mesher: ChunkMesher;
  readonly #watcher: WorldWatcher;
  readonly #chunksPerUpdate: number;
  /** The pieces of chunks that make up the margin. */
  #parts = new Map<string, Box>();
  readonly #stale = new Map<string, Box>();
  #layout = '';

  constructor(world: VoxelWorld, chunksPerUpdate: number) {
    this.#world = world;
    this.#mesher = new ChunkMesher(world);
    this.#watcher = world.watch({ origin: [0, 0, 0], size: [0, 0, 0] });
    this.#chunksPerUpdate = chunksPerUpdate;
  }

  /** Without a light there are none. */
  update(bounds: Box, towardsLight: Vec3 | undefined): MeshChanges {
    const changes: MeshChanges = new Map();
    for (const edit of this.#watcher.take()) {
      const touched = growBox(edit, 1);
      for (const [key, part] of this.#parts) if (intersectBoxes(part, touched)) this.#stale.set(key, part);
    }
    this.#layOut(bounds, towardsLight ? regionTowards(towardsLight, bounds) : bounds, changes);
    let left = this.#chunksPerUpdate;
    for (const [key, part] of this.#stale) {
      if (this.#world.chunkAt(part.origin[0], part.origin[1], part.origin[2]) !== 0 && left-- <= 0) break;
      changes.set(key, this.#mesher.mesh(part));
      this.#stale.delete(key);
    }
    return changes;
  }

  #layOut(bounds: Box, region: Box, changes: MeshChanges): void {
    const layout = `${keyOf(bounds)} ${keyOf(region)}`;
    if (layout === this.#layout) return;
    const before = this.#parts;
    const parts = subtractBox(region, bounds).flatMap((slab) => splitBox(slab, CHUNK_SIZE));
    this.#parts = new Map(parts.map((part) => [keyOf(part), part]));
    for (const [key, part] of this.#parts) if (!before.delete(key)) this.#stale.set(key, part);
    for (const key of before.keys()) {
      changes.set(key, undefined);
      this.#stale.delete(key);
    }
    this.#watcher.region = growBox(region, 1);
    this.#layout = layout;
  }
}
