// What each block looks like from each side, in the form that the mesher merges.
import { CUBE, isSolid, type Block, type BlockMaterial, type ShapeBox } from './block.js';
import { coversSide } from './facets.js';
import { extendTable } from './id-table.js';
import { alphaOf } from './picture.js';
import { QUAD_CROSSED, QUAD_GROUPS, QUAD_LIT_FROM_WITHIN, SUBCELL } from './quads.js';
import { standInOf } from './stand-in-boxes.js';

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
  /** Whether equal neighbours can share the rectangles. */
  readonly mergesU: boolean;
  readonly mergesV: boolean;
  /** The group of a mesh that its quads go into: see `QUAD_GROUPS`. */
  readonly group: number;
  /** The flags of the quads that do not lie on the border. */
  readonly innerFlags: number;
}

/** Bits of `FaceTable.flags`. */
export const FaceFlag = { border: 1, inner: 2, hidesNeighbour: 4, hiddenByItself: 8, standsInWater: 16 } as const;

/**
 * Bits of `FaceTable.kinds`. They lie a byte apart, so that eight cells add up to four masks at once.
 * `byCell` is for what `CellMesher` has a hand in: models, fluids, and blocks that stand in water.
 */
export const BlockKind = { drawn: 1, opaqueCube: 1 << 8, waterCube: 1 << 16, byCell: 1 << 24 } as const;

/** Crossed planes show both sides, as cut-outs do. */
export const drawnAs = (block: Block): BlockMaterial => (block.crossed ? 'cutout' : block.material);

export const fillsCell = ({ shape, crossed, model }: Block): boolean =>
  !crossed && !model && shape.some(({ min, max }) => Math.max(...min) === 0 && Math.min(...max) === 1);

/** A fluid is a cube but at its surface. A model's boxes are drawn only where the bounds cut it, and bounce light. */
function boxesOf(block: Block): readonly ShapeBox[] {
  if (block.model) return standInOf(block).boxes;
  return block.fluid === undefined ? block.shape : [CUBE];
}

/** Whether a block hides most of what is behind its faces. */
export function isDense({ material, alpha, textures }: Block): boolean {
  if (material !== 'cutout') return material === 'opaque';
  return Object.values(textures).every((picture) => alpha * alphaOf(picture).cover >= 0.5);
}

/** Blocks with the same look show no face between them: two kinds of water, or of leaves. */
function lookOf(block: Block, id: number): string {
  const { material, color, alpha, textures, model, fluid, ior } = block;
  const shape = boxesOf(block);
  if (model) return String(id);
  if (fluid !== undefined && material !== 'water') return JSON.stringify([fluid]);
  if (material === 'water' || (material === 'cutout' && isDense(block))) return JSON.stringify([material, shape]);
  return material === 'glass' && Object.keys(textures).length === 0
    ? JSON.stringify([shape, color, alpha, ior])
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

function faceOf(block: Block, face: number): BlockFace {
  const [shape, { crossed }, material] = [boxesOf(block), block, drawnAs(block)];
  const rects = crossed ? crossedRects(shape, face) : shape.map((box) => rectOf(box, face));
  // Glass is put in order cell by cell.
  const merges = !crossed && material !== 'glass';
  return {
    rects,
    mergesU: merges && rects.every(({ width }) => width === SUBCELL),
    mergesV: merges && rects.every(({ height }) => height === SUBCELL),
    group: material === 'opaque' ? face : QUAD_GROUPS[material],
    innerFlags: (isSolid(block) ? 0 : QUAD_LIT_FROM_WITHIN) | (crossed ? QUAD_CROSSED : 0),
  };
}

function flagsOf(block: Block, face: number, { rects }: BlockFace, opposite: BlockFace): number {
  const border = rects.filter(({ onBorder }) => onBorder);
  const isWhole = border.some(({ width, height }) => width === SUBCELL && height === SUBCELL);
  const meetsItself = border.every((rect) => opposite.rects.some((other) => covers(other, rect)));
  const hides = block.model
    ? coversSide(block, face)
    : isWhole && drawnAs(block) === 'opaque' && block.fluid === undefined;
  return (
    (border.length > 0 ? FaceFlag.border : 0) |
    (border.length < rects.length ? FaceFlag.inner : 0) |
    (hides ? FaceFlag.hidesNeighbour : 0) |
    (meetsItself ? FaceFlag.hiddenByItself : 0) |
    (block.standsIn === undefined ? 0 : FaceFlag.standsInWater)
  );
}

function kindOf(block: Block): number {
  if (block.model) return BlockKind.drawn | BlockKind.byCell;
  if (block.fluid !== undefined)
    return BlockKind.drawn | BlockKind.byCell | (block.material === 'water' ? BlockKind.waterCube : 0);
  if (block.standsIn !== undefined) return BlockKind.drawn | BlockKind.byCell;
  if (block.shape.length === 0) return 0;
  const cube = block.shape.length === 1 && fillsCell(block) ? block.material : undefined;
  return BlockKind.drawn | (cube === 'opaque' ? BlockKind.opaqueCube : cube === 'water' ? BlockKind.waterCube : 0);
}

/** Keeps up with a palette. */
export class FaceTable {
  /** By `id * 6 + face`. */
  readonly faces: BlockFace[] = [];
  /** By `id * 6 + face`. */
  flags = new Uint8Array(0);
  /** By id. */
  kinds = new Int32Array(0);
  /** By id: the first that looks just the same. No face shows between two kinds of the same water. */
  looksLike = new Uint16Array(0);
  /** By id: the water that it stands in, or else itself. */
  fillings = new Uint16Array(0);
  hasFluids = false;
  hasBlocksInWater = false;
  readonly #firstIds = new Map<string, number>();

  /** Whether the block `next` hides the face of `id` that lies against it. */
  hides(next: number, id: number, face: number): boolean {
    const { flags, looksLike } = this;
    const facing = flags[6 * next + (face ^ 1)];
    if (facing & FaceFlag.hidesNeighbour) return true;
    const isAlike =
      looksLike[next] === looksLike[id] ||
      ((facing & FaceFlag.standsInWater) !== 0 && looksLike[this.fillings[next]] === looksLike[id]);
    return isAlike && (flags[6 * id + face] & FaceFlag.hiddenByItself) !== 0;
  }

  update(palette: readonly Block[]): void {
    if (palette.length === this.kinds.length) return;
    const { faces } = this;
    const flags = new Uint8Array(6 * palette.length);
    flags.set(this.flags);
    for (let id = this.kinds.length; id < palette.length; id++) {
      this.hasFluids ||= palette[id].fluid !== undefined;
      this.hasBlocksInWater ||= palette[id].standsIn !== undefined;
      for (let face = 0; face < 6; face++) faces.push(faceOf(palette[id], face));
      for (let at = 6 * id; at < faces.length; at++)
        flags[at] = flagsOf(palette[id], at - 6 * id, faces[at], faces[at ^ 1]);
    }
    this.flags = flags;
    this.kinds = extendTable(this.kinds, palette, kindOf);
    this.fillings = extendTable(this.fillings, palette, (block, id) => block.standsIn ?? id);
    this.looksLike = extendTable(this.looksLike, palette, (block, id) => {
      const look = lookOf(block, id);
      return this.#firstIds.get(look) ?? this.#firstIds.set(look, id).get(look)!;
    });
  }
}
