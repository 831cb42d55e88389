// The page's settings live in its address, so that they outlast a change of engine, Back and a reload.
import { clamp } from '../shell/space.js';

export const MAX_SHIFT = 48;

export interface Settings {
  engine: string;
  hours: number;
  hasBlueLamp: boolean;
  shift: number;
  frozen: boolean;
}

/** What the query lacks, or has wrong, is taken from `usual`. */
export function settingsFrom(search: string, engines: readonly string[], usual: Settings): Settings {
  const query = new URLSearchParams(search);
  const number = (name: 'hours' | 'shift'): number => {
    const value = Number.parseFloat(query.get(name) ?? '');
    return Number.isFinite(value) ? value : usual[name];
  };
  const flag = (name: 'hasBlueLamp' | 'frozen'): boolean => (query.get(name) ?? String(usual[name])) === 'true';
  return {
    engine: engines.find((engine) => engine === query.get('engine')) ?? usual.engine,
    hours: clamp(number('hours'), 0, 24),
    hasBlueLamp: flag('hasBlueLamp'),
    shift: clamp(Math.round(number('shift')), -MAX_SHIFT, MAX_SHIFT),
    frozen: flag('frozen'),
  };
}

/** It names the engine, and what differs from `usual`. */
export function queryOf(settings: Settings, usual: Settings): string {
  const query = new URLSearchParams();
  for (const name of Object.keys(settings) as (keyof Settings)[])
    if (name === 'engine' || settings[name] !== usual[name]) query.set(name, String(settings[name]));
  return `?${query.toString()}`;
}
