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
import {
  generalTraceKey,
  mirrorKernels,
  specialTraceKey,
  type KernelKey,
  type MirrorKernels,
} from './mirrors/kernels.js';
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
}

/** What a dry frame without moving lights needs. The longest comes first. */
export async function prepareFirstFrame(pipelines: Pipelines, { modes, needs, quality }: Showing): Promise<void> {
  const [unlit] = GENERAL_TERMS;
  const mirrorKeys = mirrorKeysFor(needs, quality.fineDetail);
  const kernels: KernelKey[] = [specialTraceKey(modes[0], unlit, needs), ['findTiles'], ['blurImage']];
  await Promise.all([
    pipelines.mirrors.prepare(mirrorKeys.length > 0 ? kernels : []),
    pipelines.blocks.prepare(modes.flatMap((mode) => keysFor(mode, needs, unlit))),
    pipelines.blockMirrors.prepare(mirrorKeys),
    pipelines.meter.prepare([['meterRay', unlit], ['setExposure']]),
    pipelines.casters.prepare(casterKeysFor(needs)),
    pipelines.shafts.prepare(quality.fineDetail ? shaftKeysFor(unlit) : []),
    pipelines.edge.prepare([[]]),
  ]);
}

/** In the background: what a game needs for weather, or once it adds a moving light or a block type. */
export function prepareLaterFrames(pipelines: Pipelines, { modes, needs, quality }: Showing): void {
  const [, lit] = GENERAL_TERMS;
  pipelines.blocks.prepareSoon(modes.flatMap((mode) => keysFor(mode, needs, lit)));
  pipelines.meter.prepareSoon([['meterRay', lit]]);
  if (quality.fineDetail) pipelines.shafts.prepareSoon(shaftKeysFor(lit));
  pipelines.particles.fall.prepareSoon([[]]);
  pipelines.particles.draw.prepareSoon(pipelines.particles.drawKeys);
  pipelines.bolts.prepareSoon([[]]);
  if (mirrorKeysFor(needs, quality.fineDetail).length > 0) pipelines.mirrors.prepareSoon([generalTraceKey(modes[0])]);
}

/** For another quality: those for moving lights and weather that `before` had, since the next frame may need them. */
export async function prepareAsBefore(pipelines: Pipelines, before: Pipelines, showing: Showing): Promise<void> {
  const { modes, needs, quality } = showing;
  const [, lit] = GENERAL_TERMS;
  const blockKeys = modes.flatMap((mode) => keysFor(mode, needs, lit)).filter((key) => before.blocks.has(key));
  const { draw, drawKeys } = pipelines.particles;
  await Promise.all([
    pipelines.blocks.prepare(blockKeys),
    pipelines.shafts.prepare(quality.fineDetail && blockKeys.length > 0 ? shaftKeysFor(lit) : []),
    draw.prepare(drawKeys.filter((key) => before.particles.draw.has(key))),
  ]);
}
