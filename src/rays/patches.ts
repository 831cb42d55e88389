// Gives every quad its patch, and keeps it for as long as remeshing leaves the quad as it was.
import { FulgurError } from '../core/errors.js';
import { groupBy } from '../core/group.js';
import { add, type Vec3 } from '../core/vector.js';
import type { ChunkMesh } from '../world/chunk-meshes.js';
import type { MeshChanges } from '../world/mesh-set.js';
import { QUAD_GROUPS, QUAD_WORDS, SUBCELL, quadCount, unpackQuad, type Quad } from '../world/quads.js';
import { slotArea, type Atlas, type Slot } from './atlas.js';

/** A box of edited cells or, with a range, the reach of a lamp that came or went. In 256ths of a cell. */
export interface Change {
  readonly low: Vec3;
  readonly high: Vec3;
  readonly range: number;
}

export interface Patch extends Quad {
  /** The cells that the quad touches along u and v. */
  readonly cellsU: number;
  readonly cellsV: number;
  readonly slot: Slot;
  /** Where it is listed. Remeshing moves it. */
  chunk: PatchedChunk;
  index: number;
  /** What it has still to be cast for, if anything. */
  waitsFor: readonly Change[] | undefined;
}

// A patch's extent: the low and the high corner of the cells that it touches, flat on its plane, and its face.
export const EXTENT_HIGH = 3;
export const EXTENT_FACE = 6;
export const EXTENT_WORDS = 7;

/** The patches of one mesh, in the order of its quads. */
export interface PatchedChunk {
  readonly key: string;
  readonly mesh: PatchedMesh;
  readonly patches: Patch[];
  /** In 256ths of a cell from the mesh's origin. They spare the loops over patches a visit to each. */
  readonly extents: Int32Array;
}

/** A chunk's mesh, and for each of its quads the `place` of its patch. */
export interface PatchedMesh extends ChunkMesh {
  readonly places: Uint32Array<ArrayBuffer>;
}

/** The facets of models come last, and take the flood's light. */
const patchCount = (mesh: ChunkMesh | undefined): number => mesh?.groupStarts[QUAD_GROUPS.model] ?? 0;

function extentsOf(mesh: ChunkMesh): Int32Array {
  const { quads } = mesh;
  const extents = new Int32Array(EXTENT_WORDS * patchCount(mesh));
  for (let from = 0, to = 0; to < extents.length; from += QUAD_WORDS, to += EXTENT_WORDS) {
    const face = (extents[to + EXTENT_FACE] = (quads[from + 1] >> 16) & 7);
    for (let turn = 0; turn < 3; turn++) {
      const axis = ((face >> 1) + turn) % 3;
      const start = (quads[from + (axis >> 1)] >> (16 * (axis & 1))) & 0xffff;
      const end = start + ((quads[from + 2] >> (16 * (turn - 1))) & 0xffff);
      extents[to + axis] = turn === 0 ? start : start & -SUBCELL;
      extents[to + EXTENT_HIGH + axis] = turn === 0 ? start : (end + SUBCELL - 1) & -SUBCELL;
    }
  }
  return extents;
}

/** The cells that a patch touches along u, with a `turn` of 1, or along v, with 2. */
export function cellsAlong(extents: Int32Array, patch: number, turn: number): number {
  const at = EXTENT_WORDS * patch;
  const axis = ((extents[at + EXTENT_FACE] >> 1) + turn) % 3;
  return (extents[at + EXTENT_HIGH + axis] - extents[at + axis]) >> 8;
}

/** A quad's corner and face, as one number. */
const placeOf = ({ quads }: ChunkMesh, index: number): number =>
  quads[QUAD_WORDS * index] * 2 ** 19 + (quads[QUAD_WORDS * index + 1] & 0x7ffff);

/** For each quad of a new mesh, the patch of the same quad in the chunk as it was. */
function matchPatches(before: PatchedChunk | undefined, mesh: ChunkMesh | undefined): (Patch | undefined)[] {
  if (!mesh || before?.mesh.box.origin.join() !== mesh.box.origin.join()) return [];
  const byPlace = groupBy(before.patches, ({ index }) => placeOf(before.mesh, index));
  return Array.from({ length: patchCount(mesh) }, (_, index) => {
    const isSame = (patch: Patch): boolean =>
      [1, 2, 3].every(
        (word) => before.mesh.quads[QUAD_WORDS * patch.index + word] === mesh.quads[QUAD_WORDS * index + word],
      );
    const others = byPlace.get(placeOf(mesh, index)) ?? [];
    const at = others.findIndex(isSame);
    return at < 0 ? undefined : others.splice(at, 1)[0];
  });
}

/** The atlas texels that some meshes need. */
export function areaOf(changes: MeshChanges, texelsPerBlock: number): number {
  let area = 0;
  for (const mesh of changes.values()) {
    const extents = mesh && extentsOf(mesh);
    for (let index = 0; extents && index < patchCount(mesh); index++)
      area += slotArea(cellsAlong(extents, index, 1), cellsAlong(extents, index, 2), texelsPerBlock);
  }
  return area;
}

export interface PatchEvents {
  added(patch: Patch): void;
  removed(patch: Patch): void;
}

export class PatchSet {
  readonly meshes = new Map<string, PatchedMesh>();
  readonly chunks = new Map<string, PatchedChunk>();
  readonly #atlas: Atlas;
  readonly #events: PatchEvents;

  constructor(atlas: Atlas, events: PatchEvents) {
    this.#atlas = atlas;
    this.#events = events;
  }

  get all(): Patch[] {
    return [...this.chunks.values()].flatMap(({ patches }) => patches);
  }

  /** Replaces a chunk's mesh. If the atlas is full it throws, and leaves the chunk without one. */
  replace(key: string, mesh: ChunkMesh | undefined): PatchedMesh | undefined {
    const before = this.chunks.get(key);
    const matched = matchPatches(before, mesh);
    const kept = new Set(matched.filter((patch) => patch !== undefined));
    // First, so that the new patches need no room beside those that they replace.
    this.#remove(before?.patches.filter((patch) => !kept.has(patch)) ?? []);
    this.meshes.delete(key);
    this.chunks.delete(key);
    if (!mesh) return undefined;
    const places = new Uint32Array(quadCount(mesh));
    const chunk: PatchedChunk = { key, mesh: { ...mesh, places }, patches: [], extents: extentsOf(mesh) };
    for (let index = 0; index < patchCount(mesh); index++) {
      const patch = matched[index] ?? this.#place(chunk, index);
      if (!patch) {
        this.#remove(new Set([...chunk.patches, ...kept]));
        throw new FulgurError(
          'limit-exceeded',
          `The atlas of ${this.#atlas.side}×${this.#atlas.side} texels is full. Lower texelsPerBlock, shrink the bounds, or raise atlasSize if you set it.`,
        );
      }
      patch.chunk = chunk;
      patch.index = index;
      places[index] = patch.slot.place;
      chunk.patches.push(patch);
    }
    for (const patch of chunk.patches) if (!kept.has(patch)) this.#events.added(patch);
    this.chunks.set(key, chunk);
    this.meshes.set(key, chunk.mesh);
    return chunk.mesh;
  }

  /** Undefined if the atlas is full. */
  #place(chunk: PatchedChunk, index: number): Patch | undefined {
    const [cellsU, cellsV] = [cellsAlong(chunk.extents, index, 1), cellsAlong(chunk.extents, index, 2)];
    const slot = this.#atlas.allocate(cellsU, cellsV);
    const { face, id, flags, min, max } = unpackQuad(chunk.mesh.quads, index);
    const { origin } = chunk.mesh.box;
    return (
      slot && {
        face,
        id,
        flags,
        min: add(min, origin),
        max: add(max, origin),
        cellsU,
        cellsV,
        slot,
        chunk,
        index,
        waitsFor: undefined,
      }
    );
  }

  #remove(patches: Iterable<Patch>): void {
    for (const patch of patches) {
      this.#atlas.free(patch.slot);
      this.#events.removed(patch);
    }
  }
}
