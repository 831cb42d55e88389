import { LIGHTNING_FIELDS, type LightningOptions } from '../bolts/lightning.js';
import { StormInSight } from '../climate/storm.js';
import { boxCentre, type Box } from '../core/box.js';
import { cameraFrame } from '../core/camera.js';
import { checkArray, checkChoice } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Flash } from '../core/flash.js';
import type { Heavens } from '../core/heavens.js';
import { modulo } from '../core/scalar.js';
import type { Strike } from '../core/strike.js';
import { subtract, type Vec3 } from '../core/vector.js';
import { FloodLight } from '../flood/flood-light.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { readBuffer } from '../gpu/read-back.js';
import { drawAndEnd, recordOrUndo } from '../gpu/recording.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import { View } from '../gpu/view.js';
import { Precipitation } from '../precipitation/precipitation.js';
import { checkRayOptions, RAY_FIELDS } from '../shadows/options.js';
import type { RayLight } from '../shadows/ray-light.js';
import type { DomeShape } from '../sky/dome.js';
import { MOON_LEADS_BELOW } from '../sky/scene.js';
import { Sky } from '../sky/sky.js';
import { WINDOW_FIELDS, type WorldWindow } from '../world/window-options.js';
import { Blocks } from './blocks.js';
import { BoundsEdge } from './bounds-edge.js';
import { LIGHTING_MODES, type LightingMode, type ModeInputs } from './lighting-modes.js';
import { bindEnvironment, ENVIRONMENT, environmentLayout, environmentWgsl } from './environment.js';
import { checkFrame, flashLight, skyStateOf, type CheckedFrame, type Frame } from './frame.js';
import { HdrTarget, OUTPUT_FIELDS, type OutputOptions } from './hdr-target.js';
import { LightMeter } from './light-meter.js';
import { QUALITIES, QUALITY_SETTINGS, type Quality, type QualitySettings } from './quality.js';
import { ShadowPasses } from './shadow-passes.js';
import { StrikeLayer } from './strike-layer.js';

export interface RendererOptions extends WorldWindow, OutputOptions, LightningOptions {
  /** Default `medium`. */
  readonly quality?: Quality;
  /** Default `flood`. */
  readonly lighting?: LightingMode;
  /** Settings for the `rays` mode. Emitters have a radius of 0.3 and 6 samples unless set here. */
  readonly rays?: ModeInputs['rays'];
  readonly dome?: DomeShape;
  /** Meshes for the `flood` and `face` modes that are made elsewhere, such as by a `MeshSet` in a worker. */
  readonly meshes?: ModeInputs['meshes'];
}

const OPTION_FIELDS: Fields<RendererOptions> = {
  ...WINDOW_FIELDS,
  ...OUTPUT_FIELDS,
  quality: 'string',
  lighting: 'string',
  rays: 'other',
  dome: 'other',
  meshes: 'other',
  ...LIGHTNING_FIELDS,
};

/** Also checks the options of modes that are not shown yet. */
function checkOptions(options: RendererOptions): QualitySettings {
  const {
    world,
    rays = {},
    meshes,
    quality = 'medium',
    lighting = 'flood',
  } = checkFields('options', options, OPTION_FIELDS);
  checkChoice('lighting', lighting, LIGHTING_MODES);
  checkRayOptions({ ...checkFields('rays', rays, RAY_FIELDS), world, bounds: { origin: [0, 0, 0], size: [1, 1, 1] } });
  if (meshes !== undefined && typeof meshes.update !== 'function')
    throw invalidArgument('meshes', meshes, 'an object with an update function');
  return QUALITY_SETTINGS[checkChoice('quality', quality, QUALITIES)];
}

interface Parts {
  readonly light: FloodLight;
  readonly sky: Sky;
  readonly hdr: HdrTarget;
  readonly precipitation: Precipitation;
  readonly blocks: Blocks;
  readonly edge: BoundsEdge;
  readonly shadows: ShadowPasses;
  readonly meter: LightMeter;
  readonly strikes: StrikeLayer;
}

/** The scene's value for white on screen under a storm's exposure, to which bolts are scaled. */
const STORM_WHITE = 0.22;
/** The water's ripples repeat after this many seconds. */
const RIPPLE_PERIOD = 16;
/** The sky lies under everything past this share of the horizon, a little before blocks begin to fade. */
const FADE_START = 0.5;

async function createParts(resources: Resources, options: RendererOptions, quality: QualitySettings): Promise<Parts> {
  const { device } = resources;
  const { world, format, encoding, dome, onImpact, speedOfSound } = options;
  const light = resources.adopt(await FloodLight.create(device, { world, bounds: options.bounds }));
  const hdr = resources.adopt(await HdrTarget.create(device, { format, encoding, sampleCount: quality.sampleCount }));
  const [{ bounds }, target] = [light, hdr.drawTarget];
  const sky = resources.adopt(
    await Sky.create(device, { target, dome, underlay: true, fineClouds: quality.fineDetail }),
  );
  const lighting = { wgsl: environmentWgsl, layout: environmentLayout(device) };
  const blocks = new Blocks(resources, { world, light, rays: options.rays, meshes: options.meshes }, target, quality);
  await blocks.show([options.lighting ?? 'flood']);
  return {
    light,
    hdr,
    sky,
    precipitation: resources.adopt(
      await Precipitation.create(device, { target, world, bounds, lighting, count: quality.particles }),
    ),
    blocks,
    edge: await BoundsEdge.create(resources, world, target),
    shadows: await ShadowPasses.create(resources, quality),
    meter: await LightMeter.create(resources, light, sky),
    strikes: await StrikeLayer.create(resources, target, { onImpact, speedOfSound }),
  };
}

/** The direction of the sun or the moon, whichever lights the ground, unless it is down or behind a closed sky. */
function keyDirection({ sun, moon }: Heavens, cloudCover: number): Vec3 | undefined {
  const key = sun[1] < MOON_LEADS_BELOW ? moon : sun;
  return key && key[1] > MOON_LEADS_BELOW && cloudCover < 0.92 ? key : undefined;
}

/** Joins all the parts into a picture of a block world. */
export class Renderer {
  readonly light: FloodLight;
  readonly sky: Sky;
  /** The attachments of the pass that `Frame.draw` is handed: linear HDR, with reversed depth. */
  readonly drawTarget: Required<DrawTarget>;
  readonly #resources: Resources;
  readonly #parts: Parts;
  readonly #quality: QualitySettings;
  readonly #view: View;
  readonly #environment: GPUBuffer;
  readonly #environmentGroup: GPUBindGroup;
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
    this.drawTarget = parts.hdr.drawTarget;
    this.#resources = resources;
    this.#parts = parts;
    this.#quality = quality;
    this.#view = resources.adopt(new View(resources.device));
    this.#environment = resources.uniform('environment', ENVIRONMENT.size);
    this.#environmentGroup = bindEnvironment(resources.device, this.#environment, {
      ...parts,
      roofs: parts.precipitation.roofs,
    });
  }

  get bounds(): Box {
    return this.light.bounds;
  }

  /** The ray-cast light, while the `rays` mode is shown. */
  get rays(): RayLight | undefined {
    return this.#parts.blocks.rays;
  }

  /** Switches the lighting mode, or shows two side by side. Until it resolves, frames keep the old mode. */
  setLighting(mode: LightingMode, rightOfSplit: LightingMode = mode): Promise<void> {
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
    this.#parts.hdr.checkOutput(frame.target);
    const flash = this.#update(frame);
    recordOrUndo(this, () => this.#record(encoder, frame, flash, timer));
  }

  #record(encoder: GPUCommandEncoder, frame: CheckedFrame, flash: Flash | undefined, timer?: PassTimer): void {
    const { target, camera, weather, clock } = frame;
    const { light, sky, hdr, precipitation, blocks, edge, shadows, meter, strikes } = this.#parts;
    for (const part of [light, sky, precipitation, strikes]) part.encode(encoder, timer);
    blocks.encode(encoder, frame, timer);
    meter.encode(encoder, camera, target.width / target.height, frame.elapsed, timer);
    const towardsKey = keyDirection(clock.heavens, weather.state.cloudCover);
    shadows.encode(
      encoder,
      { store: blocks.store, bounds: this.bounds, eye: camera.position, towardsKey, flash },
      timer,
    );

    const [view, environment] = [this.#view, this.#environmentGroup];
    drawAndEnd(hdr.begin(encoder, target, undefined, timer), (pass) => {
      blocks.draw(pass, view, 'opaque', frame, environment);
      edge.draw(pass, view, environment);
      sky.draw(pass, view);
      frame.draw?.(pass, view);
      blocks.draw(pass, view, 'translucent', frame, environment);
      precipitation.draw(pass, view, environment);
      strikes.draw(pass, view);
    });
    hdr.finish(encoder, target, { exposure: frame.exposure, exposureBuffer: meter.buffer, bloom: frame.bloom }, timer);
  }

  /** Makes the next frame do all its work again, for when an encoder was never submitted. */
  invalidate(): void {
    const { light, sky, shadows, meter, blocks } = this.#parts;
    for (const part of [light, sky, shadows, meter, blocks]) part.invalidate();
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
  #update(frame: CheckedFrame): Flash | undefined {
    const { sky, precipitation, blocks, strikes } = this.#parts;
    const { camera, target, weather, time, elapsed, flashes } = frame;
    const { windX, windZ, haze } = weather.state;
    blocks.update(frame);
    precipitation.moveTo(this.bounds.origin);
    precipitation.roofs.update();
    const all = [...checkArray('strikes', frame.strikes ?? []), ...this.#stormStrikes(frame)];
    const flash = strikes.update(
      { strikes: all, time, elapsed, flashes, listener: camera.position },
      target.height,
      STORM_WHITE,
    );
    const inset = Math.min(cameraFrame(camera).near / (FADE_START * (frame.horizon ?? Infinity)), 0.5);
    sky.set({ ...skyStateOf(frame, camera.position, flash, this.#quality.cloudSteps), inset });
    precipitation.set({
      eye: camera.position,
      time: weather.time,
      rain: (moment) => weather.stateAt(moment).rain,
      snow: (moment) => weather.stateAt(moment).snow,
      wind: [windX, windZ],
      drift: weather.drift,
    });

    this.#view.setCamera(camera, [target.width, target.height], 'reversed');
    const environment = ENVIRONMENT.pack({
      flashTop: flash ? subtract(flash.from, this.#view.origin) : [0, 2e4, 0],
      flashFoot: flash ? subtract(flash.to, this.#view.origin) : [0, 1e4, 0],
      flash: flashLight(flash),
      wetness: weather.wetness,
      snowCover: weather.snowCover,
      hazePerBlock: -Math.log2(1 - Math.min(haze, 0.999)) / 100,
      perHorizon: 1 / (frame.horizon ?? Infinity),
      hasNoFloor: Number(!this.#parts.edge.hasFloorUnder(this.bounds)),
      rippleTime: modulo(weather.time, RIPPLE_PERIOD),
    });
    this.#resources.device.queue.writeBuffer(this.#environment, 0, environment);
    return flash;
  }

  #stormStrikes({ weather, time, strikeArea }: CheckedFrame): Strike[] {
    const { bounds } = this;
    const area = strikeArea ?? {
      centre: boxCentre(bounds).toSpliced(1, 1),
      radius: Math.min(bounds.size[0], bounds.size[2]) / 2,
    };
    const heightAt = (x: number, z: number): number =>
      this.#parts.precipitation.roofs.heightAt(x, z) ?? bounds.origin[1];
    return this.#storm.strikes(weather, { ...area, heightAt }, time);
  }
}
