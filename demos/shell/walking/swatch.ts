// A block's colours, for showing it outside the world.
import type { Block, Pixels, Vec3 } from 'fulgur';

const GAMMA = 2.2;

/** Four values from 0 to 1. No picture is white. */
function texelAt(picture: Pixels | undefined, u: number, v: number): number[] {
  if (!picture) return [1, 1, 1, 1];
  const at = 4 * (Math.floor(u * picture.width) + picture.width * Math.floor(v * picture.height));
  return Array.from(picture.data.subarray(at, at + 4), (byte) => byte / 255);
}

/** Linear red, green and blue, and alpha, at a place on a block's side. `u` and `v` run from 0 to below 1. */
export function swatchAt({ textures, color, alpha, tint }: Block, u: number, v: number): Vec3 {
  const texel = texelAt(textures['+z'], u, v);
  const mask = tint?.masks['+z'];
  const share = mask ? texelAt(mask, u, v)[0] : Number(tint?.faces.includes('+z') ?? false);
  const tinted = color.map((value, channel) => value * (1 - share + share * (tint?.color[channel] ?? 1)));
  return [...tinted.map((value, channel) => value * texel[channel] ** GAMMA), alpha * texel[3]];
}

export const toCss = ([red, green, blue, alpha]: Vec3, shade: number): string =>
  `rgb(${[red, green, blue].map((value) => 255 * (value * shade) ** (1 / GAMMA)).join(' ')} / ${alpha})`;
