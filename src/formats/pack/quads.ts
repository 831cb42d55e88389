// The faces of a model as quads in the cell. deepslate makes an element's faces. The turns are done here, since it has
// no `uvlock`, turns about one axis only, and rescales as if by 45°.
import { BlockModel, Cull, type Quad as MeshQuad, type TextureAtlasProvider } from 'deepslate/render';
import { mat4d, vec3d, type Mat4d } from 'wgpu-matrix';
import { FACE_NORMALS } from '../../core/faces.js';
import { modulo, radians } from '../../core/scalar.js';
import { add, cross, dot, length, normalize, scale, subtract, type Vec3 } from '../../core/vector.js';
import { checkLimit } from '../limits.js';
import { DIRECTIONS } from '../minecraft/state.js';
import type { FlatModel } from './assets.js';
import type { Element, Variant } from './schemas.js';
import type { Sprite } from './sprites.js';

export const MAX_QUADS = 4096;

export interface Corner {
  /** In fractions of the cell. */
  readonly position: Vec3;
  /** From 0 to 1, from the picture's top left. */
  readonly uv: readonly number[];
}

export interface Quad {
  /** Anticlockwise as seen from outside. */
  readonly corners: readonly Corner[];
  readonly sprite: Sprite;
  readonly isTinted: boolean;
  /** False for a plane that is lit evenly, as a plant's is. */
  readonly isShaded: boolean;
  /** A light level. */
  readonly emission: number;
}

type Turn = Omit<Variant, 'model'>;
type Direction = keyof Element['faces'];

export const UNTURNED: Turn = { x: 0, y: 0, z: 0, uvlock: false };
const MIDDLE: Vec3 = [0.5, 0.5, 0.5];
/** By face: the directions in which u and v grow on a whole block. Fulgur's cubes have the same. */
const UV_AXES: readonly (readonly Vec3[])[] = [
  [
    [0, 0, 1],
    [0, -1, 0],
  ],
  [
    [0, 0, -1],
    [0, -1, 0],
  ],
  [
    [1, 0, 0],
    [0, 0, -1],
  ],
  [
    [1, 0, 0],
    [0, 0, 1],
  ],
  [
    [-1, 0, 0],
    [0, -1, 0],
  ],
  [
    [1, 0, 0],
    [0, -1, 0],
  ],
];

/** Where a point of the cell lies on the picture of one of its faces. */
export const projectOn = (face: number, point: Vec3): number[] =>
  UV_AXES[face].map((axis) => 0.5 + dot(axis, subtract(point, MIDDLE)));

const offsetOn = (face: number, [u, v]: readonly number[]): Vec3 =>
  add(scale(UV_AXES[face][0], u - 0.5), scale(UV_AXES[face][1], v - 0.5));

/** Its length is the quad's area. */
const areaOf = ([a, b, c]: readonly Corner[]): Vec3 =>
  cross(subtract(b.position, a.position), subtract(c.position, a.position));
export const normalOf = ({ corners }: Quad): Vec3 => normalize(areaOf(corners));
/** -1 for a direction that is not along an axis. */
const faceTowards = (direction: Vec3): number => FACE_NORMALS.findIndex((normal) => dot(normal, direction) > 0.9999);

/** Takes away rounding errors, so that a face on the cell's border lies exactly on it. */
const snap = (value: number): number => Math.round(value * 2 ** 16) / 2 ** 16 + 0;
const apply = (matrix: Mat4d, vector: Vec3): Vec3 => Array.from(vec3d.transformMat4([...vector], matrix));
const about = (origin: Vec3, matrix: Mat4d, point: Vec3): Vec3 => add(origin, apply(matrix, subtract(point, origin)));

/** About x first, then y, then z, in degrees. */
function rotationBy(x: number, y: number, z: number): Mat4d {
  return mat4d.rotateX(mat4d.rotateY(mat4d.rotationZ(radians(z)), radians(y)), radians(x));
}

function matrixOf({ axis, angle, x, y, z, rescale }: NonNullable<Element['rotation']>): Mat4d {
  const angles = axis ? { x: 0, y: 0, z: 0, [axis]: angle } : { x, y, z };
  const rotation = rotationBy(angles.x, angles.y, angles.z);
  if (!rescale) return rotation;
  // Each axis is stretched until it spans as much of the block as before.
  const stretches = [1, 3, 5].map((face) => 1 / Math.max(...apply(rotation, FACE_NORMALS[face]).map(Math.abs)));
  return mat4d.scale(rotation, stretches);
}

/** Every texture fills it. */
const UNIT_ATLAS = { getTextureUV: () => [0, 0, 1, 1] } as unknown as TextureAtlasProvider;
const MESHER = new BlockModel(undefined, {}, []);

export const cornersOf = (quad: MeshQuad): Corner[] =>
  quad.vertices().map(({ pos, texture }) => ({ position: [pos.x, pos.y, pos.z], uv: texture! }));

/** Before the element is turned. */
function faceCorners(element: Element, face: number): Corner[] {
  const direction = DIRECTIONS[face] as Direction;
  const given = element.faces[direction]!;
  const [from, to] = [element.from, element.to].map((point) => [...scale(point, 1 / 16)]);
  // deepslate's default is askew on the top and the bottom.
  const [a, b] = [projectOn(face, from), projectOn(face, to)];
  const spanned = [Math.min, Math.max].flatMap((pick) => [16 * pick(a[0], b[0]), 16 * pick(a[1], b[1])]);
  const uv = (given.uv ?? spanned) as [number, number, number, number];
  const faces = { [direction]: { texture: 'any', uv, rotation: modulo(given.rotation, 360) } };
  return cornersOf(MESHER.getElementMesh({ from, to, faces }, UNIT_ATLAS, Cull.none(), () => [1, 1, 1]).quads[0]);
}

export function quadsOf(model: FlatModel, turn: Turn, spriteOf: (id: string) => Sprite): Quad[] {
  checkLimit('elements', model.elements.length, MAX_QUADS, 'A model');
  // A block state turns clockwise.
  const turning = rotationBy(-turn.x, -turn.y, -turn.z);
  return model.elements.flatMap((element) => {
    const { rotation } = element;
    const own = rotation && matrixOf(rotation);
    const place = (point: Vec3): Vec3 =>
      about(MIDDLE, turning, own ? about(scale(rotation.origin, 1 / 16), own, point) : point).map(snap);
    return DIRECTIONS.flatMap((direction, face) => {
      const given = element.faces[direction as Direction];
      if (!given) return [];
      const unturned = faceCorners(element, face);
      const texture = length(areaOf(unturned)) > 1e-9 && model.textureOf(given.texture);
      if (!texture) return [];
      const onto = faceTowards(apply(turning, FACE_NORMALS[face]));
      const locked = (uv: readonly number[]): number[] =>
        projectOn(onto, add(MIDDLE, apply(turning, offsetOn(face, uv))));
      const corners = unturned.map(({ position, uv }) => ({
        position: place(position),
        uv: (turn.uvlock ? locked(uv) : uv).map(snap),
      }));
      return {
        corners,
        sprite: spriteOf(texture),
        isTinted: given.tintindex >= 0,
        isShaded: element.shade,
        emission: element.light_emission,
      };
    });
  });
}

/** The face of the cell that a quad covers wholly and looks out of, or -1. */
export function coveredFace(quad: Quad): number {
  const face = faceTowards(normalOf(quad));
  const isCellCorner = ({ position }: Corner): boolean =>
    position[face >> 1] === (face & 1) && position.every((value) => value === 0 || value === 1);
  return face >= 0 && quad.corners.every(isCellCorner) ? face : -1;
}
