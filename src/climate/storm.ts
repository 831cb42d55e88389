// When and where a storm strikes: a function of the weather's seed and time, so that it can be replayed.
import { checkNumber, checkPair, checkPositive } from '../core/checks.js';
import { checkFields, type Fields } from '../core/fields.js';
import { hashPair, randomStream } from '../core/hash.js';
import { shiftStrikes, STRIKE_SECONDS, type Strike } from '../core/strike.js';
import { checkWeather } from './checks.js';
import { MAX_STRIKES_PER_MINUTE, type Weather } from './weather.js';

export interface StrikeArea {
  /** On the ground: x and z in 3D, or x and y on a 2D map. */
  readonly centre: readonly number[];
  readonly radius: number;
}

export interface StormOptions extends StrikeArea {
  /** The height of the ground. Without it, strikes are 2D and come down the map from its top. */
  readonly heightAt?: (x: number, z: number) => number;
  /** How far above the struck point a bolt begins. Default 90. */
  readonly cloudHeight?: number;
}

export const STRIKE_AREA_FIELDS: Fields<StrikeArea> = { centre: 'other', radius: 'number' };
const STORM_FIELDS: Fields<StormOptions> = { ...STRIKE_AREA_FIELDS, heightAt: 'function', cloudHeight: 'number' };

/** Time is cut into slots, each with at most one strike. */
const SLOT_SECONDS = 60 / MAX_STRIKES_PER_MINUTE;
/** A strike takes the highest of this many points around where its leader comes down. */
const CANDIDATES = 40;

function placeStrike(time: number, seed: number, { centre, radius, heightAt, cloudHeight = 90 }: StormOptions): Strike {
  const random = randomStream(seed);
  const near = ([x, z]: readonly number[], reach: number): number[] => {
    const [angle, away] = [2 * Math.PI * random(), reach * Math.sqrt(random())];
    return [Math.floor(x + away * Math.cos(angle)) + 0.5, Math.floor(z + away * Math.sin(angle)) + 0.5];
  };
  const leader = near(centre, 0.75 * radius);
  const cloud = near(leader, 0.35 * cloudHeight);
  if (!heightAt) return { from: [cloud[0], leader[1] - cloudHeight], to: leader, time, seed };
  const points = Array.from({ length: CANDIDATES }, () => near(leader, 0.25 * radius)).map(([x, z]) => [
    x,
    heightAt(Math.floor(x), Math.floor(z)),
    z,
  ]);
  const to = points.reduce((highest, point) => (point[1] > highest[1] ? point : highest));
  return { from: [cloud[0], to[1] + cloudHeight, cloud[1]], to, time, seed };
}

/** The strikes that begin between two times. By default, those that can be seen now. */
export function stormStrikes(
  weather: Weather,
  options: StormOptions,
  start = checkWeather(weather).time - STRIKE_SECONDS,
  end = weather.time,
): Strike[] {
  checkWeather(weather);
  checkPair('centre', checkFields('options', options, STORM_FIELDS).centre);
  checkPositive('cloudHeight', options.cloudHeight ?? 1);
  checkPositive('radius', options.radius);
  checkNumber('end', end, checkNumber('start', start), start + 86_400);
  const strikes: Strike[] = [];
  for (let slot = Math.floor(start / SLOT_SECONDS); slot * SLOT_SECONDS <= end; slot++) {
    const key = hashPair(weather.seed, slot);
    const random = randomStream(key);
    const time = (slot + random()) * SLOT_SECONDS;
    const isDue =
      time >= start && time <= end && random() * MAX_STRIKES_PER_MINUTE < weather.stateAt(time).strikesPerMinute;
    if (isDue) strikes.push(placeStrike(time, hashPair(key, 0), options));
  }
  return strikes;
}

/** A storm's present strikes, each held where it was first aimed, however the area or the ground moves under it. */
export class StormInSight {
  #aimed = new Map<string, Strike>();

  /** `time` is the clock that the strikes are wanted on. */
  strikes(weather: Weather, options: StormOptions, time: number): Strike[] {
    const keyed = stormStrikes(weather, options).map((strike) => [`${strike.seed},${strike.time}`, strike] as const);
    this.#aimed = new Map(keyed.map(([key, strike]) => [key, this.#aimed.get(key) ?? strike]));
    return shiftStrikes([...this.#aimed.values()], time - weather.time);
  }
}
