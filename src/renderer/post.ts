// Turns the HDR scene into the final picture.
import colorWgsl from '../../wgsl/core/color.wgsl?raw';
import fullscreenWgsl from '../../wgsl/gpu/fullscreen.wgsl?raw';
import toneMapWgsl from '../../wgsl/renderer/tone-map.wgsl?raw';
import { CachedBindings } from '../gpu/cached-bindings.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { shaderModule } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import { drawPipeline } from '../gpu/target.js';

export const TONE_MAPPING = /* @__PURE__ */ defineStruct('ToneMapping', { exposure: 'f32' });

export class Post {
  readonly #queue: GPUQueue;
  readonly #pipeline: GPURenderPipeline;
  readonly #settings: GPUBuffer;
  readonly #bindings: CachedBindings;

  static async create(resources: Resources, colorFormat: GPUTextureFormat): Promise<Post> {
    const module = shaderModule(resources.device, 'tone mapping', [fullscreenWgsl, colorWgsl, toneMapWgsl]);
    const constants = { ENCODES_SRGB: Number(colorFormat.endsWith('unorm')) };
    return new Post(
      resources,
      await drawPipeline(
        resources.device,
        { colorFormat },
        { module, vertex: 'coverScreen', fragment: 'toneMap', constants },
      ),
    );
  }

  private constructor(resources: Resources, pipeline: GPURenderPipeline) {
    this.#queue = resources.device.queue;
    this.#pipeline = pipeline;
    this.#settings = resources.uniform('tone mapping', TONE_MAPPING.size);
    this.#bindings = new CachedBindings(resources.device, pipeline.getBindGroupLayout(0));
  }

  encode(encoder: GPUCommandEncoder, scene: GPUTexture, target: GPUTexture, exposure: number, timer?: PassTimer): void {
    this.#queue.writeBuffer(this.#settings, 0, TONE_MAPPING.pack({ exposure }));
    const pass = encoder.beginRenderPass({
      ...timedPass('tone mapping', timer),
      colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#bindings.of(this.#settings, scene));
    pass.draw(3);
    pass.end();
  }
}
