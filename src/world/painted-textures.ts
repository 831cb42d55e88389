// 16×16 pictures for blocks, painted from hashes.
import { hashPair, hashToUnit } from '../core/hash.js';
import type { Pixels } from './picture.js';

export const SIDE = 16;

/** A colour as 0xRRGGBB, a factor on its brightness, and an alpha byte. */
type Paint = readonly [color: number, shade?: number, alpha?: number];

/** A repeatable number in [0, 1) for a spot of a pattern. */
export const grain = (x: number, y: number, salt = 0): number => hashToUnit(hashPair(hashPair(salt, x), y));
/** A factor around 1. */
export const vary = (amount: number, x: number, y: number, salt = 0): number =>
  1 + amount * (2 * grain(x, y, salt) - 1);
const isFrame = (x: number, y: number): boolean => x === 0 || y === 0 || x === SIDE - 1 || y === SIDE - 1;

export function paint(painter: (x: number, y: number) => Paint): Pixels {
  const data = new Uint8ClampedArray(4 * SIDE * SIDE);
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const [color, shade = 1, alpha = 255] = painter(pixel % SIDE, Math.floor(pixel / SIDE));
    data.set([(color >> 16) * shade, ((color >> 8) & 255) * shade, (color & 255) * shade, alpha], 4 * pixel);
  }
  return { width: SIDE, height: SIDE, data };
}

export const speckled = (color: number, amount: number): Pixels =>
  paint((x, y) => [color, vary(amount, x, y, color) * vary(0.7 * amount, x >> 1, y >> 1, 1)]);

export const layered = (color: number): Pixels =>
  paint((x, y) => [color, vary(0.04, x, y) * vary(0.09, ((x + 5 * (y >> 1)) & 15) >> 2, y >> 1, 2)]);

/** A ragged fringe of one colour hanging over another. */
export const fringed = (top: number, bottom: number): Pixels =>
  paint((x, y) => [y < 10 + 4 * grain(x, 0, 3) ? top : bottom, vary(0.08, x, y) * vary(0.05, x >> 1, y >> 1, 1)]);

/** With gaps in about a quarter of it. */
export const foliage = (color: number): Pixels =>
  paint((x, y) => [
    color,
    vary(0.1, x, y, color) * (grain(x >> 1, y >> 1, 4) < 0.25 ? 0.72 : 1) * vary(0.1, x >> 2, y >> 2, 5),
    grain(x >> 1, y >> 1, 8) + 0.35 * grain(x, y, 8) < 0.42 ? 0 : 255,
  ]);

export const bark = (color: number): Pixels =>
  paint((x, y) => [color, vary(0.16, x, ((y + 3 * x) & 15) >> 3, 6) * vary(0.04, x, y)]);

/** Staggered courses of bricks, planks or tiles, with darker joints. */
export function coursed(color: number, width: number, height: number, joint: number): Pixels {
  return paint((x, y) => {
    const row = Math.floor(y / height);
    const along = (x + (row * width) / 2) % SIDE;
    const isJoint = y % height === height - 1 || along % width === 0;
    return [color, (isJoint ? joint : vary(0.11, Math.floor(along / width), row, color)) * vary(0.035, x, y)];
  });
}

/** Four panes in a frame. */
export const paned = (glass: number, frame: number): Pixels =>
  paint((x, y) => (isFrame(x, y) || x === 7 || x === 8 || y === 7 ? [frame] : [glass, 0.88 + 0.008 * y]));

export const glazed = (color: number, alpha: number): Pixels =>
  paint((x, y) => [color, 1, isFrame(x, y) ? Math.min(255, alpha + 110) : alpha]);

/** Bright between two rows, dark above and below them. */
export const banded = (bright: number, dark: number, firstRow: number, lastRow: number): Pixels =>
  paint((x, y) => [y >= firstRow && y <= lastRow ? bright : dark, vary(0.04, x, y)]);

export const faceted = (color: number): Pixels =>
  paint((x, y) => [color, 1.1 - 0.022 * y + 0.12 * grain(x >> 1, (y + x) >> 2, 7)]);

/** Stalks that lean apart from the foot of the picture, up to `tallest` texels. With `bloom` each has a head. */
export function stalks(color: number, count: number, tallest: number, bloom?: number): Pixels {
  const blades = Array.from({ length: count }, (_, blade) => {
    const foot = 2 + (12 * (blade + grain(blade, 0, color))) / count;
    return {
      foot,
      height: tallest * (0.55 + 0.45 * grain(blade, 1, color)),
      lean: (foot - 8) / 3 + 2 * grain(blade, 2, color) - 1,
    };
  });
  return paint((x, y) => {
    const up = SIDE - 0.5 - y;
    for (const [blade, { foot, height, lean }] of blades.entries()) {
      const aside = Math.abs(x + 0.5 - foot - lean * (up / height) ** 2);
      if (bloom !== undefined && Math.hypot(x + 0.5 - foot - lean, up - height) < 1.7) return [bloom, vary(0.12, x, y)];
      if (up < height && aside < 0.55) return [color, (0.78 + (0.35 * up) / tallest) * vary(0.08, blade, 0)];
    }
    return [color, 1, 0];
  });
}

/** Short dark dashes, as on a birch. */
export const flecked = (color: number, fleck: number): Pixels =>
  paint((x, y) => [grain(((x + 3 * y) & 15) >> 2, y, 9) < 0.11 ? fleck : color, vary(0.05, x, y)]);

/** Three feathered leaves from one foot. */
export const fronds = (color: number): Pixels =>
  paint((x, y) => {
    const up = SIDE - 0.5 - y;
    const isLeaf = [-1, 0, 1].some((side) => {
      const along = up / (side === 0 ? 15 : 10);
      const width = y % 2 === 0 ? 0.6 + 1.6 * Math.sin(Math.PI * along) : 0.6;
      return along < 1 && Math.abs(x - 7.5 - 6.5 * side * along ** 1.2) < width;
    });
    return [color, (0.8 + 0.025 * up) * vary(0.08, x, y), isLeaf ? 255 : 0];
  });

/** Tongues of flame, which come round again as `phase` goes from 0 to 1. */
export const flames = (phase: number): Pixels =>
  paint((x, y) => {
    const tongue = Math.sin(2 * Math.PI * (phase * (1 + (x % 2)) + grain(x >> 1, 0, 10)));
    const heat = 1 - (SIDE - y) / Math.max(12 + 3.5 * tongue - 0.17 * (x - 7.5) ** 2, 0.1);
    return [heat > 0.55 ? 0xffb830 : heat > 0.25 ? 0xf07c10 : 0xc84808, vary(0.05, x, y), heat > 0 ? 255 : 0];
  });
