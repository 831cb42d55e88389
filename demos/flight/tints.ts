// Colours that vary by place: grass and leaves go from lush to parched, and lava from crusted to hot.
import type { BlockTint, Box } from 'fulgur';
import { createNoise2D } from 'simplex-noise';
import { clamp } from '../shell/space.js';
import { randomFrom } from '../shell/walking/random.js';

export const GRASS_TINT: BlockTint = { name: 'grass', color: '#7dbd4d' };
export const LEAF_TINT: BlockTint = { name: 'leaves', color: '#70bd47' };
/** It hides the repeats of one picture across a lake. */
export const LAVA_TINT: BlockTint = { name: 'lava' };

/** The sRGB bytes at the two ends of each map, and the size of its patches in blocks. */
const MAPS = [
  { name: GRASS_TINT.name, low: [78, 176, 92], high: [196, 194, 84], size: 80 },
  { name: LEAF_TINT.name, low: [66, 168, 96], high: [186, 196, 62], size: 80 },
  { name: LAVA_TINT.name, low: [150, 95, 80], high: [255, 255, 255], size: 9 },
];
export const TINT_NAMES = MAPS.map(({ name }) => name);

const noise = createNoise2D(randomFrom(11));

/** From 0 to 1. */
const patchesAt = (x: number, z: number): number => clamp(0.5 + 0.5 * noise(x, z) + 0.2 * noise(3 * x, 3 * z), 0, 1);

/** For each of `TINT_NAMES`, the bytes that `setTint` takes for a box. */
export function tintsOver({ origin, size: [width, , depth] }: Box): Uint8Array<ArrayBuffer>[] {
  return MAPS.map(({ low, high, size }) => {
    const bytes = new Uint8Array(3 * width * depth);
    for (let at = 0; at < width * depth; at++) {
      const share = patchesAt((origin[0] + (at % width)) / size, (origin[2] + Math.floor(at / width)) / size);
      for (let channel = 0; channel < 3; channel++)
        bytes[3 * at + channel] = low[channel] + share * (high[channel] - low[channel]);
    }
    return bytes;
  });
}
