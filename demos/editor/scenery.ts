// Paints the unlit picture, as a game would.
import type { LightMap } from 'fulgur';
import type { EditorState } from './state.js';
import { groundAt, TILE, TOWN_SIZE, TREES, type Ground } from './town.js';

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

export class Scenery {
  readonly canvas = document.createElement('canvas');
  readonly #context = this.canvas.getContext('2d', { willReadFrequently: true })!;
  readonly #grounds = [paintGround(groundAt, true), paintGround(() => 'flags', false)];

  paint(map: LightMap, state: EditorState, [width, height]: readonly number[]): void {
    const context = this.#context;
    Object.assign(this.canvas, { width, height });
    context.fillStyle = '#3d4a38';
    context.fillRect(0, 0, width, height);
    const [[left, top], [right, bottom]] = state
      .aim(context)
      .map((corner) => corner.map((value) => value / map.tileSize));
    context.imageSmoothingEnabled = state.background !== undefined || state.zoom < 0.6;
    if (state.background) context.drawImage(state.background, 0, 0);
    else
      context.drawImage(
        this.#grounds[Number(state.layer !== map.layers[0])],
        0,
        0,
        TOWN_SIZE[0] * TILE,
        TOWN_SIZE[1] * TILE,
      );

    context.save();
    context.scale(map.tileSize, map.tileSize);
    const { solid, changes } = map.tilesOf(state.layer);
    // Over a picture of the user's own, the walls are already drawn.
    if (!state.background) {
      context.fillStyle = '#77706c';
      context.fill(pathOf(solid.patches({ left, top, right, bottom })));
      Object.assign(context, { strokeStyle: '#3a3432', lineWidth: 0.1, lineCap: 'square' });
      context.beginPath();
      for (const { from, to } of solid.edges({ left, top, right, bottom })) {
        context.moveTo(from[0], from[1]);
        context.lineTo(to[0], to[1]);
      }
      context.stroke();
    }
    for (const patch of changes.patches({ left, top, right, bottom })) {
      for (let y = patch.top, stair = 0; y < patch.bottom; y += 0.25, stair++) {
        context.fillStyle = `hsl(30 12% ${70 - 15 * (stair % 4)}%)`;
        context.fillRect(patch.left, y, patch.right - patch.left, 0.25);
      }
    }
    context.restore();

    for (const [color, radius] of [
      ['#2c3e78', 9],
      ['#f0cfa0', 5],
    ] as const) {
      context.fillStyle = color;
      context.beginPath();
      context.arc(state.walker[0], state.walker[1], radius, 0, 7);
      context.fill();
    }
  }
}

/** One path, so that no seam shows between rectangles. */
export function pathOf(rects: readonly { left: number; top: number; right: number; bottom: number }[]): Path2D {
  const path = new Path2D();
  for (const { left, top, right, bottom } of rects) path.rect(left, top, right - left, bottom - top);
  return path;
}
