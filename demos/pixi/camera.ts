// Which part of a map the picture shows.
import type { LightMap, Rect } from 'fulgur';
import { boundsOf } from '../editor/bounds.js';
import { clamp } from '../shell/space.js';
import { FLOOR, HEIGHT, WIDTH } from './level.js';

/** The picture reaches this much beyond the screen, so that a shake shows no border. */
const OVERSCAN = 1.02;
/** Where the walker is at home. */
const STAGE: Rect = { left: 0, top: 0, right: WIDTH, bottom: HEIGHT };

export interface Shot {
  readonly centre: readonly number[];
  /** The picture's pixels for one of the map's. */
  readonly scale: number;
  readonly area: Rect;
}

/** It follows the walker over the stage, until it is panned. */
export class Camera {
  readonly #range: Rect;
  /** Where it has been panned to. */
  #centre: readonly number[] | undefined;

  /** With a map, it can be panned over all of that, and starts there if the stage has none of it. */
  constructor(map?: LightMap) {
    const { left, top, right, bottom } = map ? boundsOf(map) : STAGE;
    this.#range = {
      left: Math.min(left, 0),
      top: Math.min(top, 0),
      right: Math.max(right, WIDTH),
      bottom: Math.max(bottom, HEIGHT),
    };
    if (left > WIDTH || right < 0 || top > HEIGHT || bottom < 0)
      this.#centre = [(left + right) / 2, (top + bottom) / 2];
  }

  /** For a picture of this size in pixels. */
  shot(walkerX: number, zoom: number, [width, height]: readonly number[]): Shot {
    const scale = OVERSCAN * zoom * Math.max(width / WIDTH, height / HEIGHT);
    const [halfWidth, halfHeight] = [width, height].map((side) => (OVERSCAN * side) / scale / 2);
    const { left, top, right, bottom } = this.#centre ? this.#range : STAGE;
    const wanted = this.#centre ?? [walkerX, FLOOR - 20];
    const x = clamp(wanted[0], left + halfWidth, right - halfWidth);
    const y = clamp(wanted[1], top + halfHeight, bottom - halfHeight);
    const area = { left: x - halfWidth, top: y - halfHeight, right: x + halfWidth, bottom: y + halfHeight };
    return { centre: [x, y], scale, area };
  }

  /** Drags the map of a shot by its picture's pixels. */
  pan({ centre, scale }: Shot, pixels: readonly number[]): void {
    this.#centre = centre.map((value, axis) => value - pixels[axis] / scale);
  }
}
