import type { Resources } from './resources.js';

/** A buffer that the CPU rewrites whole, and that is replaced by a larger one when the data outgrows it. */
export class GrowingBuffer {
  buffer: GPUBuffer;
  readonly #resources: Resources;
  readonly #allocate: (size: number) => GPUBuffer;

  constructor(resources: Resources, name: string, kind: 'storage' | 'uniform' | 'indices', initialSize: number) {
    this.#resources = resources;
    this.#allocate = (size) => resources[kind](name, size);
    this.buffer = this.#allocate(initialSize);
  }

  /** Makes room for `size` bytes. Returns true if that replaced the buffer, which loses its contents and bindings. */
  reserve(size: number): boolean {
    if (size <= this.buffer.size) return false;
    const limit = this.#resources.device.limits.maxStorageBufferBindingSize;
    const grown = this.#allocate(Math.max(size, Math.min(2 * this.buffer.size, limit)));
    this.#resources.release(this.buffer);
    this.buffer = grown;
    return true;
  }

  /** It may replace `buffer`. */
  write(data: AllowSharedBufferSource): void {
    this.reserve(data.byteLength);
    // Deno crashes on an empty write.
    if (data.byteLength > 0) this.#resources.device.queue.writeBuffer(this.buffer, 0, data);
  }
}
