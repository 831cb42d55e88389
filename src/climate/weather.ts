import { checkChoice, checkInteger, checkNumber, checkObject } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { frozen } from '../core/frozen.js';
import { mix, saturate } from '../core/scalar.js';

export interface WeatherState {
  /** From 0 for a clear sky to 1 for an overcast one. */
  readonly cloudCover: number;
  /** From 0 for white clouds to 1 for the darkest. */
  readonly cloudDarkness: number;
  /** How hard it rains, from 0 to 1. */
  readonly rain: number;
  /** How hard it snows, from 0 to 1. */
  readonly snow: number;
  /** The share of light that a hundred blocks of air replace with their own, from 0 to 1. */
  readonly haze: number;
  /** The wind along x, in blocks per second. */
  readonly windX: number;
  /** The wind along z, in blocks per second. */
  readonly windZ: number;
  readonly strikesPerMinute: number;
}

export const MAX_STRIKES_PER_MINUTE = 120;
const CLEAR: WeatherState = {
  cloudCover: 0.3,
  cloudDarkness: 0,
  rain: 0,
  snow: 0,
  haze: 0.035,
  windX: 1.5,
  windZ: 0.5,
  strikesPerMinute: 0,
};
const RANGES: Record<keyof WeatherState, readonly [number, number]> = {
  cloudCover: [0, 1],
  cloudDarkness: [0, 1],
  rain: [0, 1],
  snow: [0, 1],
  haze: [0, 1],
  windX: [-100, 100],
  windZ: [-100, 100],
  strikesPerMinute: [0, MAX_STRIKES_PER_MINUTE],
};
const FIELDS = /* @__PURE__ */ Object.keys(RANGES) as (keyof WeatherState)[];
const STATE_FIELDS = /* @__PURE__ */ Object.fromEntries(
  FIELDS.map((field) => [field, 'number']),
) as Fields<WeatherState>;

/** The built-in kinds, by what differs from `clear`. */
export const WEATHER_KINDS = /* @__PURE__ */ frozen({
  clear: {},
  rain: { cloudCover: 0.92, cloudDarkness: 0.45, rain: 0.6, haze: 0.12, windX: 1.2 },
  snow: { cloudCover: 0.44, cloudDarkness: 0.1, snow: 0.8, haze: 0.14, windX: 0.6, windZ: 0.2 },
  storm: { cloudCover: 0.95, cloudDarkness: 0.9, rain: 1, haze: 0.13, windX: 2.2, windZ: 0.6, strikesPerMinute: 18 },
} as const satisfies Record<string, Partial<WeatherState>>);

export interface WeatherOptions {
  /** Default `clear`. The ground starts as wet or as white as this kind would leave it. */
  readonly kind?: string;
  /** Kinds of your own, by what differs from `clear`. */
  readonly kinds?: Readonly<Record<string, Partial<WeatherState>>>;
  /** Decides when and where a storm strikes. Default 1. */
  readonly seed?: number;
}

const WEATHER_FIELDS: Fields<WeatherOptions> = { kind: 'string', kinds: 'other', seed: 'number' };

interface Blend {
  readonly start: number;
  readonly seconds: number;
  readonly from: WeatherState;
  readonly to: WeatherState;
  /** How far the air had moved by `start`. */
  readonly drift: readonly number[];
}

/** Flakes that set out this long ago may still be falling. */
const MEMORY_SECONDS = 120;

function stateFrom(valueOf: (field: keyof WeatherState) => number): WeatherState {
  return frozen(Object.fromEntries(FIELDS.map((field) => [field, valueOf(field)]))) as unknown as WeatherState;
}

function checkKind(name: string, kind: Partial<WeatherState>): WeatherState {
  checkFields(name, kind, STATE_FIELDS);
  return stateFrom((field) => checkNumber(`${name}.${field}`, kind[field] ?? CLEAR[field], ...RANGES[field]));
}

/**
 * Blends between kinds of weather, for 3D and 2D. It needs no GPU and has no timer: call `advance`.
 *
 * @example
 * const weather = new Weather();
 * weather.set('storm', 10); // Over ten seconds.
 * weather.advance(elapsed); // In each frame.
 * renderer.encode(encoder, { target, camera, weather });
 */
export class Weather {
  readonly seed: number;
  readonly #kinds = new Map<string, WeatherState>();
  #kind: string;
  #blends: Blend[];
  #time = 0;
  #wetness: number;
  #snowCover: number;

  constructor(options: WeatherOptions = {}) {
    const { kind = 'clear', kinds = {}, seed = 1 } = checkFields('options', options, WEATHER_FIELDS);
    for (const [name, state] of Object.entries({ ...WEATHER_KINDS, ...checkObject('kinds', kinds) }))
      this.define(name, state);
    this.seed = checkInteger('seed', seed);
    this.#kind = checkChoice('kind', kind, this.kinds);
    const state = this.#kinds.get(kind)!;
    this.#blends = [{ start: 0, seconds: 0, from: state, to: state, drift: [0, 0] }];
    this.#wetness = saturate(2 * state.rain);
    this.#snowCover = saturate(2 * state.snow);
  }

  /** The kind last asked for. */
  get kind(): string {
    return this.#kind;
  }

  get kinds(): string[] {
    return [...this.#kinds.keys()];
  }

  /** Seconds advanced so far. Particles, clouds and strikes are functions of it. */
  get time(): number {
    return this.#time;
  }

  get state(): WeatherState {
    return this.stateAt(this.#time);
  }

  /** How wet the open ground is, from 0 to 1. It lags behind the rain. */
  get wetness(): number {
    return this.#wetness;
  }

  /** How white the open ground is, from 0 to 1. It lags behind the snow. */
  get snowCover(): number {
    return this.#snowCover;
  }

  /** How far the wind has carried the air since time 0, along x and z. */
  get drift(): readonly number[] {
    const { start, seconds, from, to, drift } = this.#blendAt(this.#time);
    const since = this.#time - start;
    const blending = Math.min(since, seconds);
    const atOldWind = seconds > 0 ? blending - (blending * blending) / (2 * seconds) : 0;
    return (['windX', 'windZ'] as const).map(
      (wind, axis) => drift[axis] + from[wind] * atOldWind + to[wind] * (since - atOldWind),
    );
  }

  /** Adds a kind, or replaces one. */
  define(name: string, state: Partial<WeatherState>): void {
    if (typeof name !== 'string') throw invalidArgument('name', name, 'a string');
    this.#kinds.set(name, checkKind(`kinds.${name}`, state));
  }

  /** What a kind is like once it has fully set in. */
  stateOf(kind: string): WeatherState {
    return this.#kinds.get(checkChoice('weather kind', kind, this.kinds))!;
  }

  /** Starts to blend from the present state into a kind. */
  set(kind: string, seconds = 8): void {
    const to = this.stateOf(kind);
    const blend = {
      start: this.#time,
      seconds: checkNumber('seconds', seconds, 0),
      from: this.state,
      to,
      drift: this.drift,
    };
    const needed = this.#blends.filter(
      ({ start }, index, all) =>
        (start < this.#time || index === 0) && (all[index + 1]?.start ?? Infinity) > this.#time - MEMORY_SECONDS,
    );
    this.#blends = [...needed, blend];
    this.#kind = kind;
  }

  /** The state at a time in the last two minutes, or in the future if nothing else is set. */
  stateAt(time: number): WeatherState {
    const { start, seconds, from, to } = this.#blendAt(checkNumber('time', time));
    const progress = seconds > 0 ? saturate((time - start) / seconds) : 1;
    return progress === 1 ? to : stateFrom((field) => mix(from[field], to[field], progress));
  }

  advance(seconds: number): void {
    this.#time += checkNumber('seconds', seconds, 0);
    const { rain, snow } = this.state;
    const approach = (value: number, target: number, rising: number, falling: number): number =>
      value + Math.max(-seconds / falling, Math.min(seconds / rising, target - value));
    this.#wetness = approach(this.#wetness, saturate(2 * rain), 6, 25);
    this.#snowCover = approach(this.#snowCover, saturate(2 * snow), 15, rain > 0 ? 8 : 20);
  }

  #blendAt(time: number): Blend {
    return this.#blends.findLast(({ start }) => start <= time) ?? this.#blends[0];
  }
}
