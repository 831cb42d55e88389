// Finds faces by name, and adds up their light, for `readFaces` on the GPU and in the twin.
import { constants, FACE_LIGHT, FACE_LIGHT_WORDS } from '../../wgsl/bounce/field.wgsl';
import { boxContains, describeBox } from '../core/box.js';
import { checkArray, checkCell, checkChoice } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { FACES, type Face } from '../core/faces.js';
import { checkFields } from '../core/fields.js';
import { add, multiply, scale, type Vec3 } from '../core/vector.js';
import type { BounceColors } from './options.js';
import { bounceUnpack } from './packing.js';
import type { BouncePlanner } from './planner.js';

export interface BlockFace {
  readonly cell: Vec3;
  readonly face: Face;
}

/** The words of a `FaceLight`, and where its members start. */
export const FACE_WORDS = FACE_LIGHT.size / 4;
export const [QUARTERS, DIRECT, FIRST_BOUNCE, OUTGOING, GATHERED, SHOWN, MARKS] = (
  ['quarters', 'direct', 'firstBounce', 'outgoing', 'gathered', 'shown', 'marks'] as const
).map((member) => FACE_LIGHT_WORDS[member]);

export const pilotsOf = (words: Uint32Array, face: number): number =>
  words[face * FACE_WORDS + MARKS] % constants.IS_GATHERED;

/** -1 for a face that is not exposed. */
export function numbersOf(faces: readonly BlockFace[], { window, bounds }: BouncePlanner): number[] {
  return checkArray('faces', faces).map((named, at) => {
    const cell = checkCell(
      `faces[${at}].cell`,
      checkFields(`faces[${at}]`, named, { cell: 'other', face: 'string' }).cell,
    );
    const side = FACES.indexOf(checkChoice(`faces[${at}].face`, named.face, FACES));
    if (!boxContains(bounds, { origin: cell, size: [1, 1, 1] }))
      throw invalidArgument(`faces[${at}].cell`, cell, `within the bounds, ${describeBox(bounds)}`);
    const brick = window.bricks.get(cell.map((value) => value >> 3).join());
    const rank =
      brick?.contents?.names.indexOf(512 * side + (cell[0] & 7) + 8 * (cell[2] & 7) + 64 * (cell[1] & 7)) ?? -1;
    return rank < 0 ? -1 : brick!.firstFace + rank;
  });
}

/** With `SHOWN` for `member`, the light as shaders sample it. */
export function totalsOf(
  words: Uint32Array,
  faces: readonly number[],
  { sky, sun: sunColor }: BounceColors,
  member = GATHERED,
): Float32Array {
  const totals = new Float32Array(3 * faces.length);
  faces.forEach((face, at) => {
    if (face < 0) return;
    const colorAt = (word: number): Vec3 => bounceUnpack(words[face * FACE_WORDS + word]);
    const sun = multiply(add(colorAt(member + 1), scale(colorAt(DIRECT + 1), Number(member === GATHERED))), sunColor);
    totals.set([multiply(colorAt(member), sky), sun, colorAt(member + 2), colorAt(DIRECT + 2)].reduce(add), 3 * at);
  });
  return totals;
}
