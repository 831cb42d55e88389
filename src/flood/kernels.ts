import { group as bricks } from '../../wgsl/flood/bricks.wgsl';
import kernels from '../../wgsl/flood/kernels.wgsl';
import { group as blocks } from '../../wgsl/flood/pack.wgsl';
import { group as planes } from '../../wgsl/flood/planes.wgsl';
import { group as readLight } from '../../wgsl/flood/rim.wgsl';
import { group as writeLight } from '../../wgsl/flood/unpack.wgsl';
import { isSoftwareAdapter } from '../gpu/adapter.js';
import { withRowOf, type BindingGroup } from '../gpu/bindings.js';
import { awaitAll, computePipeline } from '../gpu/pipelines.js';
import { BRICK_SIDE } from './layout.js';

export const GROUPS = {
  bricks: /* @__PURE__ */ withRowOf(bricks, 'range'),
  planes: /* @__PURE__ */ withRowOf(planes, 'level'),
  blocks,
  readLight,
  writeLight,
};

/** The threads in a workgroup of `sweepBrick`. */
const SWEPT_BRICKS = 8;

export interface Kernel {
  readonly pipeline: GPUComputePipeline;
  readonly bricksPerWorkgroup: number;
}

/** A kernel for plain bricks, and its variant for bricks with barriers. */
export type KernelPair = readonly Kernel[];

export interface FloodKernels {
  readonly pack: KernelPair;
  readonly spread: KernelPair;
  /** For plain bricks at a level that no lamp has. */
  readonly spreadOnly?: Kernel;
  readonly unpack: KernelPair;
  readonly rim: Kernel;
  readonly rimEnds?: Kernel;
  readonly fill: Kernel;
  readonly unlit: Kernel;
}

/** A GPU gets a thread for every word. A software adapter gets few threads, which load less. */
export function createFloodKernels(device: GPUDevice): Promise<FloodKernels> {
  const module = device.createShaderModule(kernels);
  const isSoftware = isSoftwareAdapter(device.adapterInfo);
  const rowWords = isSoftware ? BRICK_SIDE : 1;
  const kernel = async (
    entryPoint: string,
    own: BindingGroup[],
    bricksPerWorkgroup = 1,
    constants = {},
  ): Promise<Kernel> => ({
    pipeline: await computePipeline(device, { module, entryPoint, constants }, [GROUPS.bricks, GROUPS.planes, ...own]),
    bricksPerWorkgroup,
  });
  const byRow = (entryPoint: string, own: BindingGroup[], constants = {}): Promise<Kernel> =>
    kernel(entryPoint, own, rowWords, { ROW_WORDS: rowWords, ...constants });
  const pair = (make: (constants: { HAS_BARRIERS: number }) => Promise<Kernel>): Promise<KernelPair> =>
    Promise.all([0, 1].map((barriers) => make({ HAS_BARRIERS: barriers })));

  return awaitAll({
    pack: pair((constants) => byRow('packBrick', [blocks], constants)),
    spread: pair((constants) =>
      isSoftware && !constants.HAS_BARRIERS
        ? kernel('sweepBrick', [], SWEPT_BRICKS)
        : byRow('spreadLevel', [], constants),
    ),
    unpack: pair((constants) => kernel('unpackBrick', [blocks, writeLight], 1, constants)),
    rim: kernel('loadRim', [blocks, readLight]),
    unlit: byRow('fillUnlit', [blocks, writeLight]),
    fill: kernel('fillBrick', [blocks, writeLight]),
    ...(isSoftware && {
      spreadOnly: kernel('sweepBrick', [], SWEPT_BRICKS, { HAS_SOURCES: 0 }),
      rimEnds: kernel('gatherRowEnds', [], 1, { ROW_WORDS: rowWords }),
    }),
  });
}
