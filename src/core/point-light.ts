import { checkArray, checkInteger, checkNumber, checkVec3 } from './checks.js';
import { checkColor, type Color } from './color.js';
import { checkFields, type Fields } from './fields.js';
import { scale, type Vec3 } from './vector.js';

/** A ray's squared length in 256ths of a cell must fit 31 bits. */
export const MAX_LIGHT_RANGE = 64;
export const MAX_LIGHT_RADIUS = 4;
const MAX_POINT_LIGHTS = 65_536;
/** Keeps a sum of lights within 32 bits of fixed point, and within a half float. */
export const MAX_BRIGHTNESS = 1000;

export interface PointLight {
  readonly position: Vec3;
  /** Default white. */
  readonly color?: Color;
  /** Multiplies the colour. Default 1, about as bright as a block of level 15. */
  readonly intensity?: number;
  /** In blocks. Default 16. */
  readonly range?: number;
  /** For soft shadows, up to 4 blocks. Default 0. */
  readonly radius?: number;
}

/** With its defaults filled in, and its intensity in its linear colour. */
export interface CheckedLight {
  readonly position: Vec3;
  readonly color: Vec3;
  readonly range: number;
  readonly radius: number;
}

export const LIGHT_FIELDS: Fields<PointLight> = {
  position: 'other',
  color: 'other',
  intensity: 'number',
  range: 'number',
  radius: 'number',
};
const WHITE = [1, 1, 1];

export function checkLight(name: string, light: PointLight, maxRange: number, fields = LIGHT_FIELDS): CheckedLight {
  const { position, color = WHITE, intensity = 1, range = 16, radius = 0 } = checkFields(name, light, fields);
  const linear = scale(checkColor(`${name}.color`, color), checkNumber(`${name}.intensity`, intensity, 0));
  return {
    position: checkVec3(`${name}.position`, position),
    color: checkVec3(`${name}.color × intensity`, linear, 0, MAX_BRIGHTNESS),
    range: checkNumber(`${name}.range`, range, 0.01, maxRange),
    radius: checkNumber(`${name}.radius`, radius, 0, MAX_LIGHT_RADIUS),
  };
}

export function checkLights(
  lights: readonly PointLight[],
  maxRange = MAX_LIGHT_RANGE,
  fields = LIGHT_FIELDS,
): CheckedLight[] {
  const all = checkArray('lights', lights);
  checkInteger('lights.length', all.length, 0, MAX_POINT_LIGHTS);
  return all.map((light, index) => checkLight(`lights[${index}]`, light, maxRange, fields));
}
