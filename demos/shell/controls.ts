// Panel rows that several demos share.
import { QUALITIES, type Clock, type Quality, type Weather } from 'fulgur';
import type { Controller, GUI } from 'lil-gui';
import type { CameraRig } from './camera-rig.js';
import { onUndoKeys } from './keys.js';
import type { Shell } from './shell.js';

const BLEND_SECONDS = 5;
/** Long enough for snow to fall through the whole picture, and for the ground to whiten or dry. */
const SETTLE_SECONDS = 45;

export function addTimeControl(gui: GUI, clock: Pick<Clock, 'hours'>): Controller {
  return gui.add(clock, 'hours', 0, 24, 0.01).name('Time of day').decimals(2).listen();
}

/** A frozen picture skips to when the new weather has set in. Returns a function that tells if it is yet to. */
export function addWeatherControl(gui: GUI, weather: Weather, picture = { frozen: false }): () => boolean {
  let settledAt = 0;
  gui
    .add({ kind: weather.kind }, 'kind', weather.kinds)
    .name('Weather')
    .onChange((kind: string) => {
      weather.set(kind, BLEND_SECONDS);
      settledAt = weather.time + BLEND_SECONDS;
      if (picture.frozen) weather.advance(BLEND_SECONDS + SETTLE_SECONDS);
    });
  return () => weather.time < settledAt;
}

export function addCameraControls(shell: Shell, rig: CameraRig): void {
  shell.gui.add(rig, 'mode', ['orbit', 'fly']).name('Camera');
  shell.button('Reset the view', () => rig.reset());
}

/** Buttons and keys. */
export function addUndoControls(shell: Shell, travel: (steps: -1 | 1) => void): void {
  shell.button('Undo', () => travel(-1));
  shell.button('Redo', () => travel(1));
  onUndoKeys((steps) => void shell.attempt(() => travel(steps)));
}

/** Returns the chosen quality, or the one that suits the adapter. A page with pipelines of its own is built anew for it. */
export function addQualityControl(shell: Shell, { rebuilds = true } = {}): (isSoftware: boolean) => Quality {
  const setting: { quality: Quality | 'automatic' } = { quality: 'automatic' };
  shell.gui
    .add(setting, 'quality', ['automatic', ...QUALITIES])
    .name('Quality')
    .onChange(() => rebuilds && shell.rebuild());
  return (isSoftware) => (setting.quality !== 'automatic' ? setting.quality : isSoftware ? 'low' : 'medium');
}
