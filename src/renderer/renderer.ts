import type { BouncedLight } from '../bounce/bounced-light.js';
import { checkClimate } from '../climate/checks.js';
import { StormInSight } from '../climate/storm.js';
import { checkBox, copyBox, isSameBox, type Box } from '../core/box.js';
import { checkCell, checkChoice } from '../core/checks.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { cameraRays } from '../core/camera-rays.js';
import { checkFields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import type { FloodLight } from '../flood/flood-light.js';
import { HALO } from '../flood/layout.js';
import { checkFloodOptions } from '../flood/planner.js';
import { checkEncoding } from '../gpu/call-checks.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { checkNotLost, readBuffer } from '../gpu/read-back.js';
import { recordOrUndo } from '../gpu/recording.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import type { Tracer } from '../grid/tracer.js';
import { checkVolumeFits } from '../grid/volume.js';
import type { Cameras } from '../post/cameras.js';
import { recordStages } from '../post/stages.js';
import type { RayLight } from '../rays/ray-light.js';
import { SHADOW_DEPTH } from '../shadows/shadow-maps.js';
import type { Sky } from '../sky/sky.js';
import { Assembly } from './assembly.js';
import type { CameraParts } from './camera-parts.js';
import { focusOf } from './focus.js';
import { checkFrameLights } from './frame-lights.js';
import { checkFrame, FRAME_FIELDS, type CheckedFrame, type Frame } from './frame.js';
import { LIGHTING_MODES, type LightingMode } from './lighting-modes.js';
import type { ModelOptions } from './model-data.js';
import type { Model } from './models.js';
import { checkOptions, type RendererOptions } from './options.js';
import type { Parts } from './parts.js';
import { checkPlace } from './place.js';
import { QUALITIES, type Quality } from './quality.js';
import { cameraStages, finishing, worldStages } from './stages.js';
import { aimFrame, strikesOf, updateCamera, updateWorld } from './update.js';

/**
 * Draws a block world with all its light: the flood, shadows, mirrors, the sky, weather and lightning.
 *
 * @example
 * const renderer = await Renderer.create(device, { world, bounds, format });
 * renderer.encode(encoder, { target, camera, clock, weather }); // In each frame. Then submit the encoder.
 */
export class Renderer {
  readonly sky: Sky;
  /** The `depthStencil` of a pipeline for `Frame.drawShadows`. */
  readonly shadowDepth: GPUDepthStencilState = { ...SHADOW_DEPTH };
  /** Of group 0 in a pipeline that uses `viewWgsl` or `sceneWgsl`. */
  readonly viewLayout: GPUBindGroupLayout;
  /** Of group 2 in one that uses `sceneWgsl`. */
  readonly sceneLayout: GPUBindGroupLayout;
  readonly #resources: Resources;
  readonly #assembly: Assembly;
  readonly #storm = new StormInSight();
  /** The camera that is being recorded. */
  #current: CameraParts | undefined;
  /** As the first camera of the latest encoder found them. */
  #encodedBounds: Box;

  static async create(device: GPUDevice, options: RendererOptions): Promise<Renderer> {
    const checked = checkOptions(options);
    return buildPart(
      device,
      'Renderer',
      async (resources) => new Renderer(resources, await Assembly.create(resources, checked)),
    );
  }

  private constructor(resources: Resources, assembly: Assembly) {
    const { sky, view, environment } = assembly.cameras.main;
    this.sky = sky;
    this.viewLayout = view.layout;
    this.sceneLayout = environment.layout;
    this.#resources = resources;
    this.#assembly = assembly;
    this.#encodedBounds = assembly.bounds;
  }

  get bounds(): Box {
    return copyBox(this.#assembly.bounds);
  }

  get quality(): Quality {
    return this.#assembly.quality;
  }

  /** The flood. `setBounds` replaces it. */
  get light(): FloodLight {
    return this.#parts.light;
  }

  /** For rays of your own. `setBounds` replaces it. */
  get tracer(): Tracer {
    return this.#parts.tracer;
  }

  /** The attachments of the pass that `Frame.draw` is handed: linear HDR, with reversed depth. `setQuality` may change `sampleCount`. */
  get drawTarget(): Required<DrawTarget> {
    return this.#parts.pipelines.target;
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
    return (this.#current ?? this.#cameras.main).environment.bindGroup;
  }

  /** Uploads a mesh, for `Frame.models`. */
  createModel(options: ModelOptions): Model {
    this.#resources.checkAlive();
    return this.#parts.models.create(options, this.#parts.pipelines);
  }

  /** Switches the lighting mode, or shows two side by side. Until it resolves, frames keep the old mode. */
  async setLighting(mode: LightingMode, rightOfSplit: LightingMode = mode): Promise<void> {
    const modes = [mode, rightOfSplit].map((each) => checkChoice('lighting', each, LIGHTING_MODES));
    return this.#assembly.setLighting(modes);
  }

  /** Switches the quality, and keeps the world's light and all models. Until it resolves, frames keep the old quality. */
  async setQuality(quality: Quality): Promise<void> {
    checkChoice('quality', quality, QUALITIES);
    return this.#assembly.setQuality(quality);
  }

  /**
   * Gives the bounds another size, and keeps all models. Until it resolves, frames show the last picture again, and
   * `light`, `tracer`, `rays` and `bounce` must not be used. If it rejects, the old bounds stay.
   */
  async setBounds(bounds: Box): Promise<void> {
    const checked = checkFloodOptions({ world: this.#parts.grid.world, bounds }).bounds;
    checkVolumeFits(this.#resources.device, checked, HALO);
    return this.#assembly.setBounds(checked);
  }

  /** For a still: solves all of the `bounced` mode's light afresh, in submits of its own and without drawing. */
  async settle(
    climate: Partial<Pick<Frame, 'clock' | 'weather' | 'sky' | 'ambient' | 'fog' | 'camera' | 'lights'>> = {},
    onProgress?: (share: number) => void,
  ): Promise<void> {
    this.#resources.checkAlive();
    // A whole frame may be passed.
    const { clock, weather } = checkClimate(checkFields<Partial<Frame>>('climate', climate, FRAME_FIELDS));
    const place = checkPlace(climate);
    if (onProgress !== undefined && typeof onProgress !== 'function')
      throw invalidArgument('onProgress', onProgress, 'a function');
    const rays = climate.camera && cameraRays(climate.camera, 1);
    const lights = checkFrameLights(climate.lights ?? []);
    return this.#assembly.inTurn(async () => {
      const [{ device }, { bounce }] = [this.#resources, this];
      bounce?.moveTo(this.bounds.origin);
      const focus = rays && focusOf(rays, this.bounds);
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
    });
  }

  /** Slides the bounds to a new origin. The next frame lights and meshes what entered. */
  moveTo(origin: Vec3): void {
    this.#resources.checkAlive();
    this.#assembly.moveTo(checkBox('bounds', { origin: checkCell('origin', origin), size: this.bounds.size }).origin);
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
    if (this.#assembly.comingBounds) return this.#showLastPicture(encoder, checked, timer);
    const frame = aimFrame(parts, checked);
    const turn = this.#cameras.take(encoder, frame.cameraIndex);
    const camera = turn.parts;
    if (turn.isFirst) this.#beginEncoder(frame);
    else this.#checkNotMoved();
    camera.placed.place(frame.models ?? [], frame.rays);
    if (turn.isFirst) updateWorld(parts, frame);
    else parts.daylight.applyLater(frame);
    const shot = updateCamera(parts, camera, frame, strikesOf(parts, this.#storm, frame));
    const stages = [...(turn.isFirst ? worldStages(parts, shot) : []), ...cameraStages(parts, camera, shot)];
    const { attachments } = camera;
    this.#current = camera;
    try {
      recordOrUndo(this, () => recordStages(encoder, stages, { attachments, background: [0, 0, 0] }, timer));
    } finally {
      this.#current = undefined;
    }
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
    const { reading } = this.#cameras.at(cameraIndex);
    return new Float32Array(await readBuffer(this.#resources.device, reading.buffer))[0];
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  destroy(): void {
    this.#resources.destroy();
  }

  get #parts(): Parts {
    return this.#assembly.parts;
  }

  get #cameras(): Cameras<CameraParts> {
    return this.#assembly.cameras;
  }

  #showLastPicture(encoder: GPUCommandEncoder, frame: CheckedFrame, timer?: PassTimer): void {
    const turn = this.#cameras.take(encoder, frame.cameraIndex);
    const { attachments } = turn.parts;
    // A new size would wipe the picture, which is stretched instead.
    if (attachments.size[0] === 0) attachments.beginFrame(frame.target);
    finishing(turn.parts, frame).encode(encoder, timer);
    turn.end();
  }

  #beginEncoder({ sample, lights }: CheckedFrame): void {
    if (!sample) this.#assembly.countFrame(lights.length > 0);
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
