import { checkArray, checkNumber, checkObject, checkPoint, checkPositive } from '../core/checks.js';
import { checkColor } from '../core/color.js';
import { checkStrike, LEADER_SECONDS, STRIKE_SECONDS, type Strike } from '../core/strike.js';
import { distance, type Vec3 } from '../core/vector.js';
import { LIGHTNING_COLOR, type Bolt } from './bolt.js';
import { FlashLimiter } from './flash-limiter.js';
import { naturalBolt } from './presets.js';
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

export interface LightningInput {
  readonly strikes: readonly Strike[];
  /** The strikes' clock, in seconds. It may stand, jump or run backward. */
  readonly time: number;
  /** Real seconds since the last frame. Default: the change in `time`. Give it whenever `time` is not real time. */
  readonly elapsed?: number;
  /** False turns all flashing off and keeps the bolts. Default true. */
  readonly flashes?: boolean;
  /** Where the thunder is heard. Default: the origin. */
  readonly listener?: readonly number[];
  /** The trunk's width. Default 2. */
  readonly width?: number;
}

/** The light that a strike throws on its surroundings. */
export interface Flash {
  /** Stays the same while one strike lights the scene. */
  readonly key: string;
  readonly from: Vec3;
  readonly to: Vec3;
  readonly color: Vec3;
  /** From 0 to 1. */
  readonly level: number;
}

export interface LightningFrame {
  /** For `Bolts.set`, drawn additively. A colour of 1 stands for white on screen. */
  readonly bolts: Bolt[];
  readonly flash: Flash | undefined;
}

/** Turns strikes and a time into bolts and one flash, within WCAG 2.3.1. It needs no GPU, and serves 2D and 3D. */
export class Lightning {
  readonly #onImpact: LightningOptions['onImpact'];
  readonly #speedOfSound: number;
  readonly #limiter = new FlashLimiter<Flash>();
  #lastTime: number | undefined;

  constructor(options: LightningOptions = {}) {
    this.#onImpact = checkObject('options', options).onImpact;
    this.#speedOfSound = checkPositive('speedOfSound', options.speedOfSound ?? 343);
  }

  update(input: LightningInput): LightningFrame {
    const strikes = checkArray('strikes', checkObject('input', input).strikes).map((strike, index) =>
      checkStrike(`strikes[${index}]`, strike),
    );
    const time = checkNumber('time', input.time);
    const lastTime = this.#lastTime ?? time - STRIKE_SECONDS;
    const elapsed = checkNumber('elapsed', input.elapsed ?? Math.abs(time - lastTime), 0);
    const listener = checkPoint('listener', input.listener ?? [0, 0, 0]);
    const { flashes = true, width = 2 } = input;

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
    const flash = this.#limiter.update(flashes ? candidates : [], elapsed);
    const flickers = flashes && active.length === 1;
    const plain = PLAIN_INTENSITY * Math.min(1, FULL_BRIGHTNESS_BOLTS / active.length) ** 2;
    const bolts = active.map(({ strike: { from, to, seed, color, branching = 0.62 }, state, key }) => {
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
      this.#onImpact?.({
        strike,
        position: strike.to,
        thunderDelay: distance(checkPoint('to', strike.to), listener) / this.#speedOfSound,
      });
    }
    return { bolts, flash };
  }
}
