import { checkNumber, checkPoint, checkVec3 } from './checks.js';
import { checkFields, type Fields } from './fields.js';
import type { Vec3 } from './vector.js';

/** The light that a strike throws on its surroundings. */
export interface Flash {
  /** Stays the same while one strike lights the scene. */
  readonly key: string;
  readonly from: Vec3;
  readonly to: Vec3;
  readonly color: Vec3;
  /** From 0 to 1. */
  readonly level: number;
}

/** On a flat map, only where it lands matters. */
export type FlatFlash = Pick<Flash, 'to' | 'color' | 'level'> & Partial<Flash>;

const FLASH_FIELDS: Fields<Flash> = { key: 'string', from: 'other', to: 'other', color: 'other', level: 'number' };

export function checkFlash(flash: FlatFlash): Flash {
  const { key = '', to, from = to, color, level } = checkFields('flash', flash, FLASH_FIELDS);
  return {
    key,
    to: checkPoint('flash.to', to),
    from: checkPoint('flash.from', from),
    color: checkVec3('flash.color', color, 0),
    level: checkNumber('flash.level', level, 0, 1),
  };
}
