// Panel rows that several demos share.
import { QUALITIES, type Clock, type Quality, type Weather } from 'fulgur';
import type GUI from 'lil-gui';
import { prefersReducedMotion, type Shell } from './shell.js';

export function addTimeControl(gui: GUI, clock: Clock): void {
  gui.add(clock, 'hours', 0, 24, 0.01).name('Time of day').decimals(2).listen();
}

export function addWeatherControl(gui: GUI, weather: Weather): void {
  gui
    .add({ kind: weather.kind }, 'kind', weather.kinds)
    .name('Weather')
    .onChange((kind: string) => weather.set(kind, 5));
}

/** Flashes start off for anyone who has asked their system for less motion, and follow that setting as it changes. */
export function addFlashControl(gui: GUI): { flashes: boolean } {
  const setting = { flashes: !prefersReducedMotion() };
  const control = gui.add(setting, 'flashes').name('Flashes');
  matchMedia('(prefers-reduced-motion: reduce)').addEventListener('change', ({ matches }) =>
    control.setValue(!matches),
  );
  return setting;
}

/** Returns the chosen quality, or the one that suits the adapter. */
export function addQualityControl(shell: Shell): (isSoftware: boolean) => Quality {
  const setting: { quality: Quality | 'automatic' } = { quality: 'automatic' };
  shell.gui
    .add(setting, 'quality', ['automatic', ...QUALITIES])
    .name('Quality')
    .onChange(() => shell.rebuild());
  return (isSoftware) => (setting.quality !== 'automatic' ? setting.quality : isSoftware ? 'low' : 'medium');
}
