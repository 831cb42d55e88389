import type { Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';

/** The linear HDR picture that the parts draw into. */
export class SceneTarget {
  readonly format: Required<DrawTarget>;
  /** The resolved picture. It is replaced when the size changes. */
  color: GPUTexture | undefined;
  readonly #resources: Resources;
  #textures: GPUTexture[] = [];
  #views: GPUTextureView[] = [];

  constructor(resources: Resources, sampleCount: number) {
    this.#resources = resources;
    this.format = { colorFormat: 'rgba16float', depthFormat: 'depth32float', depthDirection: 'reversed', sampleCount };
  }

  /** Returns true if the textures were replaced. */
  resize(width: number, height: number): boolean {
    if (this.color?.width === width && this.color.height === height) return false;
    for (const texture of this.#textures) this.#resources.release(texture);
    const { colorFormat, depthFormat, sampleCount } = this.format;
    const attachment = (name: string, format: GPUTextureFormat, samples: number, usage = 0): GPUTexture =>
      this.#resources.texture(name, {
        size: [width, height],
        format,
        sampleCount: samples,
        usage: GPUTextureUsage.RENDER_ATTACHMENT | usage,
      });
    this.color = attachment('scene', colorFormat, 1, GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_SRC);
    this.#textures = [this.color, attachment('depth', depthFormat, sampleCount)];
    if (sampleCount > 1) this.#textures.push(attachment('scene samples', colorFormat, sampleCount));
    this.#views = this.#textures.map((texture) => texture.createView());
    return true;
  }

  beginPass(encoder: GPUCommandEncoder, base: GPUComputePassDescriptor, clearValue: GPUColor): GPURenderPassEncoder {
    const [color, depth, samples] = this.#views;
    const stored = samples
      ? ({ view: samples, resolveTarget: color, storeOp: 'discard' } as const)
      : ({ view: color, storeOp: 'store' } as const);
    return encoder.beginRenderPass({
      ...base,
      colorAttachments: [{ ...stored, loadOp: 'clear', clearValue }],
      depthStencilAttachment: { view: depth, depthClearValue: 0, depthLoadOp: 'clear', depthStoreOp: 'discard' },
    });
  }
}
