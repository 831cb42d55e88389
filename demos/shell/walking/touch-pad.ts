// A stick for the left thumb and buttons for the right.
import { element } from '../dom.js';
import type { Actions } from './actions.js';

/** In the stick's own reach: a thumb that slides on beyond the rim runs. */
const RUN_BEYOND = 1.5;

/** Calls `hold` for a pointer that goes down on a node and each time it moves, and `release` when it is gone. */
function watchHolding(node: HTMLElement, hold: (event: PointerEvent) => void, release: () => void): void {
  node.addEventListener('pointerdown', (event) => {
    node.setPointerCapture(event.pointerId);
    hold(event);
  });
  node.addEventListener('pointermove', (event) => node.hasPointerCapture(event.pointerId) && hold(event));
  for (const type of ['pointerup', 'pointercancel']) node.addEventListener(type, release);
}

export function addTouchPad(parent: HTMLElement, actions: Actions): void {
  const pad = element(parent, 'div', { id: 'pad', hidden: !matchMedia('(pointer: coarse)').matches });
  // A laptop may have a touch screen besides its mouse.
  addEventListener('pointerdown', ({ pointerType }) => pointerType === 'touch' && (pad.hidden = false));
  pad.addEventListener('contextmenu', (event) => event.preventDefault());

  const stick = element(pad, 'div', { id: 'stick' });
  const knob = element(stick, 'div');
  const tilt = (right: number, down: number): void => {
    const length = Math.max(1, Math.hypot(right, down));
    knob.style.translate = `${(70 * right) / length}% ${(70 * down) / length}%`;
    actions.steer({ right: right / length, ahead: -down / length, run: Number(length > RUN_BEYOND) });
  };
  const follow = ({ clientX, clientY }: PointerEvent): void => {
    const { left, top, width } = stick.getBoundingClientRect();
    tilt((clientX - left - width / 2) / (0.4 * width), (clientY - top - width / 2) / (0.4 * width));
  };
  watchHolding(stick, follow, () => tilt(0, 0));

  const buttons = element(pad, 'div', { id: 'buttons' });
  const button = (name: string): HTMLElement =>
    element(buttons, 'button', { name: name.toLowerCase(), textContent: name, tabIndex: -1 });
  // On the press, since a second finger makes no click.
  const addCommand = (name: string, run: () => void): void => button(name).addEventListener('pointerdown', run);
  const addLift = (name: string, up: number): void =>
    watchHolding(
      button(name),
      () => actions.steer({ up }),
      () => actions.steer({ up: 0 }),
    );
  addCommand('Torch', () => actions.toggleTorch());
  addCommand('Break', () => actions.breakBlock());
  addLift('Up', 1);
  addCommand('Fly', () => actions.toggleFlight());
  addCommand('Place', () => actions.placeBlock());
  addLift('Down', -1);
}
