import shader, { group } from '../../wgsl/pixi/layer.wgsl';
import { Layer } from '../canvas/layer.js';
import { Bindings } from '../gpu/bindings.js';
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
  readonly #layer: Layer;

  static create(device: GPUDevice, options: Lights2DOptions): Promise<LightLayer> {
    return buildPart(device, 'PixiLights', async (resources) => {
      const lights = resources.adopt(await Lights2D.create(device, options));
      const module = device.createShaderModule(shader);
      const stages = { module, vertex: 'coverScreen', fragment: 'paintLayer', groups: [group] };
      return new LightLayer(resources, lights, await drawPipeline(device, { colorFormat: FORMAT }, stages));
    });
  }

  private constructor(resources: Resources, lights: Lights2D, pipeline: GPURenderPipeline) {
    const { device } = resources;
    this.lights = lights;
    this.#resources = resources;
    this.#pipeline = pipeline;
    this.#layer = new Layer(resources, FORMAT);
    this.#bindings = new Bindings(device, group, 'draw').of({
      uvScale: lights.uvScaleBuffer,
      light: lights.texture,
      linear: device.createSampler({ magFilter: 'linear', minFilter: 'linear' }),
    });
  }

  /** Submits the picture. Its texture is replaced when the view changes size. */
  paint(state: Lights2DState): GPUTexture {
    this.lights.set(state);
    this.#layer.resize(state.view.size);
    this.#layer.paint({
      encode: (encoder) => this.lights.encode(encoder),
      draw: (pass) => {
        pass.setPipeline(this.#pipeline);
        pass.setBindGroup(0, this.#bindings);
        pass.draw(3);
      },
    });
    return this.#layer.texture;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
