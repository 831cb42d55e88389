import { Clock } from 'fulgur';
import type { Tab } from './state.js';

/** Lights are best judged in the dark, and tiles painted by day. */
const NIGHT_TABS: readonly Tab[] = ['Lights', 'Shapes', 'Walk'];

/** The time of day. Whatever it tells the controls is what the picture shows. */
export class Daylight {
  readonly #clock = new Clock({ time: 12, speed: 900 });
  readonly #nightTabs = new Set(NIGHT_TABS);
  readonly #tabOf: () => Tab;

  constructor(tabOf: () => Tab) {
    this.#tabOf = tabOf;
    this.#clock.paused = true;
  }

  get clock(): Clock {
    this.#clock.override = this.previewsNight ? 'night' : undefined;
    return this.#clock;
  }

  /** Under the open tab only. */
  get previewsNight(): boolean {
    return this.#nightTabs.has(this.#tabOf());
  }

  set previewsNight(previews: boolean) {
    if (previews) {
      this.#nightTabs.add(this.#tabOf());
      this.#clock.paused = true;
    } else this.#nightTabs.delete(this.#tabOf());
  }

  get hours(): number {
    return this.clock.hours;
  }

  set hours(hours: number) {
    this.#nightTabs.clear();
    this.#clock.setTime(hours);
  }

  /** Returns a function that puts back the hour and the tabs that preview the night. */
  remember(): () => void {
    const tabs = [...this.#nightTabs];
    this.#clock.override = undefined;
    const { hours } = this.#clock;
    return () => {
      if (this.isHeld) this.hours = hours;
      for (const tab of tabs) this.#nightTabs.add(tab);
    };
  }

  get isHeld(): boolean {
    return this.#clock.paused;
  }

  /** The sun sets off from the hour that is shown. */
  set isHeld(isHeld: boolean) {
    if (!isHeld) this.hours = this.clock.hours;
    this.#clock.paused = isHeld;
  }
}
