// Glass from far to near. A line of sight enters cells in the order of their distance along the three axes together, and
// chunks likewise. So a chunk is sorted by itself, and only when the cell of it that is nearest the eye changes.
import { RangeAllocator } from '../core/range-allocator.js';
import { clamp } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { QUAD_CORNERS } from '../gpu/quad-indices.js';
import type { Resources } from '../gpu/resources.js';
import { CHUNK_SIDE } from '../world/chunk.js';
import { QUAD_GROUPS, QUAD_WORDS, SUBCELL } from '../world/quads.js';
import type { QuadStore, StoredMesh } from './quad-store.js';
import { quadsIn, type VisibleQuads } from './visible-quads.js';

const QUAD_INDEX_BYTES = 6 * 4;

interface SortedMesh {
  /** In quads, within the index buffer. */
  readonly start: number;
  readonly count: number;
  /** The x, y and z of each quad's block. */
  readonly cells: Uint8Array;
  sortedFrom?: string;
}

function cellsOf(mesh: StoredMesh): Uint8Array {
  const { quads } = mesh;
  const cells = new Uint8Array(3 * quadsIn(mesh, QUAD_GROUPS.glass));
  for (let index = 0; 3 * index < cells.length; index++) {
    const at = QUAD_WORDS * (mesh.groupStarts[QUAD_GROUPS.glass] + index);
    const face = (quads[at + 1] >> 16) & 7;
    // A face that points up its axis belongs to the cell behind it.
    cells[3 * index] = ((quads[at] & 0xffff) - Number(face === 1)) / SUBCELL;
    cells[3 * index + 1] = ((quads[at] >>> 16) - Number(face === 3)) / SUBCELL;
    cells[3 * index + 2] = ((quads[at + 1] & 0xffff) - Number(face === 5)) / SUBCELL;
  }
  return cells;
}

/** A counting sort, into `indices`. */
function sortFrom(nearest: Vec3, { cells, count }: SortedMesh, indices: Int32Array): void {
  const [x, y, z] = Int32Array.from(nearest);
  const distances = new Uint8Array(count);
  const starts = new Int32Array(3 * CHUNK_SIDE);
  for (let quad = 0; quad < count; quad++) {
    const away = Math.abs(cells[3 * quad] - x) + Math.abs(cells[3 * quad + 1] - y) + Math.abs(cells[3 * quad + 2] - z);
    distances[quad] = away;
    starts[away]++;
  }
  for (let away = 0, left = count; away < starts.length; away++) starts[away] = left -= starts[away];
  const [a, b, c, d, e, f] = QUAD_CORNERS;
  for (let quad = 0; quad < count; quad++) {
    const at = 6 * starts[distances[quad]]++;
    indices[at] = 4 * quad + a;
    indices[at + 1] = 4 * quad + b;
    indices[at + 2] = 4 * quad + c;
    indices[at + 3] = 4 * quad + d;
    indices[at + 4] = 4 * quad + e;
    indices[at + 5] = 4 * quad + f;
  }
}

function chunksBetween(eye: Vec3, { box }: StoredMesh): number {
  const along = (axis: number): number =>
    Math.abs(Math.floor(box.origin[axis] / CHUNK_SIDE) - Math.floor(eye[axis] / CHUNK_SIDE));
  return along(0) + along(1) + along(2);
}

export class GlassOrder {
  readonly #queue: GPUQueue;
  readonly #indices: GrowingBuffer;
  readonly #ranges = new RangeAllocator();
  readonly #sorted = new Map<StoredMesh, SortedMesh>();
  #staging = new Int32Array(0);
  #storeRevision = 0;
  #farToNear: StoredMesh[] = [];

  constructor(resources: Resources) {
    this.#queue = resources.device.queue;
    this.#indices = new GrowingBuffer(resources, 'glass order', 'indices', 4096 * QUAD_INDEX_BYTES);
  }

  update(store: QuadStore, { eye, meshes }: VisibleQuads): void {
    if (store.revision !== this.#storeRevision) this.#dropReplaced(store);
    this.#farToNear = meshes
      .filter((mesh) => quadsIn(mesh, QUAD_GROUPS.glass) > 0)
      .sort((a, b) => chunksBetween(eye, b) - chunksBetween(eye, a));
    for (const mesh of this.#farToNear.filter((each) => !this.#sorted.has(each))) {
      const count = quadsIn(mesh, QUAD_GROUPS.glass);
      this.#sorted.set(mesh, { start: this.#ranges.allocate(count), count, cells: cellsOf(mesh) });
    }
    if (this.#indices.reserve(this.#ranges.end * QUAD_INDEX_BYTES))
      for (const sorted of this.#sorted.values()) sorted.sortedFrom = undefined;
    for (const mesh of this.#farToNear) {
      const sorted = this.#sorted.get(mesh)!;
      const nearest = mesh.box.origin.map((start, axis) =>
        clamp(Math.floor(eye[axis]) - start, 0, mesh.box.size[axis] - 1),
      );
      if (sorted.sortedFrom === nearest.join()) continue;
      if (this.#staging.length < 6 * sorted.count) this.#staging = new Int32Array(6 * sorted.count);
      sortFrom(nearest, sorted, this.#staging);
      this.#queue.writeBuffer(
        this.#indices.buffer,
        sorted.start * QUAD_INDEX_BYTES,
        this.#staging,
        0,
        6 * sorted.count,
      );
      sorted.sortedFrom = nearest.join();
    }
  }

  draw(pass: GPURenderPassEncoder): void {
    pass.setIndexBuffer(this.#indices.buffer, 'uint32');
    for (const mesh of this.#farToNear) {
      const { start, count } = this.#sorted.get(mesh)!;
      pass.drawIndexed(6 * count, 1, 6 * start, 4 * (mesh.firstQuad + mesh.groupStarts[QUAD_GROUPS.glass]));
    }
  }

  #dropReplaced(store: QuadStore): void {
    const current = new Set(store.meshes.values());
    for (const [mesh, { start, count }] of this.#sorted) {
      if (current.has(mesh)) continue;
      this.#ranges.free(start, count);
      this.#sorted.delete(mesh);
    }
    this.#storeRevision = store.revision;
  }
}
