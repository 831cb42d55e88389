// Joins keys, mouse and fingers to the game.
import type { BlockDefinition } from 'fulgur';
import { element } from '../dom.js';
import type { Shell } from '../shell.js';
import type { Actions } from './actions.js';
import { Hotbar } from './hotbar.js';
import './hud.css';
import { watchKeyboard } from './keyboard.js';
import { watchLooking } from './looking.js';
import type { Player } from './player.js';
import { SteeringLog, type Spell } from './steering.js';
import type { Torch } from './torch.js';
import { addTouchPad } from './touch-pad.js';

interface Played {
  readonly player: Player;
  readonly torch: Torch;
  breakBlock(): void;
  placeBlock(name: string): void;
}

const now = (): number => performance.now() / 1000;

/** Returns a function to call once a frame, which gives the steering since the last. */
export function addInput(
  shell: Shell,
  game: Played,
  blocks: readonly string[],
  palette?: BlockDefinition[],
): () => Spell[] {
  const { player, torch } = game;
  const hud = element(shell.picture, 'div', { id: 'hud', className: 'overlay' });
  const hotbar = new Hotbar(hud, blocks, palette);
  const log = new SteeringLog();
  const redrawn =
    <Given extends unknown[]>(act: (...given: Given) => unknown) =>
    (...given: Given): void => {
      act(...given);
      shell.redraw();
    };
  const actions: Actions = {
    steer: redrawn((changes) => log.change(changes, now())),
    turn: redrawn((right, up) => player.turn(right, up)),
    breakBlock: redrawn(() => game.breakBlock()),
    placeBlock: redrawn(() => game.placeBlock(hotbar.chosen)),
    toggleFlight: redrawn(() => {
      player.body.isFlying = !player.body.isFlying;
      shell.say(player.body.isFlying ? 'Flying.' : 'On foot.');
    }),
    toggleTorch: redrawn(() => (torch.isHeld = !torch.isHeld)),
  };
  watchKeyboard(actions, (slot) => hotbar.choose(slot));
  addTouchPad(hud, actions);
  watchLooking(shell.canvas, actions);
  document.addEventListener('pointerlockchange', () =>
    document.body.classList.toggle('playing', document.pointerLockElement !== null),
  );
  shell.canvas.addEventListener('wheel', ({ deltaY }) => hotbar.scroll(deltaY), { passive: true });
  // Otherwise the next jump would press the button that was last clicked.
  const returnFocus = ({ target, detail }: MouseEvent): void => {
    if (detail > 0 && (target as Element).closest('button, summary, .lil-boolean'))
      setTimeout(() => shell.canvas.focus());
  };
  addEventListener('click', returnFocus, { capture: true });
  return () => log.take(now());
}
