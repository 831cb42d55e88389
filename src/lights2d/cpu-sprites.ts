// The twins of the kernels for glowing sprites in wgsl/lights2d/bounce_sources.wgsl.
import { constants } from '../../wgsl/lights2d/bounce_sources.wgsl';
import { saturate } from '../core/scalar.js';
import { gridInPicture } from './bounce-grid.js';
import { SIDES } from './tile-grid.js';
import { turn, type Picture2D } from './view-frame.js';

/** A cell's mean glow, the share of it that is covered, and the thin parts' outline. `glowAt` takes a pixel of the view. */
export function measureSprites(
  grid: Picture2D,
  view: Picture2D,
  cell: readonly number[],
  glowAt: (x: number, y: number) => number[],
): number[] {
  const { glowCorner, glowStep, glowSamples: count } = gridInPicture(grid, view, 1);
  const spriteAt = (x: number, y: number): number[] => {
    const offset = turn(glowStep, cell[0] + (x + 0.5) / count, cell[1] + (y + 0.5) / count);
    const pixel = offset.map((place, axis) => place + glowCorner[axis]);
    if (pixel.some((place, axis) => place < 0 || place >= view.size[axis])) return [0, 0, 0, 0];
    const color = glowAt(pixel[0], pixel[1]);
    return [...color, saturate(Math.max(...color) / constants.COVERING_GLOW)];
  };
  const inward = Math.floor(constants.THIN_WIDTH * count);
  const sum = [0, 0, 0, 0];
  let outline = 0;
  for (let y = 0; y < count; y++) {
    for (let x = 0; x < count; x++) {
      const sprite = spriteAt(x, y);
      if (sprite[3] === 0) continue;
      sprite.forEach((value, at) => (sum[at] += value));
      for (const [stepX, stepY] of SIDES) {
        const edge = sprite[3] - spriteAt(x + stepX, y + stepY)[3];
        if (edge > 0) outline += edge * (1 - spriteAt(x - inward * stepX, y - inward * stepY)[3]);
      }
    }
  }
  return [...sum.map((value) => value / count ** 2), outline / count];
}

/** The glow that sprites add to a cell, and then its cover: from what was measured there, and the blur of that. */
export function glowingSprites(own: readonly number[], around: readonly number[]): number[] {
  if (around[3] === 0) return [0, 0, 0, 0];
  const body = own[3] * saturate(4 * around[3] - 1);
  const cover = Math.max(body, Math.min(constants.OUTLINE_COVER * around[4], 1));
  const source = own[3] > 0 ? own : around;
  return source.slice(0, 4).map((value) => (cover * value) / source[3]);
}
