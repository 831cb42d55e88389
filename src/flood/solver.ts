// Carries out a flood plan on the GPU: owns the scratch memory and records the dispatches.
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { bindGroup, UNIFORM_STRIDE } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import type { BlockGrid } from '../grid/block-grid.js';
import { MAX_LEVEL } from '../world/block.js';
import type { BrickRange, BrickWork, RangePair } from './batches.js';
import { BRICK_RECORD, BRICK_SIDE, BRICK_WORDS, SUN_SLOT } from './layout.js';
import type { FloodPipelines, PipelinePair } from './pipelines.js';

export const BRICK_RANGE = /* @__PURE__ */ defineStruct('BrickRange', {
  firstRecord: 'u32',
  firstSlot: 'u32',
  count: 'u32',
});

/** Scratch bytes for each word. */
export const WORD_BYTES = { plane: 16, rowEnds: 1, masks: 16, barriers: 96 } as const;
export const SLOT_BYTES =
  BRICK_WORDS *
  ((MAX_LEVEL + 1) * WORD_BYTES.plane + MAX_LEVEL * WORD_BYTES.rowEnds + WORD_BYTES.masks + WORD_BYTES.barriers);

const MAX_WORKGROUPS = 65535;

/** Cuts consecutive records that need no scratch memory into ranges that one dispatch can take. */
function dispatchable(first: number, count: number): BrickRange[] {
  return Array.from({ length: Math.ceil(count / MAX_WORKGROUPS) }, (_, index) => {
    const before = index * MAX_WORKGROUPS;
    return { firstRecord: first + before, firstSlot: 0, count: Math.min(MAX_WORKGROUPS, count - before) };
  });
}

export interface SolverInputs {
  readonly windowBuffer: GPUBuffer;
  readonly grid: BlockGrid;
  readonly sunHeights: GPUTexture;
  readonly blockLights: GPUBuffer;
  readonly light: GPUTexture;
}

export class FloodSolver {
  readonly #pipelines: FloodPipelines;
  readonly #records: GrowingBuffer;
  readonly #ranges: GrowingBuffer;
  readonly #bindBricks: () => GPUBindGroup;
  /** By the parity of the level being written. */
  readonly #planes: readonly GPUBindGroup[];
  readonly #blocks: GPUBindGroup;
  readonly #readLight: GPUBindGroup;
  readonly #writeLight: GPUBindGroup;
  #bricks: GPUBindGroup;

  constructor(resources: Resources, pipelines: FloodPipelines, slots: number, inputs: SolverInputs) {
    const { device } = resources;
    const { layouts } = pipelines;
    const words = slots * BRICK_WORDS;
    const planeBytes = words * WORD_BYTES.plane;
    const even = resources.storage('even levels', 8 * planeBytes);
    const odd = resources.storage('odd levels', 8 * planeBytes);
    const masks = resources.storage('masks', words * WORD_BYTES.masks);
    const barriers = resources.storage('barriers', words * WORD_BYTES.barriers);
    const rowEnds = resources.storage('row ends', MAX_LEVEL * words * WORD_BYTES.rowEnds);
    const levels = resources.uniform('levels', (MAX_LEVEL + 1) * UNIFORM_STRIDE);
    const fullSun = Int32Array.from({ length: 4 * BRICK_WORDS }, (_, index) => (index % 4 === 0 ? ~0 : 0));
    const sunEnds = new Uint32Array(2 * BRICK_SIDE).fill(0xff);
    for (let level = 1; level <= MAX_LEVEL; level++) {
      device.queue.writeBuffer(levels, level * UNIFORM_STRIDE, Uint32Array.of(level));
      device.queue.writeBuffer(
        level & 1 ? odd : even,
        (level >> 1) * planeBytes + SUN_SLOT * fullSun.byteLength,
        fullSun,
      );
      device.queue.writeBuffer(rowEnds, ((level - 1) * slots + SUN_SLOT) * sunEnds.byteLength, sunEnds);
    }

    this.#pipelines = pipelines;
    this.#records = new GrowingBuffer(resources, 'bricks', 'storage', slots * BRICK_RECORD.length * 4);
    this.#ranges = new GrowingBuffer(resources, 'ranges', 'uniform', 32 * UNIFORM_STRIDE);
    this.#bindBricks = () =>
      bindGroup(device, layouts.bricks, [
        inputs.windowBuffer,
        { buffer: this.#ranges.buffer, size: BRICK_RANGE.size },
        this.#records.buffer,
        masks,
        barriers,
        rowEnds,
      ]);
    this.#bricks = this.#bindBricks();
    const level = { buffer: levels, size: 4 };
    this.#planes = [
      bindGroup(device, layouts.planes, [level, odd, even]),
      bindGroup(device, layouts.planes, [level, even, odd]),
    ];
    this.#blocks = bindGroup(device, layouts.blocks, [
      inputs.grid.windowBuffer,
      inputs.grid.texture.createView(),
      inputs.sunHeights.createView(),
      inputs.blockLights,
    ]);
    this.#readLight = bindGroup(device, layouts.readLight, [inputs.light.createView()]);
    this.#writeLight = bindGroup(device, layouts.writeLight, [inputs.light.createView()]);
  }

  /** `lampLevels` has a bit for each level that some block gives off. */
  record(
    pass: GPUComputePassEncoder,
    { records, fillCount, unlitCount, batches }: BrickWork,
    lampLevels: number,
  ): void {
    const [fills, unlitRanges] = [dispatchable(0, fillCount), dispatchable(fillCount, unlitCount)];
    const offsets = this.#upload(records, [
      ...fills,
      ...unlitRanges,
      ...batches.flatMap(({ solved, core, rim }) => [...solved, ...core, rim]),
    ]);
    const { fill, unlit, pack, rim, rimEnds, spread, spreadOnly, unpack } = this.#pipelines;
    const takeRows = [unlit, spreadOnly, ...pack, ...spread];
    const run = (pipeline: GPUComputePipeline, range: BrickRange, own?: GPUBindGroup): void => {
      if (range.count === 0) return;
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.#bricks, [offsets.get(range)!]);
      if (own) pass.setBindGroup(2, own);
      const byRow = takeRows.includes(pipeline);
      pass.dispatchWorkgroups(byRow ? Math.ceil(range.count / BRICK_SIDE) : range.count);
    };
    const runPair = (pair: PipelinePair, ranges: RangePair, own?: GPUBindGroup): void =>
      ranges.forEach((range, variant) => run(pair[variant], range, own));
    const setLevel = (level: number): void => pass.setBindGroup(1, this.#planes[level & 1], [level * UNIFORM_STRIDE]);

    setLevel(MAX_LEVEL);
    for (const range of fills) run(fill, range, this.#writeLight);
    pass.setBindGroup(3, this.#writeLight);
    for (const range of unlitRanges) run(unlit, range, this.#blocks);
    for (const batch of batches) {
      runPair(pack, batch.solved, this.#blocks);
      run(rim, batch.rim, this.#readLight);
      run(rimEnds, batch.rim);
      for (let level = MAX_LEVEL - 1; level >= 1; level--) {
        setLevel(level);
        runPair((lampLevels >> level) & 1 ? spread : [spreadOnly, spread[1]], batch.solved);
      }
      setLevel(MAX_LEVEL);
      runPair(unpack, batch.core, this.#writeLight);
    }
  }

  /** Returns the dynamic offset of each range. */
  #upload(records: Int32Array<ArrayBuffer>, ranges: readonly BrickRange[]): Map<BrickRange, number> {
    const offsets = new Map(ranges.map((range, index) => [range, index * UNIFORM_STRIDE]));
    const bytes = new DataView(new ArrayBuffer(ranges.length * UNIFORM_STRIDE));
    for (const [range, offset] of offsets) BRICK_RANGE.write(bytes, offset, range);
    const replaced = [this.#records.write(records), this.#ranges.write(bytes.buffer)];
    if (replaced.includes(true)) this.#bricks = this.#bindBricks();
    return offsets;
  }
}
