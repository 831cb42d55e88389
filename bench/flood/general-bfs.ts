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
  const enter = (cell: number, through: number, light: number): void => {
    if (level[cell] < light - 1 && (closed[ids[cell]] & through) === 0) reach(cell, light - cost[ids[cell]]);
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
  const spread = (light: number): void => {
    const queue = queues[light];
    for (let head = 0; head < tails[light]; head++) {
      const i = queue[head];
      if (level[i] !== light) continue;
      const x = i % X;
      const k = i % layer;
      const shut = closed[ids[i]];
      if (x > 0 && !(shut & 1)) enter(i - 1, 2, light);
      if (x < X - 1 && !(shut & 2)) enter(i + 1, 1, light);
      if (i >= layer && !(shut & 4)) enter(i - layer, 8, light);
      if (i + layer < N && !(shut & 8)) enter(i + layer, 4, light);
      if (k >= X && !(shut & 16)) enter(i - X, 32, light);
      if (k < layer - X && !(shut & 32)) enter(i + X, 16, light);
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
