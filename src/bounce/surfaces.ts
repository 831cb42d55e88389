// What each block's faces reflect and give off in bounced light. What it does to a ray is in grid/optics.ts.
import { constants } from '../../wgsl/bounce/small_lamp.wgsl';
import { FACES } from '../core/faces.js';
import { mix } from '../core/scalar.js';
import { scale, subtract, type Vec3 } from '../core/vector.js';
import { opticsIn, type Optics } from '../grid/optics.js';
import { CUBE, radianceOfLevel, type Block, type ShapeBox } from '../world/block.js';
import { FaceTable, type FaceRect } from '../world/face-table.js';
import { meanLookOf } from '../world/mean-color.js';
import { SUBCELL } from '../world/quads.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { brightnessOf } from './emitter-tree.js';

/** Whiter walls than this would keep a lamp's light in a room for ever. */
const MAX_ALBEDO = 0.95;
const { BULB_SIDE } = constants;

/** The `closedFaces` of a solid block. */
export const ALL_CLOSED = 0b111111;

export interface Surfaces {
  /** Whether it does anything to a ray. */
  readonly isMatter: boolean;
  /** Whether a brick that lies amid it has no face and no emitter. */
  readonly isPlain: boolean;
  /** A bit for each face that no light crosses. */
  readonly closedFaces: number;
  /** By side, for a block whose faces are lit: the last two words of a face's key. */
  readonly faces?: readonly { readonly border: number; readonly inner: number; readonly albedo: number }[];
  readonly albedo: number;
  /** For an emitter. Without a `bulb` its whole faces shine. */
  readonly radiance?: Vec3;
  readonly bulb?: ShapeBox;
  /** The sum of its light over all faces, if nothing covers it. */
  readonly flux: number;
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

function emissionOf(block: Block, isWhole: boolean): Pick<Surfaces, 'radiance' | 'bulb' | 'flux'> {
  const radiance = block.radiance ?? block.emission.map(radianceOfLevel);
  if (Math.max(...radiance) === 0) return { radiance: undefined, bulb: undefined, flux: 0 };
  const flux = 6 * brightnessOf(radiance);
  if (isWhole) return { radiance, bulb: undefined, flux };
  const shape = block.shape.length > 0 ? block.shape : [CUBE];
  const low = [0, 1, 2].map((axis) => Math.min(...shape.map(({ min }) => min[axis])));
  const high = [0, 1, 2].map((axis) => Math.max(...shape.map(({ max }) => max[axis])));
  const [x, y, z] = subtract(high, low);
  const area = block.radiance ? (x * y + y * z + z * x) / 3 : 1;
  // High in its shape, as a flame is, and clear of the cell's walls, which it would otherwise only graze.
  const place = low.map((start, axis) => mix(0.3, 0.7, mix(start, high[axis], axis === 1 ? 1 : 0.5)));
  const middle = place.map((value) => Math.round(16 * value) / 16);
  const bulb = { min: middle.map((value) => value - BULB_SIDE / 2), max: middle.map((value) => value + BULB_SIDE / 2) };
  return { radiance: scale(radiance, area / BULB_SIDE ** 2), bulb, flux: area * flux };
}

function surfacesOf(block: Block, { isMatter, isSolid }: Optics, id: number, table: FaceTable): Surfaces {
  const isLit =
    block.shape.length > 0 && !block.crossed && (block.material === 'opaque' || block.material === 'cutout');
  const closed = block.closedFaces.reduce((bits, face) => bits | (1 << FACES.indexOf(face)), 0);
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
        isSolid,
      ),
      albedo: albedo.reduceRight((word, value) => (word << 10) | Math.round(1023 * value), 0),
    };
  });
  const emission = emissionOf(block, isSolid);
  const showsFaces = isLit && faces.some(({ border, inner }, side) => inner || (border && !table.hides(id, id, side)));
  return {
    isMatter,
    isPlain: !showsFaces && !emission.bulb,
    closedFaces: isSolid ? ALL_CLOSED : closed,
    faces: isLit ? faces : undefined,
    albedo: isLit ? Math.max(...albedos.flat()) : 0,
    ...emission,
  };
}

/** Keeps up with a palette. */
export class SurfaceTable {
  /** By id. */
  readonly blocks: Surfaces[] = [];
  readonly faceTable = new FaceTable();

  update(world: VoxelWorld): void {
    const [{ palette }, optics] = [world, opticsIn(world)];
    this.faceTable.update(palette);
    for (let id = this.blocks.length; id < palette.length; id++)
      this.blocks.push(surfacesOf(palette[id], optics[id], id, this.faceTable));
  }
}
