import { FACES } from '../../src/core/faces.js';
import type { CaveWorld } from './cave-world.js';

/**
 * The tuned BFS for any palette: a queue for each level, so that a cell may cost more than 1, and closed faces.
 * It treats the world's sides as walls.
 */
export function generalBfs({ palette, ids, size: [X, Y, Z] }: CaveWorld): () => Uint16Array {
  const [N, layer] = [ids.length, X * Z];
  const cost = Uint8Array.from(palette, ({ opacity = 15 }) => Math.max(opacity, 1));
  const closed = Uint8Array.from(palette, ({ closedFaces = [] }) =>
    closedFaces.reduce((bits, face) => bits | (1 << FACES.indexOf(face)), 0),
  );
  const stopsSun = Uint8Array.from(palette, ({ opacity = 15 }, id) => Number(opacity > 0 || (closed[id] & 8) !== 0));
  const isLamp = Uint8Array.from(palette, ({ emission }) => Number(emission !== undefined));
  const queues = Array.from({ length: 16 }, () => new Int32Array(N >> 2));
  const tails = new Int32Array(16);
  const level = new Uint8Array(N);
  const out = new Uint16Array(N);
  const top = new Int32Array(layer);

  const reach = (cell: number, light: number): void => {
    if (light <= level[cell]) return;
    level[cell] = light;
    queues[light][tails[light]++] = cell;
  };
  const dropSun = (): void => {
    top.fill(Y);
    for (let y = Y - 1; y >= 0; y--) {
      for (let k = 0, i = y * layer; k < layer; k++, i++) {
        if (top[k] !== y + 1 || stopsSun[ids[i]] || (y < Y - 1 && closed[ids[i + layer]] & 4)) continue;
        top[k] = y;
        level[i] = 15;
      }
    }
    for (let k = 0; k < layer; k++) {
      const end = Math.max(top[k] + 1, top[k - 1] ?? 0, top[k + 1] ?? 0, top[k - X] ?? 0, top[k + X] ?? 0);
      for (let y = top[k]; y < Math.min(end, Y); y++) queues[15][tails[15]++] = k + y * layer;
    }
  };
  // Written out, so that its speed does not hang on what the engine chooses to inline.
  const spread = (light: number): void => {
    const queue = queues[light];
    // oxfmt-ignore
    for (let head = 0, end = tails[light], most = light - 1; head < end; head++) {
      const i = queue[head];
      if (level[i] !== light) continue;
      const x = i % X, k = i % layer, shut = closed[ids[i]];
      let j, n;
      if (x > 0 && level[j = i - 1] < most && (n = light - cost[ids[j]]) > level[j] && !(shut & 1 | closed[ids[j]] & 2)) { level[j] = n; queues[n][tails[n]++] = j; }
      if (x < X - 1 && level[j = i + 1] < most && (n = light - cost[ids[j]]) > level[j] && !(shut & 2 | closed[ids[j]] & 1)) { level[j] = n; queues[n][tails[n]++] = j; }
      if ((j = i - layer) >= 0 && level[j] < most && (n = light - cost[ids[j]]) > level[j] && !(shut & 4 | closed[ids[j]] & 8)) { level[j] = n; queues[n][tails[n]++] = j; }
      if ((j = i + layer) < N && level[j] < most && (n = light - cost[ids[j]]) > level[j] && !(shut & 8 | closed[ids[j]] & 4)) { level[j] = n; queues[n][tails[n]++] = j; }
      if (k >= X && level[j = i - X] < most && (n = light - cost[ids[j]]) > level[j] && !(shut & 16 | closed[ids[j]] & 32)) { level[j] = n; queues[n][tails[n]++] = j; }
      if (k < layer - X && level[j = i + X] < most && (n = light - cost[ids[j]]) > level[j] && !(shut & 32 | closed[ids[j]] & 16)) { level[j] = n; queues[n][tails[n]++] = j; }
    }
  };
  return () => {
    const lamps: number[] = [];
    out.fill(0);
    for (let i = 0; i < N; i++) if (isLamp[ids[i]]) lamps.push(i);
    for (let channel = 0; channel < 4; channel++) {
      level.fill(0);
      tails.fill(0);
      if (channel === 0) dropSun();
      else for (const i of lamps) reach(i, palette[ids[i]].emission![channel - 1]);
      for (let light = 15; light > 1; light--) spread(light);
      for (let i = 0, shift = 12 - 4 * channel; i < N; i++) out[i] |= level[i] << shift;
    }
    return out;
  };
}
