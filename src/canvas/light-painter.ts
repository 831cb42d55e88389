import shader, { group } from '../../wgsl/canvas/light_layer.wgsl';
import { Bindings } from '../gpu/bindings.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { drawPipeline } from '../gpu/target.js';
import { Lights2D, type Lights2DOptions } from '../lights2d/lights-2d.js';
import { beginPainting, Layer } from './layer.js';
import type { LayerFrame } from './layer-state.js';
import { SpriteMaps } from './sprite-maps.js';

const FORMAT = 'rgba8unorm';

export type LayerCanvas = HTMLCanvasElement | OffscreenCanvas;

/** The light as a picture for a multiply blend, in a texture or on a canvas: all that a layer holds on one device. */
export class LightPainter {
  readonly lights: Lights2D;
  readonly #resources: Resources;
  readonly #pipeline: GPURenderPipeline;
  readonly #bindings: GPUBindGroup;
  readonly #sprites: SpriteMaps;
  readonly #target: Layer | GPUCanvasContext;

  static create(
    device: GPUDevice,
    owner: string,
    options: Lights2DOptions,
    context?: GPUCanvasContext,
  ): Promise<LightPainter> {
    return buildPart(device, owner, async (resources) => {
      const lights = resources.adopt(await Lights2D.create(device, options));
      const module = device.createShaderModule(shader);
      const stages = { module, vertex: 'coverScreen', fragment: 'paintLayer', groups: [group] };
      const pipeline = await drawPipeline(device, { colorFormat: FORMAT }, stages);
      const sprites = await SpriteMaps.create(resources);
      context?.configure({ device, format: FORMAT, alphaMode: 'premultiplied' });
      return new LightPainter(resources, lights, pipeline, sprites, context ?? new Layer(resources, FORMAT));
    });
  }

  private constructor(
    resources: Resources,
    lights: Lights2D,
    pipeline: GPURenderPipeline,
    sprites: SpriteMaps,
    target: Layer | GPUCanvasContext,
  ) {
    const { device } = resources;
    this.lights = lights;
    this.#resources = resources;
    this.#pipeline = pipeline;
    this.#sprites = sprites;
    this.#target = target;
    this.#bindings = new Bindings(device, group, 'draw').of({
      uvScale: lights.uvScaleBuffer,
      light: lights.texture,
      linear: device.createSampler({ magFilter: 'linear', minFilter: 'linear' }),
    });
  }

  /** Submits the picture, and returns its texture. */
  paint({ sprites, ...state }: LayerFrame): GPUTexture {
    this.#resources.checkAlive();
    const { device } = this.#resources;
    const encoder = device.createCommandEncoder();
    this.lights.set({ ...state, ...this.#sprites.encode(encoder, sprites, state.view) });
    this.lights.encode(encoder);
    const texture = this.#textureOf(state.view.size);
    const pass = beginPainting(encoder, texture);
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#bindings);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
    return texture;
  }

  destroy(): void {
    this.#resources.destroy();
  }

  #textureOf([width, height]: readonly number[]): GPUTexture {
    const target = this.#target;
    if (target instanceof Layer) {
      target.resize([width, height]);
      return target.texture;
    }
    if (target.canvas.width !== width || target.canvas.height !== height)
      Object.assign(target.canvas, { width, height });
    return target.getCurrentTexture();
  }
}
