// A renderer's families of pipelines, and when each is compiled. One that a frame needs sooner is compiled there and then.
import particleLight from '../../wgsl/renderer/particle_light.wgsl';
import { subdivisionKernel, type SubdivisionKernel } from '../post/strike-layer.js';
import { particlePipelines, type ParticlePipelines } from '../precipitation/pipelines.js';
import { layoutOf } from '../gpu/bindings.js';
import type { PipelineFamily } from '../gpu/pipeline-family.js';
import type { DrawTarget } from '../gpu/target.js';
import { tilePipelines, type TilePipelines } from '../shadows/still-tiles.js';
import { Backdrop } from './backdrop.js';
import { casterKeysFor, casterPipelines, type CasterPipelines } from './block-casters.js';
import { blockPipelines, keysFor, type BlockKey } from './block-pipelines.js';
import { edgePipeline } from './bounds-edge.js';
import { ENVIRONMENT_GROUP } from './environment.js';
import { GENERAL_TERMS } from './general-terms.js';
import { meterKernels, type MeterKernels } from './light-meter.js';
import type { LightingMode } from './lighting-modes.js';
import type { PaletteNeeds } from './materials.js';
import { blockMirrorPipelines, mirrorKeysFor, type BlockMirrorKey } from './mirrors/block-mirror-pipelines.js';
import { generalTraceKey, mirrorKernels, specialTraceKey, type MirrorKernels } from './mirrors/kernels.js';
import { clearDepthPipeline, modelPipelines, type ModelKey } from './model-pipelines.js';
import type { QualitySettings } from './quality.js';
import { shaftKeysFor, shaftPipelines, type ShaftPipelines } from './shafts.js';

export interface Pipelines {
  readonly mirrors: MirrorKernels;
  readonly meter: MeterKernels;
  readonly casters: CasterPipelines;
  readonly stillTiles: TilePipelines;
  readonly bolts: SubdivisionKernel;
  /** What the others draw into. */
  readonly target: Required<DrawTarget>;
  readonly blocks: PipelineFamily<BlockKey>;
  readonly blockMirrors: PipelineFamily<BlockMirrorKey>;
  readonly models: PipelineFamily<ModelKey>;
  readonly clearDepth: PipelineFamily<[]>;
  readonly edge: PipelineFamily<[]>;
  readonly shafts: ShaftPipelines;
  readonly particles: ParticlePipelines;
  readonly backdrop: Backdrop;
}

/** Compiles nothing yet. It takes over those of `before` that fit the target. */
export function createPipelines(device: GPUDevice, target: Required<DrawTarget>, before?: Pipelines): Pipelines {
  if (before?.target.sampleCount === target.sampleCount) return before;
  const onParticles = { wgsl: particleLight.code, layout: layoutOf(device, ENVIRONMENT_GROUP, 'draw') };
  return {
    mirrors: before?.mirrors ?? mirrorKernels(device),
    meter: before?.meter ?? meterKernels(device),
    casters: before?.casters ?? casterPipelines(device),
    stillTiles: before?.stillTiles ?? tilePipelines(device),
    bolts: before?.bolts ?? subdivisionKernel(device),
    target,
    blocks: blockPipelines(device, target),
    blockMirrors: blockMirrorPipelines(device, target),
    models: modelPipelines(device, target),
    clearDepth: clearDepthPipeline(device, target),
    edge: edgePipeline(device, target),
    shafts: shaftPipelines(device, target),
    particles: particlePipelines(
      device,
      target,
      onParticles,
      GENERAL_TERMS.map((TERMS) => ({ TERMS })),
    ),
    backdrop: new Backdrop(device, target),
  };
}

export interface Showing {
  readonly modes: readonly LightingMode[];
  readonly needs: PaletteNeeds;
  readonly quality: QualitySettings;
  /** Whether frames are expected to have moving lights. */
  readonly hasLights: boolean;
}

/** Asks each family for its pipelines that come in two kinds. `terms` is one of `GENERAL_TERMS`. */
function askForShading(
  pipelines: Pipelines,
  { modes, needs, quality }: Showing,
  terms: number,
  how: 'prepare' | 'prepareSoon',
): unknown[] {
  return [
    pipelines.blocks[how](modes.flatMap((mode) => keysFor(mode, needs, terms))),
    pipelines.meter[how]([['meterRay', terms]]),
    pipelines.shafts[how](quality.fineDetail ? shaftKeysFor(terms) : []),
  ];
}

/** What a dry frame needs. The longest comes first. */
export async function prepareFirstFrame(pipelines: Pipelines, showing: Showing): Promise<void> {
  const { modes, needs, quality, hasLights } = showing;
  const kinds = hasLights ? GENERAL_TERMS : GENERAL_TERMS.slice(0, 1);
  const mirrorKeys = mirrorKeysFor(needs, quality.fineDetail);
  const hasGeneralTrace = pipelines.mirrors.has(generalTraceKey(modes[0]));
  const traces = hasGeneralTrace ? [] : kinds.map((terms) => specialTraceKey(modes[0], terms, needs));
  await Promise.all([
    pipelines.mirrors.prepare(mirrorKeys.length > 0 ? [...traces, ['findTiles'], ['blurImage']] : []),
    ...kinds.flatMap((terms) => askForShading(pipelines, showing, terms, 'prepare')),
    pipelines.blockMirrors.prepare(mirrorKeys),
    pipelines.meter.prepare([['setExposure']]),
    pipelines.casters.prepare(casterKeysFor(needs)),
    pipelines.edge.prepare([[]]),
  ]);
}

/** In the background: what a game needs for weather, or once it adds a moving light or a block type. */
export function prepareLaterFrames(pipelines: Pipelines, showing: Showing): void {
  const { modes, needs, quality } = showing;
  const [, lit] = GENERAL_TERMS;
  askForShading(pipelines, showing, lit, 'prepareSoon');
  pipelines.particles.fall.prepareSoon([[]]);
  pipelines.particles.draw.prepareSoon(pipelines.particles.drawKeys);
  pipelines.bolts.prepareSoon([[]]);
  if (mirrorKeysFor(needs, quality.fineDetail).length > 0) pipelines.mirrors.prepareSoon([generalTraceKey(modes[0])]);
}

/** For another quality: those for rain and snow that `before` had, since the next frame may need them. */
export function prepareWeatherAsBefore({ particles }: Pipelines, before: Pipelines): Promise<void> {
  return particles.draw.prepare(particles.drawKeys.filter((key) => before.particles.draw.has(key)));
}
