import { group as bricks } from '../../wgsl/flood/bricks.wgsl';
import kernels from '../../wgsl/flood/kernels.wgsl';
import { group as blocks } from '../../wgsl/flood/pack.wgsl';
import { group as planes } from '../../wgsl/flood/planes.wgsl';
import { group as readLight } from '../../wgsl/flood/rim.wgsl';
import { group as writeLight } from '../../wgsl/flood/unpack.wgsl';
import { withRowOf, type BindingGroup } from '../gpu/bindings.js';
import { awaitAll, computePipeline } from '../gpu/pipelines.js';

export const GROUPS = {
  bricks: /* @__PURE__ */ withRowOf(bricks, 'range'),
  planes: /* @__PURE__ */ withRowOf(planes, 'level'),
  blocks,
  readLight,
  writeLight,
};

/** A kernel for plain bricks, and its variant for bricks with barriers. */
export type PipelinePair = readonly GPUComputePipeline[];

export interface FloodPipelines {
  readonly pack: PipelinePair;
  readonly spread: PipelinePair;
  /** For plain bricks at a level that no lamp has. */
  readonly spreadOnly: GPUComputePipeline;
  readonly unpack: PipelinePair;
  readonly rim: GPUComputePipeline;
  readonly rimEnds: GPUComputePipeline;
  readonly fill: GPUComputePipeline;
  readonly unlit: GPUComputePipeline;
}

export function createFloodPipelines(device: GPUDevice, planeWords: number): Promise<FloodPipelines> {
  const module = device.createShaderModule({ ...kernels, code: `${kernels.code}const PLANE_WORDS=${planeWords}u;` });
  const kernel = (entryPoint: string, own: BindingGroup[], constants = {}): Promise<GPUComputePipeline> =>
    computePipeline(device, { module, entryPoint, constants }, [GROUPS.bricks, GROUPS.planes, ...own]);
  const pair = (entryPoint: string, own: BindingGroup[]): Promise<PipelinePair> =>
    Promise.all([0, 1].map((barriers) => kernel(entryPoint, own, { HAS_BARRIERS: barriers })));

  return awaitAll({
    pack: pair('packBrick', [blocks]),
    spread: pair('spreadLevel', []),
    spreadOnly: kernel('spreadLevel', [], { HAS_SOURCES: 0 }),
    unpack: pair('unpackBrick', [blocks, writeLight]),
    rim: kernel('loadRim', [blocks, readLight]),
    rimEnds: kernel('gatherRowEnds', []),
    unlit: kernel('fillUnlit', [blocks, writeLight]),
    fill: kernel('fillBrick', [blocks, writeLight]),
  });
}
