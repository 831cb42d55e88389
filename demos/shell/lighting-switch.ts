import type { LightingMode, Renderer } from 'fulgur';
import { messageOf } from './dom.js';
import type { Shell } from './shell.js';

/** Keeps a renderer in the modes that a page's lists show. A frame calls it, since the lists can be used while there is no renderer. */
export class LightingSwitch {
  readonly #shell: Shell;
  readonly #renderer: Renderer;
  #modes: readonly LightingMode[];
  #underWay = 0;
  #isStopped = false;

  constructor(shell: Shell, renderer: Renderer, modes: readonly LightingMode[]) {
    this.#shell = shell;
    this.#renderer = renderer;
    this.#modes = modes;
  }

  /** Whether the picture is still going to change. */
  get isBusy(): boolean {
    return this.#underWay > 0 || this.#renderer.bounce?.settled === false;
  }

  /** One mode, or those left and right of the split. */
  follow(modes: readonly LightingMode[]): void {
    if (modes.join() === this.#modes.join()) return;
    this.#modes = modes;
    this.#underWay++;
    this.#renderer
      .setLighting(modes[0], modes[1])
      .catch((error: unknown) => this.#isStopped || this.#shell.say(messageOf(error)))
      .finally(() => this.#underWay--);
  }

  /** Before the renderer is destroyed, which fails a switch that is under way. */
  stop(): void {
    this.#isStopped = true;
  }
}
