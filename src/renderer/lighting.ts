// Which lighting modes are shown, and the parts that two of them need. A part is set up when first asked for, and kept.
import type { BouncedLight } from '../bounce/bounced-light.js';
import { checkChoice } from '../core/checks.js';
import type { Resources } from '../gpu/resources.js';
import { LIGHTING_MODES, type LightingMode } from './lighting-modes.js';
import type { RayAtlas } from './ray-atlas.js';

interface ModeParts {
  rays: RayAtlas;
  bounced: BouncedLight;
}

export type PartMakers = { readonly [Mode in keyof ModeParts]: () => Promise<ModeParts[Mode]> };

export class Lighting {
  /** One, or those left and right of the split. */
  shown: readonly LightingMode[] = [];
  readonly #resources: Resources;
  readonly #makers: PartMakers;
  readonly #prepare: (mode: LightingMode) => Promise<void>;
  readonly #kept: Partial<ModeParts> = {};
  readonly #coming = new Map<keyof ModeParts, Promise<void>>();
  readonly #compiling = new Map<LightingMode, Promise<void>>();
  #requests = 0;

  /** `prepare` compiles what a mode is drawn with. */
  constructor(resources: Resources, makers: PartMakers, prepare: (mode: LightingMode) => Promise<void>) {
    this.#resources = resources;
    this.#makers = makers;
    this.#prepare = prepare;
  }

  /** While its mode is shown. */
  get rays(): RayAtlas | undefined {
    return this.shown.includes('rays') ? this.#kept.rays : undefined;
  }

  /** While its mode is shown. */
  get bounce(): BouncedLight | undefined {
    return this.shown.includes('bounced') ? this.#kept.bounced : undefined;
  }

  /** Begins to compile for a mode, while other things are set up. If that fails, `show` says why. */
  expect(mode: LightingMode): void {
    this.#compile(mode).catch(() => {});
  }

  async show(modes: readonly LightingMode[]): Promise<void> {
    for (const mode of modes) checkChoice('lighting', mode, LIGHTING_MODES);
    const request = ++this.#requests;
    await Promise.all([...new Set(modes)].map((mode) => this.#compile(mode)));
    for (const mode of modes) {
      this.#resources.checkAlive();
      if (mode === 'rays' || mode === 'bounced') await this.#setUp(mode);
    }
    this.#resources.checkAlive();
    if (request === this.#requests) this.shown = [...new Set(modes)];
  }

  invalidate(): void {
    this.#kept.rays?.light.invalidate();
    this.#kept.bounced?.invalidate();
  }

  #compile(mode: LightingMode): Promise<void> {
    if (!this.#compiling.has(mode))
      this.#compiling.set(
        mode,
        this.#prepare(mode).finally(() => this.#compiling.delete(mode)),
      );
    return this.#compiling.get(mode)!;
  }

  #setUp(mode: keyof ModeParts): Promise<void> {
    const coming =
      this.#coming.get(mode) ?? this.#makers[mode]().then((part) => void Object.assign(this.#kept, { [mode]: part }));
    this.#coming.set(mode, coming);
    // A mode that could not be set up may be asked for again.
    coming.catch(() => this.#coming.delete(mode));
    return coming;
  }
}
