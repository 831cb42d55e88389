// What a caller tells the sky, and the same as its kernels and their twin take it.
import { checkNumber, checkVec3 } from '../core/checks.js';
import type { Color } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { HEAVENS_FIELDS, type Heavens } from '../core/heavens.js';
import { clamp, smoothstep } from '../core/scalar.js';
import { dot, length, normalize, scale, type Vec3 } from '../core/vector.js';
import type { AtmosphereOptions } from './atmosphere.js';

export interface SkyConditions {
  readonly heavens: Heavens;
  readonly atmosphere?: AtmosphereOptions;
  /** The eye's height in metres. Default 0, as is anything below. */
  readonly altitude?: number;
  /** From 0 (the default) to 1. */
  readonly cloudCover?: number;
  readonly cloudDarkness?: number;
}

export interface SkyState extends SkyConditions {
  /** How far the wind has carried the air along x and z, in metres: a `Weather`'s `drift`. */
  readonly drift?: readonly number[];
  /** Samples through the clouds for each pixel, from 1 to 256. Default 32. */
  readonly cloudSteps?: number;
  /** Lights the clouds from within. The direction is from the eye. */
  readonly flash?: { readonly direction: Vec3; readonly color: Color };
  /** Fixes the dome's centre in the world. By default it follows the eye. */
  readonly centre?: Vec3;
  /** Multiplies what is drawn. Default 1. */
  readonly exposure?: number;
  /** The camera's near distance over the distance from which an `underlay` may show through. Default: infinitely far. */
  readonly inset?: number;
}

const STATE_FIELDS: Fields<SkyState> = {
  heavens: 'other',
  atmosphere: 'other',
  altitude: 'number',
  cloudCover: 'number',
  cloudDarkness: 'number',
  drift: 'other',
  cloudSteps: 'number',
  flash: 'other',
  centre: 'other',
  exposure: 'number',
  inset: 'number',
};

export interface SkyScene {
  readonly sun: Vec3;
  readonly altitudeKm: number;
  readonly sunIlluminance: Vec3;
  readonly cloudCover: number;
  readonly moon: Vec3;
  readonly cloudDarkness: number;
  readonly moonIlluminance: Vec3;
  readonly night: number;
}

/** The sun's light above the air, in the library's units, in which a white surface at noon is about 1. */
export const SUN_ILLUMINANCE = 4.2;
/** Thousands of times the real moon's, and blue, as a night looks to eyes that have got used to it. */
const FULL_MOON = [0.11, 0.165, 0.29];
/** The height of the sun's direction below which the moon is the key light. */
export const MOON_LEADS_BELOW = -0.02;
/** Tables are made again only when the eye has climbed this far. */
const ALTITUDE_STEP_KM = 0.1;

export function checkDirection(name: string, direction: Vec3): Vec3 {
  if (length(checkVec3(name, direction)) > 0) return normalize(direction);
  throw invalidArgument(name, direction, 'longer than 0');
}

/** Stands in for the eye's adaptation: twilight is a thousand times dimmer than day, and lamps must show beside both. */
function twilightGain(degrees: number): number {
  return 2 ** (1.1 * (1 - smoothstep(-2, 14, degrees)) + 6.4 * (1 - smoothstep(-12.5, 1.5, degrees)));
}

export function resolveSkyScene(state: SkyState): SkyScene {
  const { heavens, altitude = 0, cloudCover = 0, cloudDarkness = 0 } = checkFields('state', state, STATE_FIELDS);
  const sun = checkDirection('heavens.sun', checkFields('heavens', heavens, HEAVENS_FIELDS).sun);
  const moon = checkDirection('heavens.moon', heavens.moon ?? [0, -1, 0]);
  const degrees = (Math.asin(clamp(sun[1], -1, 1)) * 180) / Math.PI;
  const night = 1 - smoothstep(-11, -2, degrees);
  const litShare = heavens.moon ? (1 - dot(sun, moon)) / 2 : 0;
  return {
    sun,
    altitudeKm: clamp(
      Math.floor(checkNumber('altitude', altitude) / 1000 / ALTITUDE_STEP_KM) * ALTITUDE_STEP_KM,
      0.002,
      60,
    ),
    sunIlluminance: scale([1, 1, 1], SUN_ILLUMINANCE * twilightGain(degrees)),
    cloudCover: checkNumber('cloudCover', cloudCover, 0, 1),
    moon,
    cloudDarkness: checkNumber('cloudDarkness', cloudDarkness, 0, 1),
    moonIlluminance: scale(FULL_MOON, litShare),
    night,
  };
}
