// Joins keys, mouse and fingers to the game.
import { element } from '../shell/dom.js';
import type { Shell } from '../shell/shell.js';
import type { Actions } from './actions.js';
import type { Game } from './game.js';
import { Hotbar } from './hotbar.js';
import './hud.css';
import { watchKeyboard } from './keyboard.js';
import { watchLooking } from './looking.js';
import type { Steering } from './player.js';
import { addTouchPad } from './touch-pad.js';

/** Returns a function to call once a frame, which gives the steering. */
export function addInput(shell: Shell, game: Game): (elapsed: number) => Steering {
  const { player, torch } = game;
  const hud = element(shell.picture, 'div', { id: 'hud', className: 'overlay' });
  const hotbar = new Hotbar(hud);
  const redrawn =
    <Given extends unknown[]>(act: (...given: Given) => unknown) =>
    (...given: Given): void => {
      act(...given);
      shell.redraw();
    };
  const actions: Actions = {
    turn: redrawn((right, up) => player.turn(right, up)),
    breakBlock: redrawn(() => game.breakBlock()),
    placeBlock: redrawn(() => game.placeBlock(hotbar.chosen)),
    toggleFlight: redrawn(() => {
      player.body.isFlying = !player.body.isFlying;
      shell.say(player.body.isFlying ? 'Flying.' : 'On foot.');
    }),
    toggleTorch: redrawn(() => (torch.isHeld = !torch.isHeld)),
    changed: () => shell.redraw(),
  };
  watchLooking(shell.canvas, actions);
  shell.canvas.addEventListener('wheel', ({ deltaY }) => hotbar.scroll(deltaY), { passive: true });
  // Otherwise the next jump would press the button that was last clicked.
  const returnFocus = ({ target, detail }: MouseEvent): void => {
    if (detail > 0 && (target as Element).closest('button, .lil-boolean')) setTimeout(() => shell.canvas.focus());
  };
  addEventListener('click', returnFocus, { capture: true });

  const [readKeys, readPad] = [watchKeyboard(actions, (slot) => hotbar.choose(slot)), addTouchPad(hud, actions)];
  return (elapsed) => {
    const [keys, pad] = [readKeys(elapsed), readPad()];
    return { ahead: keys.ahead || pad.ahead, right: keys.right || pad.right, up: keys.up || pad.up };
  };
}
