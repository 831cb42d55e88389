import { group as paletteGroup } from '../../wgsl/renderer/palette.wgsl';
import { group as quadsGroup } from '../../wgsl/renderer/quads.wgsl';
import type { Box } from '../core/box.js';
import { Bindings, joined, type Bindable, type BindingGroup, type BindingsOf } from '../gpu/bindings.js';
import { quadIndexBuffer } from '../gpu/quad-indices.js';
import type { Grid } from '../grid/grid.js';
import type { Vec3 } from '../core/vector.js';
import { ChunkMeshes, type ChunkMesh } from '../world/chunk-meshes.js';
import { MeshSet, type MeshSource } from '../world/mesh-set.js';
import { SharedMeshes } from '../world/shared-meshes.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { Materials } from './materials.js';
import { CASTER_MARGIN, OuterCasters } from './outer-casters.js';
import { QuadStore } from './quad-store.js';
import { TintTexture } from './tint-texture.js';
import { QUADS_PER_DRAW } from './visible-quads.js';
import { SunkenChunks } from './sunken-chunks.js';

const GROUP = /* @__PURE__ */ joined(quadsGroup, paletteGroup);
/** Bind group 1 of every pipeline that draws blocks. */
export const GEOMETRY_GROUP: BindingGroup = GROUP;

/** A game's own meshes, which outlast any one geometry. They are copied, since it may use them again or give their memory away. */
export function keepGameMeshes(source: MeshSource): SharedMeshes {
  const copyOf = (mesh: ChunkMesh): ChunkMesh => ({
    ...mesh,
    quads: mesh.quads.slice(),
    opaqueCubes: mesh.opaqueCubes?.slice(),
  });
  return new SharedMeshes({
    update: (bounds) => new Map([...source.update(bounds)].map(([key, mesh]) => [key, mesh && copyOf(mesh)])),
  });
}

/** The world's quads and their materials, once for every lighting mode and every shadow map. */
export class Geometry {
  readonly meshes: SharedMeshes;
  readonly store: QuadStore;
  /** Of the blocks outside the bounds that cast shadows into them. */
  readonly outerStore: QuadStore;
  readonly materials: Materials;
  readonly sunkenChunks = new SunkenChunks();
  readonly #world: VoxelWorld;
  readonly #tints: TintTexture;
  readonly #changes: MeshSource;
  readonly #outerCasters: OuterCasters;
  readonly #indices: GPUBuffer;
  readonly #bindings: Map<QuadStore, BindingsOf<typeof GROUP>>;

  constructor({ resources, world, bounds }: Grid, gameMeshes?: SharedMeshes) {
    const chunks = new ChunkMeshes(world, { margin: CASTER_MARGIN });
    this.meshes = gameMeshes ?? new SharedMeshes(new MeshSet(world, bounds, undefined, chunks));
    [this.store, this.outerStore] = [new QuadStore(resources), new QuadStore(resources)];
    this.materials = new Materials(resources);
    this.#tints = new TintTexture(resources, world);
    this.#tints.follow(bounds);
    this.materials.update(world.palette, 0, this.#tints.names);
    this.#world = world;
    this.#changes = this.meshes.follow();
    this.#outerCasters = new OuterCasters(world, chunks, gameMeshes !== undefined);
    this.#indices = quadIndexBuffer(resources, QUADS_PER_DRAW);
    this.#bindings = new Map(
      [this.store, this.outerStore].map((store) => [store, new Bindings(resources.device, GROUP, 'draw')]),
    );
  }

  /** Follows the world and the bounds. If it throws at a limit, it has lost nothing. */
  update(bounds: Box, time: number, towardsKey: Vec3 | undefined): void {
    this.#tints.follow(bounds);
    this.materials.update(this.#world.palette, time, this.#tints.names);
    this.meshes.update(bounds);
    this.store.apply(this.#changes.update(bounds));
    this.sunkenChunks.update(this.store);
    this.outerStore.apply(this.#outerCasters.update(bounds, towardsKey));
  }

  /** By the names of their bindings. Some are replaced as they grow. */
  get palette(): Record<'materials' | 'pictures' | 'pictureSampler' | 'facets' | 'tints', Bindable> {
    const { records, facets, pictures, sampler } = this.materials;
    return {
      materials: records.buffer,
      pictures: pictures.texture,
      pictureSampler: sampler,
      facets: facets.buffer,
      tints: this.#tints.texture,
    };
  }

  /** For `VisibleQuads.draw`. */
  bind(pass: GPURenderPassEncoder, store = this.store): void {
    pass.setIndexBuffer(this.#indices, 'uint16');
    this.#bindings
      .get(store)!
      .set(pass, { ...this.palette, quads: store.quads.buffer, meshOrigins: store.origins.buffer });
  }
}
