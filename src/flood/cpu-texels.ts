// A wrap-around window of texels on the CPU, indexed `y + sy * (x + sx * z)`, and the pieces that keep a copy of it current.
import { boxVolume, describeBox, holdsCell, wrapCell, type Box } from '../core/box.js';
import { checkCell } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { modulo } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { TEXEL_CLOSED_SHIFT, TEXEL_SOLID, TRAIT_SPECIAL } from './layout.js';

export const TEXEL_CLOSED = 63 << TEXEL_CLOSED_SHIFT;
/** The bits that a shader sees. Those above are the twin's own. */
export const SHADER_BITS = 2 * TEXEL_SOLID - 1;
/** The cell's block has `TRAIT_SPECIAL`. The queues look up no other block. */
export const TEXEL_SPECIAL = 1 << 23;

/** The flags of a block's texel, from the first word of `packBlockLight`. */
export const texelFlags = (traits: number): number =>
  (traits & TEXEL_SOLID) | (traits & TRAIT_SPECIAL ? TEXEL_SPECIAL | (traits & TEXEL_CLOSED) : 0);

export interface FloodPiece {
  /** It does not wrap round. */
  readonly box: Box;
  /** Indexed `y + sy * (x + sx * z)`. */
  readonly texels: Uint32Array<ArrayBuffer>;
}

export interface FloodUpdate {
  /** The bounds and their halo. */
  readonly window: Box;
  readonly pieces: readonly FloodPiece[];
}

/** Checks the argument of `lightAt`. */
export function checkCellIn(bounds: Box, cell: Vec3): Vec3 {
  if (holdsCell(bounds, checkCell('cell', cell))) return cell;
  throw invalidArgument('cell', cell, `within the bounds, ${describeBox(bounds)}`);
}

/** Where a cell lies among the texels of a window of this size. */
export function texelIndex(size: Vec3, x: number, y: number, z: number): number {
  return modulo(y, size[1]) + size[1] * (modulo(x, size[0]) + size[0] * modulo(z, size[2]));
}

/**
 * Visits the runs of texels that lie together both in a window and in a piece of it, with the start of each in both. A
 * run is a column, or a row of whole columns.
 */
function forEachRun(
  windowSize: Vec3,
  box: Box,
  visit: (inWindow: number, inPiece: number, length: number) => void,
): void {
  const [firstX, firstY, firstZ] = new Int32Array(wrapCell(box.origin, windowSize));
  const [width, height, depth] = new Int32Array(box.size);
  const [windowWidth, windowHeight] = new Int32Array(windowSize);
  const columns = height === windowHeight ? width : 1;
  for (let z = 0; z < depth; z++) {
    const row = firstY + windowHeight * (firstX + windowWidth * (firstZ + z));
    for (let x = 0; x < width; x += columns) visit(row + x * windowHeight, height * (x + width * z), height * columns);
  }
}

/** Copies a box that does not wrap round out of a window. */
export function readPiece(
  from: Int32Array,
  windowSize: Vec3,
  box: Box,
  texels = new Uint32Array(boxVolume(box)),
): FloodPiece {
  forEachRun(windowSize, box, (inWindow, inPiece, length) => {
    for (let at = 0; at < length; at++) texels[inPiece + at] = from[inWindow + at] & SHADER_BITS;
  });
  return { box, texels };
}

/** Copies a piece into a window of levels. Storing in 16 bits drops the flags. */
export function writePiece(levels: Uint16Array, windowSize: Vec3, { box, texels }: FloodPiece): void {
  forEachRun(windowSize, box, (inWindow, inPiece, length) =>
    levels.set(texels.subarray(inPiece, inPiece + length), inWindow),
  );
}
