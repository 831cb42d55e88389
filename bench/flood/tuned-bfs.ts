import { caveWorld, type CaveWorld } from './cave-world.js';

/**
 * The CPU peer: what a careful game developer would write for a cave world. One thread, typed arrays, no closed faces.
 * It treats the world's sides as walls. Ids are literals (1 is stone, above are lamps) to keep its inner loop tight.
 */
export function tunedBfs({ palette, ids, size: [X, Y, Z] }: CaveWorld): () => Uint16Array {
  const N = ids.length;
  const layer = X * Z;
  const queue = new Int32Array(N);
  const level = new Uint8Array(N);
  const out = new Uint16Array(N);
  const top = new Int32Array(layer);
  return () => {
    const lamps: number[] = [];
    out.fill(0);
    for (let i = 0; i < N; i++) if (ids[i] > 1) lamps.push(i);
    for (let channel = 0; channel < 4; channel++) {
      const seeds = Array.from({ length: 16 }, (): number[] => []);
      let head = 0;
      let tail = 0;
      level.fill(0);
      if (channel) {
        for (const i of lamps) seeds[palette[ids[i]].emission![channel - 1]].push(i);
      } else {
        top.fill(Y);
        for (let y = Y - 1; y >= 0; y--) {
          for (let k = 0, i = y * layer; k < layer; k++, i++) {
            if (top[k] === y + 1 && ids[i] !== 1) {
              top[k] = y;
              level[i] = 15;
            }
          }
        }
        for (let k = 0; k < layer; k++) {
          const end = Math.max(top[k - 1] ?? 0, top[k + 1] ?? 0, top[k - X] ?? 0, top[k + X] ?? 0);
          for (let y = top[k]; y < end; y++) queue[tail++] = k + y * layer;
        }
      }
      for (let l = 15; l > 1; l--) {
        for (const i of seeds[l]) {
          if (level[i] < l) {
            level[i] = l;
            queue[tail++] = i;
          }
        }
        // oxfmt-ignore
        for (const end = tail, n = l - 1; head < end; head++) {
          const i = queue[head], x = i % X, k = i % layer;
          let j;
          if (x && level[j = i - 1] < n && ids[j] !== 1) { level[j] = n; queue[tail++] = j; }
          if (x < X - 1 && level[j = i + 1] < n && ids[j] !== 1) { level[j] = n; queue[tail++] = j; }
          if (k >= X && level[j = i - X] < n && ids[j] !== 1) { level[j] = n; queue[tail++] = j; }
          if (k < layer - X && level[j = i + X] < n && ids[j] !== 1) { level[j] = n; queue[tail++] = j; }
          if ((j = i - layer) >= 0 && level[j] < n && ids[j] !== 1) { level[j] = n; queue[tail++] = j; }
          if ((j = i + layer) < N && level[j] < n && ids[j] !== 1) { level[j] = n; queue[tail++] = j; }
        }
      }
      for (let i = 0, shift = 12 - 4 * channel; i < N; i++) out[i] |= level[i] << shift;
    }
    return out;
  };
}

/** A search, and the array that it reads. */
export interface Peer {
  readonly ids: Uint16Array;
  readonly search: () => Uint16Array;
}

let peer: Peer | undefined;

/** One for all cave worlds of 256 a side: V8 fits a closure to its variables, 10% faster, only while there is no other. */
export function cavePeer(): Peer {
  const cave = caveWorld(256, 8000);
  peer ??= { ids: cave.ids, search: tunedBfs(cave) };
  peer.ids.set(cave.ids);
  return peer;
}
