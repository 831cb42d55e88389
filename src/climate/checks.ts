import { invalidArgument } from '../core/errors.js';
import { Clock, type TimeOfDay } from './clock.js';
import { Weather } from './weather.js';

export interface Climate {
  readonly clock: Clock;
  readonly weather: Weather;
}

export function checkWeather(weather: Weather): Weather {
  if (weather instanceof Weather) return weather;
  throw invalidArgument('weather', weather, 'a Weather');
}

/** The clock and the weather, or their defaults. */
export function checkClimate(given: Partial<Climate>, defaultTime?: TimeOfDay): Climate {
  const { clock = new Clock({ time: defaultTime }), weather = new Weather() } = given;
  if (!(clock instanceof Clock)) throw invalidArgument('clock', clock, 'a Clock');
  return { clock, weather: checkWeather(weather) };
}
