// The bind group of everything around a surface: wgsl/renderer/environment.wgsl.
import { mat4d } from 'wgpu-matrix';
import { constants, ENVIRONMENT, group } from '../../wgsl/renderer/environment.wgsl';
import { SKY_LIGHT } from '../../wgsl/sky/light.wgsl';
import type { Weather } from '../climate/weather.js';
import type { Flash } from '../core/flash.js';
import { intersectBoxes, type Box } from '../core/box.js';
import { modulo } from '../core/scalar.js';
import { subtract, type Vec3 } from '../core/vector.js';
import type { FloodLight } from '../flood/flood-light.js';
import { Bindings, type Bindable, type BindingGroup } from '../gpu/bindings.js';
import type { Resources } from '../gpu/resources.js';
import type { View } from '../gpu/view.js';
import type { RoofMap } from '../grid/roof-map.js';
import type { TraceLayer } from '../grid/trace-layer.js';
import type { Sky } from '../sky/sky.js';
import type { ShiningLight } from './frame-lights.js';
import { thinOut } from './light-crowds.js';
import type { Lighting } from './lighting.js';
import type { Materials } from './materials.js';
import { LAYER_TARGET } from './mirrors/groups.js';
import { ModelBoxes } from './model-boxes.js';
import { MovingLights } from './moving-lights.js';
import type { Caster } from './oriented-box.js';
import type { Place } from './place.js';
import type { ShadowPasses } from './shadow-passes.js';
import { flashLight } from './sky-state.js';

export const ENVIRONMENT_GROUP: BindingGroup = group;

/** A weather's `haze` is the share of a colour that is lost in this many blocks. */
const HAZE_DISTANCE = 100;

export interface EnvironmentSources {
  /** A `Metered` uniform, for the light meter to fill. */
  readonly metered: GPUBuffer;
  readonly sky: Sky;
  readonly light: FloodLight;
  readonly roofs: RoofMap;
  readonly cells: TraceLayer;
  readonly shadows: ShadowPasses;
  readonly lighting: Lighting;
  readonly fineDetail: boolean;
}

export interface EnvironmentState {
  readonly view: View;
  /** The middle of the sun's cascades. */
  readonly focus: Vec3;
  readonly place: Place;
  readonly weather: Weather;
  readonly time: number;
  readonly flash: Flash | undefined;
  readonly lights: readonly ShiningLight[];
  readonly casters: readonly Caster[];
  /** As `waterAround` gives it for the eye. */
  readonly water: readonly number[] | undefined;
  readonly towardsKey: Vec3 | undefined;
  readonly hasPenumbra: boolean;
  readonly materials: Materials;
  readonly horizon: number;
  readonly airStart: number;
  /** To be drawn, if the picture has water. */
  readonly waterFront: GPUTexture | undefined;
  /** Whether there is any water in the bounds. */
  readonly hasWater: boolean;
  /** Whether this frame traces what solid things mirror, and what windows do. */
  readonly tracesSolids: boolean;
  readonly tracesWindows: boolean;
}

export class Environment {
  /** The bits of the terms that this frame has. */
  terms = 0;
  readonly #queue: GPUQueue;
  readonly #sources: EnvironmentSources;
  readonly #uniforms: GPUBuffer;
  readonly #lights: MovingLights;
  readonly #boxes: ModelBoxes;
  readonly #noBounce: GPUTexture;
  /** A `SkyLight` that is all black. */
  readonly #noSky: GPUBuffer;
  readonly #samplers: Record<'comparing' | 'tintSampler', GPUSampler>;
  readonly #noWater: GPUTexture;
  readonly #bindings: Bindings<string>;
  readonly #bindingsWithoutWater: Bindings<string>;
  #waterFront: GPUTexture | undefined;

  constructor(resources: Resources, sources: EnvironmentSources) {
    const { device } = resources;
    const linear = { magFilter: 'linear', minFilter: 'linear' } as const;
    this.#queue = device.queue;
    this.#sources = sources;
    this.#uniforms = resources.uniform('environment', ENVIRONMENT.size);
    this.#lights = new MovingLights(resources);
    this.#boxes = new ModelBoxes(resources);
    this.#noBounce = resources.texture('no bounce', {
      size: [1, 1],
      format: 'rgba32uint',
      usage: GPUTextureUsage.TEXTURE_BINDING,
    });
    this.#noWater = resources.texture('no water', {
      size: [1, 1],
      format: LAYER_TARGET.colorFormat,
      usage: GPUTextureUsage.TEXTURE_BINDING,
    });
    this.#noSky = resources.uniform('no sky', SKY_LIGHT.size);
    this.#samplers = {
      comparing: device.createSampler({ ...linear, compare: 'greater-equal' }),
      tintSampler: device.createSampler(linear),
    };
    this.#bindings = new Bindings(device, group, 'draw');
    this.#bindingsWithoutWater = new Bindings(device, group, 'draw');
  }

  /** By the names of their bindings. Some are replaced as they grow. */
  get bound(): Record<string, Bindable> {
    const { metered, sky, light, roofs, cells, shadows, lighting } = this.#sources;
    return {
      comparing: this.#samplers.comparing,
      tintSampler: this.#samplers.tintSampler,
      environment: this.#uniforms,
      sky: this.terms & constants.NO_SKY_TERM ? this.#noSky : sky.lightBuffer,
      metered,
      lightWindow: light.windowBuffer,
      light: light.texture,
      roofWindow: roofs.windowBuffer,
      roofs: roofs.texture,
      shadowFrames: shadows.maps.frames,
      shadowDepths: shadows.maps.depths,
      shadowTints: shadows.maps.tints,
      movingLights: this.#lights.records.buffer,
      lightMasks: this.#lights.masks.buffer,
      bounceIndex: lighting.bounce?.indexTexture ?? this.#noBounce,
      bounceLight: lighting.bounce?.lightTexture ?? this.#noBounce,
      ...cells.bound,
      modelBoxes: this.#boxes.records.buffer,
      boxRuns: this.#boxes.runs,
      waterFront: this.#waterFront ?? this.#noWater,
    } satisfies Record<keyof typeof group.entries, Bindable>;
  }

  /** The terms that something in this box needs. */
  termsIn(box: Box, mayBeUnderWater: boolean): number {
    const isLit = this.#lights.groups > 0 && intersectBoxes(box, this.#lights.reach);
    const ofLights = constants.MOVING_LIGHTS_TERM | constants.CROWD_TERM;
    return this.terms & ~(isLit ? 0 : ofLights) & ~(mayBeUnderWater ? 0 : constants.CAUSTICS_TERM);
  }

  get layout(): GPUBindGroupLayout {
    return this.#bindings.layout;
  }

  /** For this frame, once its shadows are encoded. */
  get bindGroup(): GPUBindGroup {
    return this.#bindings.of(this.bound);
  }

  set({
    view,
    focus,
    place: { hasSky, ambient, fog },
    weather,
    time,
    flash,
    lights,
    casters,
    water,
    towardsKey,
    hasPenumbra,
    materials,
    horizon,
    airStart,
    waterFront,
    hasWater,
    tracesSolids,
    tracesWindows,
  }: EnvironmentState): void {
    const [{ origin }, { wetness, snowCover, state }] = [view, weather];
    const inView = lights.filter(({ position, range }) => view.seesAround(position, range));
    const { lights: seen, isDense } = thinOut(inView, focus);
    const { fineDetail, lighting } = this.#sources;
    const hasSharpLamps = fineDetail && lighting.bounce?.hasSmallLamps === true;
    this.#lights.set(seen, this.#boxes.set(casters, seen, view, focus, hasSharpLamps), view);
    const isOn: [term: number, isOn: unknown][] = [
      [constants.KEY_TERM, towardsKey],
      [constants.TINT_TERM, towardsKey && materials.kinds.has('glass')],
      [constants.PENUMBRA_TERM, towardsKey && hasPenumbra],
      [constants.FLASH_TERM, flash],
      [constants.WEATHERED_TERM, wetness + snowCover > 0],
      [constants.SHEEN_TERM, materials.hasSheen],
      [constants.MOVING_LIGHTS_TERM, this.#lights.groups > 0],
      [constants.CROWD_TERM, isDense],
      [constants.CONTACT_TERM, this.#boxes.hasContact],
      [constants.UNDERWATER_TERM, water],
      [constants.WATER_TERM, waterFront],
      [constants.CAUSTICS_TERM, towardsKey && hasWater],
      [constants.MIRRORS_TERM, tracesSolids],
      [constants.GLASS_MIRRORS_TERM, tracesWindows],
      [constants.HAZE_TERM, hasSky && state.haze > 0],
      [constants.NO_SKY_TERM, !hasSky],
      [constants.AMBIENT_TERM, Math.max(...ambient) > 0],
      [constants.FOG_TERM, fog],
      [constants.HORIZON_TERM, horizon < Infinity],
      [constants.FINE_DETAIL_TERM, fineDetail],
      [constants.BOUNCED_TERM, lighting.bounce],
      [constants.SHARP_LAMPS_TERM, hasSharpLamps],
    ];
    this.terms = isOn.reduce((terms, [term, on]) => (on ? terms | term : terms), 0);
    this.#waterFront = waterFront;
    const values = {
      fromClip: mat4d.inverse([...view.toClip]),
      flashTop: subtract(flash?.from ?? origin, origin),
      flashFoot: subtract(flash?.to ?? origin, origin),
      flash: flashLight(flash),
      wetness,
      snowCover,
      hazePerBlock: -Math.log2(1 - Math.min(state.haze, 0.999)) / HAZE_DISTANCE,
      wind: [state.windX, state.windZ],
      time: modulo(time, constants.TIME_PERIOD),
      perHorizon: 1 / horizon,
      cascadeReaches: this.#sources.shadows.reaches,
      focus: subtract(focus, origin),
      terms: this.terms,
      eyeWater: water ?? [0, 0, 0, 0],
      airStart,
      ambient,
      fog: fog?.color ?? [0, 0, 0],
      perFogDistance: fog ? 1 / fog.distance : 0,
      lightGroups: this.#lights.groups,
    };
    this.#queue.writeBuffer(this.#uniforms, 0, ENVIRONMENT.pack(values));
  }

  bind(pass: GPURenderPassEncoder): void {
    pass.setBindGroup(group.index, this.bindGroup);
  }

  /** For the pass that draws the water's front, and so cannot read it. */
  bindWithoutWater(pass: GPURenderPassEncoder): void {
    this.#bindingsWithoutWater.set(pass, { ...this.bound, waterFront: this.#noWater });
  }
}
