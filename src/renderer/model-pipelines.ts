// The pipelines of wgsl/renderer/models.wgsl.
import clearing from '../../wgsl/renderer/clear_depth.wgsl';
import shader, { group } from '../../wgsl/renderer/models.wgsl';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { pipelineLayout } from '../gpu/pipelines.js';
import { BLEND_OVER, BLEND_UNDER, describeDraw, type DrawPipelineOptions, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP } from '../gpu/view.js';
import { SHADOW_DEPTH } from '../shadows/shadow-maps.js';
import { ENVIRONMENT_GROUP } from './environment.js';
import { IMAGE_GROUP, LAYER_TARGET, RAYS_GROUP } from './mirrors/groups.js';
import { VERTEX_FLOATS, type ModelMaterial } from './model-data.js';

/** A solid model's part in mirrors, by the names of the entry points. */
export const MIRROR_JOBS = ['modelRays', 'markModel', 'mirrorOnModel'] as const;
export type MirrorJob = (typeof MIRROR_JOBS)[number];
/** Where a model is drawn. Only what is blended has a turn behind water, and only what is not is a caster. */
export type ModelLayer = 'world' | 'behindWater' | 'held' | 'caster' | MirrorJob;
/** The numbers are `TERMS` in environment.wgsl and `MAPS` in maps.wgsl. A caster has 0 for both, and a mirror's job for the first. */
export type ModelKey = readonly [material: ModelMaterial, layer: ModelLayer, terms: number, maps: number];

const VERTEX_LAYOUT: GPUVertexBufferLayout = {
  arrayStride: 4 * VERTEX_FLOATS,
  attributes: [
    { shaderLocation: 0, offset: 0, format: 'float32x3' },
    { shaderLocation: 1, offset: 12, format: 'float32x3' },
    { shaderLocation: 2, offset: 24, format: 'float32x2' },
    { shaderLocation: 3, offset: 32, format: 'unorm8x4' },
  ],
};

const ADD_AND_MARK: GPUBlendState = {
  color: { srcFactor: 'one', dstFactor: 'one' },
  alpha: { srcFactor: 'zero', dstFactor: 'zero' },
};

function stateOf([material, layer, TERMS, MAPS]: ModelKey, sampleCount: number): Omit<DrawPipelineOptions, 'module'> {
  const groups = [VIEW_GROUP, group, ENVIRONMENT_GROUP];
  const mirror = { vertex: 'placeModel', fragment: layer, fragmentConstants: { MAPS }, depthCompare: 'equal' } as const;
  if (layer === 'modelRays')
    return { ...mirror, groups: [...groups, RAYS_GROUP], writesDepth: true, depthCompare: 'greater-equal' };
  if (layer === 'markModel') return { ...mirror, groups, blend: ADD_AND_MARK };
  if (layer === 'mirrorOnModel') return { ...mirror, groups: [...groups, IMAGE_GROUP], blend: BLEND_UNDER };
  const fragmentConstants = { TERMS, MAPS, IS_HELD: Number(layer === 'held') };
  const solid = { vertex: 'placeModel', groups, fragmentConstants, writesDepth: true };
  if (material === 'opaque') return { ...solid, fragment: 'opaqueModel' };
  if (material === 'cutout') {
    const fragment = sampleCount > 1 ? 'cutoutModelMasked' : 'cutoutModel';
    return { ...solid, fragment, fragmentConstants: { ...fragmentConstants, SAMPLE_COUNT: sampleCount } };
  }
  const blended = { vertex: 'placeBlended', groups, fragmentConstants, blend: BLEND_OVER };
  if (layer !== 'behindWater') return { ...blended, fragment: 'blendedModel' };
  return { ...blended, fragment: 'blendedBehindWater', groups: [...groups, RAYS_GROUP], depthCompare: 'less' };
}

export function modelPipelines(device: GPUDevice, target: Required<DrawTarget>): PipelineFamily<ModelKey> {
  let module: GPUShaderModule | undefined;
  return new PipelineFamily<ModelKey>(device, (...key) => {
    module ??= device.createShaderModule(shader);
    const [material, layer] = key;
    const buffers = [VERTEX_LAYOUT];
    if (layer !== 'caster')
      return describeDraw(device, layer === 'modelRays' ? LAYER_TARGET : target, {
        module,
        buffers,
        ...stateOf(key, target.sampleCount),
      });
    return {
      layout: pipelineLayout(device, [VIEW_GROUP, group], 'draw'),
      vertex: { module, entryPoint: 'placeModel', buffers },
      fragment: material === 'cutout' ? { module, entryPoint: 'cutModelCaster', targets: [] } : undefined,
      depthStencil: SHADOW_DEPTH,
    };
  });
}

/** A new pass would clear the depth too, but it would store, resolve and load all the samples. */
export function clearDepthPipeline(device: GPUDevice, target: DrawTarget): PipelineFamily<[]> {
  return new PipelineFamily<[]>(device, () =>
    describeDraw(device, target, {
      module: device.createShaderModule(clearing),
      vertex: 'coverScreen',
      fragment: 'keepColor',
      groups: [],
      writeMask: 0,
      writesDepth: true,
      depthCompare: 'always',
    }),
  );
}
