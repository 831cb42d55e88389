// 16×16 pictures of building blocks, in greys, so that kinds share one and differ by `color`.
import { modulo } from '../../core/scalar.js';
import { grain, paint, SIDE, vary } from '../../world/painted-textures.js';
import type { Pixels } from '../../world/picture.js';

/** Nearly white. */
export const PALE = 0xf0f0f0;
const LAST = SIDE - 1;

/** How many texels lie between one and the picture's edge. */
export const inset = (x: number, y: number): number => Math.min(x, y, LAST - x, LAST - y);

export const shaded = (shadeAt: (x: number, y: number) => number, noise = 0.03): Pixels =>
  paint((x, y) => [PALE, shadeAt(x, y) * vary(noise, x, y)]);

/** Worley's cells, which wrap: the nearest one's own random number, and how far inside it a texel lies. */
export function cellAt(x: number, y: number, count: number): { own: number; depth: number } {
  const size = SIDE / count;
  const near = Array.from({ length: 9 }, (_, at) => {
    const [column, row] = [Math.floor(x / size) + (at % 3) - 1, Math.floor(y / size) + Math.floor(at / 3) - 1];
    const random = (salt: number): number => grain(modulo(column, count), modulo(row, count), salt);
    const away = Math.hypot(
      x + 0.5 - size * (column + 0.15 + 0.7 * random(1)),
      y + 0.5 - size * (row + 0.15 + 0.7 * random(2)),
    );
    return { away, own: random(3) };
  }).sort((a, b) => a.away - b.away);
  return { own: near[0].own, depth: near[1].away - near[0].away };
}

export function cobbleShade(x: number, y: number, count = 3): number {
  const { own, depth } = cellAt(x, y, count);
  return depth < 0.8 ? 0.64 : 0.84 + 0.16 * own + 0.03 * Math.min(depth, 2);
}

/** Staggered courses, lighter along their tops. */
function courses(width: number, height: number, joint: number): Pixels {
  return shaded((x, y) => {
    const row = Math.floor(y / height);
    const along = (x + (row * width) / 2) % SIDE;
    if (y % height === height - 1 || along % width === width - 1) return joint;
    return (y % height === 0 ? 1.03 : 0.96) * vary(0.05, Math.floor(along / width), row, width);
  });
}

export const boardShade = (x: number, y: number): number =>
  y % 4 === 3 ? 0.7 : x === (5 + 7 * (y >> 2)) % SIDE ? 0.82 : vary(0.04, (x + 3 * y) >> 2, y, 5);

export const PATTERNS = {
  cobbles: shaded((x, y) => cobbleShade(x, y)),
  pebbles: shaded((x, y) => 0.72 + 0.34 * cellAt(x, y, 6).own),
  blotches: shaded((x, y) => (grain(x >> 1, y, 7) < 0.25 ? 0.8 : 1), 0.06),
  strata: shaded((x, y) => vary(0.08, ((x + 5 * y) & LAST) >> 3, y >> 1, 2) * 0.96),
  ashlar: courses(16, 8, 0.62),
  bricks: courses(8, 4, 0.6),
  tiles: courses(4, 4, 0.6),
  boards: shaded(boardShade, 0.02),
  bark: shaded((x, y) => 0.9 * vary(0.18, x, ((y + 3 * x) & LAST) >> 3, 6)),
  grain: shaded((x, y) => vary(0.06, x, ((y + 5 * x) & LAST) >> 3, 6), 0.015),
  rings: shaded((x, y) => (inset(x, y) === 0 ? 0.6 : inset(x, y) % 2 === 0 ? 0.84 : 1)),
  bevel: shaded((x, y) => (x === LAST || y === LAST ? 0.76 : x === 0 || y === 0 ? 1.06 : 0.98), 0.02),
  carving: shaded((x, y) => ([0, 3, 6].includes(inset(x, y)) ? 0.7 : 1)),
  flutes: shaded((x) => (x % 3 === 0 ? 0.82 : 1), 0.02),
  weave: shaded((x, y) => ((x + 2 * y) % 4 < 2 ? 1 : 0.91)),
  panels: shaded((x, y) => (inset(x, y) < 2 || x === 7 || x === 8 || y === 7 || y === 8 ? 1 : 0.78)),
  swirl: shaded((x, y) => (Math.floor(Math.hypot(x, y) / 3) % 2 === 0 ? 1.05 : 0.7)),
  lattice: shaded((x, y) => (inset(x, y) === 0 || x === y || x + y === LAST ? 0.5 : 1)),
  furrows: shaded((x) => (x % 4 === 0 ? 0.66 : 0.92), 0.07),
} as const;
