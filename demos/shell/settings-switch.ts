import type { LightingMode, Quality, Renderer } from 'fulgur';
import { messageOf } from './dom.js';
import type { Shell } from './shell.js';

/** Keeps a renderer in the modes and at the quality that a page's lists show. A frame calls it, since the lists can be used while there is no renderer. */
export class SettingsSwitch {
  readonly #shell: Shell;
  readonly #renderer: Renderer;
  #modes: readonly LightingMode[];
  #quality: Quality;
  #underWay = 0;
  #isStopped = false;

  constructor(shell: Shell, renderer: Renderer, modes: readonly LightingMode[]) {
    this.#shell = shell;
    this.#renderer = renderer;
    this.#modes = modes;
    this.#quality = renderer.quality;
  }

  /** Whether the picture is still going to change. */
  get isBusy(): boolean {
    return this.#underWay > 0 || this.#renderer.bounce?.settled === false;
  }

  /** One mode, or those left and right of the split. */
  follow(modes: readonly LightingMode[]): void {
    if (modes.join() === this.#modes.join()) return;
    this.#modes = modes;
    this.#watch(this.#renderer.setLighting(modes[0], modes[1]));
  }

  followQuality(quality: Quality): void {
    if (quality === this.#quality) return;
    this.#quality = quality;
    this.#watch(this.#renderer.setQuality(quality));
  }

  /** Before the renderer is destroyed, which fails a switch that is under way. */
  stop(): void {
    this.#isStopped = true;
  }

  #watch(change: Promise<void>): void {
    this.#underWay++;
    change
      .catch((error: unknown) => this.#isStopped || this.#shell.say(messageOf(error)))
      .finally(() => this.#underWay--);
  }
}
