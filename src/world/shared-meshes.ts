import type { Box } from '../core/box.js';
import type { ChunkMesh } from './chunk-meshes.js';
import type { MeshChanges, MeshSource } from './mesh-set.js';

/** One source of meshes for several followers, each of which may look when it likes. */
export class SharedMeshes {
  readonly #source: MeshSource;
  readonly #meshes = new Map<string, ChunkMesh>();
  #revision = 0;

  constructor(source: MeshSource) {
    this.#source = source;
  }

  /** Takes in what the source has changed. */
  update(bounds: Box): void {
    for (const [key, mesh] of this.#source.update(bounds)) {
      if (mesh) this.#meshes.set(key, mesh);
      else this.#meshes.delete(key);
      this.#revision++;
    }
  }

  /** A source whose first `update` gives every mesh, and each later one what has changed since. */
  follow(): { update(): MeshChanges } {
    let [seen, seenRevision] = [new Map<string, ChunkMesh>(), 0];
    return {
      update: () => {
        const changes: MeshChanges = new Map();
        if (seenRevision === this.#revision) return changes;
        for (const key of seen.keys()) if (!this.#meshes.has(key)) changes.set(key, undefined);
        for (const [key, mesh] of this.#meshes) if (seen.get(key) !== mesh) changes.set(key, mesh);
        [seen, seenRevision] = [new Map(this.#meshes), this.#revision];
        return changes;
      },
    };
  }
}
