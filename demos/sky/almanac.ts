import { Clock, type ClockOptions } from 'fulgur';

const DAY_MILLISECONDS = 86_400_000;

/** A clock whose day of the year and latitude can be read and set, as the panel needs. */
export class Almanac {
  clock: Clock;

  constructor(options: ClockOptions) {
    this.clock = new Clock(options);
  }

  get hours(): number {
    return this.clock.hours;
  }

  set hours(hours: number) {
    this.clock.hours = hours;
  }

  /** From 1. */
  get day(): number {
    const { date } = this.clock;
    return Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear(), 0, 0)) / DAY_MILLISECONDS);
  }

  set day(day: number) {
    this.clock.date = new Date(this.clock.date.getTime() + (day - this.day) * DAY_MILLISECONDS);
  }

  get latitude(): number {
    return this.clock.latitude;
  }

  /** A clock's place is fixed, so this makes another for the same moment. */
  set latitude(latitude: number) {
    const { date, heading, speed } = this.clock;
    this.clock = new Clock({ date, heading, speed, latitude });
  }
}
