// A BouncedLight's index and faces on the GPU. They grow with the number of faces, and keep what they hold.
import { FACE_LIGHT } from '../../wgsl/bounce/field.wgsl';
import { constants } from '../../wgsl/bounce/index.wgsl';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import { ROW_WORDS, type FaceIndex, type Move } from './face-index.js';
import { KEY_WORDS } from './scan.js';

const WIDTH = constants.BOUNCE_TEXTURE_WIDTH;
const FACES_PER_ROW = WIDTH / 2;
const GROWTH = 1.25;

export function maxFacesOn({ limits }: GPUDevice): number {
  const rows = Math.floor(
    Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize) / FACE_LIGHT.size / FACES_PER_ROW,
  );
  return FACES_PER_ROW * Math.min(rows, limits.maxTextureDimension2D);
}

interface FaceStorage {
  readonly keys: GPUBuffer;
  readonly faces: GPUBuffer;
  readonly lightOut: GPUTexture;
}

export class BounceStorage {
  /** The index is kept twice: kernels read a buffer faster, and other engines can only be given a texture. */
  readonly index: GrowingBuffer;
  indexTexture: GPUTexture;
  byFace: FaceStorage;
  readonly #resources: Resources;

  constructor(resources: Resources) {
    this.#resources = resources;
    this.index = new GrowingBuffer(resources, 'index', 'storage', 4 * ROW_WORDS);
    this.indexTexture = this.#createTexture('index', 1);
    this.byFace = this.#createFaces(1);
  }

  uploadIndex({ words, changedRows }: FaceIndex): void {
    const { queue } = this.#resources.device;
    const rows = words.length / ROW_WORDS;
    const hasGrown = rows > this.indexTexture.height;
    if (hasGrown) {
      this.#resources.release(this.indexTexture);
      this.indexTexture = this.#createTexture('index', rows);
      this.index.reserve(words.byteLength);
    }
    for (const row of hasGrown ? Array(rows).keys() : changedRows) {
      const part = words.subarray(row * ROW_WORDS, (row + 1) * ROW_WORDS);
      queue.writeBuffer(this.index.buffer, 4 * row * ROW_WORDS, part);
      queue.writeTexture({ texture: this.indexTexture, origin: [0, row] }, part, {}, [WIDTH]);
    }
    changedRows.clear();
  }

  uploadKeys(moves: readonly Move[], faceEnd: number): void {
    const { device } = this.#resources;
    const before = this.byFace;
    if (faceEnd > before.lightOut.height * FACES_PER_ROW) {
      this.byFace = this.#createFaces(Math.ceil(Math.min(GROWTH * faceEnd, maxFacesOn(device)) / FACES_PER_ROW));
      // At once, since the old ones may only be destroyed after their last submit.
      const encoder = device.createCommandEncoder();
      for (const name of ['keys', 'faces'] as const)
        encoder.copyBufferToBuffer(before[name], 0, this.byFace[name], 0, before[name].size);
      encoder.copyTextureToTexture({ texture: before.lightOut }, { texture: this.byFace.lightOut }, [
        WIDTH,
        before.lightOut.height,
      ]);
      device.queue.submit([encoder.finish()]);
      for (const owned of [before.keys, before.faces, before.lightOut]) this.#resources.release(owned);
    }
    for (const { firstFace, keys } of moves)
      device.queue.writeBuffer(this.byFace.keys, 4 * KEY_WORDS * firstFace, keys);
  }

  #createTexture(name: string, rows: number, usage = 0): GPUTexture {
    return this.#resources.texture(name, {
      size: [WIDTH, rows],
      format: 'rgba32uint',
      usage: usage | GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
  }

  #createFaces(rows: number): FaceStorage {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    return {
      keys: this.#resources.buffer('keys', 4 * KEY_WORDS * FACES_PER_ROW * rows, usage),
      faces: this.#resources.buffer('faces', FACE_LIGHT.size * FACES_PER_ROW * rows, usage),
      lightOut: this.#createTexture('light', rows, GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC),
    };
  }
}
