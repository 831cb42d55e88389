// Which chunks may lie under water. The others are drawn without the code of caustics.
import { boxEnd, type Box } from '../core/box.js';
import { CHUNK_SIDE } from '../world/chunk.js';
import { QUAD_GROUPS, unpackQuad } from '../world/quads.js';
import type { QuadStore, StoredMesh } from './quad-store.js';
import { quadsIn } from './visible-quads.js';

/** It wraps round, far past the width of any bounds. */
const columnAt = (x: number, z: number): number =>
  (Math.floor(x / CHUNK_SIDE) & 0x7fff) | ((Math.floor(z / CHUNK_SIDE) & 0x7fff) << 15);

/** The columns of chunks that a mesh's water lies in or against. */
function columnsOf({ quads, groupStarts, box }: StoredMesh): number[] {
  const [low, high] = [[...box.size], [0, 0, 0]];
  for (let index = groupStarts[QUAD_GROUPS.water]; index < groupStarts[QUAD_GROUPS.water + 1]; index++) {
    const { min, max } = unpackQuad(quads, index);
    for (const axis of [0, 2])
      [low[axis], high[axis]] = [Math.min(low[axis], min[axis]), Math.max(high[axis], max[axis])];
  }
  const [xs, zs] = [0, 2].map((axis) => [low[axis] - 1, low[axis], high[axis]].map((at) => box.origin[axis] + at));
  return xs.flatMap((x) => zs.map((z) => columnAt(x, z)));
}

export class SunkenChunks {
  readonly #columns = new WeakMap<StoredMesh, number[]>();
  /** By column of chunks: a height that no water in it is above. */
  readonly #tops = new Map<number, number>();
  #revision = 0;

  get isEmpty(): boolean {
    return this.#tops.size === 0;
  }

  update(store: QuadStore): void {
    if (store.revision === this.#revision) return;
    this.#revision = store.revision;
    this.#tops.clear();
    for (const mesh of store.meshes.values()) {
      if (quadsIn(mesh, QUAD_GROUPS.water) === 0) continue;
      if (!this.#columns.has(mesh)) this.#columns.set(mesh, columnsOf(mesh));
      const top = boxEnd(mesh.box)[1];
      for (const column of this.#columns.get(mesh)!)
        this.#tops.set(column, Math.max(top, this.#tops.get(column) ?? top));
    }
  }

  /** For a box within one chunk. */
  holds({ origin: [x, y, z] }: Box): boolean {
    return !this.isEmpty && y < (this.#tops.get(columnAt(x, z)) ?? y);
  }
}
