// Everything about the editor that is not part of the map.
import { Clock, Weather, type Light2DInput, type LightMap } from 'fulgur';
import { TILE, TOWN_SIZE, WALKER_START } from './town.js';

export const TABS = ['Lights', 'Regions', 'Tiles'] as const;
export type Tab = (typeof TABS)[number];

export class EditorState {
  tab: Tab = 'Lights';
  layer = '';
  /** The selected light's handle. */
  selected: number | undefined;
  /** A new light that follows the pointer. */
  carried: Light2DInput | undefined;
  /** The region being painted. */
  region: string | undefined;
  /** What the tiles tab paints: a wall, or a change to this layer. */
  changeTo: string | undefined;
  previewsNight = true;
  showsBuckets = false;
  background: ImageBitmap | undefined;
  walker: readonly number[] = WALKER_START;
  centre: readonly number[] = TOWN_SIZE.map((tiles) => (tiles * TILE) / 2);
  /** CSS pixels for one of the map's. */
  zoom: number;
  readonly clock = new Clock({ time: 12, speed: 900 });
  readonly weather = new Weather();
  readonly #sizeOf: () => readonly number[];

  constructor(sizeOf: () => readonly number[]) {
    this.#sizeOf = sizeOf;
    this.zoom = Math.max(...sizeOf().map((side, axis) => side / (TOWN_SIZE[axis] * TILE)));
    this.clock.paused = true;
  }

  /** Drops what a map that has just been opened does not have. */
  fitTo(map: LightMap): void {
    this.selected = undefined;
    if (!map.layers.includes(this.layer)) this.layer = map.layers[0];
    if (!map.layers.includes(this.changeTo!)) this.changeTo = undefined;
    if (!map.regions.has(this.region!)) this.region = map.regions.keys().next().value;
    // A game's map may name kinds of weather of its own. They show as clear here, and are saved as they are.
    for (const { weather } of map.regions.values())
      if (weather && !this.weather.kinds.includes(weather)) this.weather.define(weather, {});
  }

  toMap(pixel: readonly number[]): number[] {
    return pixel.map((value, axis) => this.centre[axis] + (value - this.#sizeOf()[axis] / 2) / this.zoom);
  }

  /** Sets a canvas to draw in the map's pixels, and returns the corners of what it shows. */
  aim(context: CanvasRenderingContext2D): number[][] {
    const scale = (this.zoom * context.canvas.width) / this.#sizeOf()[0];
    context.setTransform(
      scale,
      0,
      0,
      scale,
      context.canvas.width / 2 - this.centre[0] * scale,
      context.canvas.height / 2 - this.centre[1] * scale,
    );
    return [[0, 0], this.#sizeOf()].map((corner) => this.toMap(corner));
  }
}
