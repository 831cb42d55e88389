// The table of optics as wgsl/grid/cells.wgsl reads it.
import { constants } from '../../wgsl/grid/cells.wgsl';
import { withRoomFor } from '../core/room.js';
import type { Vec3 } from '../core/vector.js';
import { SUBCELL } from '../world/quads.js';
import { TINT_STEPS, type Optics } from './optics.js';
import type { TexelStore } from './texel-store.js';

const { TRACE_TABLE_WIDTH: WIDTH, TRACE_FIRST_BOX } = constants;
/** Blocks of one shape share its boxes, so few palettes need more. */
const INITIAL_BOX_LINES = 8;

const packTriple = (values: Vec3, steps: number): number =>
  Math.round(values[0] * steps) | (Math.round(values[1] * steps) << 10) | (Math.round(values[2] * steps) << 20);

function mediumTexel({ water, isPane }: Optics): number[] {
  if (!water) return [0, 0, 0, Number(isPane)];
  const bytes = water.color.map((value, channel) => Math.round(255 * (channel < 3 ? Math.sqrt(value) : value)));
  const look = bytes.reduceRight((word, byte) => (word << 8) | byte);
  return [look || 1, water.level * SUBCELL, water.id, 0];
}

/** Four words a texel, which fill whole lines of the texture. */
class Texels {
  words = new Uint32Array(0);
  count = 0;

  push(texel: readonly number[]): void {
    this.words = withRoomFor(this.words, 4 * WIDTH * Math.ceil((this.count + 1) / WIDTH));
    this.words.set(texel, 4 * this.count);
    this.count++;
  }
}

export class OpticsTexture<Texture> {
  /** `update` may replace it by a larger one. */
  texture: Texture;
  readonly #store: TexelStore<Texture>;
  #boxLines = INITIAL_BOX_LINES;
  readonly #rows = new Texels();
  readonly #boxes = new Texels();
  readonly #firstBoxes = new Map<string, number>();

  constructor(store: TexelStore<Texture>) {
    this.#store = store;
    this.texture = this.#createTexture();
  }

  update(table: readonly Optics[]): void {
    let [firstRow, firstBox] = [this.#rows.count, this.#boxes.count];
    if (firstRow === table.length) return;
    for (const optics of table.slice(firstRow)) this.#add(optics);
    if (this.#boxes.count > WIDTH * this.#boxLines) {
      this.#store.release(this.texture);
      this.#boxLines = Math.ceil((2 * this.#boxes.count) / WIDTH);
      this.texture = this.#createTexture();
      [firstRow, firstBox] = [0, 0];
    }
    this.#upload(this.#rows, firstRow, 0);
    this.#upload(this.#boxes, firstBox, TRACE_FIRST_BOX / WIDTH);
  }

  #add(optics: Optics): void {
    const { tint, tintsCell, isCutout, boxes, mask } = optics;
    const flags = (Number(tintsCell) << 30) | (Number(isCutout) << 31);
    this.#rows.push([packTriple(tint, TINT_STEPS) | flags, (this.#placeOf(optics) << 8) | boxes.length, ...mask]);
  }

  #placeOf(optics: Optics): number {
    const texels = optics.boxes.map(({ min, max, stops }) => [
      packTriple(min, SUBCELL),
      packTriple(max, SUBCELL),
      Number(stops),
    ]);
    texels.push(mediumTexel(optics));
    const key = texels.join();
    if (!this.#firstBoxes.has(key)) {
      this.#firstBoxes.set(key, TRACE_FIRST_BOX + this.#boxes.count);
      for (const texel of texels) this.#boxes.push(texel);
    }
    return this.#firstBoxes.get(key)!;
  }

  /** The lines that hold the texels from `first` on. */
  #upload({ words, count }: Texels, first: number, baseLine: number): void {
    if (first === count) return;
    const line = Math.floor(first / WIDTH);
    const size = [WIDTH, Math.ceil(count / WIDTH) - line];
    this.#store.write(this.texture, [0, baseLine + line], size, words.subarray(4 * WIDTH * line));
  }

  #createTexture(): Texture {
    return this.#store.create('optics', [WIDTH, TRACE_FIRST_BOX / WIDTH + this.#boxLines]);
  }
}
