// A block's colours, for showing it outside the world.
import type { Block, Vec3 } from 'fulgur';

const GAMMA = 2.2;

/** Linear red, green and blue, and alpha, at a place on a block's side. `u` and `v` run from 0 to below 1. */
export function swatchAt({ textures, color, alpha }: Block, u: number, v: number): Vec3 {
  const picture = textures['+z'];
  if (!picture) return [...color, alpha];
  const at = 4 * (Math.floor(u * picture.width) + picture.width * Math.floor(v * picture.height));
  const tinted = color.map((tint, channel) => tint * (picture.data[at + channel] / 255) ** GAMMA);
  return [...tinted, (alpha * picture.data[at + 3]) / 255];
}

export const toCss = ([red, green, blue, alpha]: Vec3, shade: number): string =>
  `rgb(${[red, green, blue].map((value) => 255 * (value * shade) ** (1 / GAMMA)).join(' ')} / ${alpha})`;
