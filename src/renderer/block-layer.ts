// Draws a world's blocks: keeps their meshes and materials current, and owns the pipelines that shade them.
import viewWgsl from '../../wgsl/gpu/view.wgsl?raw';
import floodModeWgsl from '../../wgsl/renderer/flood-mode.wgsl?raw';
import quadsWgsl from '../../wgsl/renderer/quads.wgsl?raw';
import shadingWgsl from '../../wgsl/renderer/shading.wgsl?raw';
import surfaceWgsl from '../../wgsl/renderer/surface.wgsl?raw';
import type { Box } from '../core/box.js';
import { CachedBindings } from '../gpu/cached-bindings.js';
import { awaitAll, BINDING, bindingLayout, shaderModule } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { BLEND_OVER, drawPipeline, type DrawTarget } from '../gpu/target.js';
import { viewLayout, type View } from '../gpu/view.js';
import { MeshSet } from '../world/mesh-set.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { environmentLayout, environmentWgsl } from './environment.js';
import type { QualitySettings } from './quality.js';
import { Materials } from './materials.js';
import { QuadStore, sightOf } from './quad-store.js';

export type BlockShading = 'shadeBlock' | 'showLevels';

interface PipelinePair {
  readonly opaque: GPURenderPipeline;
  readonly translucent: GPURenderPipeline;
}

export interface BlockLayerOptions {
  readonly world: VoxelWorld;
  readonly bounds: Box;
  readonly target: DrawTarget;
  readonly quality: QualitySettings;
}

export class BlockLayer {
  readonly store: QuadStore;
  readonly #world: VoxelWorld;
  readonly #meshes: MeshSet;
  readonly #materials: Materials;
  readonly #sampler: GPUSampler;
  readonly #bindings: CachedBindings;
  readonly #pipelines: Record<BlockShading, PipelinePair>;

  static async create(resources: Resources, options: BlockLayerOptions): Promise<BlockLayer> {
    const { device } = resources;
    const { readStorage, sampler } = BINDING;
    const layout = bindingLayout(device, 'draw', [
      readStorage,
      readStorage,
      readStorage,
      { texture: { viewDimension: '2d-array' } },
      sampler,
    ]);
    const shared = {
      module: shaderModule(device, 'blocks', [
        viewWgsl,
        environmentWgsl,
        quadsWgsl,
        surfaceWgsl,
        shadingWgsl,
        floodModeWgsl,
      ]),
      vertex: 'placeQuad',
      layouts: [viewLayout(device), layout, environmentLayout(device)],
      primitive: { cullMode: 'back' },
    } as const;
    const constants = { FINE_SHADOWS: Number(options.quality.fineDetail) };
    const pair = (fragment: BlockShading): Promise<PipelinePair> =>
      awaitAll({
        opaque: drawPipeline(device, options.target, {
          ...shared,
          fragment,
          writesDepth: true,
          constants: { ...constants, CRACK_PIXELS: 0.08 },
        }),
        translucent: drawPipeline(device, options.target, {
          ...shared,
          fragment,
          blend: BLEND_OVER,
          constants: { ...constants, IS_TRANSLUCENT: 1 },
        }),
      });
    return new BlockLayer(
      resources,
      options,
      layout,
      await awaitAll({ shadeBlock: pair('shadeBlock'), showLevels: pair('showLevels') }),
    );
  }

  private constructor(
    resources: Resources,
    { world, bounds }: BlockLayerOptions,
    layout: GPUBindGroupLayout,
    pipelines: Record<BlockShading, PipelinePair>,
  ) {
    this.#world = world;
    this.#pipelines = pipelines;
    this.#meshes = new MeshSet(world, bounds);
    this.store = new QuadStore(resources);
    this.#materials = new Materials(resources);
    this.#materials.update(world.palette);
    this.#bindings = new CachedBindings(resources.device, layout, { dimension: '2d-array' });
    this.#sampler = resources.device.createSampler({
      addressModeU: 'repeat',
      addressModeV: 'repeat',
      magFilter: 'linear',
      minFilter: 'linear',
      mipmapFilter: 'linear',
    });
  }

  /** Meshes and uploads what changed. */
  update(bounds: Box): void {
    this.#materials.update(this.#world.palette);
    this.#meshes.moveTo(bounds);
    this.store.apply(this.#meshes.update());
  }

  draw(
    pass: GPURenderPassEncoder,
    view: View,
    kind: keyof PipelinePair,
    shading: BlockShading,
    lighting: GPUBindGroup,
  ): void {
    const { quads, origins } = this.store;
    pass.setPipeline(this.#pipelines[shading][kind]);
    pass.setBindGroup(0, view.bindGroup);
    pass.setBindGroup(
      1,
      this.#bindings.of(
        quads.buffer,
        origins.buffer,
        this.#materials.records.buffer,
        this.#materials.texture!,
        this.#sampler,
      ),
    );
    pass.setBindGroup(2, lighting);
    if (kind === 'opaque') this.store.drawOpaque(pass, sightOf(view));
    else this.store.drawTranslucent(pass, view.position);
  }
}
