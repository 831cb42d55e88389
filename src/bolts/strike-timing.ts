// A strike as a function of time: stepped leader, return stroke, restrikes down the same channel, afterglow.
import { checkNumber } from '../core/checks.js';
import { randomStream } from '../core/hash.js';
import { smoothstep } from '../core/scalar.js';
import { checkStrike, LEADER_SECONDS, STRIKE_SECONDS, type Strike } from '../core/strike.js';

const LEADER_STEPS = 14;
const MAX_STROKES = 9;

export interface Stroke {
  /** Seconds after the strike's `time`. */
  readonly start: number;
  readonly strength: number;
}

/** The return stroke and its restrikes: 3.7 on average, about 60 ms apart. */
export function strokesOf({ seed = 0 }: Strike): Stroke[] {
  const random = randomStream(seed);
  const strokes = [{ start: LEADER_SECONDS, strength: 1 }];
  while (strokes.length < MAX_STROKES && random() < 0.75) {
    strokes.push({ start: strokes.at(-1)!.start + 0.035 + 0.05 * random(), strength: 0.35 + 0.5 * random() });
  }
  return strokes;
}

export interface StrikeState {
  readonly stage: 'leader' | 'stroke' | 'afterglow';
  /** How far down the leader has come, from 0 to 1. */
  readonly growth: number;
  /** The brightness of the main channel and of the branches, which only the first stroke lights. At most 1. */
  readonly channel: number;
  readonly branches: number;
  /** The light on the surroundings, from 0 to 1, before any limit on flashing. */
  readonly flash: number;
  /** A stand-in for `channel` that rises once and falls once. */
  readonly steady: number;
}

/** The state of a strike at a time, or undefined before it begins and after it has faded. */
export function strikeAt(strike: Strike, time: number): StrikeState | undefined {
  const age = checkNumber('time', time) - checkStrike('strike', strike).time;
  if (age < 0 || age >= STRIKE_SECONDS) return undefined;
  if (time < strike.time + LEADER_SECONDS) {
    const steps = (age / LEADER_SECONDS) * LEADER_STEPS;
    // The leader darts ahead, then waits.
    const growth = (Math.floor(steps) + smoothstep(0, 0.3, steps % 1)) / LEADER_STEPS;
    return { stage: 'leader', growth: Math.min(growth, 0.999), channel: 0.25, branches: 0.6, flash: 0, steady: 0.3 };
  }
  const strokes = strokesOf(strike);
  const lastStart = strokes.at(-1)!.start;
  const decay = (seconds: number): number =>
    Math.max(
      ...strokes.map(({ start, strength }, index) =>
        index > 0 && age < start ? 0 : strength * Math.exp(Math.min(0, start - age) / seconds),
      ),
    );
  const fade = 1 - smoothstep(lastStart + 0.05, lastStart + 0.5, age);
  return {
    stage: age < lastStart + 0.08 ? 'stroke' : 'afterglow',
    growth: 1,
    channel: Math.max(decay(0.03), 0.22 * fade) * fade,
    branches: Math.exp(Math.min(0, LEADER_SECONDS - age) / 0.09) * fade,
    flash: decay(0.11) * fade,
    steady: fade,
  };
}
