import { onKey, watchKeys } from '../keys.js';
import type { Actions } from './actions.js';
import type { Steering } from './steering.js';

const COMMANDS: Record<string, Exclude<keyof Actions, 'steer' | 'turn'> | undefined> = {
  KeyQ: 'breakBlock',
  KeyE: 'placeBlock',
  KeyF: 'toggleFlight',
  KeyT: 'toggleTorch',
};

function steeringOf(held: ReadonlySet<string>): Steering {
  const axis = (plus: string, minus: string): number => Number(held.has(plus)) - Number(held.has(minus));
  const shift = Number(held.has('ShiftLeft') || held.has('ShiftRight'));
  return {
    ahead: axis('KeyW', 'KeyS'),
    right: axis('KeyD', 'KeyA'),
    // Space wins over Shift, so that a runner can jump.
    up: held.has('Space') ? 1 : -shift,
    turnRight: axis('ArrowRight', 'ArrowLeft'),
    turnUp: axis('ArrowUp', 'ArrowDown'),
    run: shift,
  };
}

export function watchKeyboard(actions: Actions, chooseSlot: (slot: number) => void): void {
  const readKeys = watchKeys(() => actions.steer(steeringOf(readKeys(0).held)));
  onKey(({ code, repeat, ctrlKey, metaKey, altKey }) => {
    if (repeat || ctrlKey || metaKey || altKey) return;
    const command = COMMANDS[code];
    if (command) actions[command]();
    if (/^Digit[1-9]$/.test(code)) chooseSlot(Number(code.at(-1)) - 1);
  });
}
