import { boxVolume, checkBox, growBox, intersectBoxes, splitBox, tilesOf, type Box } from '../core/box.js';
import { checkCell, checkInteger, checkObject } from '../core/checks.js';
import { ChunkMesher, type ChunkMesh } from './chunk-mesher.js';
import { CHUNK_SIDE, CHUNK_SIZE, chunkKey, chunkOriginOf } from './chunk.js';
import { checkWorld, MAX_CHUNKS_PER_CALL, type VoxelWorld } from './voxel-world.js';
import type { WorldWatcher } from './watcher.js';

/** By chunk key: the new mesh, or undefined where there is none any more. */
export type MeshChanges = Map<string, ChunkMesh | undefined>;

function cutSidesOf(part: Box, bounds: Box): number {
  let sides = 0;
  for (let axis = 0; axis < 3; axis++) {
    if (part.origin[axis] === bounds.origin[axis]) sides |= 1 << (2 * axis);
    if (part.origin[axis] + part.size[axis] === bounds.origin[axis] + bounds.size[axis]) sides |= 2 << (2 * axis);
  }
  return sides;
}

/** Whatever keeps a renderer's meshes current. */
export interface MeshSource {
  /** What has changed since the last call. The first call gives every mesh. */
  update(bounds: Box): MeshChanges;
}

/** Follows a world, and meshes again only the chunks whose faces may have changed. It needs no GPU. */
export class MeshSet implements MeshSource {
  readonly #mesher: ChunkMesher;
  readonly #watcher: WorldWatcher;
  /** By chunk key: how the bounds cut the chunk when it was last meshed. */
  #cuts = new Map<string, string>();
  #bounds: Box;
  #meshedBounds: Box | undefined;

  constructor(world: VoxelWorld, bounds: Box, maxSide = CHUNK_SIDE) {
    this.#mesher = new ChunkMesher(checkWorld(world), checkInteger('maxSide', maxSide, 1, CHUNK_SIDE));
    this.#bounds = checkBox('bounds', bounds, 1);
    checkInteger('the number of chunks in bounds', boxVolume(tilesOf(bounds, CHUNK_SIZE)), 1, MAX_CHUNKS_PER_CALL);
    this.#watcher = world.watch(growBox(bounds, 1));
  }

  /** The bounds may move, and keep their first size. */
  update(moved: Pick<Box, 'origin'> = this.#bounds): MeshChanges {
    const place = checkObject('bounds', moved).origin;
    if (checkCell('origin', place).some((start, axis) => start !== this.#bounds.origin[axis]))
      this.#bounds = checkBox('bounds', { origin: place, size: this.#bounds.size });
    const bounds = this.#bounds;
    const changes: MeshChanges = new Map();
    const stale = new Map<string, Box>();
    for (const edit of this.#watcher.take()) {
      const touched = intersectBoxes(growBox(edit, 1), bounds);
      for (const { origin } of touched ? splitBox(touched, CHUNK_SIZE) : []) {
        stale.set(chunkKey(origin), intersectBoxes({ origin: chunkOriginOf(origin), size: CHUNK_SIZE }, bounds)!);
      }
    }
    if (bounds !== this.#meshedBounds) {
      const before = this.#cuts;
      this.#cuts = new Map();
      for (const part of splitBox(bounds, CHUNK_SIZE)) {
        const [key, cut] = [chunkKey(part.origin), [part.origin, part.size, cutSidesOf(part, bounds)].join()];
        this.#cuts.set(key, cut);
        if (before.get(key) !== cut) stale.set(key, part);
      }
      for (const key of before.keys()) if (!this.#cuts.has(key)) changes.set(key, undefined);
      this.#meshedBounds = bounds;
      this.#watcher.region = growBox(bounds, 1);
    }
    for (const [key, part] of stale) changes.set(key, this.#mesher.mesh(part, cutSidesOf(part, bounds)));
    return changes;
  }
}
