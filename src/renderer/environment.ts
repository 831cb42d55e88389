// The bind group of everything around a surface: wgsl/renderer/environment.wgsl.
import { ENVIRONMENT, group } from '../../wgsl/renderer/environment.wgsl';
import type { Weather } from '../climate/weather.js';
import type { Flash } from '../core/flash.js';
import { modulo } from '../core/scalar.js';
import { subtract, type Vec3 } from '../core/vector.js';
import type { FloodLight } from '../flood/flood-light.js';
import { Bindings, type BindingGroup } from '../gpu/bindings.js';
import type { Resources } from '../gpu/resources.js';
import type { RoofMap } from '../grid/roof-map.js';
import type { Sky } from '../sky/sky.js';
import { flashLight } from './frame.js';
import type { LightMeter } from './light-meter.js';
import type { ShadowPasses } from './shadow-passes.js';

export const ENVIRONMENT_GROUP: BindingGroup = group;

/** The water's ripples repeat after this many seconds. */
export const RIPPLE_PERIOD = 16;
/** A weather's `haze` is the share of a colour that is lost in this many blocks. */
const HAZE_DISTANCE = 100;

export interface EnvironmentSources {
  readonly sky: Sky;
  readonly meter: LightMeter;
  readonly light: FloodLight;
  readonly roofs: RoofMap;
  readonly shadows: ShadowPasses;
}

export interface EnvironmentState {
  /** The view's. */
  readonly origin: Vec3;
  readonly weather: Weather;
  readonly flash: Flash | undefined;
  readonly horizon: number;
  readonly airStart: number;
}

export class Environment {
  readonly bindGroup: GPUBindGroup;
  /** Whether there is no flash, wet or snow. */
  isCalm = true;
  readonly #queue: GPUQueue;
  readonly #uniforms: GPUBuffer;

  constructor(resources: Resources, { sky, meter, light, roofs, shadows }: EnvironmentSources) {
    const { device } = resources;
    this.#queue = device.queue;
    this.#uniforms = resources.uniform('environment', ENVIRONMENT.size);
    this.bindGroup = new Bindings(device, group, 'draw').of({
      environment: this.#uniforms,
      sky: sky.lightBuffer,
      metered: meter.buffer,
      lightWindow: light.windowBuffer,
      light: light.texture,
      roofWindow: roofs.windowBuffer,
      roofs: roofs.texture,
      comparing: device.createSampler({ compare: 'greater-equal', magFilter: 'linear', minFilter: 'linear' }),
      keyFrame: shadows.key.frameBuffer,
      keyShadows: shadows.key.texture,
      flashFrame: shadows.flash.frameBuffer,
      flashShadows: shadows.flash.texture,
    });
  }

  set({ origin, weather, flash, horizon, airStart }: EnvironmentState): void {
    const { wetness, snowCover } = weather;
    this.isCalm = !flash && wetness + snowCover === 0;
    const values = {
      flashTop: subtract(flash?.from ?? origin, origin),
      flashFoot: subtract(flash?.to ?? origin, origin),
      flash: flashLight(flash),
      wetness,
      snowCover,
      hazePerBlock: -Math.log2(1 - Math.min(weather.state.haze, 0.999)) / HAZE_DISTANCE,
      perHorizon: 1 / horizon,
      airStart,
      rippleTime: modulo(weather.time, RIPPLE_PERIOD),
    };
    this.#queue.writeBuffer(this.#uniforms, 0, ENVIRONMENT.pack(values));
  }

  bind(pass: GPURenderPassEncoder): void {
    pass.setBindGroup(group.index, this.bindGroup);
  }
}
