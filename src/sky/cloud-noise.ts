// Tiling noise for clouds: octaves of distance to scattered points, turned over so that it billows.
import { toHalf } from '../core/half.js';
import { randomStream } from '../core/hash.js';

export const NOISE_SIDE = 64;
/** Points along a side, and weight. */
const OCTAVES = [
  [4, 0.56],
  [8, 0.29],
  [16, 0.15],
];

/** Each point is stamped into the texels around it, which is far less work than a search from each texel. */
function squaredDistances(cells: number): Float32Array {
  const random = randomStream(cells);
  const reach = NOISE_SIDE / cells;
  const nearest = new Float32Array(NOISE_SIDE ** 3).fill(1);
  const wrap = NOISE_SIDE - 1;
  for (let cell = 0; cell < cells ** 3; cell++) {
    const [px, py, pz] = [cell % cells, Math.floor(cell / cells) % cells, Math.floor(cell / cells ** 2)].map(
      (start) => (start + random()) * reach,
    );
    for (let z = Math.ceil(pz - reach); z < pz + reach; z++) {
      for (let y = Math.ceil(py - reach); y < py + reach; y++) {
        const row = NOISE_SIDE * ((y & wrap) + NOISE_SIDE * (z & wrap));
        const across = (y - py) * (y - py) + (z - pz) * (z - pz);
        for (let x = Math.ceil(px - reach); x < px + reach; x++) {
          nearest[row + (x & wrap)] = Math.min(
            nearest[row + (x & wrap)],
            (across + (x - px) * (x - px)) / (reach * reach),
          );
        }
      }
    }
  }
  return nearest;
}

let made: Uint16Array<ArrayBuffer> | undefined;

/** Half floats around 0.5. They are made once, for every sky. */
export const cloudNoise = (): Uint16Array<ArrayBuffer> => (made ??= makeNoise());

function makeNoise(): Uint16Array<ArrayBuffer> {
  const sum = new Float32Array(NOISE_SIDE ** 3);
  for (const [cells, weight] of OCTAVES)
    squaredDistances(cells).forEach((squared, at) => (sum[at] += weight * (1 - Math.sqrt(squared))));
  return new Uint16Array(sum.length).map((_, at) => toHalf(Math.max(0, 0.5 + 1.5 * (sum[at] - 0.48))));
}
