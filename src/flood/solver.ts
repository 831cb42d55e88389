// Carries out a flood plan on the GPU, by recording its dispatches.
import { BRICK_RANGE_WORDS } from '../../wgsl/flood/bricks.wgsl';
import { Bindings, UNIFORM_STRIDE, type BindingsOf } from '../gpu/bindings.js';
import type { Resources } from '../gpu/resources.js';
import type { BlockIds } from '../grid/block-ids.js';
import { MAX_LEVEL } from '../world/block.js';
import type { BrickRange, BrickWork, RangePair } from './batches.js';
import { GROUPS, type FloodKernels, type Kernel, type KernelPair } from './kernels.js';
import { BRICK_SIDE } from './layout.js';
import type { Scratch } from './scratch.js';

const MAX_WORKGROUPS = 65535;

/** Each at an offset that a uniform can be bound at. */
function packRanges(ranges: readonly BrickRange[], planeRows: number): Uint32Array<ArrayBuffer> {
  const stride = UNIFORM_STRIDE / 4;
  const words = new Uint32Array(ranges.length * stride);
  ranges.forEach(({ firstRecord, firstSlot, count }, index) => {
    words[index * stride + BRICK_RANGE_WORDS.firstRecord] = firstRecord;
    words[index * stride + BRICK_RANGE_WORDS.firstSlot] = firstSlot;
    words[index * stride + BRICK_RANGE_WORDS.count] = count;
    words[index * stride + BRICK_RANGE_WORDS.planeRows] = planeRows;
  });
  return words;
}

/** Cuts consecutive records that need no scratch memory into ranges that one dispatch can take. */
function dispatchable(first: number, count: number): BrickRange[] {
  return Array.from({ length: Math.ceil(count / MAX_WORKGROUPS) }, (_, index) => {
    const before = index * MAX_WORKGROUPS;
    return { firstRecord: first + before, firstSlot: 0, count: Math.min(MAX_WORKGROUPS, count - before) };
  });
}

export interface SolverInputs {
  readonly window: GPUBuffer;
  readonly ids: BlockIds;
  readonly sunHeights: GPUTexture;
  readonly blockLights: GPUBuffer;
  readonly light: GPUTexture;
}

export class FloodSolver {
  readonly #kernels: FloodKernels;
  readonly #inputs: SolverInputs;
  readonly #levels: GPUBuffer;
  readonly #bricks: BindingsOf<typeof GROUPS.bricks>;
  readonly #blocks: BindingsOf<typeof GROUPS.blocks>;
  readonly #planes: BindingsOf<typeof GROUPS.planes>;
  readonly #readLight: GPUBindGroup;
  readonly #writeLight: GPUBindGroup;

  constructor(resources: Resources, kernels: FloodKernels, inputs: SolverInputs) {
    const { device } = resources;
    this.#kernels = kernels;
    this.#inputs = inputs;
    this.#levels = resources.uniform('levels', (MAX_LEVEL + 1) * UNIFORM_STRIDE);
    for (let level = 1; level <= MAX_LEVEL; level++)
      device.queue.writeBuffer(this.#levels, level * UNIFORM_STRIDE, Uint32Array.of(level));
    this.#bricks = new Bindings(device, GROUPS.bricks, 'compute');
    this.#blocks = new Bindings(device, GROUPS.blocks, 'compute');
    this.#planes = new Bindings(device, GROUPS.planes, 'compute');
    this.#readLight = new Bindings(device, GROUPS.readLight, 'compute').of({ storedLight: inputs.light });
    this.#writeLight = new Bindings(device, GROUPS.writeLight, 'compute').of(inputs);
  }

  /** `lampLevels` has a bit for each level that some block gives off. */
  record(
    pass: GPUComputePassEncoder,
    { records, fillCount, unlitCount, batches }: BrickWork,
    scratch: Scratch,
    lampLevels: number,
  ): void {
    const [fills, unlitRanges] = [dispatchable(0, fillCount), dispatchable(fillCount, unlitCount)];
    const ranges = [...fills, ...unlitRanges, ...batches.flatMap(({ solved, core, rim }) => [...solved, ...core, rim])];
    const offsets = new Map(ranges.map((range, index) => [range, index * UNIFORM_STRIDE]));
    scratch.records.write(records);
    scratch.ranges.write(packRanges(ranges, scratch.slots * BRICK_SIDE));
    const { window, ids } = this.#inputs;
    const bricks = this.#bricks.of({
      ...scratch,
      window,
      range: scratch.ranges.buffer,
      bricks: scratch.records.buffer,
    });
    const planes = this.#planes.of({ level: this.#levels, planes: scratch.planes });
    const { fill, unlit, pack, rim, rimEnds, spread, spreadOnly, unpack } = this.#kernels;
    const run = (kernel: Kernel | undefined, range: BrickRange, light?: GPUBindGroup): void => {
      if (!kernel || range.count === 0) return;
      pass.setPipeline(kernel.pipeline);
      pass.setBindGroup(GROUPS.bricks.index, bricks, [offsets.get(range)!]);
      if (light) pass.setBindGroup(GROUPS.writeLight.index, light);
      pass.dispatchWorkgroups(Math.ceil(range.count / kernel.bricksPerWorkgroup));
    };
    const runPair = (pair: KernelPair, both: RangePair, light?: GPUBindGroup): void =>
      both.forEach((range, variant) => run(pair[variant], range, light));
    const setLevel = (level: number): void => pass.setBindGroup(GROUPS.planes.index, planes, [level * UNIFORM_STRIDE]);

    setLevel(MAX_LEVEL);
    this.#blocks.set(pass, { ...this.#inputs, idWindow: ids.windowBuffer, blockIds: ids.texture });
    for (const range of fills) run(fill, range, this.#writeLight);
    for (const range of unlitRanges) run(unlit, range, this.#writeLight);
    for (const batch of batches) {
      runPair(pack, batch.solved);
      run(rim, batch.rim, this.#readLight);
      run(rimEnds, batch.rim);
      for (let level = MAX_LEVEL - 1; level >= 1; level--) {
        setLevel(level);
        runPair(!spreadOnly || (lampLevels >> level) & 1 ? spread : [spreadOnly, spread[1]], batch.solved);
      }
      setLevel(MAX_LEVEL);
      runPair(unpack, batch.core, this.#writeLight);
    }
  }
}
