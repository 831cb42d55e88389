// The boxes that a mesh's quads take up. They are mostly far smaller than its chunk, which is half air or half rock.
import { boxBetween, joinBoxes, NOWHERE, type Box } from '../core/box.js';
import type { ChunkMesh } from '../world/chunk-meshes.js';
import { QUAD_GROUPS, QUAD_WORDS, SUBCELL } from '../world/quads.js';

/** In cells. A model may reach out of its cell, a plant turns and sways, and a facet's quad does not span its cell. */
const MARGIN = 2;
/** Opaque quads only grow a little, to close cracks. */
const CRACK_MARGIN = 0.25;

export interface Extents {
  readonly all: Box;
  readonly water: Box | undefined;
  readonly glass: Box | undefined;
}

function extentOf({ quads, groupStarts, box }: ChunkMesh, firstGroup: number, endGroup: number): Box | undefined {
  const end = QUAD_WORDS * groupStarts[endGroup];
  if (groupStarts[firstGroup] === groupStarts[endGroup]) return undefined;
  const low = Int32Array.of(0xffff, 0xffff, 0xffff);
  const high = new Int32Array(3);
  for (let at = QUAD_WORDS * groupStarts[firstGroup]; at < end; at += QUAD_WORDS) {
    const x = quads[at] & 0xffff;
    const y = quads[at] >>> 16;
    const z = quads[at + 1] & 0xffff;
    const axis = (quads[at + 1] >> 17) & 3;
    const width = quads[at + 2] & 0xffff;
    const height = quads[at + 2] >>> 16;
    low[0] = Math.min(low[0], x);
    low[1] = Math.min(low[1], y);
    low[2] = Math.min(low[2], z);
    high[0] = Math.max(high[0], x + (axis === 2 ? width : axis === 1 ? height : 0));
    high[1] = Math.max(high[1], y + (axis === 0 ? width : axis === 2 ? height : 0));
    high[2] = Math.max(high[2], z + (axis === 1 ? width : axis === 0 ? height : 0));
  }
  const margin = endGroup <= QUAD_GROUPS.cutout ? CRACK_MARGIN : MARGIN;
  return boxBetween(
    box.origin.map((start, axis) => start + low[axis] / SUBCELL - margin),
    box.origin.map((start, axis) => start + high[axis] / SUBCELL + margin),
  );
}

const known = new WeakMap<ChunkMesh, Extents>();

export function extentsOf(mesh: ChunkMesh): Extents {
  let extents = known.get(mesh);
  if (!extents) {
    const [cutout, water, glass, model] = Object.values(QUAD_GROUPS).map((group) => extentOf(mesh, group, group + 1));
    const boxes = [extentOf(mesh, 0, QUAD_GROUPS.cutout), cutout, water, glass, model].filter(
      (box) => box !== undefined,
    );
    extents = { all: boxes.reduce<Box | undefined>(joinBoxes, undefined) ?? NOWHERE, water, glass };
    known.set(mesh, extents);
  }
  return extents;
}
