// Turns polylines into the segments that the shader draws.
import { SEGMENT } from '../../wgsl/gpu/segments.wgsl';
import { checkArray, checkNumber, checkPoint } from '../core/checks.js';
import { checkColor, type Color } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { packHalves } from '../core/half.js';
import { cellAmid, subtract, type Vec3 } from '../core/vector.js';

export interface Polyline {
  /** Two or three coordinates each. A line that ends where it starts is closed, with a joint there. */
  readonly points: readonly (readonly number[])[];
  /** One for the line, or one per point. Default 2. */
  readonly width?: number | readonly number[];
  /** One for the line, or one per point. Default white. */
  readonly color?: Color | readonly Color[];
  /** One for the line, or one per point. Default 1. */
  readonly alpha?: number | readonly number[];
}

const POLYLINE_FIELDS: Fields<Polyline> = { points: 'other', width: 'other', color: 'other', alpha: 'other' };

interface Knot {
  readonly position: Vec3;
  readonly width: number;
  readonly color: number[];
}

function perPoint<Value, Checked>(
  name: string,
  value: Value | readonly Value[],
  isList: boolean,
  count: number,
  check: (name: string, value: Value) => Checked,
): Checked[] {
  if (!isList) return Array<Checked>(count).fill(check(name, value as Value));
  const list = value as readonly Value[];
  if (list.length !== count) throw invalidArgument(`${name}.length`, list.length, `${count}, one per point`);
  return Array.from(list, (item, index) => check(`${name}[${index}]`, item));
}

function knotsOf(name: string, line: Polyline): Knot[] {
  const { points, width = 2, color = '#fff', alpha = 1 } = checkFields(name, line, POLYLINE_FIELDS);
  const count = checkArray(`${name}.points`, points).length;
  const widths = perPoint(`${name}.width`, width, Array.isArray(width), count, (field, value) =>
    checkNumber(field, value, 0, 1e6),
  );
  const alphas = perPoint(`${name}.alpha`, alpha, Array.isArray(alpha), count, (field, value) =>
    checkNumber(field, value, 0, 1),
  );
  const colors = perPoint<Color, Vec3>(
    `${name}.color`,
    color,
    Array.isArray(color) && typeof color[0] !== 'number',
    count,
    checkColor,
  );
  return Array.from(points, (point, index) => ({
    position: checkPoint(`${name}.points[${index}]`, point),
    width: widths[index],
    color: packHalves([...colors[index], alphas[index]]),
  }));
}

const coincide = (a: Knot, b: Knot): boolean => a.position.every((value, axis) => value === b.position[axis]);
const hidden = (knot: Knot): Knot => ({ ...knot, width: 0 });

/** Pairs of knots. Those of no width only tell their neighbours where the line goes on. */
function pairsOf(knots: readonly Knot[]): Knot[][] {
  const pairs = knots
    .slice(1)
    .map((knot, index) => [knots[index], knot])
    .filter(([a, b]) => !coincide(a, b));
  if (pairs.length === 0) return knots.length > 0 ? [[knots[0], knots[0]]] : [];
  if (pairs.length < 3 || !coincide(knots[0], knots.at(-1)!)) return pairs;
  return [pairs.at(-1)!.map(hidden), ...pairs, pairs[0].map(hidden)];
}

export function packPolylines(lines: readonly Polyline[]): { bytes: ArrayBuffer; count: number; origin: Vec3 } {
  const strips = checkArray('lines', lines)
    .map((line, index) => pairsOf(knotsOf(`lines[${index}]`, line)))
    .filter((strip) => strip.length > 0);
  // The shader joins any two segments in a row that share a point, so separate lines that do get a spacer.
  const pairs = strips.flatMap((strip, index) => {
    if (index === 0 || !coincide(strips[index - 1].at(-1)![1], strip[0][0])) return strip;
    const away = hidden({ ...strip[0][0], position: strip[0][0].position.map((value) => value + 1024) });
    return [[away, away], ...strip];
  });
  const origin = cellAmid(pairs.map(([start]) => start.position));
  const bytes = new DataView(new ArrayBuffer(pairs.length * SEGMENT.size));
  pairs.forEach(([start, end], index) => {
    SEGMENT.write(bytes, index * SEGMENT.size, {
      start: subtract(start.position, origin),
      startWidth: start.width,
      end: subtract(end.position, origin),
      endWidth: end.width,
      startColor: start.color,
      endColor: end.color,
    });
  });
  return { bytes: bytes.buffer, count: pairs.length, origin };
}
