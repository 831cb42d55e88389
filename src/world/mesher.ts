// Greedy meshing: in each slice, equal visible faces grow into the widest, then tallest, rectangle.
import type { Vec3 } from '../core/vector.js';
import { FaceFlag, SUBCELL, type FaceTable } from './face-table.js';

/**
 * A quad is four words, measured in `SUBCELL` steps from its mesh's origin:
 * `x | y << 16`, `z | face << 16 | flags`, `width | height << 16`, and the block id.
 */
export const QUAD_WORDS = 4;
/** The quad lies inside its cell, and takes that cell's light instead of its neighbour's. */
export const QUAD_LIT_FROM_WITHIN = 1 << 19;
/** The quad closes a cut through solid ground at the edge of the drawn box. */
export const QUAD_CUT = 1 << 20;
/** The quad is drawn turned by 45° about its upright middle, onto a diagonal of its box. */
export const QUAD_CROSSED = 1 << 21;
/** Groups 0 to 5 hold the opaque quads by face, and these the others. */
export const QUAD_GROUPS = { cutout: 6, water: 7, glass: 8 } as const;

export interface Mesh {
  readonly quads: Uint32Array<ArrayBuffer>;
  /** The first quad of each group, then the total. */
  readonly groupStarts: readonly number[];
}

export interface MeshInput {
  /** The ids of a box of at most 32³ cells, and of one cell more on every side. */
  readonly ids: Uint16Array;
  readonly size: Vec3;
  /** A bit for each side of the box at which the drawn world ends. */
  readonly cutSides: number;
  /** The longest side of a quad, in cells. */
  readonly maxSide: number;
}

// A slice's mask holds 0, or an id with these bits.
const SHOWS_BORDER = 1 << 16;
const SHOWS_INNER = 1 << 17;
const IS_CUT = 1 << 18;

const mask = /* @__PURE__ */ new Int32Array(32 * 32);

/** Fills `mask` for one slice, and returns whether anything in it is visible. */
function findVisibleFaces(
  { ids, size, cutSides }: MeshInput,
  { flags, looksLike }: FaceTable,
  face: number,
  slice: number,
): boolean {
  const strides = [1, (size[0] + 2) * (size[2] + 2), size[0] + 2];
  const axis = face >> 1;
  const [strideU, strideV, sizeU, sizeV] = [
    strides[(axis + 1) % 3],
    strides[(axis + 2) % 3],
    size[(axis + 1) % 3],
    size[(axis + 2) % 3],
  ];
  const ahead = face & 1 ? strides[axis] : -strides[axis];
  const atCut = (cutSides >> face) & 1 && slice === (face & 1) * (size[axis] - 1);
  let any = 0;
  for (let v = 0; v < sizeV; v++) {
    for (let u = 0, cell = (slice + 1) * strides[axis] + (v + 1) * strideV + strideU; u < sizeU; u++, cell += strideU) {
      const id = ids[cell];
      const own = flags[6 * id + face];
      let shows = own & FaceFlag.inner ? SHOWS_INNER : 0;
      if (own & FaceFlag.border) {
        const next = ids[cell + ahead];
        const hidden =
          flags[6 * next + (face ^ 1)] & FaceFlag.hidesNeighbour ||
          (looksLike[next] === looksLike[id] && own & FaceFlag.hiddenByItself);
        if (!hidden) shows |= SHOWS_BORDER;
        else if (atCut) shows |= SHOWS_BORDER | IS_CUT;
      }
      mask[32 * v + u] = shows === 0 ? 0 : shows | id;
      any |= shows;
    }
  }
  return any !== 0;
}

/** Takes the rectangle of equal keys that starts at (u, v) out of `mask`, and returns its size. */
function takeRectangle(u: number, v: number, maxWidth: number, maxHeight: number): [number, number] {
  const start = 32 * v + u;
  const key = mask[start];
  let width = 1;
  while (width < maxWidth && mask[start + width] === key) width++;
  let height = 1;
  for (; height < maxHeight; height++) {
    let equal = 0;
    while (equal < width && mask[start + 32 * height + equal] === key) equal++;
    if (equal < width) break;
  }
  for (let row = 0; row < height; row++) mask.fill(0, start + 32 * row, start + 32 * row + width);
  return [width, height];
}

function mergeSlice(
  { size, maxSide }: MeshInput,
  table: FaceTable,
  face: number,
  slice: number,
  groups: number[][],
): void {
  const [axis, axisU, axisV] = [0, 1, 2].map((turn) => ((face >> 1) + turn) % 3);
  const corner = [0, 0, 0];
  for (let v = 0; v < size[axisV]; v++) {
    for (let u = 0; u < size[axisU]; u++) {
      const key = mask[32 * v + u];
      if (key === 0) continue;
      const id = key & 0xffff;
      const { rects, mergesU, mergesV } = table.faces[6 * id + face];
      const material = table.materials[id];
      // Glass is put in order cell by cell.
      const longest = material === 'glass' ? 1 : maxSide;
      const [width, height] = takeRectangle(
        u,
        v,
        mergesU ? Math.min(longest, size[axisU] - u) : 1,
        mergesV ? Math.min(longest, size[axisV] - v) : 1,
      );
      for (const rect of rects) {
        if (!(key & (rect.onBorder ? SHOWS_BORDER : SHOWS_INNER))) continue;
        corner[axis] = slice * SUBCELL + rect.depth;
        corner[axisU] = u * SUBCELL + rect.u;
        corner[axisV] = v * SUBCELL + rect.v;
        const within = !rect.onBorder && !table.opaqueToLight[id];
        const flags =
          (within ? QUAD_LIT_FROM_WITHIN : 0) |
          (rect.onBorder && key & IS_CUT ? QUAD_CUT : 0) |
          (table.crossed[id] ? QUAD_CROSSED : 0);
        groups[material === 'opaque' ? face : QUAD_GROUPS[material]].push(
          corner[0] | (corner[1] << 16),
          corner[2] | (face << 16) | flags,
          ((width - 1) * SUBCELL + rect.width) | (((height - 1) * SUBCELL + rect.height) << 16),
          id,
        );
      }
    }
  }
}

export function meshBlocks(input: MeshInput, table: FaceTable): Mesh {
  const groups = Array.from({ length: QUAD_GROUPS.glass + 1 }, (): number[] => []);
  for (let face = 0; face < 6; face++) {
    for (let slice = 0; slice < input.size[face >> 1]; slice++) {
      if (findVisibleFaces(input, table, face, slice)) mergeSlice(input, table, face, slice, groups);
    }
  }
  const groupStarts = [0];
  for (const group of groups) groupStarts.push(groupStarts.at(-1)! + group.length / QUAD_WORDS);
  const quads = new Uint32Array(groupStarts.at(-1)! * QUAD_WORDS);
  groups.forEach((group, index) => quads.set(group, groupStarts[index] * QUAD_WORDS));
  return { quads, groupStarts };
}

export interface Quad {
  readonly face: number;
  readonly id: number;
  readonly flags: number;
  /** In cells from the mesh's origin. They are equal along the face's axis. */
  readonly min: Vec3;
  readonly max: Vec3;
}

export function unpackQuad(quads: Uint32Array, index: number): Quad {
  const at = index * QUAD_WORDS;
  const face = (quads[at + 1] >> 16) & 7;
  const min = [(quads[at] & 0xffff) / SUBCELL, (quads[at] >>> 16) / SUBCELL, (quads[at + 1] & 0xffff) / SUBCELL];
  const max = [...min];
  max[((face >> 1) + 1) % 3] += (quads[at + 2] & 0xffff) / SUBCELL;
  max[((face >> 1) + 2) % 3] += (quads[at + 2] >>> 16) / SUBCELL;
  return {
    face,
    id: quads[at + 3] & 0xffff,
    flags: quads[at + 1] & (QUAD_LIT_FROM_WITHIN | QUAD_CUT | QUAD_CROSSED),
    min,
    max,
  };
}
