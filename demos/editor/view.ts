import type { Rect } from 'fulgur';
import { clamp } from '../shell/space.js';

const MIN_ZOOM = 0.02;
const MAX_ZOOM = 16;
/** How far from the middle, as a share of the view, something that is followed may get. */
const FOLLOW_SLACK = 0.4;

const clampZoom = (zoom: number): number => clamp(zoom, MIN_ZOOM, MAX_ZOOM);

/** The part of the map that the picture shows. A pixel is a place in the picture, and a point one in the map. */
export class View {
  centre: readonly number[] = [0, 0];
  /** CSS pixels for one of the map's. */
  zoom = 1;
  readonly #sizeOf: () => readonly number[];
  readonly #coveredOf: () => number;

  /** `coveredOf` tells how many pixels at the right lie under a panel. */
  constructor(sizeOf: () => readonly number[], coveredOf: () => number = () => 0) {
    this.#sizeOf = sizeOf;
    this.#coveredOf = coveredOf;
  }

  /** The point in the middle of what no panel covers. */
  get middle(): number[] {
    return this.toMap(this.#freeSize.map((side) => side / 2));
  }

  get #freeSize(): number[] {
    const [width, height] = this.#sizeOf();
    return [Math.max(1, width - this.#coveredOf()), height];
  }

  toMap(pixel: readonly number[]): number[] {
    return pixel.map((value, axis) => this.centre[axis] + (value - this.#sizeOf()[axis] / 2) / this.zoom);
  }

  pan(pixels: readonly number[]): void {
    this.centre = this.centre.map((value, axis) => value - pixels[axis] / this.zoom);
  }

  /** Above 1 moves away. What is under the pixel stays there. */
  zoomAt(pixel: readonly number[], factor: number): void {
    const anchor = this.toMap(pixel);
    this.zoom = clampZoom(this.zoom / factor);
    this.#pin(anchor, pixel);
  }

  /** Shows all of an area. */
  fit({ left, top, right, bottom }: Rect): void {
    const [width, height] = this.#freeSize;
    this.zoom = clampZoom(Math.min(width / (right - left), height / (bottom - top)));
    this.#pin([(left + right) / 2, (top + bottom) / 2], [width / 2, height / 2]);
  }

  /** Fills the picture with an area. */
  fill({ left, top, right, bottom }: Rect): void {
    const [width, height] = this.#sizeOf();
    this.zoom = clampZoom(Math.max(width / (right - left), height / (bottom - top)));
    this.centre = [(left + right) / 2, (top + bottom) / 2];
  }

  follow(point: readonly number[]): void {
    this.centre = this.centre.map((value, axis) => {
      const slack = (FOLLOW_SLACK * this.#freeSize[axis]) / this.zoom;
      const away = point[axis] - this.middle[axis];
      return value + away - clamp(away, -slack, slack);
    });
  }

  /** Sets a canvas to draw in the map's pixels, and returns what it shows. */
  aim(context: CanvasRenderingContext2D): Rect {
    const { width, height } = context.canvas;
    const scale = (this.zoom * width) / this.#sizeOf()[0];
    context.setTransform(scale, 0, 0, scale, width / 2 - this.centre[0] * scale, height / 2 - this.centre[1] * scale);
    const [left, top] = this.toMap([0, 0]);
    const [right, bottom] = this.toMap(this.#sizeOf());
    return { left, top, right, bottom };
  }

  #pin(point: readonly number[], pixel: readonly number[]): void {
    const there = this.toMap(pixel);
    this.centre = this.centre.map((value, axis) => value + point[axis] - there[axis]);
  }
}
