import type { Color } from 'fulgur';

/** A colour as the page's controls and canvases take it. A map may also hold linear red, green and blue. */
export function hexOf(color: Color): string {
  if (typeof color === 'string') return color;
  const toSrgb = (value: number): number => (value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055);
  const bytes = color.map((value) => Math.round(255 * toSrgb(value / Math.max(1, ...color))));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}
