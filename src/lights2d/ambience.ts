// The light of the sky and the weather, outdoors and in each region.
import type { Clock } from '../climate/clock.js';
import type { Weather, WeatherState } from '../climate/weather.js';
import { checkColor, luminance } from '../core/color.js';
import type { FlatFlash } from '../core/flash.js';
import { add, lerp, scale, type Vec3 } from '../core/vector.js';
import { toHexString, type Color2D, type Region } from './schema.js';

export interface AmbienceInput {
  /** Without it, it is noon. */
  readonly clock?: Clock;
  /** Without it, it is clear. */
  readonly weather?: Weather;
  /** Replaces the clock's tint outdoors. */
  readonly ambient?: Color2D;
  /** From `Lightning.update`. */
  readonly flash?: FlatFlash;
}

export interface Ambience {
  readonly color: Vec3;
  /** Rain and snow, each from 0 to 1. */
  readonly falling: readonly number[];
  /** How far dusk lamps have come on. */
  readonly darkness: number;
}

const FLASH_AMBIENT = 0.5;

function underClouds(color: Vec3, { cloudCover, cloudDarkness }: WeatherState): Vec3 {
  return scale(
    lerp(color, scale([0.85, 1, 1.2], luminance(color)), 0.7 * cloudCover * cloudDarkness),
    1 - 0.62 * cloudCover * cloudDarkness,
  );
}

export function ambienceOf(
  clock: Clock,
  weather: Weather,
  { ambient, flash }: AmbienceInput,
  region?: Region,
): Ambience {
  const state = region?.weather === undefined ? weather.state : weather.stateOf(region.weather);
  const sky =
    ambient !== undefined && region?.time === undefined
      ? checkColor('ambient', toHexString(ambient))
      : clock.ambientAt(region?.time);
  const outdoors = add(underClouds(sky, state), flash ? scale(flash.color, FLASH_AMBIENT * flash.level) : [0, 0, 0]);
  return {
    color: region?.ambient === undefined ? outdoors : checkColor('region.ambient', region.ambient),
    falling: [state.rain, state.snow],
    darkness: clock.darknessAt(region?.time),
  };
}
