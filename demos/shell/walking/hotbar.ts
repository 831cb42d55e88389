import { VoxelWorld, type BlockDefinition } from 'fulgur';
import { terrainPalette } from 'fulgur/terrain';
import { element } from '../dom.js';
import { drawIcon } from './block-icon.js';

/** A touchpad sends many small turns where a wheel sends one of about 100. */
const WHEEL_PER_SLOT = 50;
const LABEL_MILLISECONDS = 2500;

/** The row of blocks to place. */
export class Hotbar {
  readonly #names: readonly string[];
  readonly #buttons: HTMLElement[];
  readonly #label: HTMLElement;
  #slot = 0;
  #wheel = 0;

  constructor(parent: HTMLElement, names: readonly string[], palette: BlockDefinition[] = terrainPalette()) {
    this.#names = names;
    const bar = element(parent, 'div', { id: 'hotbar', role: 'toolbar', ariaLabel: 'Block to place' });
    const blocks = new VoxelWorld({ palette });
    this.#label = element(bar, 'output');
    this.#buttons = names.map((name, slot) => {
      const button = element(bar, 'button', { ariaLabel: name, title: `${name} (${slot + 1})` });
      drawIcon(element(button, 'canvas'), blocks.palette[blocks.idOf(name)]);
      // A second finger makes no click, and a key makes no press.
      for (const type of ['pointerdown', 'click']) button.addEventListener(type, () => this.choose(slot));
      return button;
    });
    this.choose(0);
  }

  get chosen(): string {
    return this.#names[this.#slot];
  }

  choose(slot: number): void {
    this.#slot = (slot + this.#names.length) % this.#names.length;
    this.#label.textContent = this.chosen;
    this.#label.animate({ opacity: [1, 1, 1, 0] }, LABEL_MILLISECONDS);
    this.#buttons.forEach((button, index) => (button.ariaPressed = String(index === this.#slot)));
  }

  scroll(distance: number): void {
    this.#wheel += distance;
    if (Math.abs(this.#wheel) < WHEEL_PER_SLOT) return;
    this.choose(this.#slot + Math.sign(this.#wheel));
    this.#wheel = 0;
  }
}
