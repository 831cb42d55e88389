import { StormInSight } from '../climate/storm.js';
import { boxCentre, type Box } from '../core/box.js';
import { cameraRays, reversedMatrices } from '../core/camera-rays.js';
import { checkArray } from '../core/checks.js';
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
import type { Sky } from '../sky/sky.js';
import { airStartOf, focusOf, rainWidthOf } from './focus.js';
import { checkFrame, skyStateOf, type CheckedFrame, type Frame } from './frame.js';
import type { LightingMode } from './lighting-modes.js';
import { checkOptions, type RendererOptions } from './options.js';
import { createParts, type Parts } from './parts.js';
import type { QualitySettings } from './quality.js';
import { frameStages, type Shot } from './stages.js';

/** The scene's value for white on screen under a storm's exposure, to which bolts are scaled. */
const STORM_WHITE = 0.22;
/** The sky lies under everything past this share of the horizon, a little before blocks begin to fade. */
const FADE_START = 0.5;
const MAX_INSET = 0.5;

/** Joins all the parts into a picture of a block world. */
export class Renderer {
  readonly light: FloodLight;
  readonly sky: Sky;
  /** The attachments of the pass that `Frame.draw` is handed: linear HDR, with reversed depth. */
  readonly drawTarget: Required<DrawTarget>;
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
    this.#resources = resources;
    this.#parts = parts;
    this.#quality = quality;
  }

  get bounds(): Box {
    return this.light.bounds;
  }

  /** The ray-cast light, while the `rays` mode is shown. */
  get rays(): RayLight | undefined {
    return this.#parts.blocks.rays?.light;
  }

  /** Switches the lighting mode, or shows two side by side. Until it resolves, frames keep the old mode. */
  async setLighting(mode: LightingMode, rightOfSplit: LightingMode = mode): Promise<void> {
    this.#resources.checkAlive();
    return this.#parts.blocks.show([mode, rightOfSplit]);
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
    const { light, sky, shadows, meter } = this.#parts;
    for (const part of [light, sky, shadows, meter, this.rays]) part?.invalidate();
  }

  /** The automatic exposure of the last submitted frame. */
  async readExposure(): Promise<number> {
    this.#resources.checkAlive();
    return new Float32Array(await readBuffer(this.#resources.device, this.#parts.meter.buffer))[0];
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
    const { camera, target, weather, time, elapsed, flashes, horizon = Infinity } = frame;
    const { bounds } = this;
    const rays = cameraRays(camera, target.width / target.height);
    const focus = focusOf(rays, bounds);
    this.rays?.setLights(frame.lights ?? []);
    geometry.update(bounds);
    edge.update(bounds);
    roofs.moveTo(bounds.origin);
    roofs.update();

    const all = [...checkArray('strikes', frame.strikes ?? []), ...this.#stormStrikes(frame)];
    const flash = strikes.update({ strikes: all, time, elapsed, flashes, listener: focus }, target.height, STORM_WHITE);
    const inset = Math.min((rays.isParallel ? 1 : rays.near) / (FADE_START * horizon), MAX_INSET);
    sky.set({ ...skyStateOf(frame, focus, flash, this.#quality.cloudSteps), inset });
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
    environment.set({ origin: view.origin, weather, flash, horizon, airStart: airStartOf(rays, focus, view) });
    return { ...frame, rays, focus, flash };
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
