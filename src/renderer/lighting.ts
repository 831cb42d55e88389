// Which lighting modes are shown, and the parts that two of them need. A part is set up when first asked for, and kept.
import type { BouncedLight } from '../bounce/bounced-light.js';
import type { LightingMode } from './lighting-modes.js';
import type { RayAtlas } from './ray-atlas.js';

export interface PartMakers {
  rays(): Promise<RayAtlas>;
  bounced(): Promise<BouncedLight>;
}

export class Lighting {
  /** One, or those left and right of the split. */
  shown: readonly LightingMode[] = [];
  readonly #makers: PartMakers;
  #rays: RayAtlas | undefined;
  #bounce: BouncedLight | undefined;

  constructor(makers: PartMakers) {
    this.#makers = makers;
  }

  /** While its mode is shown. */
  get rays(): RayAtlas | undefined {
    return this.shown.includes('rays') ? this.#rays : undefined;
  }

  /** While its mode is shown. */
  get bounce(): BouncedLight | undefined {
    return this.shown.includes('bounced') ? this.#bounce : undefined;
  }

  /** One call at a time. */
  async show(modes: readonly LightingMode[]): Promise<void> {
    if (modes.includes('rays')) this.#rays ??= await this.#makers.rays();
    if (modes.includes('bounced')) this.#bounce ??= await this.#makers.bounced();
    this.shown = [...new Set(modes)];
  }

  invalidate(): void {
    this.#rays?.light.invalidate();
    this.#bounce?.invalidate();
  }
}
