// Gives every quad its patch, and keeps it for as long as remeshing leaves the quad as it was.
import { FulgurError } from '../core/errors.js';
import { add, type Vec3 } from '../core/vector.js';
import type { ChunkMesh } from '../world/chunk-meshes.js';
import type { MeshChanges } from '../world/mesh-set.js';
import { QUAD_WORDS, quadCount, unpackQuad, type Quad } from '../world/quads.js';
import { slotArea, type Atlas, type Slot } from './atlas.js';

export interface Patch extends Quad {
  /** The first cell that the quad touches along u and v, and the quad's own plane along its axis. */
  readonly corner: Vec3;
  readonly cellsU: number;
  readonly cellsV: number;
  /** The key of its chunk. */
  readonly chunk: string;
  readonly slot: Slot;
}

/** A chunk's mesh, and for each of its quads the `place` of its patch. */
export interface PatchedMesh extends ChunkMesh {
  readonly places: Uint32Array<ArrayBuffer>;
}

type Outline = Omit<Patch, 'slot' | 'chunk'>;

/** In world coordinates. */
function outlineOf({ quads, box }: ChunkMesh, index: number): Outline {
  const { face, id, flags, ...local } = unpackQuad(quads, index);
  const [min, max] = [add(local.min, box.origin), add(local.max, box.origin)];
  const corner = min.map((value, axis) => (axis === face >> 1 ? value : Math.floor(value)));
  const [axisU, axisV] = [((face >> 1) + 1) % 3, ((face >> 1) + 2) % 3];
  return {
    face,
    id,
    flags,
    min,
    max,
    corner,
    cellsU: Math.ceil(max[axisU]) - corner[axisU],
    cellsV: Math.ceil(max[axisV]) - corner[axisV],
  };
}

const identity = ({ quads, box }: ChunkMesh, index: number): string =>
  `${quads[QUAD_WORDS * index]},${quads[QUAD_WORDS * index + 1]},${quads[QUAD_WORDS * index + 2]},${quads[QUAD_WORDS * index + 3] & 0xffff},${box.origin.join()}`;

/** The atlas texels that some meshes need. */
export function areaOf(changes: MeshChanges, texelsPerBlock: number): number {
  let area = 0;
  for (const mesh of changes.values()) {
    for (let index = 0; index < quadCount(mesh); index++) {
      const { cellsU, cellsV } = outlineOf(mesh!, index);
      area += slotArea(cellsU, cellsV, texelsPerBlock);
    }
  }
  return area;
}

export interface PatchEvents {
  added(patch: Patch): void;
  removed(patch: Patch): void;
}

export class PatchSet {
  readonly meshes = new Map<string, PatchedMesh>();
  /** By chunk key, in the order of the mesh's quads. */
  readonly patches = new Map<string, Patch[]>();
  readonly #atlas: Atlas;
  readonly #events: PatchEvents;

  constructor(atlas: Atlas, events: PatchEvents) {
    this.#atlas = atlas;
    this.#events = events;
  }

  /** Replaces a chunk's mesh. If the atlas is full it throws, and leaves the chunk without one. */
  replace(key: string, mesh: ChunkMesh | undefined): PatchedMesh | undefined {
    const before = this.meshes.get(key);
    const leaving = new Map(this.patches.get(key)?.map((patch, index) => [identity(before!, index), patch]));
    const unused = new Set(this.patches.get(key));
    const kept = Array.from({ length: quadCount(mesh) }, (_, index) => {
      const patch = leaving.size > 0 ? leaving.get(identity(mesh!, index)) : undefined;
      return patch && unused.delete(patch) ? patch : undefined;
    });
    // First, so that the new patches need no room beside those that they replace.
    this.#remove(unused);
    this.meshes.delete(key);
    this.patches.delete(key);
    if (!mesh) return undefined;
    const added: Patch[] = [];
    const patches = kept.map((old, index) => {
      if (old) return old;
      const outline = outlineOf(mesh, index);
      const slot = this.#atlas.allocate(outline.cellsU, outline.cellsV);
      if (slot) return added[added.push(Object.assign(outline, { chunk: key, slot })) - 1];
      this.#remove([...added, ...kept.filter((patch) => patch !== undefined)]);
      throw new FulgurError(
        'limit-exceeded',
        `The atlas of ${this.#atlas.side}×${this.#atlas.side} texels is full. Lower texelsPerBlock, shrink the bounds, or raise atlasSize if you set it.`,
      );
    });
    for (const patch of added) this.#events.added(patch);
    this.patches.set(key, patches);
    return this.meshes.set(key, { ...mesh, places: Uint32Array.from(patches, ({ slot }) => slot.place) }).get(key);
  }

  #remove(patches: Iterable<Patch>): void {
    for (const patch of patches) {
      this.#atlas.free(patch.slot);
      this.#events.removed(patch);
    }
  }
}
