import { checkClimate } from '../climate/checks.js';
import type { Clock } from '../climate/clock.js';
import type { Weather } from '../climate/weather.js';
import { checkFields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import { resolveAtmosphere, type Atmosphere, type AtmosphereOptions } from '../sky/atmosphere.js';
import { keyLightOf, underClouds } from '../sky/cpu.js';
import { lightReachingAlone } from '../sky/cpu-tables.js';
import { resolveSkyScene, type SkyScene } from '../sky/scene.js';

export interface SunlightState {
  readonly clock?: Clock;
  readonly weather?: Weather;
  readonly atmosphere?: AtmosphereOptions;
}

export interface Sunlight {
  readonly direction: Vec3;
  readonly color: Vec3;
}

export function sunlightIn(air: Atmosphere, scene: SkyScene): Sunlight {
  const [direction, color] = keyLightOf(scene, (rise) => lightReachingAlone(air, scene.altitudeKm, rise));
  return { direction, color: underClouds(color, scene.cloudCover) };
}

/** The sun, or at night the moon, as the sky has it: the direction towards it, and what a white surface that faces it shows. */
export function sunlightOf(state: SunlightState = {}): Sunlight {
  const { atmosphere = {} } = checkFields('state', state, { clock: 'other', weather: 'other', atmosphere: 'other' });
  const [{ clock, weather }, air] = [checkClimate(state), resolveAtmosphere(atmosphere)];
  return sunlightIn(air, resolveSkyScene({ heavens: clock.heavens, cloudCover: weather.state.cloudCover }));
}
