// The boxes of the shapes that stop rays, as wgsl/grid/walk.wgsl and its twin read them.
import type { Vec3 } from '../core/vector.js';
import { emits, type Block } from '../world/block.js';
import { isDense } from '../world/face-table.js';
import { SUBCELL } from '../world/quads.js';

/** A corner's coordinates run from 0 to 256 inclusive. */
const CORNER_BITS = 9;

/** Closed faces already stand for their block's shape, and a lamp's light starts inside its own. */
export const hasShadingShape = (block: Block): boolean =>
  block.shape.length > 0 && !block.crossed && block.closedFaces.length === 0 && !emits(block) && isDense(block);

const packCorner = (corner: Vec3): number =>
  corner.reduceRight((word, value) => (word << CORNER_BITS) | Math.round(value * SUBCELL), 0);

/** One coordinate of a packed corner, in 256ths of a cell. */
export const cornerAlong = (word: number, axis: number): number =>
  (word >> (CORNER_BITS * axis)) & ((1 << CORNER_BITS) - 1);

/** Words `id` and `id + 1` say where a block's boxes start and end. A box is two words: its low and its high corner. */
export function packShapes(palette: readonly Block[]): Int32Array<ArrayBuffer> {
  const starts = [palette.length + 1];
  const corners: number[] = [];
  for (const block of palette) {
    for (const { min, max } of hasShadingShape(block) ? block.shape : [])
      corners.push(packCorner(min), packCorner(max));
    starts.push(starts[0] + corners.length);
  }
  return Int32Array.from(starts.concat(corners));
}
