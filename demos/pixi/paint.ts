// Pixel art from functions, with the normal map that follows from its relief.
import { Texture } from 'pixi.js';
import { clamp } from '../shell/space.js';

export type Rgb = readonly number[];

export interface Dab {
  /** sRGB bytes. */
  readonly color: Rgb;
  /** In pixels, towards the eye. */
  readonly relief?: number;
  /** From 0 to 1: how much of its colour it gives off. */
  readonly glow?: number;
}

export type Brush = (x: number, y: number) => Dab | undefined;

export interface Art {
  readonly texture: Texture;
  readonly normals: Texture;
  readonly glow: Texture;
  /** Of `texture`. */
  readonly pixels: ImageData;
}

export const shaded = (color: Rgb, factor: number): Rgb => color.map((value) => value * factor);
export const blended = (a: Rgb, b: Rgb, share: number): Rgb =>
  a.map((value, channel) => value + (b[channel] - value) * clamp(share, 0, 1));

/** From 0 to 1, for a pair of integers. */
export function speckle(x: number, y: number): number {
  const mixed = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y + 71, 0x165667b1);
  const bits = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return (Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35) >>> 8) / 2 ** 24;
}

const mix = (a: number, b: number, share: number): number => a + (b - a) * share;
const eased = (share: number): number => share * share * (3 - 2 * share);

/** Smooth, from 0 to 1. */
export function noise(x: number, y: number): number {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = eased(x - left);
  const upper = mix(speckle(left, top), speckle(left + 1, top), across);
  return mix(upper, mix(speckle(left, top + 1), speckle(left + 1, top + 1), across), eased(y - top));
}

/** Irregular stones of about one unit: how far a point is from a joint, and a number of its stone's own. */
export function stoneAt(x: number, y: number): { gap: number; tone: number } {
  let [nearest, second, tone] = [9, 9, 0];
  for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
    for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
      const away = Math.sqrt((column + speckle(column, row) - x) ** 2 + (row + speckle(row + 99, column) - y) ** 2);
      second = Math.min(second, Math.max(away, nearest));
      if (away < nearest) [nearest, tone] = [away, speckle(column + 7, row + 31)];
    }
  }
  return { gap: second - nearest, tone };
}

function textureOf(pixels: ImageData): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: pixels.width, height: pixels.height });
  canvas.getContext('2d', { willReadFrequently: true })!.putImageData(pixels, 0, 0);
  const texture = Texture.from(canvas, true);
  texture.source.scaleMode = 'nearest';
  return texture;
}

export function paint(width: number, height: number, brush: Brush): Art {
  const dabs = Array.from({ length: width * height }, (_, at) => brush(at % width, Math.floor(at / width)));
  const [pixels, normals, glow] = [0, 1, 2].map(() => new ImageData(width, height));
  const reliefAt = (x: number, y: number): number => (x >= 0 && x < width && dabs[x + width * y]?.relief) || 0;
  dabs.forEach((dab, at) => {
    if (!dab) return;
    const [x, y] = [at % width, Math.floor(at / width)];
    const normal = [reliefAt(x - 1, y) - reliefAt(x + 1, y), reliefAt(x, y + 1) - reliefAt(x, y - 1), 2];
    const length = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
    for (let channel = 0; channel < 3; channel++) {
      pixels.data[4 * at + channel] = dab.color[channel];
      normals.data[4 * at + channel] = 128 + (127 * normal[channel]) / length;
      glow.data[4 * at + channel] = dab.color[channel] * (dab.glow ?? 0);
    }
    for (const { data } of [pixels, normals, glow]) data[4 * at + 3] = 255;
  });
  return { texture: textureOf(pixels), normals: textureOf(normals), glow: textureOf(glow), pixels };
}
