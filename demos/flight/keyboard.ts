import { onKey, watchKeys } from '../shell/keys.js';
import type { Actions } from './actions.js';
import type { Steering } from './player.js';

const ARROW_RADIANS_PER_SECOND = 1.8;
const COMMANDS: Record<string, Exclude<keyof Actions, 'turn'> | undefined> = {
  KeyQ: 'breakBlock',
  KeyE: 'placeBlock',
  KeyF: 'toggleFlight',
  KeyT: 'toggleTorch',
};

/** Returns a function to call once a frame, which turns by the arrows and gives the steering. */
export function watchKeyboard(actions: Actions, chooseSlot: (slot: number) => void): (elapsed: number) => Steering {
  const readKeys = watchKeys(() => actions.changed());
  onKey(({ code, repeat, ctrlKey, metaKey, altKey }) => {
    if (repeat || ctrlKey || metaKey || altKey) return;
    const command = COMMANDS[code];
    if (command) actions[command]();
    if (/^Digit[1-9]$/.test(code)) chooseSlot(Number(code.at(-1)) - 1);
  });
  return (elapsed) => {
    const { held, seconds } = readKeys(elapsed);
    const axis = (plus: string, ...minus: string[]): number =>
      Number(held.has(plus)) - Number(minus.some((code) => held.has(code)));
    const angle = ARROW_RADIANS_PER_SECOND * seconds;
    const [right, up] = [axis('ArrowRight', 'ArrowLeft'), axis('ArrowUp', 'ArrowDown')];
    if (right !== 0 || up !== 0) actions.turn(angle * right, angle * up);
    // Space wins over Shift, so that a runner can jump.
    const rise = held.has('Space') ? 1 : axis('Space', 'ShiftLeft', 'ShiftRight');
    return { ahead: axis('KeyW', 'KeyS'), right: axis('KeyD', 'KeyA'), up: rise };
  };
}
