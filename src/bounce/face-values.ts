// Finds faces by name, and adds up their light, for `readFaces` on the GPU and in the twin.
import { FACE_LIGHT_BYTES, FACE_LIGHT_WORDS } from '../../wgsl/bounce/field.wgsl';
import { describeBox, holdsCell } from '../core/box.js';
import { checkArray, checkCell, checkChoice } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { FACES, type Face } from '../core/faces.js';
import { checkFields } from '../core/fields.js';
import { add, multiply, type Vec3 } from '../core/vector.js';
import { bitOf, CELLS } from './cells.js';
import type { BounceColors } from './options.js';
import { bounceUnpack } from './packing.js';
import type { BouncePlanner } from './planner.js';

export interface BlockFace {
  readonly cell: Vec3;
  readonly face: Face;
}

/** The words of a `FaceLight`, and where its members start. */
export const FACE_WORDS = /* @__PURE__ */ (() => FACE_LIGHT_BYTES / 4)();
export const AT = FACE_LIGHT_WORDS;

/** -1 for a face that is not exposed. */
export function numbersOf(faces: readonly BlockFace[], { window, bounds }: BouncePlanner): number[] {
  return checkArray('faces', faces).map((named, at) => {
    const cell = checkCell(
      `faces[${at}].cell`,
      checkFields(`faces[${at}]`, named, { cell: 'other', face: 'string' }).cell,
    );
    const side = FACES.indexOf(checkChoice(`faces[${at}].face`, named.face, FACES));
    if (!holdsCell(bounds, cell))
      throw invalidArgument(`faces[${at}].cell`, cell, `within the bounds, ${describeBox(bounds)}`);
    const brick = window.held.at(cell[0], cell[1], cell[2]);
    const rank = brick?.contents?.names.indexOf(CELLS * side + bitOf(cell[0], cell[1], cell[2])) ?? -1;
    return rank < 0 ? -1 : brick!.firstFace + rank;
  });
}

/** With `isAsShown`, the light as shaders sample it: blurred, and without the sun's direct light. */
export function totalsOf(
  words: Uint32Array,
  faces: readonly number[],
  { sky, sun }: BounceColors,
  isAsShown = false,
): Float32Array {
  const totals = new Float32Array(3 * faces.length);
  faces.forEach((face, at) => {
    if (face < 0) return;
    const sumOf = (...members: number[]): Vec3 =>
      members.map((member) => bounceUnpack(words[face * FACE_WORDS + member])).reduce(add);
    const [ofSky, ofSun, ofLamps] = isAsShown
      ? [sumOf(AT.shown), sumOf(AT.shown + 1), sumOf(AT.shown + 2, AT.direct + 2, AT.movingShown)]
      : [
          sumOf(AT.bounced, AT.direct),
          sumOf(AT.bounced + 1, AT.direct + 1),
          sumOf(AT.bounced + 2, AT.direct + 2, AT.movingBounced),
        ];
    totals.set(add(add(multiply(ofSky, sky), multiply(ofSun, sun)), ofLamps), 3 * at);
  });
  return totals;
}
