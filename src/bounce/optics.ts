// What each block does to light that bounces: what it stops, passes, reflects and gives off.
import { constants } from '../../wgsl/bounce/field.wgsl';
import { FACES } from '../core/faces.js';
import { mix, saturate } from '../core/scalar.js';
import { scale, subtract, type Vec3 } from '../core/vector.js';
import { emits, isSolid, LEVEL_FALLOFF, radianceOfLevel, type Block, type ShapeBox } from '../world/block.js';
import { FaceTable, fillsCell, isDense, type FaceRect } from '../world/face-table.js';
import { meanLookOf } from '../world/mean-color.js';
import { SUBCELL } from '../world/quads.js';

/** Whiter walls than this would keep a lamp's light in a room for ever. */
const MAX_ALBEDO = 0.95;
/** A lamp that does not fill its cell shines from a cube of this side, with all its power. */
const BULB_SIDE = 0.375;
/** A leaf passes on this share of its own colour, and of this much white that glances between leaves. */
const LEAF_PASSES = 0.8;
const LEAF_GAPS = 0.15;
/** As in wgsl/renderer/caster.wgsl: glass of this alpha gives the light its full hue. */
const FULL_TINT_ALPHA = 0.45;
/** Water tints what enters it as glass of this alpha would, however deep it is. */
const WATER_ALPHA = 0.15;

export interface Optics {
  /** Whether it does anything to a ray. */
  readonly isMatter: boolean;
  /** A bit for each closed face, and `BLOCKS_RAYS`. */
  readonly traits: number;
  readonly boxes: readonly ShapeBox[];
  readonly tint: Vec3;
  readonly cover: number;
  /** By side, for a block whose faces are lit: the last two words of a face's key. */
  readonly faces?: readonly { readonly border: number; readonly inner: number; readonly albedo: number }[];
  readonly albedo: number;
  /** For an emitter. Without a `bulb` its whole faces shine. */
  readonly radiance?: Vec3;
  readonly bulb?: ShapeBox;
}

/** As `faceAt` in wgsl/bounce/field.wgsl reads it. */
export function packRect(side: number, depth: number, corners: readonly number[]): number {
  return corners.reduce((word, value, at) => word | (value << (12 + 5 * at)), side | (depth << 3));
}

/** The outermost of some rectangles stands for them all. */
function packOutermost(rects: readonly FaceRect[], side: number, isOnBorder: boolean): number {
  const outward = ({ depth, width, height }: FaceRect): number =>
    (side & 1 ? depth : -depth) + (width * height) / SUBCELL ** 2;
  const rect = rects.toSorted((a, b) => outward(b) - outward(a)).at(0);
  if (!rect) return 0;
  const lows = [rect.u, rect.v].map((value) => Math.floor(value / 16));
  const highs = [rect.u + rect.width, rect.v + rect.height].map((value) => Math.ceil(value / 16));
  return packRect(side, isOnBorder ? (side & 1) * SUBCELL : rect.depth, [...lows, ...highs]);
}

function tintOf(block: Block): Vec3 {
  const { color, cover } = meanLookOf(block, FACES.indexOf('+y'));
  const filtered = block.filter.map((cost) => LEVEL_FALLOFF ** Math.max(cost - 1, 0));
  if (block.shape.length === 0 || block.crossed || block.material === 'opaque') return filtered;
  if (block.material === 'cutout')
    return fillsCell(block)
      ? color.map((value) => (1 - cover) ** 2 + cover * (LEAF_GAPS + value) * LEAF_PASSES)
      : filtered;
  const alpha = block.material === 'water' ? WATER_ALPHA : cover;
  const hues = color.map((value) => mix(1, value / Math.max(...color, 1e-6), saturate(alpha / FULL_TINT_ALPHA)));
  return hues.map((hue, channel) => Math.min(hue * (1 - alpha ** 2), filtered[channel]));
}

function emissionOf(block: Block, isWhole: boolean): Pick<Optics, 'radiance' | 'bulb'> {
  const radiance = block.radiance ?? block.emission.map(radianceOfLevel);
  if (Math.max(...radiance) === 0) return {};
  if (isWhole) return { radiance };
  const shape = block.shape.length > 0 ? block.shape : [{ min: [0, 0, 0], max: [1, 1, 1] }];
  const low = [0, 1, 2].map((axis) => Math.min(...shape.map(({ min }) => min[axis])));
  const high = [0, 1, 2].map((axis) => Math.max(...shape.map(({ max }) => max[axis])));
  const [x, y, z] = subtract(high, low);
  const area = block.radiance ? (x * y + y * z + z * x) / 3 : 1;
  // High in its shape, as a flame is, and clear of the cell's walls, which it would otherwise only graze.
  const middle = low.map((start, axis) => mix(0.3, 0.7, mix(start, high[axis], axis === 1 ? 1 : 0.5)));
  const bulb = { min: middle.map((value) => value - BULB_SIDE / 2), max: middle.map((value) => value + BULB_SIDE / 2) };
  return { radiance: scale(radiance, area / BULB_SIDE ** 2), bulb };
}

function opticsOf(block: Block, id: number, table: FaceTable): Optics {
  const isLit =
    block.shape.length > 0 && !block.crossed && (block.material === 'opaque' || block.material === 'cutout');
  const blocksRays = isSolid(block) || (fillsCell(block) && block.material === 'opaque');
  const isLamp = emits(block) || Math.max(...(block.radiance ?? [0])) > 0;
  const closed = block.closedFaces.reduce((bits, face) => bits | (1 << FACES.indexOf(face)), 0);
  const boxes = isLit && !blocksRays && !isLamp && !fillsCell(block) && isDense(block) ? block.shape : [];
  const tint = isLamp ? [1, 1, 1] : tintOf(block);
  const albedos = FACES.map((_, side) => meanLookOf(block, side).color.map((value) => Math.min(value, MAX_ALBEDO)));
  const faces = albedos.map((albedo, side) => {
    const { rects } = table.faces[6 * id + side];
    return {
      border: packOutermost(
        rects.filter(({ onBorder }) => onBorder),
        side,
        true,
      ),
      inner: packOutermost(
        rects.filter(({ onBorder }) => !onBorder),
        side,
        blocksRays,
      ),
      albedo: albedo.reduceRight((word, value) => (word << 10) | Math.round(1023 * value), 0),
    };
  });
  return {
    isMatter: blocksRays || closed + boxes.length > 0 || Math.min(...tint) < 1,
    traits: blocksRays ? constants.BLOCKS_RAYS : closed,
    boxes,
    tint,
    cover: isLit && fillsCell(block) && !isLamp ? meanLookOf(block, FACES.indexOf('+y')).cover : 0,
    faces: isLit ? faces : undefined,
    albedo: isLit ? Math.max(...albedos.flat()) : 0,
    ...emissionOf(block, blocksRays),
  };
}

/** Keeps up with a palette. */
export class OpticsTable {
  /** By id. */
  readonly blocks: Optics[] = [];
  readonly faceTable = new FaceTable();

  update(palette: readonly Block[]): void {
    this.faceTable.update(palette);
    for (let id = this.blocks.length; id < palette.length; id++)
      this.blocks.push(opticsOf(palette[id], id, this.faceTable));
  }
}
