// The colours of grass and leaves, which go from lush to parched and back across the land.
import type { BlockTint, Box } from 'fulgur';
import { createNoise2D } from 'simplex-noise';
import { clamp } from '../shell/space.js';
import { randomFrom } from '../shell/walking/random.js';

export const GRASS_TINT: BlockTint = { name: 'grass', color: '#7dbd4d' };
export const LEAF_TINT: BlockTint = { name: 'leaves', color: '#70bd47' };

/** By the name of a map: its sRGB bytes where the land is wettest and driest. */
const RANGES = {
  [GRASS_TINT.name]: { wet: [78, 176, 92], dry: [196, 194, 84] },
  [LEAF_TINT.name]: { wet: [66, 168, 96], dry: [186, 196, 62] },
};
export const TINT_NAMES = Object.keys(RANGES);

const noise = createNoise2D(randomFrom(11));

const drynessAt = (x: number, z: number): number =>
  clamp(0.42 + 0.5 * noise(x / 110, z / 110) + 0.2 * noise(x / 23, z / 23), 0, 1);

/** For each of `TINT_NAMES`, the bytes that `setTint` takes for a box. */
export function tintsOver({ origin, size }: Box): Uint8Array<ArrayBuffer>[] {
  const dryness = Array.from({ length: size[0] * size[2] }, (_, at) =>
    drynessAt(origin[0] + (at % size[0]), origin[2] + Math.floor(at / size[0])),
  );
  return Object.values(RANGES).map(({ wet, dry }) =>
    new Uint8Array(3 * dryness.length).map((_, at) => {
      const channel = at % 3;
      return wet[channel] + (dry[channel] - wet[channel]) * dryness[Math.floor(at / 3)];
    }),
  );
}
