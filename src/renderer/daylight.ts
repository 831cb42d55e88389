import { checkClimate } from '../climate/checks.js';
import { checkNumber } from '../core/checks.js';
import { luminance } from '../core/color.js';
import { checkFields, type Fields } from '../core/fields.js';
import { checkFlash, type Flash } from '../core/flash.js';
import { add, lerp, scale, type Vec3 } from '../core/vector.js';
import { resolveAtmosphere } from '../sky/atmosphere.js';
import { estimateReaching } from '../sky/chapman.js';
import { lightUnderClouds, NEAR_ALBEDO } from '../sky/cpu.js';
import { estimateClearSky } from '../sky/estimate.js';
import { resolveSkyScene } from '../sky/scene.js';
import { FLASH_ON_CLOUDS, flashLight } from './sky-state.js';
import { sunlightIn, type Sunlight, type SunlightState } from './sunlight.js';

export interface DaylightState extends SunlightState {
  /** From `Lightning.update`. It brightens all but the sun. */
  readonly flash?: Flash;
  /** The luminance below which `above` never falls, since an engine has no exposure that adapts. Default 0.04. */
  readonly minLight?: number;
}

export const DAYLIGHT_FIELDS: Fields<DaylightState> = {
  clock: 'other',
  weather: 'other',
  atmosphere: 'other',
  flash: 'other',
  minLight: 'number',
};

/** Linear colours, in which a white surface at noon is about 1. */
export interface Daylight {
  readonly zenith: Vec3;
  /** The mean all around, and so the colour of fog. */
  readonly horizon: Vec3;
  /** What a white surface that faces up, or down, shows without the sun. */
  readonly above: Vec3;
  readonly below: Vec3;
  /** As `sunlightOf` gives it. */
  readonly sun: Sunlight;
}

/** The blue of moonlight, with a luminance of 1. */
const NIGHT_TINT = [0.7, 1.013, 1.755];
/** The sky stays brighter than most things under it, so that hills keep their outline. */
const SKY_FLOOR = 0.5;
/** A night is lit nearly evenly, or walls and ceilings would be black. */
const BELOW_FLOOR = 0.5;

/** Lifts a dark colour to a luminance of `floor`. The lift fades with no kink, and is gone at twice that. */
function lifted(color: Vec3, floor: number): Vec3 {
  const lack = 2 * floor - luminance(color);
  return lack > 0 ? add(color, scale(NIGHT_TINT, (lack * lack) / (4 * floor))) : color;
}

export function withFlash(daylight: Daylight, flash: Flash | undefined): Daylight {
  const light = flashLight(flash);
  return {
    zenith: add(daylight.zenith, scale(light, FLASH_ON_CLOUDS)),
    horizon: add(daylight.horizon, scale(light, FLASH_ON_CLOUDS)),
    above: add(daylight.above, light),
    below: add(daylight.below, scale(light, NEAR_ALBEDO)),
    sun: daylight.sun,
  };
}

/** The sky's colours and light, quickly enough for every frame. It shows a `flash` as it is given. */
export function daylightOf(state: DaylightState = {}): Daylight {
  const { atmosphere = {}, flash, minLight = 0.04 } = checkFields('state', state, DAYLIGHT_FIELDS);
  checkNumber('minLight', minLight, 0, 1);
  const { clock, weather } = checkClimate(state);
  const air = resolveAtmosphere(atmosphere);
  const { cloudCover, cloudDarkness } = weather.state;
  const scene = resolveSkyScene({ heavens: clock.heavens, cloudCover, cloudDarkness });
  const clear = estimateClearSky(air, scene);
  const { above, below, cloudAmbient, overcast } = lightUnderClouds(scene, clear.above, (altitudeKm, rise) =>
    estimateReaching(air, altitudeKm, rise),
  );
  const steady = {
    zenith: lifted(lerp(clear.zenith, cloudAmbient, overcast), SKY_FLOOR * minLight),
    horizon: lifted(lerp(clear.horizon, cloudAmbient, overcast), SKY_FLOOR * minLight),
    above: lifted(above, minLight),
    below: lifted(below, BELOW_FLOOR * minLight),
    sun: sunlightIn(air, scene),
  };
  return flash === undefined ? steady : withFlash(steady, checkFlash(flash));
}
