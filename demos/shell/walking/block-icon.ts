import type { Block } from 'fulgur';
import { swatchAt, toCss } from './swatch.js';

const ICON_SIDE = 72;
const TEXELS = 16;
/** The top and the two near sides: the axis that each faces, those of its columns and rows, and its shade. */
const SIDES = [
  [1, 0, 2, 1],
  [2, 0, 1, 0.68],
  [0, 2, 1, 0.42],
];

/** Draws a block's shape from above one corner. */
export function drawIcon(canvas: HTMLCanvasElement, block: Block): void {
  const context = Object.assign(canvas, { width: ICON_SIDE, height: ICON_SIDE }).getContext('2d', {
    // Keeps the picture out of the GPU's memory, where it would be lost with the device.
    willReadFrequently: true,
  })!;
  const project = ([x, y, z]: number[]): [number, number] => [
    ICON_SIDE * (0.5 + 0.42 * (x - z)),
    ICON_SIDE * (0.52 + 0.22 * (x + z) - 0.48 * y),
  ];
  for (const { min, max } of block.shape) {
    for (const [facing, across, along, shade] of SIDES) {
      for (let u = min[across]; u < max[across]; u += 1 / TEXELS) {
        for (let v = min[along]; v < max[along]; v += 1 / TEXELS) {
          context.fillStyle = toCss(swatchAt(block, u, Math.max(0, 1 - v - 0.5 / TEXELS)), shade);
          context.beginPath();
          for (const corner of [0, 1, 3, 2]) {
            const point = [0, 0, 0];
            // Texels overlap a little, or the background would show between them.
            point[across] = u + (1.3 * (corner & 1)) / TEXELS;
            point[along] = v + (1.3 * (corner >> 1)) / TEXELS;
            point[facing] = max[facing];
            context.lineTo(...project(point));
          }
          context.fill();
        }
      }
    }
  }
}
