// The quads of every chunk in one buffer, and the draw calls that show those a view can see.
import { boxCentre, type Box } from '../core/box.js';
import { FulgurError } from '../core/errors.js';
import { RangeAllocator } from '../core/range-allocator.js';
import { add, distance, lerp, scale, subtract, type Vec3 } from '../core/vector.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { QUAD_CORNERS, quadIndexBuffer } from '../gpu/quad-indices.js';
import type { Resources } from '../gpu/resources.js';
import type { View } from '../gpu/view.js';
import type { ChunkMesh } from '../world/mesh-set.js';
import { QUAD_WORDS, QUAD_GROUPS, unpackQuad } from '../world/mesher.js';

const QUADS_PER_DRAW = 16384;
const QUAD_BYTES = 4 * QUAD_WORDS;

export interface StoredMesh extends ChunkMesh {
  readonly firstQuad: number;
  /** Its index in the table of mesh origins, which each quad carries above its id. */
  readonly slot: number;
  readonly translucentCentres: readonly Vec3[];
}

/** So far that its lines of sight are as good as parallel. */
const PARALLEL_DISTANCE = 2 ** 24;

/** The point from which a view sees the world, for culling and sorting. */
const vantageOf = ({ position, forward, isParallel }: View): Vec3 =>
  isParallel ? subtract(position, scale(forward, PARALLEL_DISTANCE)) : position;

/** Whether any face in a box that points this way can be turned to the eye. */
const seesFace = (eye: Vec3, { origin, size }: Box, face: number): boolean =>
  face & 1 ? eye[face >> 1] > origin[face >> 1] : eye[face >> 1] < origin[face >> 1] + size[face >> 1];

export class QuadStore {
  /** Counts the changes. */
  revision = 0;
  readonly meshes = new Map<string, StoredMesh>();
  readonly quads: GrowingBuffer;
  readonly origins: GrowingBuffer;
  readonly #queue: GPUQueue;
  readonly #indices: GPUBuffer;
  readonly #sortedIndices: GrowingBuffer;
  readonly #maxQuads: number;
  /** Changes that did not fit, and wait until they do. */
  readonly #waiting = new Map<string, ChunkMesh | undefined>();
  #quadRanges = new RangeAllocator();
  readonly #slots = new RangeAllocator();
  #sortedFrom: Vec3 | undefined;
  #sortedCount = 0;

  constructor(resources: Resources) {
    this.#maxQuads = Math.floor(resources.device.limits.maxStorageBufferBindingSize / QUAD_BYTES);
    this.#queue = resources.device.queue;
    this.quads = new GrowingBuffer(resources, 'quads', 'storage', 65536 * QUAD_BYTES);
    this.origins = new GrowingBuffer(resources, 'mesh origins', 'storage', 1024 * 16);
    this.#sortedIndices = new GrowingBuffer(resources, 'translucent order', 'indices', 4096 * 24);
    this.#indices = quadIndexBuffer(resources, QUADS_PER_DRAW);
  }

  /** Every quad's index is below this. */
  get quadEnd(): number {
    return this.#quadRanges.end;
  }

  /** While the quads are too many it throws, and keeps the changes for later. */
  apply(changes: ReadonlyMap<string, ChunkMesh | undefined>): void {
    for (const [key, mesh] of changes) this.#waiting.set(key, mesh);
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
    this.#sortedFrom = undefined;
  }

  drawOpaque(pass: GPURenderPassEncoder, view: View): void {
    pass.setIndexBuffer(this.#indices, 'uint16');
    const eye = vantageOf(view);
    const visible = [...this.meshes.values()].filter(({ box }) => view.sees(box));
    // Nearer boxes are drawn first, so that the depth test spares the shading of those behind.
    const away = new Map(visible.map((mesh) => [mesh, distance(boxCentre(mesh.box), eye)]));
    for (const { box, firstQuad, groupStarts } of visible.sort((a, b) => away.get(a)! - away.get(b)!)) {
      for (let face = 0; face < 6; face++) {
        if (!seesFace(eye, box, face)) continue;
        for (let quad = groupStarts[face]; quad < groupStarts[face + 1]; quad += QUADS_PER_DRAW) {
          pass.drawIndexed(6 * Math.min(QUADS_PER_DRAW, groupStarts[face + 1] - quad), 1, 0, 4 * (firstQuad + quad));
        }
      }
    }
  }

  /** Draws the translucent quads from far to near. They are sorted again once the eye is in another cell. */
  drawTranslucent(pass: GPURenderPassEncoder, view: View): void {
    const cell = vantageOf(view).map((value) => Math.floor(value) + 0.5);
    if (!this.#sortedFrom || distance(cell, this.#sortedFrom) > 0) this.#sortFrom(cell);
    if (this.#sortedCount === 0) return;
    pass.setIndexBuffer(this.#sortedIndices.buffer, 'uint32');
    pass.drawIndexed(6 * this.#sortedCount);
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
    const { groupStarts, box } = mesh;
    const quads = mesh.quads.slice();
    const slot = this.#slots.allocate(1);
    for (let word = QUAD_WORDS - 1; word < quads.length; word += QUAD_WORDS) quads[word] |= slot << 16;
    const translucentCentres = Array.from(
      { length: groupStarts.at(-1)! - groupStarts[QUAD_GROUPS.cutout] },
      (_, index) => {
        const { min, max } = unpackQuad(quads, groupStarts[QUAD_GROUPS.cutout] + index);
        return add(box.origin, lerp(min, max, 0.5));
      },
    );
    return { ...mesh, quads, slot, firstQuad: this.#quadRanges.allocate(groupStarts.at(-1)!), translucentCentres };
  }

  #sortFrom(eye: Vec3): void {
    const order = [...this.meshes.values()].flatMap(({ firstQuad, groupStarts, translucentCentres }) =>
      translucentCentres.map((centre, index) => ({
        quad: firstQuad + groupStarts[QUAD_GROUPS.cutout] + index,
        away: distance(centre, eye),
      })),
    );
    order.sort((a, b) => b.away - a.away);
    this.#sortedIndices.write(
      new Uint32Array(6 * order.length).map((_, at) => 4 * order[Math.floor(at / 6)].quad + QUAD_CORNERS[at % 6]),
    );
    [this.#sortedFrom, this.#sortedCount] = [eye, order.length];
  }
}
