// What the renderer tells its bounced light.
import type { BouncedLight } from '../bounce/bounced-light.js';
import type { BounceColors, BounceState } from '../bounce/options.js';
import type { CheckedLight } from '../core/point-light.js';
import { smoothstep } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { CpuSky } from '../sky/cpu.js';
import type { SkyConditions } from '../sky/scene.js';
import type { Place } from './place.js';
import { keyDirection } from './shadow-passes.js';
import type { SkyFrame } from './sky-state.js';

/** In steps of about a fifth of a degree, so that the bounced light can settle between them. */
const SUN_STEPS = 256;
/** The eye's height counts in steps of this many blocks. */
const ALTITUDE_STEP = 16;

const NO_DAYLIGHT: BounceColors = { sky: [0, 0, 0], sun: [0, 0, 0] };

/** The sky is at least this bright once the sun has risen to this sine, but for dark clouds. */
const LEAST_DAY_SKY = 0.09;
const RISEN = 0.3;

type PlaceFrame = SkyFrame & { readonly place: Place };

function sunOf({ clock, weather }: SkyFrame): BounceState['sun'] {
  const direction = keyDirection(clock.heavens, weather.state.cloudCover);
  return direction && { direction: direction.map((value) => Math.round(value * SUN_STEPS)), color: [1, 1, 1] };
}

/** Bounced light only needs this to judge how far a lamp shows. */
function leastSkyOf({ clock, weather }: SkyFrame): Vec3 {
  const least = LEAST_DAY_SKY * smoothstep(0, RISEN, clock.heavens.sun[1]) * (1 - weather.state.cloudDarkness);
  return [least, least, least];
}

const inSteps = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Math.round(value * SUN_STEPS) : value;

export class BounceDaylight {
  #sky: CpuSky | undefined;
  /** A frame with no sky leaves it as it was, and shows none of it. So a change of place solves nothing again. */
  #sun: BounceState['sun'];
  #hasSky = true;
  #known: { key: string; colors: BounceColors } | undefined;

  /** The picture takes its colours from the sky on the GPU, so they are worked out here only if someone asks. */
  apply(bounce: BouncedLight, frame: PlaceFrame, focus: Vec3 | undefined, shining: readonly CheckedLight[]): void {
    const { clock, weather, atmosphere, place } = frame;
    this.#hasSky = place.hasSky;
    if (!place.hasSky) return bounce.set({ sun: this.#sun, focus }, { colors: () => NO_DAYLIGHT, lights: shining });
    const { cloudCover, cloudDarkness } = weather.state;
    const altitude = ALTITUDE_STEP * Math.round((focus?.[1] ?? 0) / ALTITUDE_STEP);
    const conditions = { heavens: clock.heavens, atmosphere, altitude, cloudCover, cloudDarkness };
    this.#sun = sunOf(frame);
    const colors = (): BounceColors => this.#colorsUnder(conditions);
    bounce.set({ sky: leastSkyOf(frame), sun: this.#sun, focus }, { colors, lights: shining });
  }

  /** If an encoder's first camera has no sky, a later one that has gives the sun, from the next encoder on. */
  applyLater(frame: PlaceFrame): void {
    if (this.#hasSky || !frame.place.hasSky) return;
    this.#hasSky = true;
    this.#sun = sunOf(frame);
  }

  #colorsUnder(conditions: SkyConditions): BounceColors {
    const key = JSON.stringify(conditions, inSteps) + JSON.stringify(conditions.atmosphere);
    if (this.#known?.key !== key) {
      this.#sky?.set(conditions);
      this.#sky ??= new CpuSky(conditions);
      const { above, key: sun } = this.#sky.gatherSkyLight();
      this.#known = { key, colors: { sky: above, sun } };
    }
    return this.#known.colors;
  }
}
