// Sizes and bit layouts shared by the flood's planner, its kernels and their CPU twin.
import { BRICK_BYTES } from '../../wgsl/flood/bricks.wgsl';
import { FACES } from '../core/faces.js';
import type { Vec3 } from '../core/vector.js';
import { emits, isSolid, MAX_LEVEL, type Block } from '../world/block.js';

/** Light crosses at most this many cells, so nothing farther from a box can change the light in it. */
export const HALO = MAX_LEVEL - 1;

/** The unit of work: 8×8 words, each a column of 32 cells. */
export const BRICK_SIDE = 8;
export const BRICK_HEIGHT = 32;
export const BRICK_SIZE = [BRICK_SIDE, BRICK_HEIGHT, BRICK_SIDE] as const;
export const WORDS_PER_BRICK = BRICK_SIDE * BRICK_SIDE;

/** The most bricks that a window of this size can touch along each axis. */
export const mostBricksAcross = (size: Vec3): Vec3 =>
  size.map((side, axis) => Math.ceil((side - 1) / BRICK_SIZE[axis]) + 1);

/** Scratch slots that stand in for every skipped neighbour: one without light, one in full sun. */
export const DARK_SLOT = 0;
export const SUN_SLOT = 1;
export const FIRST_FREE_SLOT = 2;

/** Of a `Brick`, in 32-bit words. */
export const RECORD_LENGTH = /* @__PURE__ */ (() => BRICK_BYTES / 4)();

/** A light texel is `sky << 12 | r << 8 | g << 4 | b`, then a bit per closed face, then a bit for a solid cell. */
export const TEXEL_CLOSED_SHIFT = 16;
export const TEXEL_SOLID = 1 << 22;
export const TEXEL_OPEN_SKY = 0xf000;

/** Every channel enters at a cost of 1. */
export const TRAIT_OPEN = 1 << 31;
/** Has emission, closed faces or other costs, which take the slow path when packing. */
export const TRAIT_SPECIAL = 1;

/**
 * Two words for a palette entry. The first has its traits, its emission from bit 4 as `r << 8 | g << 4 | b`, and its
 * texel flags. The second has the cost of entering it, a nibble per channel in texel order.
 */
export function packBlockLight(block: Block): [traits: number, costs: number] {
  const costs = [block.opacity, ...block.filter].reduce((bits, cost) => (bits << 4) | Math.max(1, cost), 0);
  const emission = block.emission.reduce((bits, level) => (bits << 4) | level, 0);
  const closed = block.closedFaces.reduce((bits, face) => bits | (1 << FACES.indexOf(face)), 0);
  const special = emits(block) || hasBarrier(block);
  const traits =
    (costs === 0x1111 ? TRAIT_OPEN : 0) | (special ? TRAIT_SPECIAL : 0) | (costs === 0xffff ? TEXEL_SOLID : 0);
  return [traits | (emission << 4) | (closed << TEXEL_CLOSED_SHIFT), costs];
}

export const isOpen = (block: Block): boolean => Math.max(block.opacity, ...block.filter) <= 1;

/** Whether a block is more than plainly open or plainly solid, and so needs the general kernels. */
export function hasBarrier(block: Block): boolean {
  if (isSolid(block)) return emits(block) && block.closedFaces.length > 0;
  return block.closedFaces.length > 0 || !isOpen(block);
}
