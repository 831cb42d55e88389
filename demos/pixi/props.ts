// The pictures of the walker and of the things in the cave.
import { clamp } from '../shell/space.js';
import { blended, noise, paint, shaded, type Art, type Dab, type Rgb } from './paint.js';

export const CRATE_SIDE = 20;
export const WALKER = { width: 28, height: 38, frames: 8, lantern: [23, 24] };

/** A rounded limb from one point to another. */
type Limb = readonly [x: number, y: number, endX: number, endY: number, radius: number, color: Rgb, glow?: number];

/** The first limb that covers a pixel is in front. */
function limbAt(limbs: readonly Limb[], x: number, y: number): Dab | undefined {
  for (const [startX, startY, endX, endY, radius, color, glow] of limbs) {
    const [alongX, alongY, offsetX, offsetY] = [endX - startX, endY - startY, x + 0.5 - startX, y + 0.5 - startY];
    const share = clamp((offsetX * alongX + offsetY * alongY) / (alongX ** 2 + alongY ** 2 || 1), 0, 1);
    const away = Math.hypot(offsetX - share * alongX, offsetY - share * alongY);
    if (away < radius) return { color, relief: Math.sqrt(radius ** 2 - away ** 2), glow };
  }
  return undefined;
}

function walkerLimbs(frame: number): Limb[] {
  const phase = (2 * Math.PI * frame) / WALKER.frames;
  const bob = Math.round(Math.abs(Math.sin(phase)));
  const leg = (swing: number, tone: number): Limb[] => {
    const [x, y] = [12 + 4.5 * Math.sin(swing), 35.5 - 2 * Math.max(Math.cos(swing), 0)];
    return [
      [x, y, x + 2, y, 2, shaded([104, 66, 44], tone)],
      [12, 26, x, y - 1, 2.2, shaded([78, 84, 124], tone)],
    ];
  };
  const [lanternX, lanternY] = WALKER.lantern;
  const upper: Limb[] = [
    [8, 7, 19, 7, 1.3, [150, 104, 56]],
    [11.5, 4.5, 14.5, 4.5, 3, [182, 132, 72]],
    [15.5, 10, 15.5, 11, 0.8, [36, 28, 40]],
    [10, 15, 15, 15, 1.7, [226, 62, 58]],
    [9, 15, 5, 17 + Math.sin(2 * phase), 1.3, [196, 48, 52]],
    [9.5, 9, 9.5, 11.5, 1.7, [110, 62, 40]],
    [13, 10.5, 13.5, 10.5, 4.2, [246, 196, 154]],
    [21, 19, 22, 19, 1.6, [246, 196, 154]],
    [13, 18.5, 19, 20, 1.9, [84, 176, 170]],
    [8, 24.5, 16, 24.5, 1, [92, 58, 40]],
    [12, 18, 12, 24, 4.6, [58, 146, 150]],
    [6, 18.5, 6, 23, 3.4, [160, 116, 70]],
  ];
  return [
    [lanternX - 1.5, lanternY - 3, lanternX + 1.5, lanternY - 3, 1, [84, 72, 64]],
    [lanternX - 1.5, lanternY + 3, lanternX + 1.5, lanternY + 3, 1, [84, 72, 64]],
    [lanternX, lanternY - 1, lanternX, lanternY + 1, 2.3, [255, 236, 170], 1],
    ...upper.map(([x, y, endX, endY, ...rest]): Limb => [x, y + bob, endX, endY + bob, ...rest]),
    ...leg(phase, 1),
    ...leg(phase + Math.PI, 0.75),
  ];
}

/** Its frames lie side by side. */
export function paintWalker(): Art {
  const frames = Array.from({ length: WALKER.frames }, (_, frame) => walkerLimbs(frame));
  return paint(WALKER.width * WALKER.frames, WALKER.height, (column, y) => {
    const [limbs, x] = [frames[Math.floor(column / WALKER.width)], column % WALKER.width];
    const isOutline = [-1, 1].some((step) => limbAt(limbs, x + step, y) ?? limbAt(limbs, x, y + step));
    return limbAt(limbs, x, y) ?? (isOutline ? { color: [34, 26, 40] } : undefined);
  });
}

export const paintCrate = (): Art =>
  paint(CRATE_SIDE, CRATE_SIDE, (x, y) => {
    const [inX, inY] = [x, y].map((place) => Math.min(place, CRATE_SIDE - 1 - place));
    const board = shaded([214, 158, 92], 0.8 + 0.25 * noise(x / 6, y));
    if (Math.min(inX, inY) === 0) return { color: [84, 54, 36], relief: 1 };
    if (Math.max(inX, inY) < 4) return { color: [150, 154, 170], relief: inX === 2 && inY === 2 ? 3.2 : 2.4 };
    if (Math.min(inX, inY) < 3 || Math.abs(x - y) < 2) return { color: board, relief: 2 };
    return { color: shaded(board, x % 4 === 1 ? 0.45 : 0.72), relief: x % 4 === 1 ? 0 : 0.6 };
  });

/** Each shard's angle from upright, its length and half its width. */
const SHARDS = [
  [0.05, 27, 4],
  [-0.55, 19, 3],
  [0.6, 21, 3],
  [-1.15, 12, 2.4],
  [1.2, 11, 2.4],
];

export const paintCrystal = (): Art =>
  paint(32, 28, (x, y) => {
    for (const [angle, length, halfWidth] of SHARDS) {
      const along = (x - 15.5) * Math.sin(angle) + (28 - y) * Math.cos(angle);
      const across = (x - 15.5) * Math.cos(angle) - (28 - y) * Math.sin(angle);
      const room = Math.min(halfWidth, 0.7 * (length - along)) - Math.abs(across);
      if (along < 0 || room < 0) continue;
      const color = blended([40, 130, 235], [170, 250, 255], along / length + (across < 0 ? 0.15 : -0.25));
      return { color: shaded(color, room < 0.8 ? 0.7 : 1), relief: room, glow: 1 };
    }
    return undefined;
  });

const TORCH: Limb[] = [
  [3, 12, 7, 12, 1.2, [70, 66, 76]],
  [5, 8, 5, 9, 1.5, [255, 250, 200], 1],
  [5, 7, 5, 8.5, 2.8, [255, 176, 60], 1],
  [5.5, 2, 5, 6, 1.3, [255, 120, 40], 1],
  [5, 12, 5, 21, 1.3, [130, 86, 50]],
];

export const paintTorch = (): Art => paint(10, 23, (x, y) => limbAt(TORCH, x, y));
