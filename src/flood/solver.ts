// Carries out a flood plan on the GPU: owns the scratch memory and records the dispatches.
import { BRICK_BYTES, BRICK_RANGE_WORDS, WORD_BARRIERS_BYTES, WORD_MASKS_BYTES } from '../../wgsl/flood/bricks.wgsl';
import { Bindings, UNIFORM_STRIDE, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import type { BlockIds } from '../grid/block-ids.js';
import { MAX_LEVEL } from '../world/block.js';
import type { BrickRange, BrickWork, RangePair } from './batches.js';
import { BRICK_SIDE, WORDS_PER_BRICK, SUN_SLOT } from './layout.js';
import { GROUPS, type FloodKernels, type Kernel, type KernelPair } from './kernels.js';

/** A word's bytes in one plane. In the row ends it has one for each level. */
const PLANE_BYTES = 16;

/** The scratch memory of one brick. */
export const slotBytes = (): number =>
  WORDS_PER_BRICK * ((MAX_LEVEL + 1) * PLANE_BYTES + MAX_LEVEL + WORD_MASKS_BYTES + WORD_BARRIERS_BYTES);

const MAX_WORKGROUPS = 65535;

/** Each at an offset that a uniform can be bound at. */
function packRanges(ranges: readonly BrickRange[]): Uint32Array<ArrayBuffer> {
  const stride = UNIFORM_STRIDE / 4;
  const words = new Uint32Array(ranges.length * stride);
  ranges.forEach(({ firstRecord, firstSlot, count }, index) => {
    words[index * stride + BRICK_RANGE_WORDS.firstRecord] = firstRecord;
    words[index * stride + BRICK_RANGE_WORDS.firstSlot] = firstSlot;
    words[index * stride + BRICK_RANGE_WORDS.count] = count;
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
  readonly #records: GrowingBuffer;
  readonly #ranges: GrowingBuffer;
  readonly #scratch: Record<'masks' | 'barriers' | 'rowEnds', GPUBuffer>;
  readonly #bricks: BindingsOf<typeof GROUPS.bricks>;
  readonly #blocks: BindingsOf<typeof GROUPS.blocks>;
  /** By the parity of the level being written. */
  readonly #planes: readonly GPUBindGroup[];
  readonly #readLight: GPUBindGroup;
  readonly #writeLight: GPUBindGroup;

  constructor(resources: Resources, kernels: FloodKernels, slots: number, inputs: SolverInputs) {
    const { device } = resources;
    const words = slots * WORDS_PER_BRICK;
    const planeBytes = words * PLANE_BYTES;
    const even = resources.storage('even levels', 8 * planeBytes);
    const odd = resources.storage('odd levels', 8 * planeBytes);
    const masks = resources.storage('masks', words * WORD_MASKS_BYTES);
    const barriers = resources.storage('barriers', words * WORD_BARRIERS_BYTES);
    const rowEnds = resources.storage('row ends', MAX_LEVEL * words);
    const levels = resources.uniform('levels', (MAX_LEVEL + 1) * UNIFORM_STRIDE);
    const fullSun = Int32Array.from({ length: 4 * WORDS_PER_BRICK }, (_, index) => (index % 4 === 0 ? ~0 : 0));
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

    this.#kernels = kernels;
    this.#inputs = inputs;
    this.#records = new GrowingBuffer(resources, 'bricks', 'storage', slots * BRICK_BYTES);
    this.#ranges = new GrowingBuffer(resources, 'ranges', 'uniform', 32 * UNIFORM_STRIDE);
    this.#scratch = { masks, barriers, rowEnds };
    this.#bricks = new Bindings(device, GROUPS.bricks, 'compute');
    this.#blocks = new Bindings(device, GROUPS.blocks, 'compute');
    const planes = new Bindings(device, GROUPS.planes, 'compute');
    this.#planes = [
      planes.of({ level: levels, reachedIn: odd, reachedOut: even }),
      planes.of({ level: levels, reachedIn: even, reachedOut: odd }),
    ];
    this.#readLight = new Bindings(device, GROUPS.readLight, 'compute').of({ storedLight: inputs.light });
    this.#writeLight = new Bindings(device, GROUPS.writeLight, 'compute').of(inputs);
  }

  /** `lampLevels` has a bit for each level that some block gives off. */
  record(
    pass: GPUComputePassEncoder,
    { records, fillCount, unlitCount, batches }: BrickWork,
    lampLevels: number,
  ): void {
    const [fills, unlitRanges] = [dispatchable(0, fillCount), dispatchable(fillCount, unlitCount)];
    const ranges = [...fills, ...unlitRanges, ...batches.flatMap(({ solved, core, rim }) => [...solved, ...core, rim])];
    const offsets = new Map(ranges.map((range, index) => [range, index * UNIFORM_STRIDE]));
    this.#records.write(records);
    this.#ranges.write(packRanges(ranges));
    const { window, ids } = this.#inputs;
    const bricks = this.#bricks.of({
      ...this.#scratch,
      window,
      range: this.#ranges.buffer,
      bricks: this.#records.buffer,
    });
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
    const setLevel = (level: number): void =>
      pass.setBindGroup(GROUPS.planes.index, this.#planes[level & 1], [level * UNIFORM_STRIDE]);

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
