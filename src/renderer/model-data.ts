// A model and its placements as users give them, and their checks.
import { checkInteger, checkNumber, MAX_POSITION } from '../core/checks.js';
import { checkColor, type Color } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import { PART_MAPS } from '../world/block-model.js';
import { alphaOf, keepPicture, WHITE_PICTURE, type Pixels } from '../world/picture.js';

const MAX_MODEL_VERTICES = 2 ** 22;
const MAX_MODEL_INDICES = 3 * 2 ** 23;
const MAX_SKIN_SIDE = 2048;
/** Position, normal, uv, and in the last one's place four bytes of colour. */
export const VERTEX_FLOATS = 9;

export type ModelMaterial = 'opaque' | 'cutout' | 'blended';

export interface ModelOptions {
  /** x, y and z of each vertex, in blocks. */
  readonly positions: ArrayLike<number>;
  readonly normals: ArrayLike<number>;
  /** Three for each triangle, anticlockwise as seen from outside. Both sides are drawn. */
  readonly indices: ArrayLike<number>;
  /** Two for each vertex, from the texture's top left corner. They wrap. */
  readonly uvs?: ArrayLike<number>;
  /** Linear red, green and blue, or those and alpha, from 0 to 1 for each vertex. They multiply the texture. */
  readonly colors?: ArrayLike<number>;
  /** Needs `uvs`. Clear texels are cut out. If more are partly clear than wholly, the model is blended. */
  readonly texture?: Pixels;
  /** These need `uvs`, and hold plain numbers: a direction with green up; in red, a share of `roughness`; in red, the glow. */
  readonly normalMap?: Pixels;
  readonly roughnessMap?: Pixels;
  readonly glowMap?: Pixels;
  /** Multiplies the texture. Default white. */
  readonly color?: Color;
  /** From 0 to 1 (the default). Below 1 the model is blended. */
  readonly alpha?: number;
  /** From 0, polished, to 1 (the default), matt. */
  readonly roughness?: number;
  /** From 0 (the default) to 1. */
  readonly metal?: number;
  /** From 0 (the default) to 1, which looks like a lamp of level 15. It lights nothing else. */
  readonly glow?: number;
}

export interface ModelData {
  readonly vertices: Float32Array<ArrayBuffer>;
  readonly indices: Uint32Array<ArrayBuffer>;
  readonly texture: Pixels;
  /** In the order of `PART_MAPS`. */
  readonly maps: readonly (Pixels | undefined)[];
  readonly color: Vec3;
  readonly alpha: number;
  readonly material: ModelMaterial;
  /** Of the box that holds it. */
  readonly middle: Vec3;
  readonly finish: { readonly roughness: number; readonly metal: number; readonly glow: number };
  /** Of the ball around the model's own origin that holds it. */
  readonly radius: number;
}

const MODEL_FIELDS: Fields<ModelOptions> = {
  positions: 'other',
  normals: 'other',
  indices: 'other',
  uvs: 'other',
  colors: 'other',
  texture: 'other',
  normalMap: 'other',
  roughnessMap: 'other',
  glowMap: 'other',
  color: 'other',
  alpha: 'number',
  roughness: 'number',
  metal: 'number',
  glow: 'number',
};

function checkTriples(name: string, values: ArrayLike<number>, most: number): number {
  if (typeof values !== 'object' || !Number.isInteger(values.length))
    throw invalidArgument(name, values, 'an array of numbers');
  if (checkInteger(`${name}.length`, values.length, 3, most) % 3 === 0) return values.length / 3;
  throw invalidArgument(`${name}.length`, values.length, 'a multiple of 3');
}

function interleave({ positions, normals, uvs }: ModelOptions, count: number): Float32Array<ArrayBuffer> {
  const attributes = [
    { name: 'positions', values: positions, start: 0, size: 3 },
    { name: 'normals', values: normals, start: 3, size: 3 },
    ...(uvs === undefined ? [] : [{ name: 'uvs', values: uvs, start: 6, size: 2 }]),
  ];
  for (const { name, values, size } of attributes) {
    if (values?.length !== size * count)
      throw invalidArgument(`${name}.length`, values?.length, `${size * count}, for ${count} vertices`);
  }
  const vertices = new Float32Array(VERTEX_FLOATS * count);
  for (const { name, values, start, size } of attributes) {
    for (let at = 0; at < values.length; at++) {
      if (!isCoordinate(values[at])) checkNumber(`${name}[${at}]`, values[at], -MAX_POSITION, MAX_POSITION);
      vertices[VERTEX_FLOATS * Math.floor(at / size) + start + (at % size)] = values[at];
    }
  }
  return vertices;
}

/** Returns whether any is see-through. The roots of red, green and blue are stored, which keeps dark colours apart. */
function addColors(vertices: Float32Array<ArrayBuffer>, colors: ArrayLike<number> | undefined): boolean {
  const count = vertices.length / VERTEX_FLOATS;
  const size = colors === undefined ? 0 : colors.length / count;
  if (colors !== undefined && size !== 3 && size !== 4)
    throw invalidArgument('colors.length', colors.length, `${3 * count} or ${4 * count}, for ${count} vertices`);
  const bytes = new Uint8Array(vertices.buffer);
  let isSeeThrough = false;
  for (let vertex = 0; vertex < count; vertex++) {
    const start = 4 * (VERTEX_FLOATS * (vertex + 1) - 1);
    for (let channel = 0; channel < 4; channel++) {
      const at = size * vertex + channel;
      const value = colors && channel < size ? colors[at] : 1;
      if (!(typeof value === 'number' && value >= 0 && value <= 1)) checkNumber(`colors[${at}]`, value, 0, 1);
      bytes[start + channel] = Math.round(255 * (channel < 3 ? Math.sqrt(value) : value));
    }
    isSeeThrough ||= bytes[start + 3] < 255;
  }
  return isSeeThrough;
}

function middleOf(positions: ArrayLike<number>): Vec3 {
  return [0, 1, 2].map((axis) => {
    let [low, high] = [Infinity, -Infinity];
    for (let at = axis; at < positions.length; at += 3) {
      low = Math.min(low, positions[at]);
      high = Math.max(high, positions[at]);
    }
    return (low + high) / 2;
  });
}

/** Spares building a name for each of a million good numbers. */
const isCoordinate = (value: number): boolean => typeof value === 'number' && Math.abs(value) <= MAX_POSITION;

export function checkModel(options: ModelOptions): ModelData {
  const {
    positions,
    indices,
    texture,
    color = '#fff',
    alpha = 1,
    roughness = 1,
    metal = 0,
    glow = 0,
  } = checkFields('model', options, MODEL_FIELDS);
  const count = checkTriples('positions', positions, 3 * MAX_MODEL_VERTICES);
  checkTriples('indices', indices, MAX_MODEL_INDICES);
  const maps = PART_MAPS.map((name) =>
    options[name] === undefined ? undefined : keepPicture(name, options[name], MAX_SKIN_SIDE),
  );
  if ((texture || maps.some(Boolean)) && !options.uvs)
    throw invalidArgument('uvs', options.uvs, 'given, since the model has a texture');
  const vertices = interleave(options, count);
  const hasClearVertices = addColors(vertices, options.colors);
  const picture = texture === undefined ? WHITE_PICTURE : keepPicture('texture', texture, MAX_SKIN_SIDE);
  const { kind } = alphaOf(picture);
  let radius = 0;
  for (let at = 0; at < vertices.length; at += VERTEX_FLOATS)
    radius = Math.max(radius, Math.hypot(vertices[at], vertices[at + 1], vertices[at + 2]));
  return {
    vertices,
    indices: Uint32Array.from(indices, (index, at) =>
      Number.isInteger(index) && index >= 0 && index < count
        ? index
        : checkInteger(`indices[${at}]`, index, 0, count - 1),
    ),
    texture: picture,
    maps,
    color: checkColor('color', color, 1),
    alpha: checkNumber('alpha', alpha, 0, 1),
    material: kind === 'glass' || hasClearVertices || alpha < 1 ? 'blended' : kind,
    middle: middleOf(positions),
    finish: {
      roughness: checkNumber('roughness', roughness, 0, 1),
      metal: checkNumber('metal', metal, 0, 1),
      glow: checkNumber('glow', glow, 0, 1),
    },
    radius,
  };
}

export function checkTransform(name: string, transform: ArrayLike<number>): ArrayLike<number> {
  if (transform?.length !== 16) throw invalidArgument(name, transform, '16 numbers');
  for (let at = 0; at < 16; at++)
    if (!isCoordinate(transform[at])) checkNumber(`${name}[${at}]`, transform[at], -MAX_POSITION, MAX_POSITION);
  // An inverted matrix is a little off.
  const offAffine =
    Math.abs(transform[3]) + Math.abs(transform[7]) + Math.abs(transform[11]) + Math.abs(transform[15] - 1);
  if (offAffine < 1e-3) return transform;
  throw invalidArgument(name, Array.from(transform), 'column-major, with the position at 12 to 14 and no perspective');
}
