import { boxVolume, describeBox } from '../core/box.js';
import { FulgurError } from '../core/errors.js';
import { checkWindowOptions, WINDOW_FIELDS, type WorldWindow } from '../world/window-options.js';

const MAX_CELLS = 2 ** 28;

export type TracerOptions = WorldWindow;

export function checkTracerOptions(options: TracerOptions): WorldWindow {
  const window = checkWindowOptions(options, WINDOW_FIELDS);
  if (boxVolume(window.bounds) <= MAX_CELLS) return window;
  throw new FulgurError(
    'limit-exceeded',
    `bounds is ${describeBox(window.bounds)}, but a tracer holds at most ${MAX_CELLS} cells.`,
  );
}
