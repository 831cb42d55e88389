// Meshes of the blocks that lie between the bounds and the light. They are never seen, but their shadows are.
import { boxBetween, boxEnd, growBox, intersectBoxes, splitBox, subtractBox, tilesOf, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { ChunkMesher } from '../world/chunk-mesher.js';
import { CHUNK_SIDE, CHUNK_SIZE, chunkKey, chunkOriginOf } from '../world/chunk.js';
import type { MeshChanges } from '../world/mesh-set.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { WorldWatcher } from '../world/watcher.js';

/** Blocks at least this far outside the bounds still cast. */
export const CASTER_MARGIN = 64;

const keyOf = ({ origin, size }: Box): string => [origin, size].join();

/** Its far sides lie between chunks, so that a small move changes only the parts that touch the bounds. */
function regionTowards(light: Vec3, bounds: Box): Box {
  const chunks = tilesOf(growBox(bounds, CASTER_MARGIN), CHUNK_SIZE);
  return boxBetween(
    bounds.origin.map((start, axis) => (axis !== 1 && light[axis] < 0 ? CHUNK_SIDE * chunks.origin[axis] : start)),
    boxEnd(bounds).map((end, axis) => (axis === 1 || light[axis] > 0 ? CHUNK_SIDE * boxEnd(chunks)[axis] : end)),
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
    // A part keeps its key when its box changes, and so its old mesh until the new one is made.
    this.#parts = new Map(
      splitBox(region, CHUNK_SIZE).flatMap((piece) =>
        subtractBox(piece, bounds).map((part, at) => [`${chunkKey(chunkOriginOf(piece.origin))} ${at}`, part] as const),
      ),
    );
    for (const [key, part] of this.#parts) {
      if (!before.has(key) || keyOf(before.get(key)!) !== keyOf(part)) this.#stale.set(key, part);
      before.delete(key);
    }
    for (const key of before.keys()) {
      changes.set(key, undefined);
      this.#stale.delete(key);
    }
    this.#watcher.region = growBox(region, 1);
    this.#layout = layout;
  }
}
