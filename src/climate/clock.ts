import { getMoonPosition, getPosition, type Position } from 'suncalc';
import { checkChoice, checkNumber } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Heavens } from '../core/heavens.js';
import { modulo, radians, smoothstep } from '../core/scalar.js';
import { lerp, type Vec3 } from '../core/vector.js';

export const DAY_PHASES = /* @__PURE__ */ Object.freeze(['dawn', 'day', 'dusk', 'night'] as const);
export type DayPhase = (typeof DAY_PHASES)[number];
/** Hours from 0 to 24, a string such as `'21:30'`, or an hour typical of a phase. */
export type TimeOfDay = number | DayPhase | `${number}:${number}`;

export interface ClockOptions {
  /** Default: 6 April 2025, when the sun sets at 18:35 and a gibbous moon lights the night. */
  readonly date?: Date;
  /** Sets the time of day on that date. Default: the date's own, or 10:30 without one. */
  readonly time?: TimeOfDay;
  /** Degrees north. Default 45. */
  readonly latitude?: number;
  /** Degrees east. Default 0. */
  readonly longitude?: number;
  /** The compass bearing of the world's -z axis, in degrees. Default 0: -z is north and +x is east. */
  readonly heading?: number;
  /** Seconds of game time per real second. Default 72, a day in 20 minutes. */
  readonly speed?: number;
}

const CLOCK_FIELDS: Fields<ClockOptions> = {
  date: 'other',
  time: 'other',
  latitude: 'number',
  longitude: 'number',
  heading: 'number',
  speed: 'number',
};

const HOUR = 3_600_000;
const SIDEREAL_DAY = 86_164_091;
/** Dawn and dusk are when the sun is within this many degrees of the horizon. */
const TWILIGHT_DEGREES = 6;
/** A 2D game's ambient light, by the sun's elevation. */
const AMBIENT_TINTS: readonly (readonly [degrees: number, color: Vec3])[] = [
  [-12, [0.055, 0.075, 0.19]],
  [-5, [0.13, 0.12, 0.24]],
  [1, [0.72, 0.42, 0.3]],
  [8, [0.98, 0.8, 0.6]],
  [22, [1, 1, 1]],
];

/** Checks a time of day, and returns it as hours or as a phase. */
export function checkTimeOfDay(name: string, time: TimeOfDay): number | DayPhase {
  if (typeof time === 'number') return checkNumber(name, time, 0, 24);
  if (DAY_PHASES.includes(time as DayPhase)) return time as DayPhase;
  const [, hours, minutes] = /^([01]?\d|2[0-3]|24(?=:00)):([0-5]\d)$/.exec(time) ?? [];
  if (hours) return Number(hours) + Number(minutes) / 60;
  throw invalidArgument(name, time, `a time such as "21:30", or one of ${DAY_PHASES.join(', ')}`);
}

/**
 * The time of day and the positions of sun and moon, for 3D and 2D. It needs no GPU and has no timer: call `advance`.
 *
 * @example
 * const clock = new Clock({ time: '18:00', speed: 60 }); // A game minute per second.
 * clock.advance(elapsed); // In each frame.
 * const lampsAreOn = clock.phase !== 'day';
 */
export class Clock {
  readonly latitude: number;
  readonly longitude: number;
  #paused = false;
  #heading = 0;
  #speed = 0;
  #instant = 0;
  #override: TimeOfDay | undefined;

  constructor(options: ClockOptions = {}) {
    const {
      date,
      time,
      latitude = 45,
      longitude = 0,
      heading = 0,
      speed = 72,
    } = checkFields('options', options, CLOCK_FIELDS);
    this.latitude = checkNumber('latitude', latitude, -90, 90);
    this.longitude = checkNumber('longitude', longitude, -180, 180);
    this.heading = heading;
    this.speed = speed;
    this.date = date ?? new Date('2025-04-06T12:00Z');
    if (time !== undefined || !date) this.setTime(time ?? 10.5);
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = checkChoice('paused', paused, [true, false]);
  }

  get heading(): number {
    return this.#heading;
  }

  set heading(degrees: number) {
    this.#heading = checkNumber('heading', degrees);
  }

  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#speed = checkNumber('speed', speed, -1e7, 1e7);
  }

  /** The moment shown, override included. */
  get date(): Date {
    return new Date(this.#shown);
  }

  set date(date: Date) {
    if (!(date instanceof Date) || Number.isNaN(date.getTime())) throw invalidArgument('date', date, 'a valid Date');
    this.#instant = date.getTime();
  }

  /** Local mean solar time, from 0 to 24. */
  get hours(): number {
    return modulo(this.#shown / HOUR + this.longitude / 15, 24);
  }

  set hours(hours: number) {
    this.setTime(hours);
  }

  /** While set, the clock shows this time of day. It keeps running underneath. */
  get override(): TimeOfDay | undefined {
    return this.#override;
  }

  set override(time: TimeOfDay | undefined) {
    if (time !== undefined) checkTimeOfDay('override', time);
    this.#override = time;
  }

  /** The sun's apparent elevation, and its azimuth clockwise from north, in degrees. */
  get sun(): { elevation: number; azimuth: number } {
    const { altitude, azimuth } = this.#sunAt(this.#shown);
    return { elevation: altitude, azimuth };
  }

  get phase(): DayPhase {
    const { elevation } = this.sun;
    if (Math.abs(elevation) > TWILIGHT_DEGREES) return elevation > 0 ? 'day' : 'night';
    return this.hours < 12 ? 'dawn' : 'dusk';
  }

  /** What a `Sky` needs to know. */
  get heavens(): Required<Heavens> {
    const instant = this.#shown;
    return {
      sun: this.#toWorld(this.#sunAt(instant)),
      moon: this.#toWorld(getMoonPosition(new Date(instant), this.latitude, this.longitude)),
      pole: this.#toWorld({ altitude: this.latitude, azimuth: 0 }),
      starAngle: 2 * Math.PI * modulo(instant / SIDEREAL_DAY, 1),
    };
  }

  /** A linear colour for a 2D game's ambient light, now or at another time of today. It is white at noon. */
  ambientAt(time?: TimeOfDay): Vec3 {
    const elevation = this.#elevationAt(time);
    return AMBIENT_TINTS.slice(1).reduce(
      (color, [degrees, tint], index) => lerp(color, tint, smoothstep(AMBIENT_TINTS[index][0], degrees, elevation)),
      AMBIENT_TINTS[0][1],
    );
  }

  /** From 0 by day to 1 at night, now or at another time of today: how far dusk lamps have come on. */
  darknessAt(time?: TimeOfDay): number {
    return 1 - smoothstep(-1, TWILIGHT_DEGREES, this.#elevationAt(time));
  }

  /** Jumps to a time of the same day. */
  setTime(time: TimeOfDay): void {
    this.#instant = this.#instantOf(time);
  }

  /** Moves on by some real seconds, unless paused. */
  advance(seconds: number): void {
    checkNumber('seconds', seconds, -1e7, 1e7);
    if (!this.#paused) this.#instant += 1000 * seconds * this.#speed;
  }

  get #shown(): number {
    return this.#override === undefined ? this.#instant : this.#instantOf(this.#override);
  }

  #sunAt(instant: number): Position {
    return getPosition(new Date(instant), this.latitude, this.longitude);
  }

  #elevationAt(time: TimeOfDay | undefined): number {
    return this.#sunAt(time === undefined ? this.#shown : this.#instantOf(time)).altitude;
  }

  #instantOf(time: TimeOfDay): number {
    const wanted = checkTimeOfDay('time', time);
    const zone = (this.longitude / 15) * HOUR;
    const midnight = Math.floor((this.#instant + zone) / (24 * HOUR)) * 24 * HOUR - zone;
    // Stopping just short of 24:00 keeps a slider that is dragged to its end on the same day.
    if (typeof wanted === 'number') return midnight + Math.min(wanted * HOUR, 24 * HOUR - 1);
    if (wanted === 'day' || wanted === 'night') return midnight + (wanted === 'day' ? 12 : 23) * HOUR;
    // Bisect for the sun on the horizon. In a polar day or night this ends at midnight or noon.
    let [dark, light] = [midnight + (wanted === 'dawn' ? 1 : 24 * HOUR - 1), midnight + 12 * HOUR];
    while (Math.abs(light - dark) > 1000) {
      const middle = (dark + light) / 2;
      if (this.#sunAt(middle).altitude > 0) light = middle;
      else dark = middle;
    }
    return dark;
  }

  #toWorld({ altitude, azimuth }: Position): Vec3 {
    const [up, around] = [radians(altitude), radians(azimuth - this.#heading)];
    return [Math.cos(up) * Math.sin(around), Math.sin(up), -Math.cos(up) * Math.cos(around)];
  }
}
