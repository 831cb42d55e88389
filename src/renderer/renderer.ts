import type { BouncedLight } from '../bounce/bounced-light.js';
import { focusOf } from './focus.js';
import { checkFrameLights } from './frame-lights.js';
import { checkClimate } from '../climate/checks.js';
import { StormInSight } from '../climate/storm.js';
import { isSameBox, type Box } from '../core/box.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { cameraRays } from '../core/camera-rays.js';
import { checkFields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import type { FloodLight } from '../flood/flood-light.js';
import { checkEncoding } from '../gpu/call-checks.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { checkNotLost, readBuffer } from '../gpu/read-back.js';
import { recordOrUndo } from '../gpu/recording.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import type { Tracer } from '../grid/tracer.js';
import { Attachments } from '../post/attachments.js';
import { Cameras } from '../post/cameras.js';
import { Finisher } from '../post/finisher.js';
import { recordStages } from '../post/stages.js';
import type { RayLight } from '../rays/ray-light.js';
import { SHADOW_DEPTH } from '../shadows/shadow-maps.js';
import type { Sky } from '../sky/sky.js';
import { createCameraParts, forkCameraParts, type CameraParts } from './camera-parts.js';
import { checkFrame, FRAME_FIELDS, type Frame } from './frame.js';
import type { LightingMode } from './lighting-modes.js';
import type { ModelOptions } from './model-data.js';
import type { Model } from './models.js';
import { checkOptions, type RendererOptions } from './options.js';
import { createParts, type Parts } from './parts.js';
import { checkPlace } from './place.js';
import { cameraStages, worldStages } from './stages.js';
import { aimFrame, strikesOf, updateCamera, updateWorld } from './update.js';

/** Joins all the parts into a picture of a block world. */
export class Renderer {
  readonly light: FloodLight;
  readonly tracer: Tracer;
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
  readonly #cameras: Cameras<CameraParts>;
  readonly #storm = new StormInSight();
  /** The camera of the latest `encode`. */
  #current: CameraParts;
  /** As the first camera of the latest encoder found them. */
  #encodedBounds: Box;

  static async create(device: GPUDevice, options: RendererOptions): Promise<Renderer> {
    const quality = checkOptions(options);
    return buildPart(device, 'Renderer', async (resources) => {
      const finisher = await Finisher.create(resources, options);
      const attachments = await Attachments.create(resources, quality.sampleCount);
      const parts = await createParts(resources, options, quality, attachments.drawTarget);
      const main = await createCameraParts(resources, parts, { attachments, finisher }, options);
      await parts.lighting.show([options.lighting ?? 'flood']);
      return new Renderer(resources, parts, main);
    });
  }

  private constructor(resources: Resources, parts: Parts, main: CameraParts) {
    this.light = parts.light;
    this.tracer = parts.tracer;
    this.sky = main.sky;
    this.drawTarget = main.attachments.drawTarget;
    this.viewLayout = main.view.layout;
    this.sceneLayout = main.environment.layout;
    this.#resources = resources;
    this.#parts = parts;
    this.#cameras = new Cameras(resources, main, (own) => forkCameraParts(own, parts, main));
    this.#current = main;
    this.#encodedBounds = parts.light.bounds;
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
    return this.#current.environment.bindGroup;
  }

  /** Uploads a mesh, for `Frame.models`. */
  createModel(options: ModelOptions): Model {
    this.#resources.checkAlive();
    return this.#parts.models.create(options);
  }

  /** Switches the lighting mode, or shows two side by side. Until it resolves, frames keep the old mode. */
  async setLighting(mode: LightingMode, rightOfSplit: LightingMode = mode): Promise<void> {
    this.#resources.checkAlive();
    return this.#parts.lighting.show([mode, rightOfSplit]);
  }

  /** For a still: solves all of the `bounced` mode's light afresh, in submits of its own and without drawing. */
  async settle(
    climate: Partial<Pick<Frame, 'clock' | 'weather' | 'sky' | 'ambient' | 'fog' | 'camera' | 'lights'>> = {},
    onProgress?: (share: number) => void,
  ): Promise<void> {
    this.#resources.checkAlive();
    const [{ device }, { bounce }] = [this.#resources, this];
    // A whole frame may be passed.
    const { clock, weather } = checkClimate(checkFields<Partial<Frame>>('climate', climate, FRAME_FIELDS));
    const place = checkPlace(climate);
    if (onProgress !== undefined && typeof onProgress !== 'function')
      throw invalidArgument('onProgress', onProgress, 'a function');
    bounce?.moveTo(this.bounds.origin);
    const focus = climate.camera && focusOf(cameraRays(climate.camera, 1), this.bounds);
    const lights = checkFrameLights(climate.lights ?? []);
    if (bounce) this.#parts.daylight.apply(bounce, { ...climate, clock, weather, place }, focus, lights);
    bounce?.solveAfresh();
    while (bounce?.settled === false) {
      const encoder = device.createCommandEncoder();
      bounce.encode(encoder);
      device.queue.submit([encoder.finish()]);
      await checkNotLost(device);
      onProgress?.(bounce.progress);
    }
    await checkNotLost(device);
  }

  /** Slides the bounds to a new origin. The next frame lights and meshes what entered. */
  moveTo(origin: Vec3): void {
    this.light.moveTo(origin);
  }

  /**
   * Records a whole frame. One that throws loses nothing, whether or not its encoder is submitted. More calls with the
   * same encoder record more cameras, which see the world as the first one did.
   */
  encode(encoder: GPUCommandEncoder, unchecked: Frame, timer?: PassTimer): void {
    this.#resources.checkAlive();
    checkEncoding(encoder, timer);
    const parts = this.#parts;
    const checked = checkFrame(unchecked);
    this.#cameras.main.finisher.checkOutput(checked.target);
    const frame = aimFrame(parts, checked);
    const turn = this.#cameras.take(encoder, frame.cameraIndex);
    const camera = turn.parts;
    if (turn.isFirst) this.#beginEncoder();
    else this.#checkNotMoved();
    this.#current = camera;
    camera.placed.place(frame.models ?? [], frame.rays);
    if (turn.isFirst) updateWorld(parts, frame);
    else parts.daylight.applyLater(frame);
    const shot = updateCamera(parts, camera, frame, strikesOf(parts, this.#storm, frame));
    const stages = [...(turn.isFirst ? worldStages(parts, shot) : []), ...cameraStages(parts, camera, shot)];
    const { attachments } = camera;
    recordOrUndo(this, () => recordStages(encoder, stages, { attachments, background: [0, 0, 0] }, timer));
    turn.end();
  }

  /** Makes the next frame do all its work again, for when an encoder was never submitted. */
  invalidate(): void {
    const ofCameras = this.#cameras.all.flatMap(({ sky, shadows, meter }) => [sky, shadows, meter]);
    for (const part of [this.light, this.#parts.lighting, ...ofCameras]) part.invalidate();
  }

  /** The automatic exposure of a camera's last submitted frame. */
  async readExposure(cameraIndex = 0): Promise<number> {
    this.#resources.checkAlive();
    const { metered } = this.#cameras.at(cameraIndex).environment;
    return new Float32Array(await readBuffer(this.#resources.device, metered))[0];
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }

  #beginEncoder(): void {
    this.#encodedBounds = this.bounds;
    this.#parts.models.beginEncoder();
  }

  #checkNotMoved(): void {
    if (isSameBox(this.bounds, this.#encodedBounds)) return;
    throw new FulgurError(
      'invalid-argument',
      'The cameras of one encoder share its bounds, but moveTo was called between them. Submit the encoder first.',
    );
  }
}
