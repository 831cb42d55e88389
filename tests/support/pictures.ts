import type { Pixels, Vec3 } from 'fulgur';

/** A rectangle as fractions of a picture: left, top, right, bottom. */
export type Region = readonly [number, number, number, number];

export function pixelAt({ width, data }: Pixels, x: number, y: number): number[] {
  const start = 4 * (Math.floor(x) + width * Math.floor(y));
  return [data[start], data[start + 1], data[start + 2]];
}

export function pixelsIn(picture: Pixels, [left, top, right, bottom]: Region = [0, 0, 1, 1]): number[][] {
  const pixels: number[][] = [];
  for (let y = Math.floor(top * picture.height); y < bottom * picture.height; y++) {
    for (let x = Math.floor(left * picture.width); x < right * picture.width; x++) pixels.push(pixelAt(picture, x, y));
  }
  return pixels;
}

export function meanColor(picture: Pixels, region?: Region): number[] {
  const pixels = pixelsIn(picture, region);
  return [0, 1, 2].map((channel) => pixels.reduce((sum, pixel) => sum + pixel[channel], 0) / pixels.length);
}

export const meanValue = (picture: Pixels, region?: Region): number =>
  meanColor(picture, region).reduce((sum, value) => sum + value) / 3;

/** The largest difference between two arrays of the same length. NaN anywhere gives NaN. */
export function maxDifference(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let largest = a.length === b.length ? 0 : Infinity;
  for (let index = 0; index < a.length; index++) largest = Math.max(largest, Math.abs(a[index] - b[index]));
  return largest;
}

/** The share of pixels that differ by more than `threshold` in some channel. */
export function changedShare(a: Pixels, b: Pixels, threshold = 8): number {
  let changed = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    changed += Number([0, 1, 2].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > threshold));
  }
  return changed / (a.width * a.height);
}

/** In degrees, as a colour picker has it: 0 is red, and 120 green. */
export function hueOf([red, green, blue]: readonly number[]): number {
  return ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
}

export const saturationOf = (color: readonly number[]): number => 1 - Math.min(...color) / Math.max(...color);

/** A square picture of one colour, whose alpha is a function of the texel. */
export function pictureOf(color: Vec3, alphaAt: (x: number, y: number) => number = () => 255, side = 16): Pixels {
  const texels = Array.from({ length: side * side }, (_, at) => [...color, alphaAt(at % side, Math.floor(at / side))]);
  return { width: side, height: side, data: Uint8Array.from(texels.flat()) };
}

/** For each of red, green and blue, from 0 to 255. What alpha differs by is added. */
export function meanError(a: Pixels, b: Pixels): number {
  let sum = 0;
  for (let at = 0; at < a.data.length; at++) sum += Math.abs(a.data[at] - b.data[at]);
  return sum / (3 * a.width * a.height);
}
