// The sum of lamps with all its code, and, compiled in the background, without what a scene lacks.
import { constants } from '../../wgsl/lights2d/scene.wgsl';
import { PipelineFamily } from '../gpu/pipeline-family.js';

const { CROWDS, FILTERS, GLOWING_SHAPES, OCCLUDERS, SURFACES, TEXTURES } = constants;
const ALL_FEATURES = CROWDS | FILTERS | GLOWING_SHAPES | OCCLUDERS | SURFACES | TEXTURES;

export type Features = Record<'crowds' | 'filters' | 'glowingShapes' | 'occluders' | 'surfaces' | 'textures', boolean>;
export type SumPipelines = PipelineFamily<[features: number], GPUComputePipelineDescriptor>;

export async function createSumPipelines(
  device: GPUDevice,
  module: GPUShaderModule,
  layout: GPUPipelineLayout,
): Promise<SumPipelines> {
  const pipelines: SumPipelines = new PipelineFamily(device, (FEATURES) => ({
    label: 'sumLight',
    layout,
    compute: { module, entryPoint: 'sumLight', constants: { FEATURES } },
  }));
  await pipelines.prepare([[ALL_FEATURES]]);
  return pipelines;
}

export function bestSumFor(
  pipelines: SumPipelines,
  { crowds, filters, glowingShapes, occluders, surfaces, textures }: Features,
): GPUComputePipeline {
  const bits =
    CROWDS * Number(crowds) +
    FILTERS * Number(filters) +
    GLOWING_SHAPES * Number(glowingShapes) +
    OCCLUDERS * Number(occluders) +
    SURFACES * Number(surfaces) +
    TEXTURES * Number(textures);
  return pipelines.prefer([bits], [ALL_FEATURES]);
}
