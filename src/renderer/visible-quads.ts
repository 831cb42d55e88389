// The quads of a store that one view can see, and the draw calls that show them.
import { growBox, type Box } from '../core/box.js';
import { modulo } from '../core/scalar.js';
import { scale, subtract, type Vec3 } from '../core/vector.js';
import type { View } from '../gpu/view.js';
import { QUAD_CUT, QUAD_GROUPS, QUAD_WORDS, type QuadKind } from '../world/quads.js';
import type { Occlusion } from './occlusion.js';
import { extentsOf, type Extents } from './quad-extents.js';
import type { StoredMesh } from './quad-store.js';

export const QUADS_PER_DRAW = 16384;
const TOP = 3;
/** So far that its lines of sight are as good as parallel. */
const PARALLEL_DISTANCE = 2 ** 24;

/** Whether any face in a box that points this way can be turned to the eye. */
const seesFace = (eye: Vec3, { origin, size }: Box, face: number): boolean =>
  face & 1 ? eye[face >> 1] > origin[face >> 1] : eye[face >> 1] < origin[face >> 1] + size[face >> 1];

export const quadsIn = ({ groupStarts }: StoredMesh, group: number): number =>
  groupStarts[group + 1] - groupStarts[group];

/** A model may reach out of its cell. */
export const drawnBoxOf = (mesh: StoredMesh): Box =>
  quadsIn(mesh, QUAD_GROUPS.model) + quadsIn(mesh, QUAD_GROUPS.glass) > 0 ? growBox(mesh.box, 1) : mesh.box;

function drawGroups(
  pass: GPURenderPassEncoder,
  { firstQuad, groupStarts }: StoredMesh,
  first: number,
  end: number,
): void {
  for (let quad = groupStarts[first]; quad < groupStarts[end]; quad += QUADS_PER_DRAW)
    pass.drawIndexed(6 * Math.min(QUADS_PER_DRAW, groupStarts[end] - quad), 1, 0, 4 * (firstQuad + quad));
}

/** Such faces come last in their group. */
const hasCut = (mesh: StoredMesh, face: number): boolean =>
  quadsIn(mesh, face) > 0 && (mesh.quads[QUAD_WORDS * mesh.groupStarts[face + 1] - 3] & QUAD_CUT) !== 0;

function squaredDistance(point: Vec3, { origin, size }: Box): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += (origin[axis] + size[axis] / 2 - point[axis]) ** 2;
  return sum;
}

export class VisibleQuads {
  /** The point from which the view sees the world. */
  readonly eye: Vec3;
  /** Hidden or not. */
  readonly inView: readonly StoredMesh[];
  /** The nearest first, so that the depth test spares the shading of those behind. */
  readonly meshes: readonly StoredMesh[];

  readonly #view: View;
  readonly #occlusion: Occlusion | undefined;

  /** With an `occlusion`, it leaves out what the ground hides too. */
  constructor(meshes: Iterable<StoredMesh>, view: View, occlusion?: Occlusion) {
    this.#view = view;
    this.#occlusion = occlusion;
    const { position, forward, isParallel } = view;
    this.eye = isParallel ? subtract(position, scale(forward, PARALLEL_DISTANCE)) : position;
    this.inView = [...meshes].filter((mesh) => view.sees(drawnBoxOf(mesh)));
    const seen = this.inView.filter((mesh) => this.shows(mesh, 'all'));
    // Each key ends in its mesh's place, so that they sort as plain numbers.
    const keys = new Float64Array(seen.length);
    for (let at = 0; at < keys.length; at++)
      keys[at] = Math.floor(Math.sqrt(squaredDistance(this.eye, seen[at].box))) * keys.length + at;
    keys.sort();
    this.meshes = seen.map((_, at) => seen[modulo(keys[at], keys.length)]);
  }

  /** False only if none of those quads of a mesh can be seen. */
  shows(mesh: StoredMesh, quads: keyof Extents): boolean {
    if (!this.#occlusion) return true;
    const box = extentsOf(mesh)[quads];
    return box !== undefined && this.#view.sees(box) && !this.#occlusion.hides(box);
  }

  equals({ meshes }: VisibleQuads): boolean {
    return meshes.length === this.meshes.length && meshes.every((mesh, at) => mesh === this.meshes[at]);
  }

  has(material: QuadKind, meshes = this.meshes): boolean {
    return meshes.some((mesh) =>
      material === 'opaque' ? mesh.groupStarts[6] > 0 : quadsIn(mesh, QUAD_GROUPS[material]) > 0,
    );
  }

  /** With the pipeline, the bindings and the quads' index buffer set. `withBacks` adds the faces that are turned away. */
  draw(pass: GPURenderPassEncoder, material: QuadKind, withBacks = false, meshes = this.meshes): void {
    for (const mesh of meshes) {
      if (material !== 'opaque') drawGroups(pass, mesh, QUAD_GROUPS[material], QUAD_GROUPS[material] + 1);
      else if (withBacks) drawGroups(pass, mesh, 0, 6);
      else this.#drawFronts(pass, mesh);
    }
  }

  /** The opaque faces that point up. */
  drawTops(pass: GPURenderPassEncoder, meshes: readonly StoredMesh[]): void {
    for (const mesh of meshes) if (seesFace(this.eye, mesh.box, TOP)) drawGroups(pass, mesh, TOP, TOP + 1);
  }

  /** The opaque faces that close a cut and are turned to the eye, with the others of their groups. */
  drawCuts(pass: GPURenderPassEncoder): void {
    for (const mesh of this.meshes) {
      for (let face = 0; face < 6; face++)
        if (seesFace(this.eye, mesh.box, face) && hasCut(mesh, face)) drawGroups(pass, mesh, face, face + 1);
    }
  }

  /** Neighbouring groups share a draw call. */
  #drawFronts(pass: GPURenderPassEncoder, mesh: StoredMesh): void {
    for (let face = 0, first = 0; face <= 6; face++) {
      if (face < 6 && seesFace(this.eye, mesh.box, face)) continue;
      drawGroups(pass, mesh, first, face);
      first = face + 1;
    }
  }
}
