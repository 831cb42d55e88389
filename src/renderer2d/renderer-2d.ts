import { Lightning, LIGHTNING_FIELDS, type LightningOptions } from '../bolts/lightning.js';
import { checkClimate } from '../climate/checks.js';
import { StormInSight } from '../climate/storm.js';
import { checkArray, checkNumber } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { flashesAllowed } from '../core/real-time.js';
import type { Strike } from '../core/strike.js';
import { checkView2D, toPair, type Point2D } from '../core/view-2d.js';
import { checkEncoding } from '../gpu/call-checks.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import { recordOrUndo } from '../gpu/recording.js';
import { buildPart, type Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import { View } from '../gpu/view.js';
import { FlickerClock } from '../lights2d/flicker-clock.js';
import { Lights2D, LIGHTS_2D_FIELDS, type Lights2DOptions } from '../lights2d/lights-2d.js';
import { MAP_STATE_FIELDS } from '../lights2d/moment.js';
import type { Lights2DState } from '../lights2d/scene.js';
import type { Lines } from '../lines/lines.js';
import { Attachments } from '../post/attachments.js';
import { Cameras } from '../post/cameras.js';
import { Finisher, OUTPUT_FIELDS, type OutputOptions } from '../post/finisher.js';
import { recordStages, type Stage } from '../post/stages.js';
import { Precipitation2D } from '../precipitation/precipitation-2d.js';
import { createBoltLines, StrikeLayer, subdivisionKernel, type SubdivisionKernel } from '../post/strike-layer.js';
import { Backdrop } from './backdrop.js';

export interface Renderer2DOptions extends OutputOptions, LightningOptions, Omit<Lights2DOptions, 'target'> {}

const OPTION_FIELDS: Fields<Renderer2DOptions> = { ...OUTPUT_FIELDS, ...LIGHTS_2D_FIELDS, ...LIGHTNING_FIELDS };

export interface Frame2D extends Omit<Lights2DState, 'view' | 'flash'> {
  readonly target: GPUTexture;
  /** The point of the map in the middle of the picture, and the target's pixels for one of the map's. */
  readonly centre: Point2D;
  readonly zoom?: number;
  /**
   * Which of the renderer's cameras this is, from 0 to 15. Each keeps its own light. Default: the lowest one that the
   * encoder does not have yet.
   */
  readonly cameraIndex?: number;
  /** The game's unlit picture of the same view. A plain `unorm` format is taken to hold sRGB. */
  readonly scene?: GPUTexture;
  /** Draws the unlit picture in linear colour, in place of `scene`. See `Renderer2D.drawTarget`. */
  readonly draw?: (pass: GPURenderPassEncoder, view: View) => void;
  /** Strikes besides the storm's own, with two coordinates each, on the clock of `time`. */
  readonly strikes?: readonly Strike[];
  /** Real seconds since the last frame. Default: measured. */
  readonly elapsed?: number;
  /** False turns all flashing and flicker off, and keeps the bolts. Default: false if the system asks for reduced motion. */
  readonly flashes?: boolean;
  readonly bloom?: number;
}

const FRAME_FIELDS: Fields<Frame2D> = {
  target: 'other',
  centre: 'other',
  zoom: 'number',
  cameraIndex: 'number',
  ...MAP_STATE_FIELDS,
  scene: 'other',
  normals: 'other',
  glow: 'other',
  draw: 'function',
  strikes: 'other',
  elapsed: 'number',
  flashes: 'boolean',
  bloom: 'number',
};

/** Of one camera. */
interface Parts {
  readonly attachments: Attachments;
  readonly finisher: Finisher;
  readonly view: View;
  readonly backdrop: Backdrop;
  readonly lights: Lights2D;
  readonly precipitation: Precipitation2D;
  readonly strikes: StrikeLayer;
  readonly boltKernel: SubdivisionKernel;
  readonly boltLines: Lines;
  readonly flicker: FlickerClock;
}

function forkParts(resources: Resources, main: Parts): Parts {
  const lights = resources.adopt(main.lights.fork());
  return {
    attachments: main.attachments.fork(resources),
    finisher: main.finisher.fork(resources),
    view: resources.adopt(new View(resources.device)),
    backdrop: main.backdrop,
    lights,
    precipitation: resources.adopt(main.precipitation.fork(lights)),
    strikes: new StrikeLayer(resources, new Lightning(), main.boltKernel),
    boltKernel: main.boltKernel,
    boltLines: resources.adopt(main.boltLines.fork()),
    flicker: new FlickerClock(),
  };
}

function frameStages(parts: Parts, { target, scene, draw, bloom }: Frame2D): Stage[] {
  const { attachments, finisher, view, backdrop, lights, precipitation, strikes } = parts;
  return [
    { name: 'light', encode: (encoder, timer) => lights.encode(encoder, timer) },
    { name: 'bolts grow', encode: (encoder, timer) => strikes.encode(encoder, timer) },
    scene && { name: "the game's picture", draw: (pass) => backdrop.draw(pass, scene) },
    draw && { name: "the game's own", draw: (pass) => draw(pass, view) },
    { name: 'times the light', draw: (pass) => lights.draw(pass) },
    { name: 'rain and snow', draw: (pass) => precipitation.draw(pass) },
    { name: 'bolts', draw: (pass) => strikes.draw(pass, parts.boltLines, view) },
    { name: 'post', encode: (encoder, timer) => finisher.encode(encoder, attachments, target, { bloom }, timer) },
  ];
}

/** A bolt is drawn at this share of its brightness, since a 2D picture is not exposed for the night. */
const BOLT_WHITE = 0.6;

/**
 * Adds lights, rain and snow, lightning, bloom and tone mapping to a 2D game's picture.
 *
 * @example
 * const renderer = await Renderer2D.create(device, { format });
 * renderer.encode(encoder, { target, scene: unlitPicture, map, centre: [320, 180], clock, weather });
 */
export class Renderer2D {
  /** The lights of camera 0. */
  readonly lights: Lights2D;
  /** The attachments of the pass that `Frame2D.draw` is handed. */
  readonly drawTarget: Required<DrawTarget>;
  readonly #resources: Resources;
  readonly #cameras: Cameras<Parts>;
  readonly #storm = new StormInSight();

  static async create(device: GPUDevice, options: Renderer2DOptions): Promise<Renderer2D> {
    const { format, encoding, onImpact, speedOfSound, ...lightOptions } = checkFields(
      'options',
      options,
      OPTION_FIELDS,
    );
    return buildPart(device, 'Renderer2D', async (resources) => {
      const finisher = await Finisher.create(resources, { format, encoding });
      const attachments = new Attachments(resources, 1);
      const target = attachments.drawTarget;
      const lights = resources.adopt(await Lights2D.create(device, { ...lightOptions, target }));
      const boltKernel = subdivisionKernel(device);
      await boltKernel.prepare([[]]);
      return new Renderer2D(resources, {
        attachments,
        finisher,
        view: resources.adopt(new View(device)),
        backdrop: await Backdrop.create(device, target),
        lights,
        precipitation: resources.adopt(await Precipitation2D.create(device, { target, lights })),
        strikes: new StrikeLayer(resources, new Lightning({ onImpact, speedOfSound }), boltKernel),
        boltKernel,
        boltLines: resources.adopt(await createBoltLines(device, target)),
        flicker: new FlickerClock(),
      });
    });
  }

  private constructor(resources: Resources, parts: Parts) {
    this.lights = parts.lights;
    this.drawTarget = parts.attachments.drawTarget;
    this.#resources = resources;
    this.#cameras = new Cameras(resources, parts, (own) => forkParts(own, parts));
  }

  /** GPU memory held. */
  get byteLength(): number {
    return this.#resources.byteLength;
  }

  /**
   * Records a whole frame. One that throws loses nothing, whether or not its encoder is submitted. More calls with the
   * same encoder record more cameras.
   */
  encode(encoder: GPUCommandEncoder, frame: Frame2D, timer?: PassTimer): void {
    checkEncoding(encoder, timer);
    const { target, scene, bloom } = checkFields('frame', frame, FRAME_FIELDS);
    this.#cameras.main.finisher.checkOutput(target);
    checkNumber('bloom', bloom ?? 0, 0, 1);
    if (scene !== undefined && !(scene.usage & GPUTextureUsage.TEXTURE_BINDING))
      throw invalidArgument('scene', scene, 'a GPUTexture with TEXTURE_BINDING usage');
    const turn = this.#cameras.take(encoder, frame.cameraIndex);
    const { attachments } = turn.parts;
    this.#update(turn.parts, frame);
    attachments.beginFrame(target);
    recordOrUndo(this, () =>
      recordStages(encoder, frameStages(turn.parts, frame), { attachments, background: [1, 1, 1] }, timer),
    );
    turn.end();
  }

  /** Makes the next frame do all its work again, for when an encoder was never submitted. */
  invalidate(): void {
    for (const { lights } of this.#cameras.all) lights.invalidate();
  }

  destroy(): void {
    this.#resources.destroy();
  }

  /** Brings every part's state up to the frame, without recording anything. */
  #update(parts: Parts, frame: Frame2D): void {
    const { lights, precipitation, strikes, flicker } = parts;
    const { clock, weather } = checkClimate(frame, 'day');
    const { target, map, layer, ambient, occluders, normals, glow, elapsed, time = weather.time } = frame;
    const view = checkView2D({ centre: toPair(frame.centre), zoom: frame.zoom, size: [target.width, target.height] });
    const [{ centre }, radius] = [view, Math.min(...view.size) / 2 / view.zoom];
    const all = [
      ...checkArray('strikes', frame.strikes ?? []),
      ...this.#storm.strikes(weather, { centre, radius, cloudHeight: 1.8 * radius }, checkNumber('time', time)),
    ];
    const flashes = flashesAllowed(frame.flashes);
    const flash = strikes.update({ strikes: all, time, elapsed, flashes, listener: centre }, target.height, BOLT_WHITE);
    const flickerTime = flicker.follow(time, elapsed, flashes);
    lights.set({
      map,
      layer,
      ambient,
      lights: frame.lights,
      occluders,
      normals,
      glow,
      view,
      clock,
      weather,
      flash,
      time: flickerTime,
    });
    precipitation.set({ view, time: weather.time, wind: weather.state.windX });
    parts.view.set2D(view, view.size);
  }
}
