import type { Color } from 'fulgur';

/** New walls and shapes reflect this, and those that reflect nothing are painted in it. */
export const STONE = '#77706c';
export const MAX_STRENGTH = 16;

/** A colour as the page's controls and canvases take it. A map may also hold linear red, green and blue. */
export function hexOf(color: Color): string {
  if (typeof color === 'string') return color;
  const toSrgb = (value: number): number => (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);
  const bytes = color.map((value) => Math.round(255 * toSrgb(value / Math.max(1, ...color))));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** How many times brighter than its `hexOf` a colour is. */
export const strengthOf = (color: Color): number => (typeof color === 'string' ? 1 : Math.max(1, ...color));

/** Above a strength of 1, the colour gives the hue and the strength its brightest channel. */
export function brightened(hex: string, strength: number): Color {
  const digits = hex.length === 4 ? hex.slice(1).replace(/./g, '$&$&') : hex.slice(1);
  const toLinear = (value: number): number => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
  const rgb = [0, 2, 4].map((start) => toLinear(parseInt(digits.slice(start, start + 2), 16) / 255));
  const brightest = Math.max(...rgb);
  if (strength === 1 || brightest === 0) return hex;
  return rgb.map((value) => Number(((value / brightest) * strength).toPrecision(4)));
}
