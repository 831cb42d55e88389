import { group as paletteGroup } from '../../wgsl/renderer/palette.wgsl';
import { group as quadsGroup } from '../../wgsl/renderer/quads.wgsl';
import type { Box } from '../core/box.js';
import { Bindings, joined, type BindingGroup, type BindingsOf } from '../gpu/bindings.js';
import type { View } from '../gpu/view.js';
import type { Grid } from '../grid/grid.js';
import { MeshSet, type MeshSource } from '../world/mesh-set.js';
import { SharedMeshes } from '../world/shared-meshes.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { Materials } from './materials.js';
import { QuadStore } from './quad-store.js';

export type BlockKind = 'opaque' | 'translucent';

const GROUP = /* @__PURE__ */ joined(quadsGroup, paletteGroup);
/** Bind group 1 of every pipeline that draws blocks. */
export const GEOMETRY_GROUP: BindingGroup = GROUP;

/** The world's quads and their materials, once for every lighting mode and every shadow map. */
export class Geometry {
  readonly meshes: SharedMeshes;
  readonly store: QuadStore;
  readonly #world: VoxelWorld;
  readonly #changes: MeshSource;
  readonly #materials: Materials;
  readonly #bindings: BindingsOf<typeof GROUP>;

  constructor({ resources, world, bounds }: Grid, source: MeshSource = new MeshSet(world, bounds)) {
    this.meshes = new SharedMeshes(source);
    this.store = new QuadStore(resources);
    this.#world = world;
    this.#changes = this.meshes.follow();
    this.#materials = new Materials(resources);
    this.#materials.update(world.palette);
    this.#bindings = new Bindings(resources.device, GROUP, 'draw');
  }

  /** Follows the world and the bounds. If it throws at a limit, it has lost nothing. */
  update(bounds: Box): void {
    this.#materials.update(this.#world.palette);
    this.meshes.update(bounds);
    this.store.apply(this.#changes.update(bounds));
  }

  /** Draws what a view can see, with the pipeline that is set. */
  draw(pass: GPURenderPassEncoder, view: View, kind: BlockKind): void {
    const [{ store }, { records, pictures, sampler }] = [this, this.#materials];
    pass.setBindGroup(0, view.bindGroup);
    this.#bindings.set(pass, {
      quads: store.quads.buffer,
      meshOrigins: store.origins.buffer,
      materials: records.buffer,
      pictures: pictures.texture,
      pictureSampler: sampler,
    });
    if (kind === 'opaque') store.drawOpaque(pass, view);
    else store.drawTranslucent(pass, view);
  }
}
