import colorWgsl from '../../wgsl/core/color.wgsl?raw';
import fullscreenWgsl from '../../wgsl/gpu/fullscreen.wgsl?raw';
import layerWgsl from '../../wgsl/pixi/layer.wgsl?raw';
import { bindGroup, shaderModule } from '../gpu/pipelines.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { drawPipeline } from '../gpu/target.js';
import { Lights2D, type Lights2DOptions } from '../lights2d/lights-2d.js';
import type { Lights2DState } from '../lights2d/scene.js';

const FORMAT = 'rgba8unorm';

/** The light as a picture for PixiJS's multiply blend: all that the adapter holds on one device. */
export class LightLayer {
  readonly lights: Lights2D;
  readonly #resources: Resources;
  readonly #pipeline: GPURenderPipeline;
  readonly #bindings: GPUBindGroup;
  #texture: GPUTexture | undefined;

  static create(device: GPUDevice, options: Lights2DOptions): Promise<LightLayer> {
    return buildPart(device, 'PixiLights', async (resources) => {
      const lights = resources.adopt(await Lights2D.create(device, options));
      const module = shaderModule(device, 'layer', [fullscreenWgsl, colorWgsl, layerWgsl]);
      const stages = { module, vertex: 'coverScreen', fragment: 'paintLayer' };
      return new LightLayer(resources, lights, await drawPipeline(device, { colorFormat: FORMAT }, stages));
    });
  }

  private constructor(resources: Resources, lights: Lights2D, pipeline: GPURenderPipeline) {
    const { device } = resources;
    this.lights = lights;
    this.#resources = resources;
    this.#pipeline = pipeline;
    this.#bindings = bindGroup(device, pipeline.getBindGroupLayout(0), [
      lights.uvScaleBuffer,
      lights.texture.createView(),
      device.createSampler({ magFilter: 'linear', minFilter: 'linear' }),
    ]);
  }

  /** Submits the picture. Its texture is replaced when the view changes size. */
  paint(state: Lights2DState): GPUTexture {
    this.lights.set(state);
    const [{ device }, [width, height]] = [this.#resources, state.view.size];
    if (width !== this.#texture?.width || height !== this.#texture.height) {
      this.#resources.release(this.#texture);
      const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
      this.#texture = this.#resources.texture('layer', { size: [width, height], format: FORMAT, usage });
    }
    const encoder = device.createCommandEncoder();
    this.lights.encode(encoder);
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: this.#texture.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#bindings);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
    return this.#texture;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
