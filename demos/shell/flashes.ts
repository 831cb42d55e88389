import type GUI from 'lil-gui';
import type { Shell } from './shell.js';

const REFUSAL_KEY = 'fulgur-no-flashes';

export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Storage may be blocked or full. A choice then lasts as long as the page. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Flashes follow the system's wish for less motion. Once unticked they stay off, on every page, until ticked again. */
export function addFlashControl(shell: Shell, parent: GUI = shell.gui): { flashes: boolean } {
  let isRefused = Boolean(withStorage((storage) => storage.getItem(REFUSAL_KEY)));
  const setting = { flashes: !isRefused && !reducedMotion.matches };
  const control = parent.add(setting, 'flashes').name('Flashes');
  control.onChange((isOn: boolean) => {
    isRefused = !isOn;
    withStorage((storage) => (isOn ? storage.removeItem(REFUSAL_KEY) : storage.setItem(REFUSAL_KEY, 'true')));
  });
  reducedMotion.addEventListener('change', ({ matches }) => {
    setting.flashes = !isRefused && !matches;
    control.updateDisplay();
    shell.redraw();
  });
  return setting;
}
