import { checkInteger, checkNumber, checkPoint, checkPositive } from './checks.js';
import { checkFields, type Fields } from './fields.js';

/** `[x, y]`, or anything with an `x` and a `y`, such as an engine's point or sprite. */
export type Point2D = readonly number[] | { readonly x: number; readonly y: number };

/** Leaves what is no `{ x, y }` as it is, for a check to judge. */
export const toPair = (point: Point2D): readonly number[] =>
  typeof point === 'object' && point !== null && 'x' in point ? [point.x, point.y] : point;

export const checkPoint2D = (name: string, point: Point2D): number[] => checkPoint(name, toPair(point)).slice(0, 2);

export interface View2D {
  /** The point of the map in the middle of the picture. */
  readonly centre: readonly number[];
  /** The picture's width and height in device pixels. */
  readonly size: readonly number[];
  /** Device pixels per pixel of the map: multiply by `devicePixelRatio` on a high-DPI screen. Default 1. */
  readonly zoom?: number;
}

/** A view of a light map. */
export interface MapView extends Omit<View2D, 'centre'> {
  readonly centre: Point2D;
  /** How far the map is turned about the centre on the screen, in degrees clockwise. Default 0. */
  readonly angle?: number;
}

export const VIEW_2D_FIELDS: Fields<View2D> = { centre: 'other', size: 'other', zoom: 'number' };

export function checkView2D(view: View2D): Required<View2D> {
  const { centre, size, zoom = 1 } = checkFields('view', view, VIEW_2D_FIELDS);
  return {
    centre: checkPoint('view.centre', centre).slice(0, 2),
    size: [0, 1].map((axis) => checkInteger(`view.size[${axis}]`, size?.[axis], 1, 65536)),
    zoom: checkNumber('view.zoom', checkPositive('view.zoom', zoom), 1e-6, 1e4),
  };
}

export function checkMapView(view: MapView): Required<View2D> & { readonly angle: number } {
  const { centre, size, zoom, angle = 0 } = checkFields('view', view, { ...VIEW_2D_FIELDS, angle: 'number' });
  return { ...checkView2D({ centre: toPair(centre), size, zoom }), angle: checkNumber('view.angle', angle) };
}
