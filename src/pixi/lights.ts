import { ExternalSource, Sprite, Texture, type Container, type Renderer } from 'pixi.js';
import colorWgsl from '../../wgsl/core/color.wgsl?raw';
import fullscreenWgsl from '../../wgsl/gpu/fullscreen.wgsl?raw';
import layerWgsl from '../../wgsl/pixi/layer.wgsl?raw';
import { checkObject } from '../core/checks.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { bindGroup, shaderModule } from '../gpu/pipelines.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { drawPipeline } from '../gpu/target.js';
import { Lights2D, type Lights2DOptions } from '../lights2d/lights-2d.js';
import type { Lights2DState, View2D } from '../lights2d/scene.js';

export type PixiLightsOptions = Omit<Lights2DOptions, 'target'>;

export interface PixiLightsState extends Omit<Lights2DState, 'view'> {
  /** The container whose coordinates are the map's. It may be moved and scaled evenly, but not turned. */
  readonly over: Container;
}

const FORMAT = 'rgba8unorm';

function viewOver(container: Container, renderer: Renderer): View2D {
  const { a, b, c, d } = checkObject('over', container).getGlobalTransform();
  if (!(a > 0) || Math.max(Math.abs(b), Math.abs(c), Math.abs(a - d)) > 1e-6 * a)
    throw invalidArgument("over's transform", [a, b, c, d], 'a move and an even, positive scale');
  const { width, height } = renderer.screen;
  const { x, y } = container.toLocal({ x: width / 2, y: height / 2 });
  const size = [width, height].map((side) => Math.max(1, Math.round(side * renderer.resolution)));
  return { centre: [x, y], size, zoom: a * renderer.resolution };
}

/** A light map's light as a PixiJS sprite that multiplies everything below it. */
export class PixiLights {
  /** Covers the screen. Add it to the stage, above the world and below the interface. */
  readonly sprite: Sprite;
  readonly lights: Lights2D;
  readonly #resources: Resources;
  readonly #renderer: Renderer;
  readonly #pipeline: GPURenderPipeline;
  readonly #bindings: GPUBindGroup;
  #texture: GPUTexture;

  static async create(renderer: Renderer, options: PixiLightsOptions = {}): Promise<PixiLights> {
    checkObject('renderer', renderer);
    if (!('gpu' in renderer))
      throw new FulgurError(
        'invalid-argument',
        "PixiLights needs PixiJS's WebGPU renderer: init with preference 'webgpu'.",
      );
    const { device } = renderer.gpu;
    return buildPart(device, 'PixiLights', async (resources) => {
      const lights = resources.adopt(await Lights2D.create(device, options));
      const module = shaderModule(device, 'layer', [fullscreenWgsl, colorWgsl, layerWgsl]);
      const stages = { module, vertex: 'coverScreen', fragment: 'paintLayer' };
      return new PixiLights(resources, renderer, lights, await drawPipeline(device, { colorFormat: FORMAT }, stages));
    });
  }

  private constructor(resources: Resources, renderer: Renderer, lights: Lights2D, pipeline: GPURenderPipeline) {
    const { device } = resources;
    this.lights = lights;
    this.#resources = resources;
    this.#renderer = renderer;
    this.#pipeline = pipeline;
    this.#bindings = bindGroup(device, pipeline.getBindGroupLayout(0), [
      lights.uvScaleBuffer,
      lights.texture.createView(),
      device.createSampler({ magFilter: 'linear', minFilter: 'linear' }),
    ]);
    this.#texture = this.#allocate([1, 1]);
    const source = new ExternalSource({ resource: this.#texture, renderer });
    const texture = new Texture({ source, dynamic: true });
    this.sprite = new Sprite({ texture, blendMode: 'multiply', eventMode: 'none', visible: false });
    resources.adopt({ destroy: () => this.sprite.destroy({ texture: true, textureSource: true }) });
  }

  /** Lights this frame. Call it before PixiJS renders, such as from its ticker. */
  update(state: PixiLightsState): void {
    const view = viewOver(checkObject('state', state).over, this.#renderer);
    this.lights.set({ ...state, view });
    if (view.size[0] !== this.#texture.width || view.size[1] !== this.#texture.height) {
      this.#resources.release(this.#texture);
      this.#texture = this.#allocate(view.size);
      (this.sprite.texture.source as ExternalSource).updateGPUTexture(this.#texture);
    }
    this.sprite.setSize(this.#renderer.screen.width, this.#renderer.screen.height);
    this.sprite.visible = true;

    const { device } = this.#resources;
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
  }

  destroy(): void {
    this.#resources.destroy();
  }

  #allocate(size: readonly number[]): GPUTexture {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    return this.#resources.texture('layer', { size: [...size], format: FORMAT, usage });
  }
}
