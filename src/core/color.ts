import { checkVec3 } from './checks.js';
import { invalidArgument } from './errors.js';
import { MAX_HALF } from './half.js';
import type { Vec3 } from './vector.js';

/** An sRGB hex string (`'#f80'`, `'#ff8800'`), or linear red, green and blue. */
export type Color = string | Vec3;

export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

/** `srgbToLinear` for each byte, for whole pictures. */
export const linearBytes = (): Float32Array =>
  Float32Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));

export function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;
}

/** Relative luminance of a linear colour. */
export function luminance(color: Vec3): number {
  return 0.2126 * color[0] + 0.7152 * color[1] + 0.0722 * color[2];
}

/** Checks a caller's colour and returns it as linear red, green and blue. */
export function checkColor(name: string, color: Color, max = MAX_HALF): Vec3 {
  if (typeof color !== 'string') return checkVec3(name, color, 0, max);
  if (!/^#([0-9a-f]{3}){1,2}$/i.test(color)) throw invalidArgument(name, color, `a hex colour such as "#ff8800"`);
  const packed = parseInt(color.slice(1), 16);
  const bits = color.length === 4 ? 4 : 8;
  const full = 2 ** bits - 1;
  return [2, 1, 0].map((place) => srgbToLinear(((packed >> (bits * place)) & full) / full));
}
