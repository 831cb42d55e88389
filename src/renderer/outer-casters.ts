// Meshes of the chunks that lie between the bounds and the light. They are never seen, but their shadows are.
// They are whole chunks, also where one reaches into the bounds, so that most small moves change none.
import { boxBetween, boxContains, boxEnd, growBox, NOWHERE, splitBox, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import type { ChunkMesh, ChunkMeshes } from '../world/chunk-meshes.js';
import { CHUNK_SIDE, CHUNK_SIZE, chunkKey, chunksTouchedBy, wholeChunksOver } from '../world/chunk.js';
import type { MeshChanges } from '../world/mesh-set.js';
import type { WholeMesh } from '../world/mesher.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { WorldWatcher } from '../world/watcher.js';

/** Blocks at least this far outside the bounds still cast. */
export const CASTER_MARGIN = 64;

interface Layout {
  /** The chunks in reach of the bounds, on the side of the light. */
  readonly region: Box;
  /** Those of them that have no cell between the bounds and the light. */
  readonly hole: Box;
}

function layoutTowards(light: Vec3, bounds: Box): Layout {
  const [near, far] = [wholeChunksOver(bounds), wholeChunksOver(growBox(bounds, CASTER_MARGIN))];
  const inside = growBox(wholeChunksOver(growBox(bounds, 1)), -CHUNK_SIDE);
  const reaching = (box: Box): Box =>
    boxBetween(
      near.origin.map((start, axis) => (axis !== 1 && light[axis] < 0 ? box.origin[axis] : start)),
      boxEnd(near).map((end, axis) => (axis === 1 || light[axis] > 0 ? boxEnd(box)[axis] : end)),
    );
  return { region: reaching(far), hole: reaching(inside) };
}

export class OuterCasters {
  readonly #world: VoxelWorld;
  readonly #meshes: ChunkMeshes;
  readonly #watcher: WorldWatcher;
  readonly #chunksPerUpdate: number;
  #chunks = new Map<string, Box>();
  readonly #stale = new Map<string, Box>();
  readonly #meshed = new Map<string, { readonly mesh: ChunkMesh & WholeMesh; casts: boolean }>();
  #layoutKey = '';

  constructor(world: VoxelWorld, meshes: ChunkMeshes, chunksPerUpdate: number) {
    this.#world = world;
    this.#meshes = meshes;
    this.#watcher = world.watch(NOWHERE);
    this.#chunksPerUpdate = chunksPerUpdate;
  }

  /** Without a light there are none. */
  update(bounds: Box, towardsLight: Vec3 | undefined): MeshChanges {
    const changes: MeshChanges = new Map();
    for (const [key, chunk] of chunksTouchedBy(this.#watcher.take()))
      if (this.#chunks.has(key)) this.#stale.set(key, chunk);
    this.#layOut(towardsLight ? layoutTowards(towardsLight, bounds) : { region: NOWHERE, hole: NOWHERE }, changes);
    this.#meshes.follow(bounds);
    let left = this.#chunksPerUpdate;
    for (const [key, box] of this.#stale) {
      if (this.#world.chunkAt(box.origin[0], box.origin[1], box.origin[2]) !== 0 && left-- <= 0) break;
      const mesh = this.#meshes.whole(box.origin);
      this.#drop(key, changes);
      if (mesh) this.#meshed.set(key, { mesh: { ...mesh, box }, casts: false });
    }
    for (const [key, meshed] of this.#meshed) {
      // One that lies wholly within the bounds casts as a part of them.
      const casts = !boxContains(bounds, meshed.mesh.content);
      if (casts !== meshed.casts) changes.set(key, casts ? meshed.mesh : undefined);
      meshed.casts = casts;
    }
    return changes;
  }

  #drop(key: string, changes: MeshChanges): void {
    this.#stale.delete(key);
    if (this.#meshed.delete(key)) changes.set(key, undefined);
  }

  #layOut({ region, hole }: Layout, changes: MeshChanges): void {
    const layoutKey = [region.origin, region.size, hole.origin, hole.size].join();
    if (layoutKey === this.#layoutKey) return;
    const before = this.#chunks;
    const chunks = splitBox(region, CHUNK_SIZE).filter((chunk) => !boxContains(hole, chunk));
    this.#chunks = new Map(chunks.map((chunk) => [chunkKey(chunk.origin), chunk]));
    for (const [key, chunk] of this.#chunks) if (!before.delete(key)) this.#stale.set(key, chunk);
    for (const key of before.keys()) this.#drop(key, changes);
    this.#watcher.region = growBox(region, 1);
    this.#layoutKey = layoutKey;
  }
}
