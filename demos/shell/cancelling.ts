import type { GUI } from 'lil-gui';
import { isTextField } from './dom.js';

/**
 * Escape gives a field of the panel the value that it had before the typing, and leaves it. A `cancel` event rises from
 * the field just before it is left.
 */
export function cancelTypingOnEscape(gui: GUI): void {
  let putBack: (() => void) | undefined;
  gui.domElement.addEventListener('focusin', ({ target: field }) => {
    if (!isTextField(field)) return;
    const control = gui.controllersRecursive().find(({ domElement }) => domElement.contains(field))!;
    const [text, value] = [field.value, control.getValue()];
    // A value that runs by itself, such as the time, is not set back unless it was typed over.
    let isTyped = false;
    field.addEventListener('input', () => (isTyped = true), { once: true });
    putBack = () => {
      if (isTyped || field.value !== text) control.setValue(value);
    };
  });
  const cancel = ({ key, isComposing, target: field }: KeyboardEvent): void => {
    if (key !== 'Escape' || isComposing || !isTextField(field)) return;
    putBack?.();
    field.dispatchEvent(new Event('cancel', { bubbles: true }));
    field.blur();
  };
  addEventListener('keydown', cancel, { capture: true });
}
