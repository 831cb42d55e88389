// The coarse light of a view as small pictures, which a 2D canvas smooths as it stretches them.
import type { CoarseLight } from '../lights2d/coarse-light.js';
import { composed, onto, type Affine } from './affine.js';
import { resizeCanvas } from './layer.js';

export type Context2D = OffscreenCanvasRenderingContext2D;

const LEVELS = 1023;
/** By the root of the light, which is fine enough in the dark and far cheaper than a power. */
const BYTES = /* @__PURE__ */ Uint8Array.from({ length: LEVELS + 1 }, (_, root) =>
  Math.round(255 * (root / LEVELS) ** (2 / 2.2)),
);

/** As wgsl/canvas/light_layer.wgsl encodes it, but a 2D canvas has nothing above 1. */
export const byteOf = (light: number): number =>
  light >= 1 ? 255 : light > 0 ? BYTES[(LEVELS * Math.sqrt(light) + 0.5) | 0] : 0;

export function newContext2D(): Context2D {
  return new OffscreenCanvas(1, 1).getContext('2d')!;
}

export function setTransform(context: Context2D, [a, b, c, d, e, f]: Affine): void {
  context.setTransform(a, b, c, d, e, f);
}

export class CpuGround {
  /** From the lattice's points to the picture's pixels. */
  toPicture: Affine = [];
  #light!: CoarseLight;
  /** Kept from frame to frame. The first of them hold the light for `#masks`. */
  readonly #contexts: Context2D[] = [];
  #masks: number[] = [];
  #pixels: ImageData | undefined;

  set(light: CoarseLight, mapToPicture: Affine): void {
    const { origin, zoom } = light.lattice;
    this.toPicture = composed(mapToPicture, onto(origin[0], origin[1], 1 / zoom, 1 / zoom));
    this.#light = light;
    this.#masks = [];
  }

  /** Over the whole picture, with the context's own blend and clip. */
  draw(context: Context2D, mask: number): void {
    const { canvas } = this.#contextFor(mask);
    setTransform(context, this.toPicture);
    context.imageSmoothingEnabled = true;
    context.drawImage(canvas, -0.5, -0.5);
  }

  #contextFor(mask: number): Context2D {
    if (this.#masks.includes(mask)) return this.#contexts[this.#masks.indexOf(mask)];
    const context = (this.#contexts[this.#masks.push(mask) - 1] ??= newContext2D());
    const { columns, rows } = this.#light.lattice;
    if (this.#pixels?.width !== columns || this.#pixels.height !== rows) this.#pixels = new ImageData(columns, rows);
    const [sum, { data }] = [this.#light.sumFor(mask), this.#pixels];
    for (let point = 0; point < columns * rows; point++) {
      for (let channel = 0; channel < 3; channel++) data[4 * point + channel] = byteOf(sum[3 * point + channel]);
      data[4 * point + 3] = 255;
    }
    resizeCanvas(context.canvas, [columns, rows]);
    context.putImageData(this.#pixels, 0, 0);
    return context;
  }
}
