import drawShader, { group as drawGroup } from '../../wgsl/precipitation/draw.wgsl';
import evenShader, { group as evenGroup } from '../../wgsl/precipitation/even_light.wgsl';
import fallShader, { group as fallGroup } from '../../wgsl/precipitation/fall.wgsl';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { pipelineLayout } from '../gpu/pipelines.js';
import { BLEND_OVER, describeDraw, targetEncoding, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP } from '../gpu/view.js';
import { PRECIPITATION_KINDS, type PrecipitationKind, type PrecipitationOptions } from './emitter.js';

/** `variant` counts through the sets of constants for the lighting. */
type DrawKey = readonly [kind: PrecipitationKind, variant: number];

export interface ParticlePipelines {
  readonly fall: PipelineFamily<[], GPUComputePipelineDescriptor>;
  readonly draw: PipelineFamily<DrawKey>;
  readonly drawKeys: readonly DrawKey[];
}

/** Compiles nothing yet. */
export function particlePipelines(
  device: GPUDevice,
  target: DrawTarget,
  lighting: PrecipitationOptions['lighting'],
  variants: readonly Record<string, number>[] = [{}],
): ParticlePipelines {
  const { wgsl, layout } = lighting ?? { wgsl: evenShader.code, layout: evenGroup };
  let module: GPUShaderModule | undefined;
  const fall = new PipelineFamily<[], GPUComputePipelineDescriptor>(device, () => ({
    label: 'fall',
    layout: pipelineLayout(device, [fallGroup], 'compute'),
    compute: { module: device.createShaderModule(fallShader), entryPoint: 'fall' },
  }));
  const draw = new PipelineFamily<DrawKey>(device, (kind, variant) => {
    module ??= device.createShaderModule({ ...drawShader, code: drawShader.code + wgsl });
    const IS_SNOW = Number(kind === 'snow');
    return describeDraw(device, target, {
      module,
      vertex: 'placeParticle',
      fragment: 'shadeParticle',
      groups: [VIEW_GROUP, drawGroup, layout],
      vertexConstants: { ...targetEncoding(target), ...variants[variant], IS_SNOW },
      fragmentConstants: { IS_SNOW },
      blend: BLEND_OVER,
    });
  });
  const drawKeys = PRECIPITATION_KINDS.flatMap((kind) => variants.map((_, variant): DrawKey => [kind, variant]));
  return { fall, draw, drawKeys };
}
