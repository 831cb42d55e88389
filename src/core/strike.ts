import { checkInteger, checkNumber, checkPoint } from './checks.js';
import { checkColor, type Color } from './color.js';
import { checkFields, type Fields } from './fields.js';

/** One flash of lightning. It is plain data: how it looks at any moment follows from it and the time. */
export interface Strike {
  /** The end in the cloud. Two coordinates for 2D, three for 3D. */
  readonly from: readonly number[];
  /** The point that is struck. */
  readonly to: readonly number[];
  /** When the leader sets out, in seconds. */
  readonly time: number;
  readonly seed?: number;
  readonly color?: Color;
  /** How much the bolt forks, from 0 for a bare trunk to 1. Default 0.62. */
  readonly branching?: number;
}

/** From a strike's `time` to its impact. A real leader is several times faster, and too fast to see. */
export const LEADER_SECONDS = 0.2;
/** No strike shows for longer than this after its `time`. */
export const STRIKE_SECONDS = 1.4;

const STRIKE_FIELDS: Fields<Strike> = {
  from: 'other',
  to: 'other',
  time: 'number',
  seed: 'number',
  color: 'other',
  branching: 'number',
};

export function checkStrike(name: string, strike: Strike): Strike {
  checkPoint(`${name}.from`, checkFields(name, strike, STRIKE_FIELDS).from);
  checkPoint(`${name}.to`, strike.to);
  checkNumber(`${name}.time`, strike.time);
  checkInteger(`${name}.seed`, strike.seed ?? 0);
  checkNumber(`${name}.branching`, strike.branching ?? 0, 0, 1);
  checkColor(`${name}.color`, strike.color ?? '#fff');
  return strike;
}

/** The same strikes on a clock that is `seconds` ahead. The shift is rounded, so that its jitter changes no strike. */
export function shiftStrikes(strikes: readonly Strike[], seconds: number): Strike[] {
  return strikes.map((strike) => ({ ...strike, time: strike.time + Math.round(seconds * 1000) / 1000 }));
}
