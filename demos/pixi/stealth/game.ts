// The rules: a thief, and a guard who sees only what is lit.
import type { Light2DInput, LightMap, OccluderInput } from 'fulgur';
import type { PixiLights } from 'fulgur/pixi';
import { BEAT, CHEST, isFree, START } from './yard.js';

const RADIUS = 4;
/** In pixels a second. */
const SPEEDS = { thief: 64, patrol: 24, chase: 46 };
/** In one step, so that a slow frame cannot carry anyone through a wall. */
const LONGEST_STEP = 4;
const TURNING_GAP = 8;
/** The mask of the guard's gaze: a light that nothing on the screen has, and that walls and trees stop. */
const GAZE = 2;
/** The light in which the thief can be seen. A rainy night has less. */
export const VISIBLE = 0.14;

export interface Walker {
  feet: readonly number[];
  /** In degrees clockwise from the right. */
  heading: number;
  /** Pixels since it last stood still. */
  walked: number;
}

const distance = (a: readonly number[], b: readonly number[]): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const headingOf = ([x, y]: readonly number[]): number => (180 * Math.atan2(y, x)) / Math.PI;

export class Game {
  readonly thief: Walker = { feet: START, heading: 0, walked: 0 };
  readonly guard: Walker = { feet: BEAT[0], heading: 180, walked: 0 };
  hasFlashlightOn = false;
  /** The brightest channel at the thief's feet. */
  light = 0;
  isSeen = false;
  /** How the last try ended, until the thief is next in the light. */
  ending: 'caught' | 'won' | undefined;
  readonly #map: LightMap;
  #goal = 1;

  constructor(map: LightMap) {
    this.#map = map;
  }

  get occluders(): OccluderInput[] {
    return [this.thief, this.guard].map(({ feet }) => ({ centre: feet, radius: RADIUS }));
  }

  get lights(): Light2DInput[] {
    const { thief, guard } = this;
    const gaze = { position: guard.feet, direction: guard.heading, cone: 130, radius: 200, falloff: 0.5, mask: GAZE };
    if (!this.hasFlashlightOn) return [gaze];
    const beam = { position: thief.feet, color: 0xe6f0ff, softness: 2, height: 24 };
    const spill = { ...beam, radius: 30, luminosity: 0.45 };
    return [gaze, spill, { ...beam, direction: thief.heading, cone: 56, radius: 190, luminosity: 1.5, falloff: 1.5 }];
  }

  /** After the lights' `update`. */
  look(lights: Pick<PixiLights, 'lightAt'>): void {
    const lightFor = (mask: number): number => Math.max(...lights.lightAt(this.thief.feet, { stands: true, mask }));
    this.light = lightFor(1);
    // No lamp has the mask 0, which leaves the ambient light.
    const isInSight = lightFor(GAZE) - lightFor(0) > 0.1;
    this.isSeen = isInSight && this.light > VISIBLE;
    if (this.light > VISIBLE) this.ending = undefined;
  }

  /** `way` is where the thief wants to go, of any length. */
  advance(seconds: number, way: readonly number[]): void {
    const { thief, guard } = this;
    this.#walk(thief, way, SPEEDS.thief * seconds);
    if (distance(guard.feet, BEAT[this.#goal]) < TURNING_GAP) this.#goal = 1 - this.#goal;
    const goal = this.isSeen ? thief.feet : BEAT[this.#goal];
    const toGoal = [goal[0] - guard.feet[0], goal[1] - guard.feet[1]];
    this.#walk(guard, toGoal, SPEEDS[this.isSeen ? 'chase' : 'patrol'] * seconds);
    if (this.isSeen && distance(guard.feet, thief.feet) < 3 * RADIUS) this.#startAgain('caught');
    else if (distance(thief.feet, CHEST) < 4 * RADIUS) this.#startAgain('won');
  }

  #startAgain(ending: Game['ending']): void {
    Object.assign(this.thief, { feet: START, heading: 0 });
    Object.assign(this.guard, { feet: BEAT[0], heading: 180 });
    [this.ending, this.isSeen, this.hasFlashlightOn, this.#goal] = [ending, false, false, 1];
  }

  /** It slides along what is in its way. */
  #walk(walker: Walker, way: readonly number[], length: number): void {
    const wanted = Math.hypot(way[0], way[1]);
    walker.walked = wanted > 0 ? walker.walked + length : 0;
    if (wanted === 0) return;
    walker.heading = headingOf(way);
    for (let left = length; left > 0; left -= LONGEST_STEP) {
      for (const axis of [0, 1]) {
        const next = walker.feet.with(axis, walker.feet[axis] + (way[axis] / wanted) * Math.min(left, LONGEST_STEP));
        if (isFree(this.#map, next, RADIUS)) walker.feet = next;
      }
    }
  }
}
