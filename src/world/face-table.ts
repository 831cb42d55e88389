// What each block looks like from each side, in the form that the mesher merges.
import { isSolid, type Block, type BlockMaterial, type ShapeBox } from './block.js';
import { alphaOf } from './picture.js';

/** Quads measure in this many steps per cell. */
export const SUBCELL = 256;

/** One rectangle of a block's surface, in steps. For a face on axis a, u is axis (a + 1) % 3 and v is (a + 2) % 3. */
export interface FaceRect {
  readonly depth: number;
  readonly u: number;
  readonly v: number;
  readonly width: number;
  readonly height: number;
  /** Whether it lies on the cell's border, where a neighbour can hide it. */
  readonly onBorder: boolean;
}

export interface BlockFace {
  readonly rects: readonly FaceRect[];
  /** Whether the rectangles span the cell, so that equal neighbours can share them. */
  readonly mergesU: boolean;
  readonly mergesV: boolean;
}

/** Bits of `FaceTable.flags`. */
export const FaceFlag = { border: 1, inner: 2, hidesNeighbour: 4, hiddenByItself: 8 } as const;

/** Arrays by `id * 6 + face`, except the last four, which are by id. Plain data, fit for a worker. */
export interface FaceTable {
  readonly faces: readonly BlockFace[];
  readonly flags: Uint8Array;
  readonly materials: readonly BlockMaterial[];
  readonly crossed: readonly boolean[];
  readonly opaqueToLight: readonly boolean[];
  /** The first id that looks just the same. No face shows between two kinds of the same water. */
  readonly looksLike: Uint16Array;
}

/** Crossed planes show both sides, as cut-outs do. */
export const drawnAs = (block: Block): BlockMaterial => (block.crossed ? 'cutout' : block.material);

/** Whether a block hides most of what is behind its faces. */
export function isDense({ material, alpha, textures }: Block): boolean {
  if (material !== 'cutout') return material === 'opaque';
  return Object.values(textures).every((picture) => alpha * alphaOf(picture).cover >= 0.5);
}

/** Blocks with the same look show no face between them: two kinds of water, or of leaves. */
function lookOf(block: Block, id: number): string {
  const { material, shape, color, alpha, textures } = block;
  if (material === 'water' || (material === 'cutout' && isDense(block))) return JSON.stringify([material, shape]);
  return material === 'glass' && Object.keys(textures).length === 0
    ? JSON.stringify([shape, color, alpha])
    : String(id);
}

function rectOf(box: ShapeBox, face: number): FaceRect {
  const min = box.min.map((value) => Math.min(Math.round(value * SUBCELL), SUBCELL - 1));
  const max = box.max.map((value, axis) => Math.max(Math.round(value * SUBCELL), min[axis] + 1));
  const [axis, u, v] = [0, 1, 2].map((turn) => ((face >> 1) + turn) % 3);
  const depth = face & 1 ? max[axis] : min[axis];
  return {
    depth,
    u: min[u],
    v: min[v],
    width: max[u] - min[u],
    height: max[v] - min[v],
    onBorder: depth === (face & 1) * SUBCELL,
  };
}

/** One plane across x and one across z, through the middle of each box. The shader turns them onto its diagonals. */
function crossedRects(shape: readonly ShapeBox[], face: number): FaceRect[] {
  if (face !== 1 && face !== 5) return [];
  return shape.map((box) => ({
    ...rectOf(box, face),
    depth: (rectOf(box, face).depth + rectOf(box, face ^ 1).depth) >> 1,
    onBorder: false,
  }));
}

function covers(outer: FaceRect, inner: FaceRect): boolean {
  const coversU = outer.u <= inner.u && outer.u + outer.width >= inner.u + inner.width;
  return outer.onBorder && coversU && outer.v <= inner.v && outer.v + outer.height >= inner.v + inner.height;
}

export function buildFaceTable(palette: readonly Block[]): FaceTable {
  const materials = palette.map(drawnAs);
  const faces = palette.flatMap(({ shape, crossed }) =>
    [0, 1, 2, 3, 4, 5].map((face): BlockFace => {
      if (crossed) return { rects: crossedRects(shape, face), mergesU: false, mergesV: false };
      const rects = shape.map((box) => rectOf(box, face));
      return {
        rects,
        mergesU: rects.every(({ width }) => width === SUBCELL),
        mergesV: rects.every(({ height }) => height === SUBCELL),
      };
    }),
  );
  const flags = Uint8Array.from(faces, ({ rects }, index) => {
    const border = rects.filter(({ onBorder }) => onBorder);
    const isWhole = border.some(({ width, height }) => width === SUBCELL && height === SUBCELL);
    const meetsItself = border.every((rect) => faces[index ^ 1].rects.some((opposite) => covers(opposite, rect)));
    return (
      (border.length > 0 ? FaceFlag.border : 0) |
      (border.length < rects.length ? FaceFlag.inner : 0) |
      (isWhole && materials[Math.floor(index / 6)] === 'opaque' ? FaceFlag.hidesNeighbour : 0) |
      (meetsItself ? FaceFlag.hiddenByItself : 0)
    );
  });
  const opaqueToLight = palette.map(isSolid);
  const firstIds = new Map<string, number>();
  const looksLike = Uint16Array.from(palette, (block, id) => {
    const look = lookOf(block, id);
    return firstIds.get(look) ?? firstIds.set(look, id).get(look)!;
  });
  return { faces, flags, materials, crossed: palette.map(({ crossed }) => crossed), opaqueToLight, looksLike };
}
