// What each block does to a ray: it stops it, passes it with a tint, or covers a share of it.
import { FACES } from '../core/faces.js';
import { hash } from '../core/hash.js';
import { mix, saturate } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { emits, isSolid, LEVEL_FALLOFF, type Block, type ShapeBox } from '../world/block.js';
import { fillsCell, isDense } from '../world/face-table.js';
import { meanLookOf } from '../world/mean-color.js';
import { WHITE_PICTURE, type Pixels } from '../world/picture.js';
import { SLOPE_STEPS, SUBCELL } from '../world/quads.js';
import { standInOf } from '../world/stand-in-boxes.js';
import type { VoxelWorld } from '../world/voxel-world.js';

/** A leaf passes on this share of its own colour, and of this much white that glances between leaves. */
const LEAF_PASSES = 0.8;
const LEAF_GLANCES = 0.15;
/** As in wgsl/renderer/caster.wgsl: glass of this alpha gives the light its full hue. */
const FULL_TINT_ALPHA = 0.45;
/** Water tints what enters it as glass of this alpha would, however deep it is. */
const WATER_ALPHA = 0.15;
export const MASK_SIDE = 8;
/** A tint has 10 bits a colour. */
export const TINT_STEPS = 1023;

/** In fractions of the cell, rounded as meshes are. */
export interface OpticsBox extends ShapeBox {
  /** Otherwise it tints. */
  readonly stops: boolean;
}

/** The water in a block's cell. */
export interface OpticsWater {
  readonly id: number;
  /** Linear, with alpha. */
  readonly color: readonly number[];
  /** Rounded as meshes are. */
  readonly level: number;
}

export interface Optics {
  /** Whether it does anything to a ray. */
  readonly isMatter: boolean;
  /** Whether anything is drawn in its cell. */
  readonly isSeen: boolean;
  /** Whether its whole cell stops a ray. */
  readonly isSolid: boolean;
  readonly boxes: readonly OpticsBox[];
  /** What gets through its glass or its leaves. */
  readonly tint: Vec3;
  /** Otherwise only its boxes tint. */
  readonly tintsCell: boolean;
  readonly isCutout: boolean;
  /** 8×8 bits over a face, from its bottom row up, clear where there is a gap. */
  readonly mask: readonly [number, number];
  readonly water?: OpticsWater;
  /** Whether glass fills its cell. */
  readonly isPane: boolean;
}

const CLEAR: Optics = {
  isMatter: false,
  isSeen: false,
  isPane: false,
  isSolid: false,
  boxes: [],
  tint: [1, 1, 1],
  tintsCell: false,
  isCutout: false,
  mask: [~0, ~0],
};
const CUBE: OpticsBox = { min: [0, 0, 0], max: [1, 1, 1], stops: true };
const SOLID: Optics = { ...CLEAR, isMatter: true, isSeen: true, isSolid: true, boxes: [CUBE] };

function flatBoxOn(face: number): OpticsBox {
  const [axis, place] = [face >> 1, face & 1];
  return { min: CUBE.min.with(axis, place), max: CUBE.max.with(axis, place), stops: true };
}

function rounded({ min, max }: ShapeBox, stops: boolean): OpticsBox {
  const low = min.map((value) => Math.min(Math.round(value * SUBCELL), SUBCELL - 1));
  const high = max.map((value, axis) => Math.max(Math.round(value * SUBCELL), low[axis] + 1));
  return { min: low.map((value) => value / SUBCELL), max: high.map((value) => value / SUBCELL), stops };
}

/** The spots of a picture that have the most alpha, as many as make up its cover. */
function maskOf({ width, height, data }: Pixels, cover: number): [number, number] {
  const spots = Array.from({ length: MASK_SIDE ** 2 }, (_, bit) => ({ bit, alpha: 0 }));
  const samples = Math.max(width, height, MASK_SIDE);
  for (let row = 0; row < samples; row++) {
    for (let column = 0; column < samples; column++) {
      const [u, v] = [(column + 0.5) / samples, (row + 0.5) / samples];
      const spot = spots[Math.floor(u * MASK_SIDE) + MASK_SIDE * Math.floor((1 - v) * MASK_SIDE)];
      spot.alpha += data[4 * (Math.floor(u * width) + width * Math.floor(v * height)) + 3];
    }
  }
  spots.sort((a, b) => b.alpha - a.alpha || hash(a.bit) - hash(b.bit));
  const mask: [number, number] = [0, 0];
  for (const { bit } of spots.slice(0, Math.round(cover * spots.length))) mask[bit >> 5] |= 1 << bit;
  return mask;
}

function leavesOf(block: Block): Partial<Optics> {
  const { color, cover } = meanLookOf(block, FACES.indexOf('+y'));
  // A ray that misses the gaps meets one layer of leaves or two.
  const tint = color.map((value) => ((LEAF_GLANCES + value) * LEAF_PASSES) / (2 - cover));
  const mask = maskOf(block.textures['+y'] ?? WHITE_PICTURE, cover);
  return mask.some(Boolean) ? { tint, mask, tintsCell: true, isCutout: true } : {};
}

function glassTint(block: Block, filtered: Vec3): Vec3 {
  const { color, cover } = meanLookOf(block, FACES.indexOf('+y'));
  const alpha = block.material === 'water' ? WATER_ALPHA : cover;
  const hues = color.map((value) => mix(1, value / Math.max(...color, 1e-6), saturate(alpha / FULL_TINT_ALPHA)));
  // A filter says by itself how much is lost.
  const kept = Math.min(...filtered) < 1 ? 1 : 1 - alpha ** 2;
  return hues.map((hue, channel) => Math.min(hue * kept, filtered[channel]));
}

/** What a block that is not solid does besides closing faces. */
function bodyOf(block: Block): Partial<Optics> {
  // A lamp's light starts inside its own shape.
  if (emits(block) || block.radiance?.some(Boolean)) return {};
  const { shape, material } = block;
  const filtered = block.filter.map((cost) => LEVEL_FALLOFF ** Math.max(cost - 1, 0));
  const filtering = { tint: filtered, tintsCell: Math.min(...filtered) < 1 };
  if (shape.length === 0 || block.crossed) return filtering;
  if (block.model) {
    const { boxes, stops } = standInOf(block);
    const glass = !stops && boxes.length > 0 && { tint: glassTint(block, filtered) };
    return { ...filtering, ...glass, boxes: boxes.map((box) => rounded(box, stops)) };
  }
  if (material === 'glass' && !fillsCell(block))
    return { tint: glassTint(block, filtered), boxes: shape.map((box) => rounded(box, false)) };
  if (material === 'glass' || material === 'water') return { tint: glassTint(block, filtered), tintsCell: true };
  if (fillsCell(block)) return leavesOf(block);
  return { ...filtering, boxes: isDense(block) ? shape.map((box) => rounded(box, true)) : [] };
}

function opticsOf(block: Block): Optics {
  if (isSolid(block) || (fillsCell(block) && block.material === 'opaque')) return SOLID;
  const body = { ...CLEAR, ...bodyOf(block) };
  const closed = [...new Set(block.closedFaces)].map((face) => flatBoxOn(FACES.indexOf(face)));
  const boxes = [...body.boxes, ...closed];
  const tint = body.tint.map((value) => Math.round(TINT_STEPS * value) / TINT_STEPS);
  const isSeen = block.shape.length > 0 || block.standsIn !== undefined;
  const isPane = block.material === 'glass' && fillsCell(block);
  return { ...body, boxes, tint, isMatter: boxes.length > 0 || body.tintsCell, isSeen, isPane };
}

function waterOf(palette: readonly Block[], id: number): OpticsWater | undefined {
  const { standsIn = id } = palette[id];
  const water = palette[standsIn];
  if (water.material !== 'water' || water.shape.length === 0) return undefined;
  const { color, cover } = meanLookOf(water, FACES.indexOf('+y'));
  const steps = water.fluid === undefined ? SUBCELL : SLOPE_STEPS;
  const top = Math.max(...water.shape.map(({ max }) => max[1]));
  return { id: standsIn, color: [...color, cover], level: Math.max(1, Math.round(top * steps)) / steps };
}

const tables = /* @__PURE__ */ new WeakMap<VoxelWorld, Optics[]>();

/** The optics of a world's palette, by id. */
export function opticsIn(world: VoxelWorld): readonly Optics[] {
  const { palette } = world;
  const table = tables.get(world) ?? [];
  if (table.length === 0) tables.set(world, table);
  for (let id = table.length; id < palette.length; id++)
    table.push({ ...opticsOf(palette[id]), water: waterOf(palette, id) });
  return table;
}
