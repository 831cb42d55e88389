// The boxes that a mesh's quads take up. They are mostly far smaller than its chunk, which is half air or half rock.
import { boxBetween, growBox, joinBoxes, NOWHERE, type Box } from '../core/box.js';
import type { ChunkMesh } from '../world/chunk-meshes.js';
import { QUAD_CROSSED, QUAD_FACET, QUAD_GROUPS, QUAD_SLOPE, QUAD_WORDS, SUBCELL } from '../world/quads.js';

/** In cells. Quads grow a little, to close cracks. */
const MARGIN = 0.25;
/** These may lie anywhere in their cell and half a cell beyond it, wherever in it their quad is. */
const LOOSE_QUADS = QUAD_CROSSED | QUAD_FACET | QUAD_SLOPE;
const LOOSE_MARGIN = 1.5 * SUBCELL;

export interface Extents {
  readonly all: Box;
  readonly water: Box | undefined;
  readonly glass: Box | undefined;
}

function extentOf({ quads, groupStarts, box }: ChunkMesh, firstGroup: number, endGroup: number): Box | undefined {
  const [start, end] = [QUAD_WORDS * groupStarts[firstGroup], QUAD_WORDS * groupStarts[endGroup]];
  if (start === end) return undefined;
  const low = Int32Array.of(0xffff, 0xffff, 0xffff);
  const high = new Int32Array(3);
  for (let at = start; at < end; at += QUAD_WORDS) {
    const x = quads[at] & 0xffff;
    const y = quads[at] >>> 16;
    const z = quads[at + 1] & 0xffff;
    const axis = (quads[at + 1] >> 17) & 3;
    const width = quads[at + 2] & 0xffff;
    const height = quads[at + 2] >>> 16;
    const margin = quads[at + 1] & LOOSE_QUADS ? LOOSE_MARGIN : 0;
    low[0] = Math.min(low[0], x - margin);
    low[1] = Math.min(low[1], y - margin);
    low[2] = Math.min(low[2], z - margin);
    high[0] = Math.max(high[0], x + margin + (axis === 2 ? width : axis === 1 ? height : 0));
    high[1] = Math.max(high[1], y + margin + (axis === 0 ? width : axis === 2 ? height : 0));
    high[2] = Math.max(high[2], z + margin + (axis === 1 ? width : axis === 0 ? height : 0));
  }
  const inWorld = (steps: Int32Array): number[] => box.origin.map((origin, axis) => origin + steps[axis] / SUBCELL);
  return growBox(boxBetween(inWorld(low), inWorld(high)), MARGIN);
}

const known = new WeakMap<ChunkMesh, Extents>();

export function extentsOf(mesh: ChunkMesh): Extents {
  let extents = known.get(mesh);
  if (!extents) {
    const { water: waterGroup, glass: glassGroup, model: modelGroup } = QUAD_GROUPS;
    const [water, glass, model] = [waterGroup, glassGroup, modelGroup].map((group) => extentOf(mesh, group, group + 1));
    const boxes = [extentOf(mesh, 0, waterGroup), water, glass, model].filter((box) => box !== undefined);
    extents = { all: boxes.reduce<Box | undefined>(joinBoxes, undefined) ?? NOWHERE, water, glass };
    known.set(mesh, extents);
  }
  return extents;
}
