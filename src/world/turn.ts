// Turns a block by quarter turns: its shape, its pictures and its closed faces.
import { checkInteger, checkObject } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { FACE_NORMALS, FACES, type Face } from '../core/faces.js';
import { checkFields } from '../core/fields.js';
import { modulo } from '../core/scalar.js';
import { dot, type Vec3 } from '../core/vector.js';
import type { ModelPart } from './block-model.js';
import { MAP_KINDS, resolveBlock, type BlockDefinition, type BlockTextures, type ShapeBox } from './block.js';
import { keepPicture, type Pixels } from './picture.js';

/** In degrees, anticlockwise as seen from the axis's positive end: about x first, then y, then z. */
export interface Turn {
  readonly x?: number;
  readonly y?: number;
  readonly z?: number;
}

type Rotation = (vector: Vec3) => Vec3;

function rotationOf(turn: Turn): Rotation {
  checkFields('turn', turn, { x: 'number', y: 'number', z: 'number' });
  const quarters = (['x', 'y', 'z'] as const).map((axis) =>
    modulo(checkInteger(`turn.${axis} / 90`, (turn[axis] ?? 0) / 90), 4),
  );
  return (vector) => {
    const turned = [...vector];
    quarters.forEach((count, axis) => {
      const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
      for (let done = 0; done < count; done++) [turned[u], turned[v]] = [0 - turned[v], turned[u]];
    });
    return turned;
  };
}

const aboutMiddle = (rotate: Rotation, point: Vec3): Vec3 =>
  rotate(point.map((value) => value - 0.5)).map((value) => value + 0.5);

function turnFace(rotate: Rotation, face: Face): Face {
  const normal = rotate(FACE_NORMALS[FACES.indexOf(face)]);
  return FACES[FACE_NORMALS.findIndex((other) => dot(other, normal) > 0)];
}

/** By face: where its picture's right and its top lie, as in `boxCoordinates` of wgsl/renderer/quads.wgsl. */
const PICTURE_AXES: Record<Face, Record<'right' | 'up', Vec3>> = {
  '-x': { right: [0, 0, 1], up: [0, 1, 0] },
  '+x': { right: [0, 0, -1], up: [0, 1, 0] },
  '-y': { right: [1, 0, 0], up: [0, 0, 1] },
  '+y': { right: [1, 0, 0], up: [0, 0, -1] },
  '-z': { right: [-1, 0, 0], up: [0, 1, 0] },
  '+z': { right: [1, 0, 0], up: [0, 1, 0] },
};

/** Many blocks share a picture, and so share its turned copies. Normal maps have their own. */
const turnedOnce = /* @__PURE__ */ Array.from([0, 1], () => new WeakMap<Pixels, Pixels>());

/** A quarter turn anticlockwise. A normal map's directions turn with it. */
function turnPicture(picture: Pixels, isNormalMap: boolean): Pixels {
  const known = turnedOnce[Number(isNormalMap)];
  if (known.has(picture)) return known.get(picture)!;
  const { width, height, data } = picture;
  const turned = new Uint8Array(data.length);
  for (let at = 0; at < width * height; at++) {
    const [x, y] = [at % width, Math.floor(at / width)];
    const to = 4 * (y + height * (width - 1 - x));
    turned.set(data.subarray(4 * at, 4 * at + 4), to);
    if (isNormalMap) turned.set([255 - data[4 * at + 1], data[4 * at]], to);
  }
  const kept = keepPicture('picture', { width: height, height: width, data: turned });
  known.set(picture, kept);
  return kept;
}

function turnTextures(rotate: Rotation, textures: BlockTextures, areNormalMaps = false): BlockTextures {
  const turned: Partial<Record<Face, Pixels>> = {};
  for (const face of FACES) {
    let picture = textures[face];
    if (!picture) continue;
    const onto = turnFace(rotate, face);
    const right = rotate(PICTURE_AXES[face].right);
    const angle = Math.atan2(dot(right, PICTURE_AXES[onto].up), dot(right, PICTURE_AXES[onto].right));
    for (let left = modulo(Math.round(angle / (Math.PI / 2)), 4); left > 0; left--)
      picture = turnPicture(picture, areNormalMaps);
    turned[onto] = picture;
  }
  return turned;
}

function turnBox(rotate: Rotation, box: ShapeBox): ShapeBox {
  const [a, b] = [box.min, box.max].map((corner) => aboutMiddle(rotate, corner));
  return {
    min: a.map((value, axis) => Math.min(value, b[axis])),
    max: a.map((value, axis) => Math.max(value, b[axis])),
  };
}

function turnPart(rotate: Rotation, part: ModelPart): ModelPart {
  const eachVertex = (values: readonly number[], turn: Rotation): number[] =>
    Array.from({ length: values.length / 3 }, (_, at) => turn(values.slice(3 * at, 3 * at + 3))).flat();
  const positions = eachVertex(part.positions, (point) => aboutMiddle(rotate, point));
  return { ...part, positions, normals: eachVertex(part.normals, rotate) };
}

/** A copy of a block type, turned about the middle of its cell. The name stays the same. */
export function turnBlock(definition: BlockDefinition, turn: Turn): BlockDefinition {
  const { standsIn, opacity, filter } = checkObject('block', definition);
  // Only a world knows the water that a block stands in, and the light that it takes from that.
  const dry = standsIn === undefined ? definition : { ...definition, standsIn: undefined, opacity: opacity ?? 0 };
  const block = resolveBlock(dry, 1, [], 'block');
  const rotate = rotationOf(turn);
  const staysUpright = turnFace(rotate, '+y') === '+y';
  if (!staysUpright && (block.crossed || block.fluid !== undefined))
    throw invalidArgument('turn', turn, 'about y alone, for crossed planes or a fluid');
  const { animation, model, tint } = block;
  const turnFaces = (faces: readonly Face[]): Face[] => faces.map((face) => turnFace(rotate, face));
  const maps = MAP_KINDS.map((kind): [string, BlockTextures | undefined] => [
    kind,
    block[kind] && turnTextures(rotate, block[kind], kind === 'normalMaps'),
  ]);
  return {
    ...block,
    ...Object.fromEntries(maps),
    closedFaces: turnFaces(block.closedFaces),
    shape: block.shape.map((box) => turnBox(rotate, box)),
    model: model?.map((part) => turnPart(rotate, part)),
    textures: turnTextures(rotate, block.textures),
    animation: animation && { ...animation, frames: animation.frames.map((frame) => turnTextures(rotate, frame)) },
    tint: tint && { ...tint, faces: turnFaces(tint.faces), masks: turnTextures(rotate, tint.masks) },
    // Its default follows the turned shape.
    stopsRain: definition.stopsRain,
    ...(standsIn !== undefined && { standsIn, opacity, filter }),
  };
}
