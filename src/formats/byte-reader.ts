import { FulgurError } from '../core/errors.js';

/** Reads little-endian values in order, and names the place where a file ends too soon. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #place: string;
  #offset = 0;

  constructor(bytes: Uint8Array, place: string) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.#place = place;
  }

  get remaining(): number {
    return this.#bytes.length - this.#offset;
  }

  int32(): number {
    return this.#view.getInt32(this.#advance(4), true);
  }

  float32(): number {
    return this.#view.getFloat32(this.#advance(4), true);
  }

  bytes(length: number): Uint8Array {
    const start = this.#advance(length);
    return this.#bytes.subarray(start, start + length);
  }

  text(length: number): string {
    return new TextDecoder().decode(this.bytes(length));
  }

  /** A count, then that many items of at least four bytes each. */
  list<Item>(readItem: () => Item): Item[] {
    const count = this.int32();
    this.#require(4 * count);
    return Array.from({ length: count }, readItem);
  }

  #require(length: number): void {
    if (length >= 0 && length <= this.remaining) return;
    throw new FulgurError(
      'corrupt-file',
      `${this.#place} is truncated or damaged: it asks for ${length} bytes where ${this.remaining} remain.`,
    );
  }

  #advance(length: number): number {
    this.#require(length);
    return (this.#offset += length) - length;
  }
}
