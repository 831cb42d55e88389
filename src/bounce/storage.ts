// A BouncedLight's index, emitters and faces on the GPU. They grow with the number of faces, and keep what they hold.
import { FACE_LIGHT_BYTES } from '../../wgsl/bounce/field.wgsl';
import { constants } from '../../wgsl/bounce/index.wgsl';
import type { Resources } from '../gpu/resources.js';
import type { Move } from './face-index.js';
import { PAGE_WORDS, type PagedWords } from './paged-words.js';
import { KEY_WORDS } from './scan.js';

const WIDTH = constants.BOUNCE_TEXTURE_WIDTH;
const FACES_PER_ROW = /* @__PURE__ */ (() => WIDTH / constants.BOUNCE_FACE_TEXELS)();
const GROWTH = 1.25;

export function maxFacesOn({ limits }: GPUDevice): number {
  const bytes = Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize);
  return FACES_PER_ROW * Math.min(Math.floor(bytes / FACE_LIGHT_BYTES / FACES_PER_ROW), limits.maxTextureDimension2D);
}

interface FaceStorage {
  readonly keys: GPUBuffer;
  readonly faces: GPUBuffer;
  readonly lightOut: GPUTexture;
}

export class BounceStorage {
  /** The index is kept twice: kernels read a buffer faster, and other engines can only be given a texture. */
  index: GPUBuffer;
  indexTexture: GPUTexture;
  lampNodes: GPUBuffer;
  byFace: FaceStorage;
  readonly #resources: Resources;

  constructor(resources: Resources) {
    this.#resources = resources;
    this.index = this.#createBuffer('index', 4 * PAGE_WORDS);
    this.indexTexture = this.#createTexture('index', 1);
    this.lampNodes = this.#createBuffer('emitters', 4 * PAGE_WORDS);
    this.byFace = this.#createFaces(1);
  }

  uploadIndex(pages: PagedWords): void {
    const { words } = pages;
    if (words.byteLength > this.index.size) {
      this.index = this.#grown(this.index, this.#createBuffer('index', words.byteLength));
      this.indexTexture = this.#grown(this.indexTexture, this.#createTexture('index', words.length / PAGE_WORDS));
    }
    const { queue } = this.#resources.device;
    for (const [first, count] of pages.takeChanges()) {
      const part = words.subarray(first * PAGE_WORDS, (first + count) * PAGE_WORDS);
      queue.writeBuffer(this.index, 4 * first * PAGE_WORDS, part);
      const layout = { bytesPerRow: 4 * PAGE_WORDS };
      queue.writeTexture({ texture: this.indexTexture, origin: [0, first] }, part, layout, [WIDTH, count]);
    }
  }

  uploadEmitters(pages: PagedWords): void {
    const { words } = pages;
    if (words.byteLength > this.lampNodes.size)
      this.lampNodes = this.#grown(this.lampNodes, this.#createBuffer('emitters', words.byteLength));
    const { queue } = this.#resources.device;
    for (const [first, count] of pages.takeChanges())
      queue.writeBuffer(this.lampNodes, 4 * first * PAGE_WORDS, words, first * PAGE_WORDS, count * PAGE_WORDS);
  }

  uploadKeys(moves: readonly Move[], faceEnd: number, mostFaces: number): void {
    const { keys, faces, lightOut } = this.byFace;
    if (faceEnd > lightOut.height * FACES_PER_ROW) {
      const wanted = Math.max(Math.min(GROWTH * faceEnd, mostFaces), faceEnd);
      const larger = this.#createFaces(Math.ceil(wanted / FACES_PER_ROW));
      this.byFace = {
        keys: this.#grown(keys, larger.keys),
        faces: this.#grown(faces, larger.faces),
        lightOut: this.#grown(lightOut, larger.lightOut),
      };
    }
    const { queue } = this.#resources.device;
    for (const move of moves) queue.writeBuffer(this.byFace.keys, 4 * KEY_WORDS * move.firstFace, move.keys);
  }

  /** It is copied at once, since the old one may only be destroyed after its last submit. */
  #grown<Owned extends GPUBuffer | GPUTexture>(before: Owned, after: Owned): Owned {
    const { device } = this.#resources;
    const encoder = device.createCommandEncoder();
    if ('size' in before) encoder.copyBufferToBuffer(before, 0, after as GPUBuffer, 0, before.size);
    else encoder.copyTextureToTexture({ texture: before }, { texture: after as GPUTexture }, [WIDTH, before.height]);
    device.queue.submit([encoder.finish()]);
    this.#resources.release(before);
    return after;
  }

  #createBuffer(name: string, size: number): GPUBuffer {
    return this.#resources.buffer(
      name,
      size,
      GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST,
    );
  }

  #createTexture(name: string, rows: number, usage = 0): GPUTexture {
    return this.#resources.texture(name, {
      size: [WIDTH, rows],
      format: 'rgba32uint',
      usage: usage | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST,
    });
  }

  #createFaces(rows: number): FaceStorage {
    return {
      keys: this.#createBuffer('keys', 4 * KEY_WORDS * FACES_PER_ROW * rows),
      faces: this.#createBuffer('faces', FACE_LIGHT_BYTES * FACES_PER_ROW * rows),
      lightOut: this.#createTexture('light', rows, GPUTextureUsage.STORAGE_BINDING),
    };
  }
}
