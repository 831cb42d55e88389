// The quads of every chunk in one buffer.
import { FulgurError } from '../core/errors.js';
import { RangeAllocator } from '../core/range-allocator.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import type { ChunkMesh } from '../world/chunk-mesher.js';
import { QUAD_WORDS } from '../world/mesher.js';

const QUAD_BYTES = 4 * QUAD_WORDS;

export interface StoredMesh extends ChunkMesh {
  readonly firstQuad: number;
  /** Its index in the table of mesh origins, which each quad carries above its id. */
  readonly slot: number;
}

export class QuadStore {
  /** Counts the changes. */
  revision = 0;
  readonly meshes = new Map<string, StoredMesh>();
  readonly quads: GrowingBuffer;
  readonly origins: GrowingBuffer;
  readonly #queue: GPUQueue;
  readonly #maxQuads: number;
  /** Changes that did not fit, and wait until they do. */
  readonly #waiting = new Map<string, ChunkMesh | undefined>();
  #quadRanges = new RangeAllocator();
  readonly #slots = new RangeAllocator();

  constructor(resources: Resources) {
    this.#maxQuads = Math.floor(resources.device.limits.maxStorageBufferBindingSize / QUAD_BYTES);
    this.#queue = resources.device.queue;
    this.quads = new GrowingBuffer(resources, 'quads', 'storage', 65536 * QUAD_BYTES);
    this.origins = new GrowingBuffer(resources, 'mesh origins', 'storage', 1024 * 16);
  }

  /** Every quad's index is below this. */
  get quadEnd(): number {
    return this.#quadRanges.end;
  }

  /** While the quads are too many it throws, and keeps the changes for later. */
  apply(changes: ReadonlyMap<string, ChunkMesh | undefined>): void {
    for (const [key, mesh] of changes) {
      if (mesh || this.meshes.has(key)) this.#waiting.set(key, mesh);
      else this.#waiting.delete(key);
    }
    if (this.#waiting.size === 0) return;
    this.#checkRoom();
    this.revision++;
    const added: StoredMesh[] = [];
    for (const [key, mesh] of this.#waiting) {
      const old = this.meshes.get(key);
      if (old) {
        this.#quadRanges.free(old.firstQuad, old.groupStarts.at(-1)!);
        this.#slots.free(old.slot, 1);
        this.meshes.delete(key);
      }
      if (!mesh) continue;
      added.push(this.#place(mesh));
      this.meshes.set(key, added.at(-1)!);
    }
    this.#waiting.clear();
    const isScattered = this.#quadRanges.end > this.#maxQuads;
    if (isScattered) this.#closeGaps();
    const replaced = [
      isScattered,
      this.quads.reserve(this.#quadRanges.end * QUAD_BYTES),
      this.origins.reserve(this.#slots.end * 16),
    ];
    const uploaded = replaced.includes(true) ? [...this.meshes.values()] : added;
    for (const { quads, firstQuad, slot, box } of uploaded) {
      this.#queue.writeBuffer(this.quads.buffer, firstQuad * QUAD_BYTES, quads);
      this.#queue.writeBuffer(this.origins.buffer, slot * 16, Int32Array.from(box.origin));
    }
  }

  #checkRoom(): void {
    let quads = 0;
    for (const mesh of new Map<string, ChunkMesh | undefined>([...this.meshes, ...this.#waiting]).values())
      quads += mesh?.groupStarts.at(-1) ?? 0;
    if (quads <= this.#maxQuads) return;
    throw new FulgurError(
      'limit-exceeded',
      `The bounds hold ${quads} quads, but this device has room for ${this.#maxQuads}.`,
    );
  }

  #closeGaps(): void {
    this.#quadRanges = new RangeAllocator();
    for (const [key, mesh] of this.meshes)
      this.meshes.set(key, { ...mesh, firstQuad: this.#quadRanges.allocate(mesh.groupStarts.at(-1)!) });
  }

  #place(mesh: ChunkMesh): StoredMesh {
    const quads = mesh.quads.slice();
    const slot = this.#slots.allocate(1);
    for (let word = QUAD_WORDS - 1; word < quads.length; word += QUAD_WORDS) quads[word] |= slot << 16;
    return { ...mesh, quads, slot, firstQuad: this.#quadRanges.allocate(mesh.groupStarts.at(-1)!) };
  }
}
