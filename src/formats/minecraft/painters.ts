// 16×16 pictures that only the game's blocks need. None comes from the game's assets.
import { clamp } from '../../core/scalar.js';
import type { BlockAnimation } from '../../world/block.js';
import { grain, paint, SIDE, vary } from '../../world/painted-textures.js';
import type { Pixels } from '../../world/picture.js';

const FRAMES = 8;
const TURN = 2 * Math.PI;
const MIDDLE = SIDE / 2;
const WHITE = 0xffffff;

/** Colours as 0xRRGGBB, from the coolest to the hottest. */
export type Ramp = readonly number[];

const along = (ramp: Ramp, heat: number): number => ramp[clamp(Math.floor(heat * ramp.length), 0, ramp.length - 1)];

/** `phase` runs from 0 to 1, once in a loop. */
function looped(seconds: number, frameAt: (phase: number) => Pixels): BlockAnimation {
  return { frames: Array.from({ length: FRAMES }, (_, frame) => ({ all: frameAt(frame / FRAMES) })), seconds };
}

/** From 0 to 1. It has whole periods in the picture and in the loop, so that neither wrap shows. */
function swell(x: number, y: number, phase: number): number {
  const [u, v] = [x / SIDE, y / SIDE];
  const wave = (turns: number): number => Math.sin(TURN * turns);
  return (
    0.5 + 0.28 * wave(u + 0.25 * wave(v + phase) + phase) * wave(v - 0.2 * wave(2 * u)) + 0.16 * wave(2 * v - u + phase)
  );
}

export const churning = (ramp: Ramp, seconds: number): BlockAnimation =>
  looped(seconds, (phase) => paint((x, y) => [along(ramp, swell(x, y, phase) * vary(0.15, x, y))]));

/** Tongues that are hottest at the foot. */
export const flames = (ramp: Ramp): BlockAnimation =>
  looped(0.1, (phase) =>
    paint((x, y) => {
      const flicker = Math.sin(TURN * (phase + grain(x >> 1, 0)));
      const height = SIDE * (0.72 + 0.25 * flicker) - 0.8 * Math.abs(x + 0.5 - MIDDLE);
      const heat = 1 - (SIDE - 1 - y) / height;
      return [along(ramp, heat * vary(0.2, x, y + SIDE * phase)), 1, heat > 0 ? 255 : 0];
    }),
  );

export const twinkling = (night: number, star: number): BlockAnimation =>
  looped(0.25, (phase) =>
    paint((x, y) => (grain(x, y, star) < 0.06 ? [star, 0.6 + 0.4 * Math.sin(TURN * (phase + grain(x, y)))] : [night])),
  );

/** Strands of the full height, so that they join those of the blocks above and below. */
export const strands = (count: number, leafiness: number): Pixels =>
  paint((x, y) => {
    const spacing = SIDE / count;
    const aside = Math.abs((x % spacing) + 0.5 - spacing / 2);
    const isJoint = (y + 3 * Math.floor(x / spacing)) % MIDDLE === 0;
    const isLeaf = aside < 2.6 && grain(x >> 1, y, count) < leafiness;
    return [WHITE, (isJoint ? 0.72 : 0.9) * vary(0.08, x, y), aside < 1 || isLeaf ? 255 : 0];
  });

/** A ragged ball of leaves on a stem. */
export const shrub = (): Pixels =>
  paint((x, y) => {
    const isCrown = Math.hypot(x + 0.5 - MIDDLE, y - 7) < 3.5 + 3.5 * grain(x, y, 1);
    const isStem = y > 7 && Math.abs(x + 0.5 - MIDDLE) < 1;
    return [WHITE, isCrown ? 0.85 * vary(0.16, x, y) : 0.55, isCrown || isStem ? 255 : 0];
  });

export const toadstool = (): Pixels =>
  paint((x, y) => {
    const aside = Math.abs(x + 0.5 - MIDDLE);
    const isCap = y < 12 && Math.hypot(aside, y - 11.5) < 4.2;
    return [WHITE, isCap ? 0.9 * vary(0.1, x, y) : 0.7, isCap || (y >= 12 && aside < 1) ? 255 : 0];
  });

/** Spokes and rings. */
export const web = (): Pixels =>
  paint((x, y) => {
    const [across, down] = [Math.abs(x - MIDDLE), Math.abs(y - MIDDLE)];
    const isSpoke = across === 0 || down === 0 || across === down;
    return [WHITE, vary(0.05, x, y), isSpoke || Math.round(Math.hypot(across, down)) % 4 === 3 ? 255 : 0];
  });

export function upsideDown({ width, height, data }: Pixels): Pixels {
  const row = 4 * width;
  return { width, height, data: data.map((_, at) => data[(height - 1 - Math.floor(at / row)) * row + (at % row)]) };
}
