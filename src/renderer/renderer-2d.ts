import colorWgsl from '../../wgsl/core/color.wgsl?raw';
import fullscreenWgsl from '../../wgsl/gpu/fullscreen.wgsl?raw';
import backdropWgsl from '../../wgsl/renderer/backdrop.wgsl?raw';
import type { LightningOptions } from '../bolts/lightning.js';
import { stormStrikes, type StrikeArea } from '../climate/storm.js';
import { Weather } from '../climate/weather.js';
import { checkArray, checkNumber, checkObject } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { shiftStrikes, type Strike } from '../core/strike.js';
import { CachedBindings } from '../gpu/cached-bindings.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { BINDING, bindingLayout, shaderModule } from '../gpu/pipelines.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import { drawPipeline, type DrawTarget } from '../gpu/target.js';
import { View } from '../gpu/view.js';
import { Lights2D, type Lights2DOptions } from '../lights2d/lights-2d.js';
import type { Lights2DState } from '../lights2d/scene.js';
import { Precipitation2D } from '../precipitation/precipitation-2d.js';
import { HdrTarget } from './hdr-target.js';
import { StrikeLayer } from './strike-layer.js';

export interface Renderer2DOptions extends LightningOptions, Omit<Lights2DOptions, 'target'> {
  /** The format of the textures to draw into. */
  readonly format: GPUTextureFormat;
}

export interface Frame2D extends Omit<Lights2DState, 'view' | 'flash'> {
  readonly target: GPUTexture;
  /** The point of the map in the middle of the picture, and the target's pixels for one of the map's. */
  readonly centre: readonly number[];
  readonly zoom?: number;
  /** The game's unlit picture of the same view. A plain `unorm` format is taken to hold sRGB. */
  readonly scene?: GPUTexture;
  /** Or draws that picture, in linear colour. See `Renderer2D.drawTarget`. */
  readonly draw?: (pass: GPURenderPassEncoder, view: View) => void;
  /** Strikes besides the storm's own, with two coordinates each, on the clock of `time`. */
  readonly strikes?: readonly Strike[];
  /** Real seconds since the last frame, if `time` is not real time. */
  readonly elapsed?: number;
  /** False turns all flashing and flicker off, and keeps the bolts. Default true, which keeps to WCAG 2.3.1. */
  readonly flashes?: boolean;
  readonly bloom?: number;
}

interface Parts {
  readonly hdr: HdrTarget;
  readonly lights: Lights2D;
  readonly precipitation: Precipitation2D;
  readonly strikes: StrikeLayer;
  /** For a linear picture and for an encoded one. */
  readonly backdrops: readonly GPURenderPipeline[];
}

/** A bolt is drawn at this share of its brightness, since a 2D picture is not exposed for the night. */
const BOLT_WHITE = 0.6;

/** Joins the 2D parts over a game's picture: lights, rain and snow, lightning, bloom and tone mapping. */
export class Renderer2D {
  readonly lights: Lights2D;
  /** The attachments of the pass that `Frame2D.draw` is handed. */
  readonly drawTarget: Required<DrawTarget>;
  readonly #resources: Resources;
  readonly #parts: Parts;
  readonly #view: View;
  readonly #sampler: GPUSampler;
  readonly #backdropBindings: CachedBindings;
  /** Where each of the storm's present strikes was aimed, by its time, so that it stays put when the view moves. */
  #aimed = new Map<number, Strike>();

  static async create(device: GPUDevice, options: Renderer2DOptions): Promise<Renderer2D> {
    return buildPart(device, 'Renderer2D', async (resources) => {
      const hdr = resources.adopt(
        await HdrTarget.create(device, { format: checkObject('options', options).format, sampleCount: 1 }),
      );
      const target = hdr.drawTarget;
      const lights = resources.adopt(await Lights2D.create(device, { ...options, target }));
      const precipitation = resources.adopt(await Precipitation2D.create(device, { target, lights }));
      const backdrop = {
        module: shaderModule(device, 'backdrop', [fullscreenWgsl, colorWgsl, backdropWgsl]),
        vertex: 'coverScreen',
        fragment: 'copyBackdrop',
        layouts: [bindingLayout(device, 'draw', [BINDING.texture, BINDING.sampler])],
      };
      const backdrops = await Promise.all(
        [0, 1].map((IS_ENCODED) => drawPipeline(device, target, { ...backdrop, constants: { IS_ENCODED } })),
      );
      return new Renderer2D(resources, {
        hdr,
        lights,
        precipitation,
        backdrops,
        strikes: await StrikeLayer.create(resources, target, options),
      });
    });
  }

  private constructor(resources: Resources, parts: Parts) {
    this.lights = parts.lights;
    this.drawTarget = parts.hdr.drawTarget;
    this.#resources = resources;
    this.#parts = parts;
    this.#view = resources.adopt(new View(resources.device));
    this.#sampler = resources.device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    this.#backdropBindings = new CachedBindings(resources.device, parts.backdrops[0].getBindGroupLayout(0));
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  /** Records a whole frame. */
  encode(encoder: GPUCommandEncoder, frame: Frame2D, timer?: PassTimer): void {
    const { hdr, lights, precipitation, strikes, backdrops } = this.#parts;
    const {
      target,
      centre,
      zoom = 1,
      scene,
      weather = new Weather(),
      time = weather.time,
      elapsed,
      flashes = true,
      bloom = 0.07,
    } = checkObject('frame', frame);
    hdr.checkOutput(target);
    checkNumber('bloom', bloom, 0, 1);
    if (scene && !(scene.usage & GPUTextureUsage.TEXTURE_BINDING))
      throw invalidArgument('scene', scene, 'a GPUTexture with TEXTURE_BINDING usage');
    const view = { centre, zoom, size: [target.width, target.height] };
    precipitation.set({ view, time: weather.time, wind: weather.state.windX });
    const area = { centre, radius: Math.min(...view.size) / 2 / zoom };
    const all = [...checkArray('strikes', frame.strikes ?? []), ...this.#stormStrikes(weather, area, time)];
    const flash = strikes.update({ strikes: all, time, elapsed, flashes, listener: centre }, target.height, BOLT_WHITE);
    lights.set({ ...frame, view, weather, flash, time: flashes ? time : 0 });
    this.#view.set2D(view, view.size);

    for (const part of [lights, strikes]) part.encode(encoder, timer);
    const pass = hdr.begin(encoder, target, [1, 1, 1], timer);
    if (scene) {
      pass.setPipeline(backdrops[Number(scene.format.endsWith('unorm'))]);
      pass.setBindGroup(0, this.#backdropBindings.of(scene, this.#sampler));
      pass.draw(3);
    }
    frame.draw?.(pass, this.#view);
    lights.draw(pass);
    precipitation.draw(pass);
    strikes.draw(pass, this.#view);
    pass.end();
    hdr.finish(encoder, target, { bloom }, timer);
  }

  /** Makes the next frame do all its work again, for when an encoder was never submitted. */
  invalidate(): void {
    this.lights.invalidate();
  }

  destroy(): void {
    this.#resources.destroy();
  }

  #stormStrikes(weather: Weather, area: StrikeArea, time: number): Strike[] {
    const due = stormStrikes(weather, { ...area, cloudHeight: 1.8 * area.radius });
    this.#aimed = new Map(due.map((strike) => [strike.time, this.#aimed.get(strike.time) ?? strike]));
    return shiftStrikes([...this.#aimed.values()], time - weather.time);
  }
}
