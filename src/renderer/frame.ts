// What a caller says about one frame.
import { checkClimate } from '../climate/checks.js';
import type { Clock } from '../climate/clock.js';
import { STRIKE_AREA_FIELDS, type StrikeArea } from '../climate/storm.js';
import { Weather } from '../climate/weather.js';
import { cameraRays } from '../core/camera-rays.js';
import type { Camera, ViewMatrices } from '../core/camera.js';
import { checkNumber, checkPositive, checkVec3 } from '../core/checks.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Strike } from '../core/strike.js';
import { type Vec3 } from '../core/vector.js';
import type { View } from '../gpu/view.js';
import type { OpaqueScene } from '../post/attachments.js';
import type { AtmosphereOptions } from '../sky/atmosphere.js';
import { checkFrameLights, type FrameLight, type ShiningLight } from './frame-lights.js';
import { checkPlace, type Place, type PlaceOptions } from './place.js';
import type { ModelPlacement } from './placement.js';
import { checkSample, type CheckedSample, type FrameSample } from './sample.js';

export interface Frame extends PlaceOptions {
  /** The texture to draw into, in the renderer's `format`. It may change size from frame to frame. */
  readonly target: GPUTexture;
  readonly camera: Camera | ViewMatrices;
  /**
   * Which camera this is, from 0 to 15. Each keeps an exposure and shadow maps of its own. Default: the lowest that the
   * encoder does not have yet.
   */
  readonly cameraIndex?: number;
  /** Default: 10:30 on a spring day. */
  readonly clock?: Clock;
  /** Default: clear. */
  readonly weather?: Weather;
  /** Strikes besides the storm's own. */
  readonly strikes?: readonly Strike[];
  /** The clock of `strikes`, ripples, swaying and animated textures, in seconds. Default: the weather's. */
  readonly time?: number;
  /** Real seconds since the last frame. With it the exposure adapts gradually; without it, or at 0, at once. */
  readonly elapsed?: number;
  /** False turns all flashing off and keeps the bolts. Default: false if the system asks for reduced motion. */
  readonly flashes?: boolean;
  /** Where a storm strikes. Default: anywhere in the bounds. */
  readonly strikeArea?: StrikeArea;
  readonly atmosphere?: AtmosphereOptions;
  /** Fixes the dome's centre in the world. By default it follows the camera. */
  readonly domeCentre?: Vec3;
  /** The distance at which blocks have faded into the sky, which hides the edge of moving bounds. Default: none. */
  readonly horizon?: number;
  /** Multiplies the automatic exposure. Default 1. */
  readonly exposure?: number;
  /** From 0 to 1. Default 0.07. */
  readonly bloom?: number;
  /** Leaves out the sky, which still lights the scene, and writes premultiplied alpha. */
  readonly transparent?: boolean;
  /** Multiplies the shafts of sunlight and the glow around lamps. Default 1, or 0 at `low` quality. */
  readonly shafts?: number;
  /** Makes this frame one of a still's jittered samples. The target then shows the mean of those so far. */
  readonly sample?: FrameSample;
  /** Lights that are not blocks. */
  readonly lights?: readonly FrameLight[];
  /** Where to draw models from `Renderer.createModel`. */
  readonly models?: readonly ModelPlacement[];
  /** Where two lighting modes meet, from 0 at the left to 1. Default 0.5. */
  readonly split?: number;
  /** In the `rays` mode, marks the texels that were cast last. */
  readonly markRecast?: boolean;
  /** Shows the flood's levels cell by cell in place of the lit blocks. */
  readonly showLevels?: boolean;
  /** Draws things of your own into the scene, after the opaque blocks and the sky. See `Renderer.drawTarget`. */
  readonly draw?: (pass: GPURenderPassEncoder, view: View) => void;
  /** Draws them into a shadow map, once for each. Their pipeline takes `Renderer.shadowDepth`, and no colour. */
  readonly drawShadows?: (pass: GPURenderPassEncoder, view: View) => void;
  /** Like `draw`, after the translucent blocks, with the colour and depth of all that is opaque to read. */
  readonly drawTranslucent?: (pass: GPURenderPassEncoder, view: View, opaque: OpaqueScene) => void;
}

export interface CheckedFrame extends Frame {
  readonly clock: Clock;
  /** Clear in a place with no sky. */
  readonly weather: Weather;
  readonly place: Place;
  readonly time: number;
  readonly lights: readonly ShiningLight[];
  /** Undefined unless the still has at least two. */
  readonly sample: CheckedSample | undefined;
}

export const FRAME_FIELDS: Fields<Frame> = {
  target: 'other',
  camera: 'other',
  cameraIndex: 'number',
  clock: 'other',
  weather: 'other',
  sky: 'boolean',
  ambient: 'other',
  fog: 'other',
  strikes: 'other',
  time: 'number',
  elapsed: 'number',
  flashes: 'boolean',
  strikeArea: 'other',
  atmosphere: 'other',
  domeCentre: 'other',
  horizon: 'number',
  exposure: 'number',
  bloom: 'number',
  transparent: 'boolean',
  shafts: 'number',
  sample: 'other',
  lights: 'other',
  models: 'other',
  split: 'number',
  markRecast: 'boolean',
  showLevels: 'boolean',
  draw: 'function',
  drawShadows: 'function',
  drawTranslucent: 'function',
};

export function checkFrame(frame: Frame): CheckedFrame {
  const { camera, exposure = 1, bloom = 0, elapsed = 0 } = checkFields('frame', frame, FRAME_FIELDS);
  const { clock, weather } = checkClimate(frame);
  cameraRays(camera, 1);
  checkNumber('exposure', exposure, 0);
  checkNumber('bloom', bloom, 0, 1);
  checkNumber('shafts', frame.shafts ?? 0, 0, 100);
  checkNumber('split', frame.split ?? 0, 0, 1);
  checkNumber('elapsed', elapsed, 0);
  const lights = checkFrameLights(frame.lights ?? []);
  if (frame.strikeArea !== undefined) checkFields('strikeArea', frame.strikeArea, STRIKE_AREA_FIELDS);
  checkVec3('domeCentre', frame.domeCentre ?? [0, 0, 0]);
  checkPositive('horizon', frame.horizon ?? 1);
  const place = checkPlace(frame);
  const time = checkNumber('time', frame.time ?? weather.time);
  const sample = checkSample(frame.sample);
  return { ...frame, clock, weather: place.hasSky ? weather : new Weather(), place, lights, time, sample };
}
