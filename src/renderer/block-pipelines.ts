import shader from '../../wgsl/renderer/blocks.wgsl';
import { awaitAll } from '../gpu/pipelines.js';
import { BLEND_OVER, drawPipeline, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP } from '../gpu/view.js';
import { ENVIRONMENT_GROUP } from './environment.js';
import { GEOMETRY_GROUP, type BlockKind } from './geometry.js';
import type { LightingMode } from './lighting-modes.js';
import type { QualitySettings } from './quality.js';
import { RAY_ATLAS_GROUP } from './ray-atlas.js';

export type KindPipelines = Record<BlockKind, GPURenderPipeline>;
/** `calm` leaves out the terms for flashes, wet and snow. */
export type ModePipelines = Record<'calm' | 'any', KindPipelines>;

/** Compiles the entry points of wgsl/renderer/blocks.wgsl. */
export class BlockCompiler {
  readonly #device: GPUDevice;
  readonly #module: GPUShaderModule;
  readonly #target: DrawTarget;
  readonly #quality: QualitySettings;

  constructor(device: GPUDevice, target: DrawTarget, quality: QualitySettings) {
    this.#device = device;
    this.#module = device.createShaderModule(shader);
    this.#target = target;
    this.#quality = quality;
  }

  levels(): Promise<KindPipelines> {
    return this.#kinds('showLevels', () => ({}));
  }

  mode(mode: LightingMode): Promise<ModePipelines> {
    const FINE_SHADOWS = Number(this.#quality.fineDetail);
    const variant = (IS_CALM: number): Promise<KindPipelines> =>
      this.#kinds(`${mode}Mode`, (kind) => ({ FINE_SHADOWS, IS_CALM, IS_TRANSLUCENT: Number(kind === 'translucent') }));
    return awaitAll({ calm: variant(1), any: variant(0) });
  }

  #kinds(fragment: string, constantsOf: (kind: BlockKind) => Record<string, number>): Promise<KindPipelines> {
    const pipeline = (kind: BlockKind): Promise<GPURenderPipeline> =>
      drawPipeline(this.#device, this.#target, {
        module: this.#module,
        vertex: 'placeQuad',
        fragment,
        groups: [VIEW_GROUP, GEOMETRY_GROUP, ENVIRONMENT_GROUP, ...(fragment === 'raysMode' ? [RAY_ATLAS_GROUP] : [])],
        primitive: { cullMode: 'back' },
        fragmentConstants: constantsOf(kind),
        ...(kind === 'opaque' ? { writesDepth: true, vertexConstants: { CLOSES_CRACKS: 1 } } : { blend: BLEND_OVER }),
      });
    return awaitAll({ opaque: pipeline('opaque'), translucent: pipeline('translucent') });
  }
}
