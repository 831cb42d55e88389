import shader, { group } from '../../wgsl/canvas/light_layer.wgsl';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { awaitAll } from '../gpu/pipelines.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { drawPipeline } from '../gpu/target.js';
import { feetBoundsOf } from '../lights2d/feet-kernel.js';
import { Lights2D } from '../lights2d/lights-2d.js';
import type { LayerSettings } from './layer-options.js';
import type { LayerFrame } from './layer-state.js';
import { beginPainting, CanvasLayer, Layer } from './layer.js';
import { standingOf } from './placed-sprite.js';
import { SpriteMaps } from './sprite-maps.js';
import { WeatherPainter } from './weather-painter.js';

const FORMAT = 'rgba8unorm';

export interface LayerPictures<Picture = GPUTexture | OffscreenCanvas> {
  /** For a multiply blend. */
  readonly light: Picture;
  /** For a plain blend over that, while there is weather on it. */
  readonly overlay: Picture | undefined;
}

interface Parts {
  readonly lights: Lights2D;
  readonly light: GPURenderPipeline;
  readonly overlay: GPURenderPipeline;
  readonly sprites: SpriteMaps;
  readonly weather: WeatherPainter;
}

/** One of the pictures that an engine gets. */
interface Output {
  readonly pipeline: GPURenderPipeline;
  readonly bindings: BindingsOf<typeof group>;
  readonly target: Layer | CanvasLayer;
}

/** A light layer's pictures by WebGPU, in textures or on canvases: all that a layer holds on one device. */
export class LightPainter {
  readonly lights: Lights2D;
  readonly #resources: Resources;
  readonly #parts: Parts;
  readonly #light: Output;
  readonly #overlay: Output | undefined;
  readonly #clear: GPUTexture;
  readonly #linear: GPUSampler;

  static create(device: GPUDevice, owner: string, settings: LayerSettings, onCanvases: boolean): Promise<LightPainter> {
    return buildPart(device, owner, async (resources) => {
      const module = device.createShaderModule(shader);
      const pipelineOf = (fragment: string): Promise<GPURenderPipeline> =>
        drawPipeline(device, { colorFormat: FORMAT }, { module, vertex: 'coverScreen', fragment, groups: [group] });
      const lights = Lights2D.create(device, settings.lights).then((made) => resources.adopt(made));
      const parts = await awaitAll({
        lights,
        light: pipelineOf('paintLayer'),
        overlay: pipelineOf('paintOverlay'),
        sprites: SpriteMaps.create(resources),
        weather: lights.then((made) => WeatherPainter.create(resources, made)),
      });
      return new LightPainter(resources, parts, settings.hasOverlay, onCanvases);
    });
  }

  private constructor(resources: Resources, parts: Parts, hasOverlay: boolean, onCanvases: boolean) {
    const { device } = resources;
    const outputOf = (pipeline: GPURenderPipeline): Output => ({
      pipeline,
      bindings: new Bindings(device, group, 'draw'),
      target: onCanvases ? new CanvasLayer(device, FORMAT) : new Layer(resources, FORMAT),
    });
    this.lights = parts.lights;
    this.#resources = resources;
    this.#parts = parts;
    this.#light = outputOf(parts.light);
    this.#overlay = hasOverlay ? outputOf(parts.overlay) : undefined;
    this.#clear = new Layer(resources, FORMAT).texture;
    this.#linear = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
  }

  /** Submits the pictures. */
  paint(frame: LayerFrame): LayerPictures {
    const { moment, view, sprites } = frame;
    const [{ device }, { lights }, parts] = [this.#resources, this, this.#parts];
    const encoder = device.createCommandEncoder();
    const maps = parts.sprites.encodeMaps(encoder, sprites, view);
    lights.setMoment(moment, { ...maps, view, feetBounds: feetBoundsOf(standingOf(sprites)) });
    lights.encode(encoder);
    const spriteLight = parts.sprites.encodeLight(encoder, sprites, view, lights) ?? this.#clear;
    const weather = parts.weather.encode(encoder, frame);
    const paintOn = ({ pipeline, bindings, target }: Output, shown = this.#clear): GPUTexture | OffscreenCanvas => {
      target.resize(view.size);
      const pass = beginPainting(encoder, target.texture);
      pass.setPipeline(pipeline);
      bindings.set(pass, {
        uvScale: lights.uvScaleBuffer,
        light: lights.texture,
        linear: this.#linear,
        spriteLight,
        weather: shown,
      });
      pass.draw(3);
      pass.end();
      return target instanceof CanvasLayer ? target.canvas : target.texture;
    };
    const overlay = weather && this.#overlay && paintOn(this.#overlay, weather);
    const light = paintOn(this.#light, overlay ? undefined : weather);
    device.queue.submit([encoder.finish()]);
    return { light, overlay };
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
