// The few boxes within its cell that stand for a block's model where rays meet it.
import { clamp } from '../core/scalar.js';
import { cross, length, lerp, subtract, type Vec3 } from '../core/vector.js';
import type { ModelPart } from './block-model.js';
import type { Block, ShapeBox } from './block.js';
import { clearnessOf, vertexOf } from './facets.js';
import { fitBoxes } from './fit-boxes.js';
import { alphaOf, WHITE_PICTURE } from './picture.js';

/** A slanted triangle is cut until no edge is longer, so that its boxes make steps and not one cube. */
const LONGEST_SLANT = 0.37;
/** A block stands still and is seen from close by, so a small gain is worth a box. */
const LEAST_SAVING = 0.05;

function cutSlanted(triangle: readonly Vec3[]): Vec3[] {
  const edges = triangle.map((corner, at) => length(subtract(triangle[(at + 1) % 3], corner)));
  const normal = cross(subtract(triangle[1], triangle[0]), subtract(triangle[2], triangle[0]));
  const isUpright = normal.filter((part) => Math.abs(part) > 1e-6).length < 2;
  const longest = edges.indexOf(Math.max(...edges));
  if (isUpright || edges[longest] <= LONGEST_SLANT) return [...triangle];
  const [a, b, c] = [0, 1, 2].map((step) => triangle[(longest + step) % 3]);
  const middle = lerp(a, b, 0.5);
  return [...cutSlanted([a, middle, c]), ...cutSlanted([middle, b, c])];
}

function boxesAround(parts: readonly ModelPart[]): ShapeBox[] {
  const corners = parts.flatMap((part) => {
    const all = part.indices.map((vertex) => vertexOf(part, vertex).map((value) => clamp(value, 0, 1)));
    return Array.from({ length: all.length / 3 }, (_, at) => cutSlanted(all.slice(3 * at, 3 * at + 3))).flat();
  });
  if (corners.length === 0) return [];
  return fitBoxes(Float32Array.from(corners.flat()), 3, Uint32Array.from(corners.keys()), LEAST_SAVING);
}

/** A sheet of pictures is often mostly clear, so a cut-out counts by the texels that its triangles show. */
function coverOf({ texture = WHITE_PICTURE, uvs, indices }: ModelPart): number {
  if (!uvs || alphaOf(texture).kind === 'opaque') return 1;
  const { width, height, data } = texture;
  const shares = [0.1, 0.3, 0.5, 0.7, 0.9];
  let [covered, tried] = [0, 0];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((step) => uvs.slice(2 * indices[at + step], 2 * indices[at + step] + 2));
    for (const [u, v] of shares.flatMap((down) =>
      shares.map((across) => lerp(a, lerp(b, c, across), Math.sqrt(down))),
    )) {
      const [x, y] = [width * (u - Math.floor(u)), height * (v - Math.floor(v))].map(Math.floor);
      covered += data[4 * (x + width * y) + 3] / 255;
      tried++;
    }
  }
  return covered / tried;
}

export interface StandIn {
  readonly boxes: readonly ShapeBox[];
  /** Otherwise they are glass or water. */
  readonly stops: boolean;
}

const standIns = /* @__PURE__ */ new WeakMap<Block, StandIn>();
/** Planes of leaves or blades cover less, and cast no box's shadow. */
const LEAST_COVER = 0.75;

function fitStandIn(block: Block): StandIn {
  const parts = block.shape.length > 0 ? block.model! : [];
  const isSeenThrough = (part: ModelPart): boolean => ['glass', 'water'].includes(clearnessOf(block, part));
  const dense = parts.filter((part) => !isSeenThrough(part) && coverOf(part) >= LEAST_COVER);
  const stops = dense.length > 0;
  return { boxes: boxesAround(stops ? dense : parts.filter(isSeenThrough)), stops };
}

export function standInOf(block: Block): StandIn {
  if (!standIns.has(block)) standIns.set(block, fitStandIn(block));
  return standIns.get(block)!;
}
