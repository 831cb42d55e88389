// Where a view lies in the map. The scene's own space has the map's axes and the picture's texels.
import { radians } from '../core/scalar.js';
import { checkMapView, type MapView } from '../core/view-2d.js';
import type { Rect } from './rect.js';

/** A grid of texels, laid into the scene. */
export interface Picture2D {
  readonly size: readonly number[];
  readonly corner: readonly number[];
  /** From one texel to the next along a row. */
  readonly step: readonly number[];
}

export interface SceneSpace {
  /** Texels for one pixel of the map. */
  readonly zoom: number;
  /** The point of the map at the scene's (0, 0). */
  readonly origin: readonly number[];
}

export interface ViewFrame extends Picture2D, SceneSpace {
  readonly centre: readonly number[];
  /** In the map's pixels, around all that the picture shows. */
  readonly seen: Rect;
}

/** From a picture's axes to the scene's. */
export const turn = ([cos, sin]: readonly number[], x: number, y: number): number[] => [
  x * cos - y * sin,
  x * sin + y * cos,
];

export function pointAt({ corner, step }: Picture2D, x: number, y: number): number[] {
  const [offsetX, offsetY] = turn(step, x, y);
  return [corner[0] + offsetX, corner[1] + offsetY];
}

export const toScene = ({ origin, zoom }: SceneSpace, x: number, y: number): number[] => [
  (x - origin[0]) * zoom,
  (y - origin[1]) * zoom,
];

export const toMap = ({ origin, zoom }: SceneSpace, x: number, y: number): number[] => [
  origin[0] + x / zoom,
  origin[1] + y / zoom,
];

/** `resolution` is the picture's texels per device pixel. */
export function frameView(view: MapView, resolution: number): ViewFrame {
  const { centre, size: pixels, zoom: viewZoom, angle } = checkMapView(view);
  const zoom = viewZoom * resolution;
  const origin = centre.map((middle, axis) => middle - pixels[axis] / 2 / viewZoom);
  const size = pixels.map((side) => Math.ceil(side * resolution - 1e-9));
  const step = [Math.cos(radians(angle)), -Math.sin(radians(angle))];
  const middle = pixels.map((side) => (side * resolution) / 2);
  const corner = turn(step, middle[0], middle[1]).map((turned, axis) => middle[axis] - turned);
  const corners = [0, 1, 2, 3].map((at) => pointAt({ size, corner, step }, size[0] * (at & 1), size[1] * (at >> 1)));
  const [xs, ys] = [0, 1].map((axis) => corners.map((point) => origin[axis] + point[axis] / zoom));
  const seen = { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
  return { size, corner, step, zoom, origin, centre, seen };
}
