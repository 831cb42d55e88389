// What the renderer tells its bounced light.
import type { BouncedLight } from '../bounce/bounced-light.js';
import type { BounceColors, BounceState } from '../bounce/options.js';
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

type PlaceFrame = SkyFrame & { readonly place: Place };

function sunOf({ clock, weather }: SkyFrame): BounceState['sun'] {
  const direction = keyDirection(clock.heavens, weather.state.cloudCover);
  return direction && { direction: direction.map((value) => Math.round(value * SUN_STEPS)), color: [1, 1, 1] };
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
  apply(bounce: BouncedLight, frame: PlaceFrame, focus?: Vec3): void {
    const { clock, weather, atmosphere, place } = frame;
    this.#hasSky = place.hasSky;
    if (!place.hasSky) return bounce.set({ sun: this.#sun, focus }, () => NO_DAYLIGHT);
    const { cloudCover, cloudDarkness } = weather.state;
    const altitude = ALTITUDE_STEP * Math.round((focus?.[1] ?? 0) / ALTITUDE_STEP);
    const conditions = { heavens: clock.heavens, atmosphere, altitude, cloudCover, cloudDarkness };
    this.#sun = sunOf(frame);
    bounce.set({ sun: this.#sun, focus }, () => this.#colorsUnder(conditions));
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
