import type { Fields } from './fields.js';
import type { Vec3 } from './vector.js';

/** Where the sun, the moon and the stars stand. Directions point at them, with y up. */
export interface Heavens {
  readonly sun: Vec3;
  /** The direction towards the moon, whose phase follows from its angle to the sun. Default: no moon. */
  readonly moon?: Vec3;
  /** The axis about which the stars turn. */
  readonly pole?: Vec3;
  /** How far they have turned, in radians. */
  readonly starAngle?: number;
}

export const HEAVENS_FIELDS: Fields<Heavens> = { sun: 'other', moon: 'other', pole: 'other', starAngle: 'number' };
