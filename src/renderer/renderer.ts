import type { BouncedLight } from '../bounce/bounced-light.js';
import type { BounceState } from '../bounce/options.js';
import { checkClimate } from '../climate/checks.js';
import { StormInSight } from '../climate/storm.js';
import { boxCentre, type Box } from '../core/box.js';
import { cameraRays, reversedMatrices } from '../core/camera-rays.js';
import { checkArray } from '../core/checks.js';
import { checkFields } from '../core/fields.js';
import type { Strike } from '../core/strike.js';
import type { Vec3 } from '../core/vector.js';
import type { FloodLight } from '../flood/flood-light.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { readBuffer } from '../gpu/read-back.js';
import { recordOrUndo } from '../gpu/recording.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import { recordStages } from '../post/stages.js';
import type { RayLight } from '../rays/ray-light.js';
import { SHADOW_DEPTH } from '../shadows/shadow-maps.js';
import type { Sky } from '../sky/sky.js';
import { waterAround } from './eye-water.js';
import { airStartOf, focusOf, rainWidthOf, skyInsetOf } from './focus.js';
import { checkFrame, FRAME_FIELDS, type CheckedFrame, type Frame } from './frame.js';
import type { LightingMode } from './lighting-modes.js';
import type { ModelOptions } from './model-data.js';
import type { Model } from './models.js';
import { checkOptions, type RendererOptions } from './options.js';
import { createParts, type Parts } from './parts.js';
import type { QualitySettings } from './quality.js';
import { keyDirection } from './shadow-passes.js';
import { skyStateOf } from './sky-state.js';
import { frameStages, type Shot } from './stages.js';

/** The scene's value for white on screen under a storm's exposure, to which bolts are scaled. */
const STORM_WHITE = 0.22;

/** In steps of about a fifth of a degree, so that the bounced light can settle between them. */
const SUN_STEPS = 256;

/** Its colours are applied as it is drawn, so only the direction counts. */
function bounceStateOf(towardsKey: Vec3 | undefined, focus?: Vec3): BounceState {
  const direction = towardsKey?.map((value) => Math.round(value * SUN_STEPS));
  return { sky: [1, 1, 1], sun: direction && { direction, color: [1, 1, 1] }, focus };
}

/** Joins all the parts into a picture of a block world. */
export class Renderer {
  readonly light: FloodLight;
  readonly sky: Sky;
  /** The attachments of the pass that `Frame.draw` is handed: linear HDR, with reversed depth. */
  readonly drawTarget: Required<DrawTarget>;
  /** The `depthStencil` of a pipeline for `Frame.drawShadows`. */
  readonly shadowDepth: GPUDepthStencilState = { ...SHADOW_DEPTH };
  /** Of group 0 in a pipeline that uses `viewWgsl` or `sceneWgsl`. */
  readonly viewLayout: GPUBindGroupLayout;
  /** Of group 2 in one that uses `sceneWgsl`. */
  readonly sceneLayout: GPUBindGroupLayout;
  readonly #resources: Resources;
  readonly #parts: Parts;
  readonly #quality: QualitySettings;
  readonly #storm = new StormInSight();

  static async create(device: GPUDevice, options: RendererOptions): Promise<Renderer> {
    const quality = checkOptions(options);
    return buildPart(
      device,
      'Renderer',
      async (resources) => new Renderer(resources, await createParts(resources, options, quality), quality),
    );
  }

  private constructor(resources: Resources, parts: Parts, quality: QualitySettings) {
    this.light = parts.light;
    this.sky = parts.sky;
    this.drawTarget = parts.attachments.drawTarget;
    this.viewLayout = parts.view.layout;
    this.sceneLayout = parts.environment.layout;
    this.#resources = resources;
    this.#parts = parts;
    this.#quality = quality;
  }

  get bounds(): Box {
    return this.light.bounds;
  }

  /** The ray-cast light, while the `rays` mode is shown. */
  get rays(): RayLight | undefined {
    return this.#parts.lighting.rays?.light;
  }

  /** The bounced light, while the `bounced` mode is shown. Each frame sets its state. */
  get bounce(): BouncedLight | undefined {
    return this.#parts.lighting.bounce;
  }

  /** Group 2 for `sceneWgsl`. It may be replaced, so take it inside each `draw` and `drawTranslucent`. */
  get sceneBindGroup(): GPUBindGroup {
    this.#resources.checkAlive();
    return this.#parts.environment.bindGroup;
  }

  /** Uploads a mesh, for `Frame.models`. */
  createModel(options: ModelOptions): Model {
    this.#resources.checkAlive();
    return this.#parts.models.create(options);
  }

  /** Switches the lighting mode, or shows two side by side. Until it resolves, frames keep the old mode. */
  async setLighting(mode: LightingMode, rightOfSplit: LightingMode = mode): Promise<void> {
    this.#resources.checkAlive();
    const { lighting, blocks } = this.#parts;
    return lighting.show([mode, rightOfSplit], (modes) => blocks.prepare(modes));
  }

  /** For a still: solves the `bounced` mode's light for a time and a weather, in submits of its own and without drawing. */
  async settle(climate: Pick<Frame, 'clock' | 'weather'> = {}, onProgress?: (share: number) => void): Promise<void> {
    this.#resources.checkAlive();
    const [{ device }, { bounce }] = [this.#resources, this];
    // A whole frame may be passed.
    const { clock, weather } = checkClimate(checkFields<Partial<Frame>>('climate', climate, FRAME_FIELDS));
    bounce?.moveTo(this.bounds.origin);
    bounce?.set(bounceStateOf(keyDirection(clock.heavens, weather.state.cloudCover)));
    while (bounce?.settled === false) {
      const encoder = device.createCommandEncoder();
      bounce.encode(encoder);
      device.queue.submit([encoder.finish()]);
      await device.queue.onSubmittedWorkDone();
      onProgress?.(bounce.progress);
    }
  }

  /** Slides the bounds to a new origin. The next frame lights and meshes what entered. */
  moveTo(origin: Vec3): void {
    this.light.moveTo(origin);
  }

  /** Records a whole frame. One that throws loses nothing, whether or not its encoder is submitted. */
  encode(encoder: GPUCommandEncoder, unchecked: Frame, timer?: PassTimer): void {
    this.#resources.checkAlive();
    const frame = checkFrame(unchecked);
    const { attachments, finisher } = this.#parts;
    finisher.checkOutput(frame.target);
    const stages = frameStages(this.#parts, this.#update(frame));
    recordOrUndo(this, () => recordStages(encoder, stages, { attachments, background: [0, 0, 0] }, timer));
  }

  /** Makes the next frame do all its work again, for when an encoder was never submitted. */
  invalidate(): void {
    const { light, sky, shadows, meter, lighting } = this.#parts;
    for (const part of [light, sky, shadows, meter, lighting]) part.invalidate();
  }

  /** The automatic exposure of the last submitted frame. */
  async readExposure(): Promise<number> {
    this.#resources.checkAlive();
    return new Float32Array(await readBuffer(this.#resources.device, this.#parts.environment.metered))[0];
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }

  /** Brings every part's state up to the frame, without recording anything. */
  #update(frame: CheckedFrame): Shot {
    const { attachments, view, roofs, geometry, edge, sky, environment, precipitation, strikes } = this.#parts;
    const { camera, target, clock, weather, time, elapsed, flashes, lights, horizon = Infinity } = frame;
    const { bounds } = this;
    const rays = cameraRays(camera, target.width / target.height);
    const focus = focusOf(rays, bounds);
    const towardsKey = keyDirection(clock.heavens, weather.state.cloudCover);
    this.#parts.models.place(frame.models ?? []);
    this.rays?.setLights(lights);
    this.bounce?.moveTo(bounds.origin);
    this.bounce?.set(bounceStateOf(towardsKey, focus));
    geometry.update(bounds, time, towardsKey);
    edge.update(bounds);
    roofs.moveTo(bounds.origin);
    roofs.update();

    const all = [...checkArray('strikes', frame.strikes ?? []), ...this.#stormStrikes(frame)];
    const flash = strikes.update({ strikes: all, time, elapsed, flashes, listener: focus }, target.height, STORM_WHITE);
    sky.set({ ...skyStateOf(frame, focus, flash, this.#quality.cloudSteps), inset: skyInsetOf(rays, horizon) });
    precipitation.set({
      eye: focus,
      width: rainWidthOf(rays),
      time: weather.time,
      rain: (moment) => weather.stateAt(moment).rain,
      snow: (moment) => weather.stateAt(moment).snow,
      wind: [weather.state.windX, weather.state.windZ],
      drift: weather.drift,
    });

    attachments.resize(target);
    view.setMatrices(reversedMatrices(camera, target.width / target.height), [target.width, target.height]);
    this.#parts.blocks.update(frame);
    const water = rays.isParallel ? undefined : waterAround(this.#parts.world, rays.start, bounds);
    const air = { horizon, water, airStart: airStartOf(rays, focus, view) };
    environment.set({ ...air, view, focus, weather, time, flash, lights, towardsKey, materials: geometry.materials });
    const showsAir = !(
      water ||
      rays.isParallel ||
      frame.transparent ||
      frame.showLevels ||
      this.#parts.lighting.shown.includes('face')
    );
    this.#parts.shafts.set(showsAir ? (frame.shafts ?? Number(this.#quality.fineDetail)) : 0, weather, towardsKey);
    return { ...frame, rays, focus, towardsKey, flash };
  }

  #stormStrikes({ weather, time, strikeArea }: CheckedFrame): Strike[] {
    const { bounds } = this;
    const area = strikeArea ?? {
      centre: boxCentre(bounds).toSpliced(1, 1),
      radius: Math.min(bounds.size[0], bounds.size[2]) / 2,
    };
    const heightAt = (x: number, z: number): number => this.#parts.roofs.heightAt(x, z) ?? bounds.origin[1];
    return this.#storm.strikes(weather, { ...area, heightAt }, time);
  }
}
