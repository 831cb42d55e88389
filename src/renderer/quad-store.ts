// The quads of every chunk in one buffer.
import { FulgurError } from '../core/errors.js';
import { RangeAllocator } from '../core/range-allocator.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import type { ChunkMesh } from '../world/chunk-meshes.js';
import { QUAD_WORDS, quadCount } from '../world/quads.js';

const QUAD_BYTES = 4 * QUAD_WORDS;

export interface StoredMesh extends ChunkMesh {
  readonly firstQuad: number;
  /** Its index in the table of mesh origins, which each quad on the GPU carries above its id. */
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
  #staging = new Uint32Array(16384 * QUAD_WORDS);
  #quadCount = 0;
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
    for (const key of this.#waiting.keys()) this.#remove(key);
    this.#add([...this.#waiting]);
    this.#waiting.clear();
  }

  #checkRoom(): void {
    let quads = this.#quadCount;
    for (const [key, mesh] of this.#waiting) quads += quadCount(mesh) - quadCount(this.meshes.get(key));
    if (quads <= this.#maxQuads) return;
    throw new FulgurError(
      'limit-exceeded',
      `The bounds hold ${quads} quads, but this device has room for ${this.#maxQuads}.`,
    );
  }

  #remove(key: string): void {
    const mesh = this.meshes.get(key);
    if (!mesh) return;
    this.#quadRanges.free(mesh.firstQuad, quadCount(mesh));
    this.#slots.free(mesh.slot, 1);
    this.#quadCount -= quadCount(mesh);
    this.meshes.delete(key);
  }

  #add(entries: readonly [string, ChunkMesh | undefined][]): void {
    const added: StoredMesh[] = [];
    for (const [key, mesh] of entries) {
      if (!mesh) continue;
      const { quads, groupStarts, box, opaqueCubes } = mesh;
      const firstQuad = this.#quadRanges.allocate(quadCount(mesh));
      const stored = { quads, groupStarts, box, opaqueCubes, firstQuad, slot: this.#slots.allocate(1) };
      this.#quadCount += quadCount(mesh);
      this.meshes.set(key, stored);
      added.push(stored);
    }
    const isScattered = this.#quadRanges.end > this.#maxQuads;
    if (isScattered) this.#closeGaps();
    const isReplaced = this.quads.reserve(this.#quadRanges.end * QUAD_BYTES);
    this.#upload(isScattered || isReplaced ? [...this.meshes.values()] : added);
    const origins = new Int32Array(4 * this.#slots.end);
    for (const { slot, box } of this.meshes.values())
      for (let axis = 0; axis < 3; axis++) origins[4 * slot + axis] = box.origin[axis];
    this.origins.write(origins);
  }

  #closeGaps(): void {
    this.#quadRanges = new RangeAllocator();
    for (const [key, mesh] of this.meshes)
      this.meshes.set(key, { ...mesh, firstQuad: this.#quadRanges.allocate(quadCount(mesh)) });
  }

  /** Meshes that lie one after another go in one write. */
  #upload(meshes: StoredMesh[]): void {
    let [firstQuad, words] = [0, 0];
    const flush = (): void => {
      if (words > 0) this.#queue.writeBuffer(this.quads.buffer, firstQuad * QUAD_BYTES, this.#staging, 0, words);
    };
    for (const mesh of meshes.sort((a, b) => a.firstQuad - b.firstQuad)) {
      if (mesh.firstQuad !== firstQuad + words / QUAD_WORDS || words + mesh.quads.length > this.#staging.length) {
        flush();
        [firstQuad, words] = [mesh.firstQuad, 0];
        if (mesh.quads.length > this.#staging.length) this.#staging = new Uint32Array(mesh.quads.length);
      }
      words = stage(mesh, this.#staging, words);
    }
    flush();
  }
}

/** Copies a mesh's quads, with its slot added, and returns where they end. */
function stage({ quads, slot }: StoredMesh, staging: Uint32Array, start: number): number {
  const end = start + quads.length;
  staging.set(quads, start);
  for (let word = start + QUAD_WORDS - 1; word < end; word += QUAD_WORDS) staging[word] |= slot << 16;
  return end;
}
