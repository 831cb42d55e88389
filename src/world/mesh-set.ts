import {
  boxVolume,
  checkBox,
  growBox,
  intersectBoxes,
  isSameBox,
  splitBox,
  subtractBox,
  tilesOf,
  type Box,
} from '../core/box.js';
import { checkCell, checkInteger, checkObject } from '../core/checks.js';
import { add, scale, subtract } from '../core/vector.js';
import { ChunkMeshes, type ChunkMesh } from './chunk-meshes.js';
import { CHUNK_SIDE, CHUNK_SIZE, chunkKey, chunksTouchedBy, wholeChunksOver } from './chunk.js';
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

/** Boxes that touch every chunk which a move adds, removes or cuts in another place. */
function recutBy(before: Box, after: Box): Box[] {
  const isMoved = before.origin.map((start, axis) =>
    Number(start !== after.origin[axis] || before.size[axis] !== after.size[axis]),
  );
  const innerOf = ({ origin, size }: Box): Box => ({
    origin: add(origin, isMoved),
    size: subtract(size, scale(isMoved, 2)),
  });
  const unchanged = intersectBoxes(innerOf(before), innerOf(after));
  return [before, after].flatMap((bounds) => (unchanged ? subtractBox(bounds, unchanged) : bounds));
}

function checkChunkCount(bounds: Box): Box {
  checkInteger('the number of chunks in bounds', boxVolume(tilesOf(bounds, CHUNK_SIZE)), 1, MAX_CHUNKS_PER_CALL);
  return bounds;
}

/** Whatever keeps a renderer's meshes current. */
export interface MeshSource {
  /** What has changed since the last call. The first call gives every mesh. */
  update(bounds: Box): MeshChanges;
}

/**
 * Meshes a box of a world in chunks, and after an edit only those whose faces may have changed. It needs no GPU.
 *
 * @example
 * const meshes = new MeshSet(world, bounds);
 * for (const [key, mesh] of meshes.update(bounds)) {
 *   if (mesh) chunks.set(key, mesh);
 *   else chunks.delete(key);
 * }
 */
export class MeshSet implements MeshSource {
  readonly #chunks: ChunkMeshes;
  readonly #watcher: WorldWatcher;
  #bounds: Box;
  #meshedBounds: Box | undefined;

  /** `chunks` are the renderer's. A set that stands alone keeps its own. */
  constructor(world: VoxelWorld, bounds: Box, maxSide = CHUNK_SIDE, /** @internal */ chunks?: ChunkMeshes) {
    this.#chunks =
      chunks ?? new ChunkMeshes(checkWorld(world), { maxSide: checkInteger('maxSide', maxSide, 1, CHUNK_SIDE) });
    this.#bounds = checkChunkCount(checkBox('bounds', bounds, 1));
    this.#watcher = world.watch(this.#bounds);
  }

  /** The bounds may move, and change their size. Without a `size` they keep the last. */
  update(moved: Pick<Box, 'origin'> & Partial<Box> = this.#bounds): MeshChanges {
    const { origin, size = this.#bounds.size } = checkObject('bounds', moved);
    const asked = checkBox('bounds', { origin: checkCell('origin', origin), size }, 1);
    if (!isSameBox(asked, this.#bounds)) this.#bounds = checkChunkCount(asked);
    const [bounds, before] = [this.#bounds, this.#meshedBounds];
    const stale = chunksTouchedBy(this.#watcher.take());
    if (bounds !== before) {
      for (const box of before ? recutBy(before, bounds) : [bounds])
        for (const chunk of splitBox(wholeChunksOver(box), CHUNK_SIZE)) stale.set(chunkKey(chunk.origin), chunk);
      this.#meshedBounds = bounds;
      this.#watcher.region = growBox(wholeChunksOver(bounds), 1);
    }
    this.#chunks.follow(bounds);
    const changes: MeshChanges = new Map();
    for (const [key, chunk] of stale) {
      const part = intersectBoxes(chunk, bounds);
      if (part) changes.set(key, this.#chunks.cut(this.#chunks.whole(chunk.origin), part, cutSidesOf(part, bounds)));
      else if (before && intersectBoxes(chunk, before)) changes.set(key, undefined);
    }
    return changes;
  }
}
