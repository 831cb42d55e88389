// A model that is a whole cube becomes plain textures, whose faces the mesher can merge.
import { FACES } from '../../core/faces.js';
import { mix, modulo } from '../../core/scalar.js';
import type { BlockDefinition, BlockTextures } from '../../world/block.js';
import type { BlockTint } from '../../world/block-types.js';
import { keepPicture, type Pixels } from '../../world/picture.js';
import { coveredFace, projectOn, type Quad } from './quads.js';
import { gcd, MAX_FRAMES, TICK_SECONDS } from './sprites.js';

/** A quad at one moment. */
interface Layer {
  readonly picture: Pixels;
  /** The picture's uv at the face's top left, top right and bottom left. */
  readonly uvs: readonly (readonly number[])[];
  readonly isTinted: boolean;
}

const UPRIGHT = [
  [0, 0],
  [1, 0],
  [0, 1],
];
const MAX_LAYERS = 4;
/** In all of a face's frames. */
const MAX_FACE_PIXELS = 2 ** 24;

function layerAt(quad: Quad, face: number, tick: number): Layer {
  const { corners, sprite, isTinted } = quad;
  const uvs = UPRIGHT.map(
    (place) => corners.find(({ position }) => projectOn(face, position).join() === place.join())!.uv,
  );
  return { picture: sprite.frames[Math.floor(tick / sprite.ticks) % sprite.frames.length], uvs, isTinted };
}

/** Each layer over those before. A mask is white where the top layer is tinted. */
function composite(layers: readonly Layer[], isMask: boolean): Pixels {
  const side = Math.max(...layers.flatMap(({ picture }) => [picture.width, picture.height]));
  const data = new Uint8ClampedArray(4 * side * side);
  for (const {
    picture,
    uvs: [start, right, down],
    isTinted,
  } of layers) {
    const { width, height, data: source } = picture;
    for (let at = 0; at < side * side; at++) {
      const [x, y] = [((at % side) + 0.5) / side, (Math.floor(at / side) + 0.5) / side];
      const u = start[0] + x * (right[0] - start[0]) + y * (down[0] - start[0]);
      const v = start[1] + x * (right[1] - start[1]) + y * (down[1] - start[1]);
      const from = 4 * (modulo(Math.floor(u * width), width) + width * modulo(Math.floor(v * height), height));
      const over = source[from + 3] / 255;
      const alpha = over + (data[4 * at + 3] / 255) * (1 - over);
      for (let channel = 0; channel < 3; channel++) {
        const value = isMask ? 255 * Number(isTinted) : source[from + channel];
        data[4 * at + channel] = mix(data[4 * at + channel], value, alpha > 0 ? over / alpha : 1);
      }
      data[4 * at + 3] = 255 * alpha;
    }
  }
  return keepPicture('texture', { width: side, height: side, data });
}

/** Under the picture of the lowest layer, so that blocks share what is made of it, and it is freed with that. */
const composites = new WeakMap<Pixels, { layers: readonly Layer[]; key: string; picture: Pixels }[]>();

function pictureOf(layers: readonly Layer[], isMask = false): Pixels {
  const [lowest] = layers;
  if (!isMask && layers.length === 1 && lowest.uvs.join() === UPRIGHT.join()) return lowest.picture;
  const key = JSON.stringify(layers.map(({ uvs, isTinted }) => [uvs, isMask ? isTinted : null]));
  const made = composites.get(lowest.picture) ?? [];
  composites.set(lowest.picture, made);
  const known = made.find(
    (each) => each.key === key && each.layers.every(({ picture }, at) => picture === layers[at].picture),
  );
  if (known) return known.picture;
  made.push({ layers, key, picture: composite(layers, isMask) });
  return made.at(-1)!.picture;
}

function tintOf(byFace: readonly Quad[][], tint: BlockTint): BlockTint {
  const faces = FACES.filter((_, face) => byFace[face].every(({ isTinted }) => isTinted));
  const masks = FACES.flatMap((name, face) => {
    if (faces.includes(name) || !byFace[face].some(({ isTinted }) => isTinted)) return [];
    return [
      [
        name,
        pictureOf(
          byFace[face].map((quad) => layerAt(quad, face, 0)),
          true,
        ),
      ] as const,
    ];
  });
  return { ...tint, faces, masks: Object.fromEntries(masks) };
}

/** Undefined for any other model. */
export function bakeCube(
  quads: readonly Quad[],
  tint: BlockTint | undefined,
): Omit<BlockDefinition, 'name'> | undefined {
  const covered = quads.map(coveredFace);
  const byFace = FACES.map((_, face) => quads.filter((__, at) => covered[at] === face));
  if (covered.includes(-1) || byFace.some(({ length }) => length === 0 || length > MAX_LAYERS)) return undefined;
  // A part that glows by itself needs a part of its own.
  if (quads.some(({ emission }) => emission !== quads[0].emission)) return undefined;
  const texturesAt = (tick: number): BlockTextures =>
    Object.fromEntries(
      FACES.map((name, face) => [name, pictureOf(byFace[face].map((quad) => layerAt(quad, face, tick)))]),
    );
  const still = { shape: 'cube', textures: texturesAt(0), ...(tint && { tint: tintOf(byFace, tint) }) } as const;

  const moving = quads.map(({ sprite }) => sprite).filter(({ frames }) => frames.length > 1);
  if (moving.length === 0) return still;
  // All faces share one list of frames, which runs until they come round together, or as long as the longest.
  const loops = moving.map(({ frames, ticks }) => frames.length * ticks);
  const together = loops.reduce((a, b) => (a * b) / gcd(a, b));
  const finest = moving.map(({ ticks }) => ticks).reduce(gcd);
  const side = Math.max(...quads.flatMap(({ sprite: { frames } }) => [frames[0].width, frames[0].height]));
  const most = Math.min(MAX_FRAMES, MAX_FACE_PIXELS / side ** 2);
  const duration = together <= most * finest ? together : Math.max(...loops);
  const step = Math.max(finest, Math.ceil(duration / most));
  const frames = Array.from({ length: Math.ceil(duration / step) }, (_, frame) => texturesAt(frame * step));
  return { ...still, animation: { frames, seconds: step * TICK_SECONDS } };
}
