// The page's settings and the player's place live in its address, so that they outlast a change of engine, Back and a reload.
import { clamp, MAX_PITCH } from '../shell/space.js';

export interface Settings {
  engine: string;
  hours: number;
  dayRuns: boolean;
  storm: boolean;
  torch: boolean;
  shadows: boolean;
  frozen: boolean;
  flying: boolean;
  x: number;
  y: number;
  z: number;
  yaw: number;
  pitch: number;
}

const RANGES: Partial<Record<keyof Settings, readonly [number, number]>> = {
  hours: [0, 24],
  x: [-39.5, 39.5],
  y: [-3, 100],
  z: [-39.5, 39.5],
  pitch: [-MAX_PITCH, MAX_PITCH],
};

const namesOf = (settings: Settings): (keyof Settings)[] => Object.keys(settings) as (keyof Settings)[];

/** What the query lacks, or has wrong, is taken from `usual`. */
export function settingsFrom(search: string, engines: readonly string[], usual: Settings): Settings {
  const query = new URLSearchParams(search);
  const read = (name: keyof Settings): Settings[keyof Settings] => {
    const text = query.get(name) ?? '';
    if (name === 'engine') return engines.includes(text) ? text : usual.engine;
    if (typeof usual[name] === 'boolean') return ['true', 'false'].includes(text) ? text === 'true' : usual[name];
    const [value, [least, most] = [-Infinity, Infinity]] = [Number.parseFloat(text), RANGES[name]];
    return Number.isFinite(value) ? clamp(value, least, most) : usual[name];
  };
  return { ...usual, ...Object.fromEntries(namesOf(usual).map((name) => [name, read(name)])) };
}

/** It names the engine, and what differs from `usual`. */
export function queryOf(settings: Settings, usual: Settings): string {
  const query = new URLSearchParams();
  for (const name of namesOf(usual)) {
    const exact = settings[name];
    const value = typeof exact === 'number' ? Number(exact.toFixed(4)) : exact;
    if (name === 'engine' || value !== usual[name]) query.set(name, String(value));
  }
  return `?${query.toString()}`;
}
