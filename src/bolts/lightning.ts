import { checkArray, checkNumber, checkPoint, checkPositive } from '../core/checks.js';
import { checkColor } from '../core/color.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Flash } from '../core/flash.js';
import { flashesAllowed, RealPace } from '../core/real-time.js';
import { checkStrike, LEADER_SECONDS, STRIKE_SECONDS, type Strike } from '../core/strike.js';
import { distance } from '../core/vector.js';
import { LIGHTNING_COLOR, type Bolt } from './bolt.js';
import { FlashLimiter } from './flash-limiter.js';
import { NATURAL_BRANCHING, naturalBolt } from './presets.js';
import { strikeAt } from './strike-timing.js';

/** What a channel shows without the limiter's leave: just white, with next to no glow. */
const PLAIN_INTENSITY = 1.8;
const FLASH_INTENSITY = 70;
/** Beyond this many, bolts share a fixed brightness, so that a crowd of them does not flicker either. */
const FULL_BRIGHTNESS_BOLTS = 3;

export interface Impact {
  readonly strike: Strike;
  readonly position: readonly number[];
  /** Seconds until the listener hears it. */
  readonly thunderDelay: number;
}

export interface LightningOptions {
  /** Called once when time passes a strike's return stroke going forward. */
  readonly onImpact?: (impact: Impact) => void;
  /** In world units per second. Default 343. */
  readonly speedOfSound?: number;
}

export const LIGHTNING_FIELDS: Fields<LightningOptions> = { onImpact: 'function', speedOfSound: 'number' };

export interface LightningInput {
  readonly strikes: readonly Strike[];
  /** The strikes' clock, in seconds. It may stand, jump or run backward. */
  readonly time: number;
  /** Real seconds since the last frame. Default: measured. Give it when frames are made faster than they are shown. */
  readonly elapsed?: number;
  /** False turns all flashing off and keeps the bolts. Default: false if the system asks for reduced motion. */
  readonly flashes?: boolean;
  /** Where the thunder is heard. Default: the origin. */
  readonly listener?: readonly number[];
  /** The trunk's width. Default 2. */
  readonly width?: number;
}

const INPUT_FIELDS: Fields<LightningInput> = {
  strikes: 'other',
  time: 'number',
  elapsed: 'number',
  flashes: 'boolean',
  listener: 'other',
  width: 'number',
};

export interface LightningFrame {
  /** For `Bolts.set`, drawn additively. A colour of 1 stands for white on screen. */
  readonly bolts: Bolt[];
  readonly flash: Flash | undefined;
}

/**
 * Turns strikes and a time into bolts and one flash, at most three flashes a second (WCAG 2.3.1). It needs no GPU, and
 * serves 2D and 3D.
 *
 * @example
 * const lightning = new Lightning({ onImpact: ({ thunderDelay }) => playThunder(thunderDelay) });
 * const strikes = [{ from: [0, 90, 0], to: [10, 0, 0], time: 2 }];
 * const { bolts, flash } = lightning.update({ strikes, time }); // In each frame.
 */
export class Lightning {
  readonly #onImpact: LightningOptions['onImpact'];
  readonly #speedOfSound: number;
  readonly #limiter = new FlashLimiter();
  readonly #pace = new RealPace();
  /** Impacts that a callback that threw has held up. */
  readonly #untold: Impact[] = [];
  #lastTime: number | undefined;

  constructor(options: LightningOptions = {}) {
    this.#onImpact = checkFields('options', options, LIGHTNING_FIELDS).onImpact;
    this.#speedOfSound = checkPositive('speedOfSound', options.speedOfSound ?? 343);
  }

  update(input: LightningInput): LightningFrame {
    const strikes = checkArray('strikes', checkFields('input', input, INPUT_FIELDS).strikes).map((strike, index) =>
      checkStrike(`strikes[${index}]`, strike),
    );
    const time = checkNumber('time', input.time);
    const lastTime = this.#lastTime ?? time - STRIKE_SECONDS;
    checkNumber('elapsed', input.elapsed ?? 0, 0);
    const listener = checkPoint('listener', input.listener ?? [0, 0, 0]);
    const [flashes, width] = [flashesAllowed(input.flashes), checkNumber('width', input.width ?? 2, 0)];
    // Both clocks count, so that a film that is rendered slowly is safe too.
    const measured = this.#pace.step(Math.abs(time - lastTime));

    const active = strikes.flatMap((strike) => {
      const state = strikeAt(strike, time);
      return state && state.steady > 0
        ? [{ strike, state, key: [strike.seed, ...strike.from, ...strike.to].join() }]
        : [];
    });
    const candidates = active.map(({ strike, state, key }) => ({
      key,
      from: checkPoint('from', strike.from),
      to: checkPoint('to', strike.to),
      color: checkColor('color', strike.color ?? LIGHTNING_COLOR),
      level: state.flash,
    }));
    const flash = this.#limiter.update(flashes ? candidates : [], input.elapsed ?? measured);
    const flickers = flashes && active.length === 1;
    const plain = PLAIN_INTENSITY * Math.min(1, FULL_BRIGHTNESS_BOLTS / active.length) ** 2;
    const bolts = active.map(({ strike: { from, to, seed, color, branching = NATURAL_BRANCHING }, state, key }) => {
      const level = key === flash?.key ? flash.level : 0;
      const intensity = plain * (flickers ? state.channel : state.steady) + FLASH_INTENSITY * level;
      const branches =
        plain * 3 * (flashes ? state.branches : state.steady) + FLASH_INTENSITY * Math.min(level, state.branches);
      return naturalBolt({
        from,
        to,
        seed,
        color,
        branching,
        width,
        intensity,
        growth: state.growth,
        fadeIn: 0.22,
        branchIntensity: Math.min(branches / (intensity || 1), 20),
      });
    });

    this.#lastTime = time;
    for (const strike of strikes) {
      const impact = strike.time + LEADER_SECONDS;
      if (impact <= lastTime || impact > time) continue;
      this.#untold.push({
        strike,
        position: strike.to,
        thunderDelay: distance(checkPoint('to', strike.to), listener) / this.#speedOfSound,
      });
    }
    for (let impact; (impact = this.#untold.shift());) this.#onImpact?.(impact);
    return { bolts, flash: flash && structuredClone(flash) };
  }
}
