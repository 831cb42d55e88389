// Meshes of the chunks that lie between the bounds and the light. They are never seen, but their shadows are.
// They are whole chunks, also where one reaches into the bounds, so that most small moves change none. But where a game
// brings its own meshes, those alone cast from within the bounds, and such a chunk is cut.
import {
  boxBetween,
  boxContains,
  boxEnd,
  growBox,
  intersectBoxes,
  isSameBox,
  NOWHERE,
  splitBox,
  subtractBox,
  type Box,
} from '../core/box.js';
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

/** A game that meshes elsewhere wants its main thread free, so the chunks come a few a frame. */
const STREAMED_CHUNKS = 2;

interface Caster {
  readonly chunk: Box;
  readonly mesh: WholeMesh;
  /** What of it is left to the bounds' own meshes, as it was last handed out, and the keys that it then took. */
  leftOut?: Box;
  keys: readonly string[];
}

export class OuterCasters {
  readonly #world: VoxelWorld;
  readonly #meshes: ChunkMeshes;
  readonly #watcher: WorldWatcher;
  readonly #isStreamed: boolean;
  #chunks = new Map<string, Box>();
  readonly #stale = new Map<string, Box>();
  readonly #meshed = new Map<string, Caster>();
  #layoutKey = '';

  constructor(world: VoxelWorld, meshes: ChunkMeshes, isStreamed: boolean) {
    this.#world = world;
    this.#meshes = meshes;
    this.#watcher = world.watch(NOWHERE);
    this.#isStreamed = isStreamed;
  }

  /** Without a light there are none. */
  update(bounds: Box, towardsLight: Vec3 | undefined): MeshChanges {
    const changes: MeshChanges = new Map();
    for (const [key, chunk] of chunksTouchedBy(this.#watcher.take()))
      if (this.#chunks.has(key)) this.#stale.set(key, chunk);
    this.#layOut(towardsLight ? layoutTowards(towardsLight, bounds) : { region: NOWHERE, hole: NOWHERE }, changes);
    this.#meshes.follow(bounds);
    let left = this.#isStreamed ? STREAMED_CHUNKS : Infinity;
    for (const [key, box] of this.#stale) {
      if (this.#world.chunkAt(box.origin[0], box.origin[1], box.origin[2]) !== 0 && left-- <= 0) break;
      const mesh = this.#meshes.whole(box.origin);
      this.#drop(key, changes);
      if (mesh) this.#meshed.set(key, { chunk: box, mesh, keys: [] });
    }
    for (const [key, caster] of this.#meshed) this.#handOut(key, caster, bounds, changes);
    return changes;
  }

  #handOut(key: string, caster: Caster, bounds: Box, changes: MeshChanges): void {
    const { chunk, mesh } = caster;
    const isWithin = boxContains(bounds, mesh.content);
    const leftOut = isWithin ? chunk : (this.#isStreamed && intersectBoxes(chunk, bounds)) || NOWHERE;
    if (caster.leftOut && isSameBox(leftOut, caster.leftOut)) return;
    for (const taken of caster.keys) changes.set(taken, undefined);
    const pieces: [string, ChunkMesh | undefined][] =
      leftOut === NOWHERE
        ? [[key, { ...mesh, box: chunk }]]
        : subtractBox(chunk, leftOut).map((piece, at) => [`${key} ${at}`, this.#meshes.cut(mesh, piece, 0)]);
    for (const [taken, piece] of pieces) changes.set(taken, piece);
    [caster.leftOut, caster.keys] = [leftOut, pieces.map(([taken]) => taken)];
  }

  #drop(key: string, changes: MeshChanges): void {
    this.#stale.delete(key);
    for (const taken of this.#meshed.get(key)?.keys ?? []) changes.set(taken, undefined);
    this.#meshed.delete(key);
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
