import { boxContains, growBox, isSameBox, NOWHERE, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import { CHUNK_SIDE, CHUNK_SIZE, chunkKey, chunksTouchedBy, wholeChunksOver } from './chunk.js';
import { Mesher, type WholeMesh } from './mesher.js';
import type { Mesh } from './quads.js';
import type { VoxelWorld } from './voxel-world.js';
import type { WorldWatcher } from './watcher.js';

/** The mesh of the part of one chunk that lies in the bounds. Its quads measure from `box.origin`. */
export interface ChunkMesh extends Mesh {
  readonly box: Box;
  /** By these the renderer finds what the mesh hides: at `z + 32 * y` of the whole chunk, a bit for each x that holds one. */
  readonly opaqueCubes?: Int32Array;
}

/** The meshes of whole chunks in and around some bounds. Each is made when first asked for, and kept until an edit. */
export class ChunkMeshes {
  readonly #mesher: Mesher;
  readonly #watcher: WorldWatcher;
  readonly #margin: number;
  readonly #kept = new Map<string, { readonly box: Box; readonly mesh: WholeMesh | undefined }>();
  #bounds = NOWHERE;
  #region = NOWHERE;

  constructor(world: VoxelWorld, { margin = 0, maxSide = CHUNK_SIDE }) {
    this.#mesher = new Mesher(world, maxSide);
    this.#watcher = world.watch(this.#region);
    this.#margin = margin;
  }

  /** Takes in the edits and the place of the bounds. It comes before the other calls. */
  follow(bounds: Box): void {
    for (const key of chunksTouchedBy(this.#watcher.take()).keys()) this.#kept.delete(key);
    if (isSameBox(bounds, this.#bounds)) return;
    this.#bounds = bounds;
    const region = wholeChunksOver(growBox(bounds, this.#margin));
    if (isSameBox(region, this.#region)) return;
    for (const [key, { box }] of this.#kept) if (!boxContains(region, box)) this.#kept.delete(key);
    this.#region = region;
    this.#watcher.region = growBox(region, 1);
  }

  /** Not to be written to or transferred. */
  whole(origin: Vec3): WholeMesh | undefined {
    const key = chunkKey(origin);
    if (!this.#kept.has(key))
      this.#kept.set(key, { box: { origin, size: CHUNK_SIZE }, mesh: this.#mesher.meshChunk(origin) });
    return this.#kept.get(key)!.mesh;
  }

  /** A new mesh of a box within a chunk, out of the whole one. `cutSides` has a bit for each side of it at which the drawn world ends. */
  cut(whole: WholeMesh | undefined, box: Box, cutSides: number): ChunkMesh | undefined {
    const mesh = this.#mesher.meshPart(whole, box, cutSides);
    return mesh && { quads: mesh.quads, groupStarts: mesh.groupStarts, box, opaqueCubes: whole?.opaqueCubes.slice() };
  }
}
