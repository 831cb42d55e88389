// A block's model as the renderer draws it: one-sided facets, each of two triangles that share an edge, or of one.
import { FACES } from '../core/faces.js';
import { cross, subtract, type Vec3 } from '../core/vector.js';
import type { ModelPart } from './block-model.js';
import type { Block } from './block.js';
import { alphaOf, WHITE_PICTURE } from './picture.js';
import { QUAD_GROUPS } from './quads.js';

export const NO_SIDE = -1;
/** Nearer than this, a vertex lies on its cell's border. */
const ON_BORDER = 1 / 1024;
/** A side counts as covered if this many points each way are. */
const COVER_POINTS = 16;

export interface Facet {
  readonly part: ModelPart;
  /** In zigzag order, the first three anticlockwise. A lone triangle repeats its last. */
  readonly vertices: readonly number[];
  /** It is the back of what the model has, so its normals point the other way. */
  readonly isBack: boolean;
  /** The face of the cell that it lies in and looks out of, where a neighbour can hide it. */
  readonly side: number;
  /** The group of a mesh that its quads go into: see `QUAD_GROUPS`. */
  readonly group: number;
}

export const vertexOf = ({ positions }: ModelPart, vertex: number): Vec3 => positions.slice(3 * vertex, 3 * vertex + 3);

/** What can be seen through a part: nothing, what its holes show, or all of it a little. */
export function clearnessOf(
  block: Block,
  { texture = WHITE_PICTURE, colors, positions, alpha = 1 }: ModelPart,
): Block['material'] {
  if (block.material === 'water') return 'water';
  const hasClearVertex =
    colors && colors.length > positions.length && colors.some((value, at) => at % 4 === 3 && value < 1);
  const { kind } = alphaOf(texture);
  if (hasClearVertex || block.alpha * alpha < 1) return block.material === 'cutout' ? 'cutout' : 'glass';
  return kind === 'glass' && block.material !== 'glass' ? 'cutout' : kind;
}

/** The next triangle's third vertex, if it has the edge from `to` to `from`. */
function acrossEdge(next: readonly number[], from: number, to: number): number | undefined {
  const at = next.indexOf(to);
  return at >= 0 && next[(at + 1) % 3] === from ? next[(at + 2) % 3] : undefined;
}

/** Meshes list the two halves of a quad one after the other. */
function pairTriangles(indices: readonly number[]): number[][] {
  const facets: number[][] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const next = indices.slice(at + 3, at + 6);
    const turns = [0, 1, 2].map((first) => [0, 1, 2].map((step) => indices[at + ((first + step) % 3)]));
    const paired = turns.find(([, b, c]) => acrossEdge(next, b, c) !== undefined);
    facets.push(paired ? [...paired, acrossEdge(next, paired[1], paired[2])!] : [...turns[0], turns[0][2]]);
    if (paired) at += 3;
  }
  return facets;
}

function sideOf(corners: readonly Vec3[]): number {
  if (corners.flat().some((value) => value < -ON_BORDER || value > 1 + ON_BORDER)) return NO_SIDE;
  const normal = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
  return FACES.findIndex((_, face) => {
    const [axis, place] = [face >> 1, face & 1];
    return normal[axis] * (place - 0.5) > 0 && corners.every((corner) => Math.abs(corner[axis] - place) < ON_BORDER);
  });
}

function facetsOfPart(block: Block, part: ModelPart): Facet[] {
  const clearness = clearnessOf(block, part);
  const group = clearness === 'glass' || clearness === 'water' ? QUAD_GROUPS[clearness] : QUAD_GROUPS.model;
  const facetOf = (vertices: readonly number[], isBack: boolean): Facet => {
    const side = sideOf(vertices.map((vertex) => vertexOf(part, vertex)));
    return { part, vertices, isBack, side, group };
  };
  const fronts = pairTriangles(part.indices);
  // Water's pipeline draws both sides by itself.
  const backs = part.doubleSided === false || clearness === 'water' ? [] : fronts.map(([a, b, c, d]) => [a, c, b, d]);
  return [...backs.map((vertices) => facetOf(vertices, true)), ...fronts.map((vertices) => facetOf(vertices, false))];
}

const facetsByBlock = /* @__PURE__ */ new WeakMap<Block, readonly Facet[]>();

export function facetsOf(block: Block): readonly Facet[] {
  if (!block.model) return [];
  if (!facetsByBlock.has(block))
    facetsByBlock.set(
      block,
      block.model.flatMap((part) => facetsOfPart(block, part)),
    );
  return facetsByBlock.get(block)!;
}

function isInTriangle(u: number, v: number, triangle: readonly (readonly number[])[]): boolean {
  const turns = triangle.map(([fromU, fromV], at) => {
    const [toU, toV] = triangle[(at + 1) % 3];
    return (toU - fromU) * (v - fromV) - (toV - fromV) * (u - fromU);
  });
  return turns.some(Boolean) && (turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0));
}

/** Whether opaque facets fill one face of the cell, so that they hide the neighbour's. */
export function coversSide(block: Block, side: number): boolean {
  const [axisU, axisV] = [1, 2].map((turn) => ((side >> 1) + turn) % 3);
  const triangles = facetsOf(block)
    .filter((facet) => facet.side === side && clearnessOf(block, facet.part) === 'opaque')
    .flatMap(({ part, vertices }) => {
      const corners = vertices.map((vertex) => [axisU, axisV].map((axis) => part.positions[3 * vertex + axis]));
      return [corners.slice(0, 3), corners.slice(1)];
    });
  // The outermost points lie almost on the face's edges.
  const along = (step: number): number => 2 * ON_BORDER + ((1 - 4 * ON_BORDER) * step) / COVER_POINTS;
  for (let at = 0; at < (COVER_POINTS + 1) ** 2; at++) {
    const [u, v] = [along(at % (COVER_POINTS + 1)), along(Math.floor(at / (COVER_POINTS + 1)))];
    if (!triangles.some((triangle) => isInTriangle(u, v, triangle))) return false;
  }
  return true;
}
