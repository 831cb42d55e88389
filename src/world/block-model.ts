// A mesh as a block's shape: its parts as users give them, and their checks.
import { checkArray, checkInteger, checkNumber } from '../core/checks.js';
import { checkColor, type Color } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import { keepPicture, type Pixels } from './picture.js';

const MAX_PARTS = 64;
const MAX_TRIANGLES = 8192;
const MAX_FRAMES = 256;
/** How far a model may reach past its cell. */
export const MAX_OVERHANG = 0.5;

/** What is left out of `roughness`, `metal` and `glow` is the block's. */
export interface BlockModel {
  /** x, y and z of each vertex, in fractions of the cell, from -0.5 to 1.5. */
  readonly positions: ArrayLike<number>;
  readonly normals: ArrayLike<number>;
  /** Three for each triangle, anticlockwise as seen from outside. */
  readonly indices: ArrayLike<number>;
  /** Two for each vertex, from the texture's top left corner. Every picture needs them. */
  readonly uvs?: ArrayLike<number>;
  /** Three or four for each vertex: linear red, green and blue, and perhaps alpha. */
  readonly colors?: ArrayLike<number>;
  readonly texture?: Pixels;
  readonly normalMap?: Pixels;
  readonly roughnessMap?: Pixels;
  readonly glowMap?: Pixels;
  /** Each frame replaces `texture` in turn. */
  readonly animation?: Animation<Pixels>;
  readonly color?: Color;
  /** Multiplies the block's. */
  readonly alpha?: number;
  readonly roughness?: number;
  readonly metal?: number;
  readonly glow?: number;
  /** Default true. A closed mesh draws faster without its backs. */
  readonly doubleSided?: boolean;
  /** Whether the block's `tint` colours it. Default: true, unless another part sets it to true. */
  readonly tinted?: boolean;
}

export interface Animation<Frame> {
  readonly frames: readonly Frame[];
  /** How long each is shown. Default 0.2. */
  readonly seconds?: number;
}

export interface ModelPart extends BlockModel {
  readonly positions: readonly number[];
  readonly normals: readonly number[];
  readonly indices: readonly number[];
  readonly uvs?: readonly number[];
  readonly colors?: readonly number[];
  readonly color: Vec3;
  readonly animation?: Required<Animation<Pixels>>;
}

const PART_FIELDS: Fields<BlockModel> = {
  positions: 'other',
  normals: 'other',
  indices: 'other',
  uvs: 'other',
  colors: 'other',
  texture: 'other',
  normalMap: 'other',
  roughnessMap: 'other',
  glowMap: 'other',
  animation: 'other',
  color: 'other',
  alpha: 'number',
  roughness: 'number',
  metal: 'number',
  glow: 'number',
  doubleSided: 'boolean',
  tinted: 'boolean',
};
export const PART_MAPS = ['normalMap', 'roughnessMap', 'glowMap'] as const;
const PICTURES = ['texture', ...PART_MAPS] as const;

export const picturesOfPart = (part: BlockModel): Pixels[] => [
  ...PICTURES.flatMap((key) => part[key] ?? []),
  ...(part.animation?.frames ?? []),
];

export function resolveAnimation<Frame>(
  name: string,
  animation: Animation<Frame>,
  resolveFrame: (name: string, frame: Frame) => Frame,
): Required<Animation<Frame>> {
  const { frames, seconds = 0.2 } = checkFields(name, animation, { frames: 'other', seconds: 'number' });
  checkInteger(`${name}.frames.length`, checkArray(`${name}.frames`, frames).length, 1, MAX_FRAMES);
  return {
    frames: frames.map((frame, index) => resolveFrame(`${name}.frames[${index}]`, frame)),
    seconds: checkNumber(`${name}.seconds`, seconds, 0.001),
  };
}

function resolvePart(name: string, given: BlockModel): ModelPart {
  const { positions, indices, colors, animation, color = '#fff' } = checkFields(name, given, PART_FIELDS);
  const triplesIn = (key: string, length: number, most: number): number =>
    checkInteger(`${name}.${key}.length / 3`, length / 3, 1, most);
  const count = triplesIn('positions', positions?.length, 3 * MAX_TRIANGLES);
  const copy = (key: keyof BlockModel, length: number, min?: number, max?: number, check = checkNumber): number[] => {
    const values = given[key] as ArrayLike<number>;
    if (values?.length !== length) throw invalidArgument(`${name}.${key}.length`, values?.length, `${length}`);
    return Array.from(values, (value, at) => check(`${name}.${key}[${at}]`, value, min, max));
  };
  const part = {
    ...given,
    positions: copy('positions', 3 * count, -MAX_OVERHANG, 1 + MAX_OVERHANG),
    normals: copy('normals', 3 * count),
    indices: copy('indices', 3 * triplesIn('indices', indices?.length, MAX_TRIANGLES), 0, count - 1, checkInteger),
    color: checkColor(`${name}.color`, color, 1),
    animation: animation === undefined ? animation : resolveAnimation(`${name}.animation`, animation, keepPicture),
  };
  for (const key of PICTURES) if (given[key] !== undefined) part[key] = keepPicture(`${name}.${key}`, given[key]);
  for (const key of ['alpha', 'roughness', 'metal', 'glow'] as const)
    checkNumber(`${name}.${key}`, given[key] ?? 0, 0, 1);
  if (colors !== undefined) part.colors = copy('colors', (colors.length > 3 * count ? 4 : 3) * count, 0, 1);
  if (given.uvs !== undefined || picturesOfPart(part).length > 0) part.uvs = copy('uvs', 2 * count);
  part.texture ??= part.animation?.frames[0];
  return part as ModelPart;
}

export function resolveModel(name: string, model: BlockModel | readonly BlockModel[]): ModelPart[] {
  const given = Array.isArray(model) ? checkArray<BlockModel>(name, model) : [model as BlockModel];
  checkInteger(`${name}.length`, given.length, 1, MAX_PARTS);
  let [triangles, vertices] = [0, 0];
  return given.map((each, index) => {
    const part = resolvePart(each === model ? name : `${name}[${index}]`, each);
    triangles = checkInteger(
      `the number of triangles in ${name}`,
      triangles + part.indices.length / 3,
      1,
      MAX_TRIANGLES,
    );
    vertices = checkInteger(
      `the number of vertices in ${name}`,
      vertices + part.positions.length / 3,
      1,
      3 * MAX_TRIANGLES,
    );
    return part;
  });
}
