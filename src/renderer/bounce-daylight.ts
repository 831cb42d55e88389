// What the renderer tells its bounced light.
import type { BouncedLight } from '../bounce/bounced-light.js';
import type { BounceColors } from '../bounce/options.js';
import type { Vec3 } from '../core/vector.js';
import { CpuSky } from '../sky/cpu.js';
import type { SkyConditions } from '../sky/scene.js';
import { keyDirection } from './shadow-passes.js';
import type { SkyFrame } from './sky-state.js';

/** In steps of about a fifth of a degree, so that the bounced light can settle between them. */
const SUN_STEPS = 256;
/** The eye's height counts in steps of this many blocks. */
const ALTITUDE_STEP = 16;

const inSteps = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Math.round(value * SUN_STEPS) : value;

export class BounceDaylight {
  #sky: CpuSky | undefined;
  #known: { key: string; colors: BounceColors } | undefined;

  /** The picture takes its colours from the sky on the GPU, so they are worked out here only if someone asks. */
  apply(bounce: BouncedLight, { clock: { heavens }, weather, atmosphere }: SkyFrame, focus?: Vec3): void {
    const { cloudCover, cloudDarkness } = weather.state;
    const altitude = ALTITUDE_STEP * Math.round((focus?.[1] ?? 0) / ALTITUDE_STEP);
    const direction = keyDirection(heavens, cloudCover)?.map((value) => Math.round(value * SUN_STEPS));
    const conditions = { heavens, atmosphere, altitude, cloudCover, cloudDarkness };
    bounce.set({ sun: direction && { direction, color: [1, 1, 1] }, focus }, () => this.#colorsUnder(conditions));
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
