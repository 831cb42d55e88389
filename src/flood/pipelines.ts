import bricksWgsl from '../../wgsl/flood/bricks.wgsl?raw';
import packWgsl from '../../wgsl/flood/pack.wgsl?raw';
import rimWgsl from '../../wgsl/flood/rim.wgsl?raw';
import spreadWgsl from '../../wgsl/flood/spread.wgsl?raw';
import texelWgsl from '../../wgsl/flood/texel.wgsl?raw';
import unlitWgsl from '../../wgsl/flood/unlit.wgsl?raw';
import unpackWgsl from '../../wgsl/flood/unpack.wgsl?raw';
import blocksWgsl from '../../wgsl/grid/blocks.wgsl?raw';
import windowWgsl from '../../wgsl/grid/window.wgsl?raw';
import { awaitAll, BINDING, bindingLayout, computePipeline, shaderModule } from '../gpu/pipelines.js';

/** A kernel for plain bricks, and its variant for bricks with barriers. */
export type PipelinePair = readonly GPUComputePipeline[];

export interface FloodPipelines {
  readonly layouts: Record<'bricks' | 'planes' | 'blocks' | 'readLight' | 'writeLight', GPUBindGroupLayout>;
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
  const { uniform, dynamicUniform, storage, readStorage, uintVolume, sintTexture } = BINDING;
  const layouts = {
    bricks: bindingLayout(device, 'compute', [uniform, dynamicUniform, readStorage, storage, storage, storage]),
    planes: bindingLayout(device, 'compute', [dynamicUniform, storage, storage]),
    blocks: bindingLayout(device, 'compute', [uniform, uintVolume, sintTexture, readStorage]),
    readLight: bindingLayout(device, 'compute', [uintVolume]),
    writeLight: bindingLayout(device, 'compute', [{ storageTexture: { format: 'r32uint', viewDimension: '3d' } }]),
  };
  const sizeWgsl = `const PLANE_WORDS = ${planeWords}u;`;
  const kernel = (
    entryPoint: string,
    source: string,
    own: GPUBindGroupLayout[],
    constants: Record<string, number> = {},
  ): Promise<GPUComputePipeline> => {
    const module = shaderModule(device, entryPoint, [sizeWgsl, windowWgsl, blocksWgsl, texelWgsl, bricksWgsl, source]);
    return computePipeline(device, { module, entryPoint, constants }, [layouts.bricks, layouts.planes, ...own]);
  };
  const pair = (entryPoint: string, source: string, own: GPUBindGroupLayout[]): Promise<PipelinePair> =>
    Promise.all([0, 1].map((barriers) => kernel(entryPoint, source, own, { HAS_BARRIERS: barriers })));

  return awaitAll({
    layouts,
    pack: pair('packBrick', packWgsl, [layouts.blocks]),
    spread: pair('spreadLevel', spreadWgsl, []),
    spreadOnly: kernel('spreadLevel', spreadWgsl, [], { HAS_SOURCES: 0 }),
    unpack: pair('unpackBrick', unpackWgsl, [layouts.writeLight]),
    rim: kernel('loadRim', rimWgsl, [layouts.readLight]),
    rimEnds: kernel('gatherRowEnds', rimWgsl, []),
    unlit: kernel('fillUnlit', `${packWgsl}\n${unlitWgsl}`, [layouts.blocks, layouts.writeLight]),
    fill: kernel('fillBrick', unpackWgsl, [layouts.writeLight]),
  });
}
