import type { Resources } from '../gpu/resources.js';

export interface Painting {
  /** Records what must come before the picture. */
  encode(encoder: GPUCommandEncoder): void;
  draw(pass: GPURenderPassEncoder): void;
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

  /** Submits at once, so the picture is there when the engine renders. */
  paint(painting: Painting): void {
    const { device } = this.#resources;
    const encoder = device.createCommandEncoder();
    painting.encode(encoder);
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: this.texture.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    painting.draw(pass);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  #allocate(size: readonly number[], format: GPUTextureFormat): GPUTexture {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    return this.#resources.texture('layer', { size: [...size], format, usage });
  }
}
