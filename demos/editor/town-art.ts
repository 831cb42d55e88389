// Paints the built-in town's ground.
import { TOWN_SIZE, TREES, type Ground } from './town.js';

const GROUNDS: Record<Ground, { hue: number; saturation: number; lightness: number; joints?: readonly number[] }> = {
  grass: { hue: 108, saturation: 24, lightness: 42 },
  water: { hue: 203, saturation: 38, lightness: 46 },
  road: { hue: 36, saturation: 14, lightness: 60, joints: [4, 4] },
  boards: { hue: 30, saturation: 22, lightness: 52, joints: [16, 4] },
  flags: { hue: 225, saturation: 9, lightness: 60, joints: [8, 8] },
};
/** Art pixels along a tile. */
const ART = 16;

const grain = (x: number, y: number): number => Math.abs(Math.sin(x * 127.1 + y * 311.7) * 43758.5) % 1;

export function paintGround(groundOf: (x: number, y: number) => Ground, hasTrees: boolean): OffscreenCanvas {
  const canvas = new OffscreenCanvas(TOWN_SIZE[0] * ART, TOWN_SIZE[1] * ART);
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  for (let tile = 0; tile < TOWN_SIZE[0] * TOWN_SIZE[1]; tile++) {
    const [tileX, tileY] = [tile % TOWN_SIZE[0], Math.floor(tile / TOWN_SIZE[0])];
    const { hue, saturation, lightness, joints } = GROUNDS[groundOf(tileX, tileY)];
    const [width, height] = joints ?? [4, 2];

    context.fillStyle = `hsl(${hue} ${saturation}% ${lightness - (joints ? 13 : 0)}%)`;
    context.fillRect(tileX * ART, tileY * ART, ART, ART);
    for (let y = tileY * ART; y < (tileY + 1) * ART; y += height) {
      for (let x = tileX * ART; x < (tileX + 1) * ART; x += width) {
        context.fillStyle = `hsl(${hue + 8 * grain(y, x)} ${saturation}% ${lightness + (joints ? 9 : 5) * (grain(x, y) - 0.5)}%)`;
        context.fillRect(x, y, width - (joints ? 0.6 : 0), height - (joints ? 0.6 : 0));
      }
    }
  }
  for (const [x, y] of hasTrees ? TREES : []) {
    for (let tuft = 0; tuft < 26; tuft++) {
      const reach = 15 - tuft / 2;
      context.fillStyle = `hsl(${120 - tuft} 38% ${21 + 0.8 * tuft}%)`;
      context.beginPath();
      context.arc(
        (x + 0.5) * ART + reach * Math.cos(2.4 * tuft) - tuft / 9,
        (y + 0.5) * ART + reach * Math.sin(2.4 * tuft) - tuft / 9,
        6.5 - tuft / 9,
        0,
        7,
      );
      context.fill();
    }
  }
  return canvas;
}
