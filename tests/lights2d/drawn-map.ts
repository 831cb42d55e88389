import { LightMap, type Lights2D, type Lights2DState, type TileInput } from 'fulgur';
import type { CpuLights2D } from 'fulgur/cpu';
import { encode } from '../support/gpu.js';

/** A map from rows of letters, each of which stands for a tile. It has a pitch-dark region named `cave`. */
export function drawnMap(rows: readonly string[], legend: Record<string, TileInput>, tileSize = 8): LightMap {
  const map = new LightMap({ tileSize });
  map.addRegion({ name: 'cave', ambient: '#000' });
  rows.forEach((row, y) => row.split('').forEach((letter, x) => map.setTile([x, y], legend[letter] ?? {})));
  return map;
}

export interface Lit {
  readonly width: number;
  readonly data: Float32Array;
  at(x: number, y: number): number[];
}

/** Without ambient light, unless the state has some. */
export async function lightWith(part: Lights2D, state: Lights2DState): Promise<Lit> {
  part.set({ ambient: [0, 0, 0], ...state });
  encode(part);
  const { width, data } = await part.read();
  return { width, data, at: (x, y) => [...data.subarray(3 * (x + width * y), 3 * (x + width * y) + 3)] };
}

/** The worst error as a share of what is allowed: 1/255 or 0.5%, whichever is larger. */
export function errorAgainst(twin: CpuLights2D, { data }: Lit): number {
  return twin
    .read()
    .reduce((worst, value, at) => Math.max(worst, Math.abs(data[at] - value) / Math.max(1 / 255, 0.005 * value)), 0);
}
