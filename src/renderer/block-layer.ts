// Draws a world's blocks in one lighting mode.
import viewWgsl from '../../wgsl/gpu/view.wgsl?raw';
import airWgsl from '../../wgsl/renderer/air.wgsl?raw';
import quadsWgsl from '../../wgsl/renderer/quads.wgsl?raw';
import shadingWgsl from '../../wgsl/renderer/shading.wgsl?raw';
import surfaceWgsl from '../../wgsl/renderer/surface.wgsl?raw';
import { CachedBindings } from '../gpu/cached-bindings.js';
import { awaitAll, BINDING, bindingLayout, shaderModule } from '../gpu/pipelines.js';
import { BLEND_OVER, drawPipeline, type DrawTarget } from '../gpu/target.js';
import { viewLayout, type View } from '../gpu/view.js';
import { environmentLayout, environmentWgsl } from './environment.js';
import type { Mode } from './lighting-modes.js';
import type { Materials } from './materials.js';
import { sightOf } from './quad-store.js';
import type { QualitySettings } from './quality.js';

export type BlockShading = 'shadeBlock' | 'showLevels';
export type BlockKind = 'opaque' | 'translucent';
type Pipelines = Record<BlockShading, Record<BlockKind, GPURenderPipeline>>;

export interface BlockLayerOptions {
  readonly mode: Mode;
  readonly materials: Materials;
  readonly target: DrawTarget;
  readonly quality: QualitySettings;
}

export class BlockLayer {
  readonly mode: Mode;
  readonly #materials: Materials;
  readonly #bindings: CachedBindings;
  readonly #pipelines: Pipelines;

  static async create(device: GPUDevice, { mode, materials, target, quality }: BlockLayerOptions): Promise<BlockLayer> {
    const { readStorage, sampler } = BINDING;
    const layout = bindingLayout(device, 'draw', [
      readStorage,
      readStorage,
      readStorage,
      { texture: { viewDimension: '2d-array' } },
      sampler,
      readStorage,
    ]);
    const shared = {
      module: shaderModule(device, 'blocks', [
        viewWgsl,
        environmentWgsl,
        airWgsl,
        quadsWgsl,
        surfaceWgsl,
        shadingWgsl,
        mode.wgsl,
      ]),
      vertex: 'placeQuad',
      layouts: [viewLayout(device), layout, environmentLayout(device), ...(mode.own ? [mode.own.layout] : [])],
      primitive: { cullMode: 'back' },
    } as const;
    const constantsOf = (fragment: BlockShading, IS_TRANSLUCENT: number): Record<string, number> =>
      fragment === 'shadeBlock' ? { FINE_SHADOWS: Number(quality.fineDetail), IS_TRANSLUCENT } : {};
    const pair = (fragment: BlockShading): Promise<Pipelines[BlockShading]> =>
      awaitAll({
        opaque: drawPipeline(device, target, {
          ...shared,
          fragment,
          writesDepth: true,
          vertexConstants: { CLOSES_CRACKS: 1 },
          fragmentConstants: constantsOf(fragment, 0),
        }),
        translucent: drawPipeline(device, target, {
          ...shared,
          fragment,
          blend: BLEND_OVER,
          fragmentConstants: constantsOf(fragment, 1),
        }),
      });
    const pipelines = await awaitAll({ shadeBlock: pair('shadeBlock'), showLevels: pair('showLevels') });
    return new BlockLayer(mode, materials, new CachedBindings(device, layout, { dimension: '2d-array' }), pipelines);
  }

  private constructor(mode: Mode, materials: Materials, bindings: CachedBindings, pipelines: Pipelines) {
    this.mode = mode;
    this.#materials = materials;
    this.#bindings = bindings;
    this.#pipelines = pipelines;
  }

  draw(
    pass: GPURenderPassEncoder,
    view: View,
    kind: BlockKind,
    shading: BlockShading,
    environment: GPUBindGroup,
  ): void {
    const [{ store, own }, { records, pictures, sampler }] = [this.mode, this.#materials];
    pass.setPipeline(this.#pipelines[shading][kind]);
    pass.setBindGroup(0, view.bindGroup);
    pass.setBindGroup(
      1,
      this.#bindings.of(
        store.quads.buffer,
        store.origins.buffer,
        records.buffer,
        pictures.texture,
        sampler,
        store.light.buffer,
      ),
    );
    pass.setBindGroup(2, environment);
    if (own) pass.setBindGroup(3, own.group());
    if (kind === 'opaque') store.drawOpaque(pass, sightOf(view));
    else store.drawTranslucent(pass, view.position);
  }
}
