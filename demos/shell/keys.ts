// Shares the keyboard between the page and its controls. All listeners capture, since the panel stops key events.
import { isTextField } from './dom.js';

/** A tap that no frame saw held counts as this long. */
const TAP_SECONDS = 1 / 30;

let lastPressed: EventTarget | null = null;

const isCommand = ({ ctrlKey, metaKey }: KeyboardEvent): boolean => ctrlKey || metaKey;
const isUndoOrRedo = (event: KeyboardEvent): boolean => isCommand(event) && /^[zy]$/i.test(event.key);
const isLetter = (event: KeyboardEvent): boolean =>
  !isCommand(event) && (event.code.startsWith('Key') || /^\p{L}$/u.test(event.key)) && !/^[.,\d-]$/.test(event.key);

/** What a list is worked with, besides the arrows. */
const LIST_KEYS = ['Tab', 'Enter', 'Escape', 'Home', 'End', 'PageUp', 'PageDown', 'F4'];
const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];

/** A control keeps only the keys that it has a use for. */
function isForControl(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (target instanceof HTMLSelectElement) {
    // Arrows choose for someone who came to the list by keyboard.
    if (key.startsWith('Arrow')) return target !== lastPressed;
    return LIST_KEYS.includes(key) || (isCommand(event) && !isUndoOrRedo(event));
  }
  if (!isTextField(target)) return false;
  if (target.closest('.lil-string') || (target.closest('.lil-color') && /^[a-f]$/i.test(key))) return true;
  return !isLetter(event) && !isUndoOrRedo(event) && key !== ' ';
}

/** Gives the focus back to the picture when a list or a field gets a key that is not for it, or typing ends. */
export function returnKeysTo(picture: HTMLElement): void {
  addEventListener('pointerdown', ({ target }) => (lastPressed = target), { capture: true });
  const route = (event: KeyboardEvent): void => {
    if (event.key === 'Tab') lastPressed = null;
    if (!isTextField(event.target) && !(event.target instanceof HTMLSelectElement)) return;
    // It may be the start of Shift+Tab, or of Alt and an arrow.
    if (MODIFIERS.includes(event.key)) return;
    const endsTyping = isTextField(event.target) && ['Enter', 'Escape'].includes(event.key) && !event.isComposing;
    if (isForControl(event) && !endsTyping) return;
    // Keys such as F5 stay the browser's.
    if (!/^F\d/.test(event.key)) event.preventDefault();
    picture.focus();
  };
  addEventListener('keydown', route, { capture: true });
}

/** Hands over each press of a key that no control has a use for. */
export function onKey(handle: (event: KeyboardEvent) => void): void {
  addEventListener('keydown', (event) => isForControl(event) || handle(event), { capture: true });
}

/** Ctrl+Z travels by -1, and Ctrl+Y or Ctrl+Shift+Z by 1. */
export function onUndoKeys(travel: (steps: -1 | 1) => void): void {
  onKey((event) => {
    if (!isUndoOrRedo(event)) return;
    event.preventDefault();
    travel(event.key.toLowerCase() === 'y' || event.shiftKey ? 1 : -1);
  });
}

/** Called once a frame: the codes of the keys that were down since the last call, and how long to count them for. */
export type ReadKeys = (elapsed: number) => { held: ReadonlySet<string>; seconds: number };

export function watchKeys(changed: () => void): ReadKeys {
  const [down, tapped] = [new Set<string>(), new Set<string>()];
  const release = (...codes: string[]): void => {
    if (codes.filter((code) => down.delete(code)).length > 0) changed();
  };
  onKey((event) => {
    // macOS reports no release of a key while Command is down.
    if (isCommand(event)) return release(...down);
    down.add(event.code);
    if (!event.repeat) tapped.add(event.code);
    changed();
  });
  addEventListener('keyup', (event) => release(event.code), { capture: true });
  addEventListener('blur', () => release(...down));
  return (elapsed) => {
    const held = new Set([...down, ...tapped]);
    const seconds = tapped.size > 0 ? TAP_SECONDS : elapsed;
    tapped.clear();
    return { held, seconds };
  };
}
