import type { Resources } from '../gpu/resources.js';

/** What every device can hold. */
export const MAX_SIDE = 8192;

/** A pass that starts from clear pictures. */
export function beginPainting(encoder: GPUCommandEncoder, ...pictures: GPUTexture[]): GPURenderPassEncoder {
  return encoder.beginRenderPass({
    colorAttachments: pictures.map((picture) => ({ view: picture.createView(), loadOp: 'clear', storeOp: 'store' })),
  });
}

/** A picture that is drawn beside another renderer, for it to sample. Engines offer no way into their own passes. */
export class Layer {
  /** Replaced when the size changes. */
  texture: GPUTexture;
  readonly #resources: Resources;

  constructor(resources: Resources, format: GPUTextureFormat) {
    this.#resources = resources;
    this.texture = this.#allocate([1, 1], format);
  }

  /** Returns whether that replaced the texture. */
  resize(size: readonly number[]): boolean {
    const old = this.texture;
    if (size[0] === old.width && size[1] === old.height) return false;
    this.texture = this.#allocate(size, old.format);
    this.#resources.release(old);
    return true;
  }

  #allocate(size: readonly number[], format: GPUTextureFormat): GPUTexture {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    return this.#resources.texture('layer', { size: [...size], format, usage });
  }
}

/** Setting even the same size would clear it. */
export function resizeCanvas(canvas: HTMLCanvasElement | OffscreenCanvas, [width, height]: readonly number[]): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** The same as `Layer` for a renderer that does not share the device. */
export class CanvasLayer {
  readonly canvas = new OffscreenCanvas(1, 1);
  readonly #context = this.canvas.getContext('webgpu')!;
  readonly #configuration: GPUCanvasConfiguration;

  constructor(device: GPUDevice, format: GPUTextureFormat) {
    this.#configuration = { device, format, alphaMode: 'premultiplied' };
  }

  get texture(): GPUTexture {
    return this.#context.getCurrentTexture();
  }

  /** Before each picture. Firefox forgets the configuration when the last one is handed on as a bitmap. */
  resize(size: readonly number[]): void {
    resizeCanvas(this.canvas, size);
    this.#context.configure(this.#configuration);
  }
}
