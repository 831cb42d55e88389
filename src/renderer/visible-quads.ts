// The quads of a store that one view can see, and the draw calls that show them.
import { boxCentre, type Box } from '../core/box.js';
import { distance, scale, subtract, type Vec3 } from '../core/vector.js';
import type { View } from '../gpu/view.js';
import type { BlockMaterial } from '../world/block.js';
import { QUAD_GROUPS } from '../world/mesher.js';
import type { QuadStore, StoredMesh } from './quad-store.js';

export const QUADS_PER_DRAW = 16384;
/** So far that its lines of sight are as good as parallel. */
const PARALLEL_DISTANCE = 2 ** 24;

/** Whether any face in a box that points this way can be turned to the eye. */
const seesFace = (eye: Vec3, { origin, size }: Box, face: number): boolean =>
  face & 1 ? eye[face >> 1] > origin[face >> 1] : eye[face >> 1] < origin[face >> 1] + size[face >> 1];

export const quadsIn = ({ groupStarts }: StoredMesh, group: number): number =>
  groupStarts[group + 1] - groupStarts[group];

function drawGroup(pass: GPURenderPassEncoder, { firstQuad, groupStarts }: StoredMesh, group: number): void {
  for (let quad = groupStarts[group]; quad < groupStarts[group + 1]; quad += QUADS_PER_DRAW)
    pass.drawIndexed(6 * Math.min(QUADS_PER_DRAW, groupStarts[group + 1] - quad), 1, 0, 4 * (firstQuad + quad));
}

export class VisibleQuads {
  /** The point from which the view sees the world. */
  readonly eye: Vec3;
  /** The nearest first, so that the depth test spares the shading of those behind. */
  readonly meshes: readonly StoredMesh[];

  constructor(store: QuadStore, view: View) {
    const { position, forward, isParallel } = view;
    this.eye = isParallel ? subtract(position, scale(forward, PARALLEL_DISTANCE)) : position;
    this.meshes = [...store.meshes.values()]
      .filter(({ box }) => view.sees(box))
      .map((mesh) => ({ mesh, away: distance(boxCentre(mesh.box), this.eye) }))
      .sort((a, b) => a.away - b.away)
      .map(({ mesh }) => mesh);
  }

  has(material: BlockMaterial): boolean {
    return this.meshes.some((mesh) =>
      material === 'opaque' ? mesh.groupStarts[6] > 0 : quadsIn(mesh, QUAD_GROUPS[material]) > 0,
    );
  }

  /** With the pipeline, the bindings and the quads' index buffer set. `withBacks` adds the faces that are turned away. */
  draw(pass: GPURenderPassEncoder, material: BlockMaterial, withBacks = false): void {
    for (const mesh of this.meshes) {
      if (material !== 'opaque') drawGroup(pass, mesh, QUAD_GROUPS[material]);
      else
        for (let face = 0; face < 6; face++)
          if (withBacks || seesFace(this.eye, mesh.box, face)) drawGroup(pass, mesh, face);
    }
  }
}
