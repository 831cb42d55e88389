import { boxVolume, describeBox, tilesOf, type Box } from '../core/box.js';
import { checkInteger, checkNumber, checkVec3 } from '../core/checks.js';
import { checkColor, type Color } from '../core/color.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { checkLights, type CheckedLight, type PointLight } from '../core/point-light.js';
import { length, normalize, scale, type Vec3 } from '../core/vector.js';
import { checkWindowOptions, WINDOW_FIELDS, type WorldWindow } from '../world/window-options.js';

export const BRICK_SIDE = 8;
export const BRICK_SIZE = [BRICK_SIDE, BRICK_SIDE, BRICK_SIDE];
const MAX_BRICKS = 2 ** 22;
const MAX_SIDE = 2032;

export interface BounceTuning {
  /** The rays that a face gathers its light with, from 32 to 4,096. One in the open takes a quarter. Default 384. */
  readonly raysPerFace?: number;
  /** The most rays in one `encode`. Default 2²¹, or 2¹⁹ on a software adapter. */
  readonly raysPerFrame?: number;
  /**
   * Where the device has `timestamp-query`, an `encode` casts fewer rays than that so as to take at most this long on the GPU.
   * Default 2, or no limit on a software adapter and where `raysPerFrame` is given.
   */
  readonly millisecondsPerFrame?: number;
  /** The most GPU memory for faces, from 8 MiB up. Those nearest the viewer are held. Default 128 MiB. */
  readonly maxByteLength?: number;
}

export interface BouncedLightOptions extends WorldWindow, BounceTuning {}
export type BounceSettings = Required<BouncedLightOptions>;

export interface BounceState {
  /** What a white surface shows that is open to it. It is the same in every direction. Default black. */
  readonly sky?: Color;
  /** `direction` is towards the sun, and `color` what a white surface shows that faces it. Default: none. */
  readonly sun?: { readonly direction: Vec3; readonly color: Color };
  /** Where the viewer is. What is near is solved ahead of the rest. Default: nowhere. */
  readonly focus?: Vec3;
  /** Moving lights. The four that are strongest near the viewer bounce. Their direct light is left to you. Default: none. */
  readonly lights?: readonly PointLight[];
}

export type ShiningPoint = Pick<CheckedLight, 'position' | 'color' | 'range'>;

/** Linear. */
export interface BounceColors {
  readonly sky: Vec3;
  readonly sun: Vec3;
}

export interface CheckedState extends BounceColors {
  readonly towardsSun?: Vec3;
  readonly focus?: Vec3;
  readonly lights: readonly ShiningPoint[];
}

export const TUNING_FIELDS: Fields<BounceTuning> = {
  raysPerFace: 'number',
  raysPerFrame: 'number',
  millisecondsPerFrame: 'number',
  maxByteLength: 'number',
};
const STATE_FIELDS: Fields<BounceState> = { sky: 'other', sun: 'other', focus: 'other', lights: 'other' };

/** The whole bricks that hold the bounds. These are what is solved. */
export function windowOf(bounds: Box): Box {
  const { origin, size } = tilesOf(bounds, BRICK_SIZE);
  return { origin: scale(origin, BRICK_SIDE), size: scale(size, BRICK_SIDE) };
}

/** The most bricks along each axis, wherever bounds of this size lie. */
export const mostBricks = ({ size }: Box): Vec3 => size.map((side) => Math.ceil((side - 1) / BRICK_SIDE) + 1);

export function checkTuning(
  { raysPerFace = 384, raysPerFrame, millisecondsPerFrame, maxByteLength = 2 ** 27 }: BounceTuning,
  isSoftware: boolean,
): Required<BounceTuning> {
  const usualTime = isSoftware || raysPerFrame !== undefined ? Infinity : 2;
  return {
    millisecondsPerFrame:
      millisecondsPerFrame === undefined ? usualTime : checkNumber('millisecondsPerFrame', millisecondsPerFrame, 0.01),
    maxByteLength: checkNumber('maxByteLength', maxByteLength, 2 ** 23),
    raysPerFace: checkInteger('raysPerFace', raysPerFace, 32, 4096),
    raysPerFrame: checkInteger('raysPerFrame', raysPerFrame ?? 2 ** (isSoftware ? 19 : 21), 2 ** 12, 2 ** 23),
  };
}

export function checkBounceOptions(options: BouncedLightOptions, isSoftware: boolean): BounceSettings {
  const { world, bounds } = checkWindowOptions(options, { ...WINDOW_FIELDS, ...TUNING_FIELDS });
  if (Math.max(...bounds.size) <= MAX_SIDE && boxVolume({ ...bounds, size: mostBricks(bounds) }) <= MAX_BRICKS)
    return { world, bounds, ...checkTuning(options, isSoftware) };
  throw new FulgurError(
    'limit-exceeded',
    `bounds is ${describeBox(bounds)}, but bounced light takes ${MAX_SIDE} cells a side, and ${MAX_BRICKS} bricks of 8³.`,
  );
}

export function checkState(state: BounceState): CheckedState {
  const { sky = [0, 0, 0], sun, focus, lights = [] } = checkFields('state', state, STATE_FIELDS);
  const common = {
    sky: checkColor('sky', sky),
    focus: focus === undefined ? undefined : checkVec3('focus', focus),
    lights: checkLights(lights),
  };
  if (sun === undefined) return { ...common, sun: [0, 0, 0] };
  const direction = checkVec3(
    'sun.direction',
    checkFields('sun', sun, { direction: 'other', color: 'other' }).direction,
  );
  if (length(direction) === 0) throw invalidArgument('sun.direction', direction, 'longer than 0');
  return { ...common, sun: checkColor('sun.color', sun.color), towardsSun: normalize(direction) };
}
