// Carries out a bake plan on the GPU.
import shader, { BAKE_SCENE, group, RAY_CHANGE, RAY_LAMP, TEXEL_RANGE } from '../../wgsl/rays/bake.wgsl';
import { group as cellsGroup } from '../../wgsl/rays/walls.wgsl';
import { isSoftwareAdapter } from '../gpu/adapter.js';
import { Bindings, UNIFORM_STRIDE, withRowOf, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { computePipeline } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import type { TraceLayer } from '../grid/trace-layer.js';
import { splitIntoDispatches } from './dispatches.js';
import type { BakeJobs } from './jobs.js';
import { softOffsets } from './lamps.js';
import { MAX_SOFT_SAMPLES, type RaySettings } from './options.js';
import type { BakePlanner } from './planner.js';

const BAKE_GROUP = /* @__PURE__ */ withRowOf(group, 'texelRange');

export function createBakePipeline(device: GPUDevice): Promise<GPUComputePipeline> {
  const entryPoint = isSoftwareAdapter(device.adapterInfo) ? 'bakeTexel' : 'bakeTexelInGroup';
  return computePipeline(device, { module: device.createShaderModule(shader), entryPoint }, [cellsGroup, BAKE_GROUP]);
}

export interface BakerInputs {
  readonly pipeline: GPUComputePipeline;
  readonly settings: RaySettings;
  readonly planner: BakePlanner;
  readonly cells: TraceLayer;
}

export class Baker {
  atlas: GPUTexture;
  /** Rays and texels cast by the last bake. */
  readonly counts: GPUBuffer;
  /** Written to the alpha of the texels that the last bake cast. It counts from 1 to 1,024, which half floats hold. */
  stamp = 0;
  readonly #resources: Resources;
  readonly #inputs: BakerInputs;
  readonly #scene: GPUBuffer;
  readonly #softOffsets: GPUBuffer;
  readonly #growing: Record<'ranges' | 'jobs' | 'lists' | 'lamps' | 'changes', GrowingBuffer>;
  readonly #bindings: BindingsOf<typeof group>;
  readonly #cellBindings: BindingsOf<typeof cellsGroup>;
  /** The atlas before it last grew, which the commands of that `encode` still read. */
  #outgrown: GPUTexture | undefined;

  constructor(resources: Resources, inputs: BakerInputs) {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const list = (name: string): GrowingBuffer => new GrowingBuffer(resources, name, 'storage', 1 << 16);
    this.#resources = resources;
    this.#inputs = inputs;
    this.atlas = this.#createAtlas();
    this.counts = resources.buffer('counts', 8, STORAGE | COPY_SRC | COPY_DST);
    this.#scene = resources.uniform('scene', BAKE_SCENE.size);
    this.#softOffsets = resources.uniform('soft offsets', 16 * MAX_SOFT_SAMPLES);
    this.#growing = {
      ranges: new GrowingBuffer(resources, 'texel ranges', 'uniform', 64 * UNIFORM_STRIDE),
      jobs: list('jobs'),
      lists: list('lists'),
      lamps: list('lamps'),
      changes: list('changes'),
    };
    this.#bindings = new Bindings(resources.device, BAKE_GROUP, 'compute');
    this.#cellBindings = new Bindings(resources.device, cellsGroup, 'compute');
    const offsets = softOffsets(inputs.settings.softSamples).flatMap((offset) => [...offset, 0]);
    resources.device.queue.writeBuffer(this.#softOffsets, 0, Int32Array.from(offsets));
  }

  encode(encoder: GPUCommandEncoder, planned: BakeJobs, timer?: PassTimer): void {
    const { pipeline, planner, cells } = this.#inputs;
    const { ranges, jobs, lists, lamps, changes } = this.#growing;
    cells.follow(planner.bounds.origin);
    this.#growAtlas(encoder);
    if (planned.count === 0) return;
    this.#uploadJobs(planned);
    const dispatches = splitIntoDispatches(planned);
    ranges.write(TEXEL_RANGE.packAll(dispatches, UNIFORM_STRIDE));
    const bound = {
      scene: this.#scene,
      texelRange: ranges.buffer,
      jobs: jobs.buffer,
      lists: lists.buffer,
      lamps: lamps.buffer,
      changes: changes.buffer,
      softOffsets: this.#softOffsets,
      atlas: this.atlas,
      counts: this.counts,
    };

    encoder.clearBuffer(this.counts);
    const pass = encoder.beginComputePass(timedPass('rays', timer));
    pass.setPipeline(pipeline);
    this.#cellBindings.set(pass, cells.bound);
    dispatches.forEach(({ firstTexel, endTexel }, index) => {
      this.#bindings.set(pass, bound, index);
      pass.dispatchWorkgroups(Math.ceil((endTexel - firstTexel) / 64));
    });
    pass.end();
  }

  #createAtlas(): GPUTexture {
    const { STORAGE_BINDING, TEXTURE_BINDING, COPY_SRC, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
    const { side } = this.#inputs.planner.atlas;
    // Without RENDER_ATTACHMENT, Dawn zeroes a texture through one buffer, which a large atlas does not fit.
    const usage = STORAGE_BINDING | TEXTURE_BINDING | COPY_SRC | COPY_DST | RENDER_ATTACHMENT;
    return this.#resources.texture('atlas', { size: [side, side], format: 'rgba16float', usage });
  }

  #growAtlas(encoder: GPUCommandEncoder): void {
    this.#resources.release(this.#outgrown);
    const { width, height } = this.atlas;
    if (width === this.#inputs.planner.atlas.side) return;
    [this.#outgrown, this.atlas] = [this.atlas, this.#createAtlas()];
    encoder.copyTextureToTexture({ texture: this.#outgrown }, { texture: this.atlas }, [width, height]);
  }

  #uploadJobs({ origin, count, records, lists, lamps, changes }: BakeJobs): void {
    const { texelsPerBlock, softSamples } = this.#inputs.settings;
    this.#growing.jobs.write(records);
    this.#growing.lists.write(lists);
    this.#growing.lamps.write(RAY_LAMP.packAll(lamps));
    this.#growing.changes.write(RAY_CHANGE.packAll(changes));
    this.stamp = (this.stamp % 1024) + 1;
    const scene = { origin, texelsPerBlock, softSamples, stamp: this.stamp, jobCount: count };
    this.#resources.device.queue.writeBuffer(this.#scene, 0, BAKE_SCENE.pack(scene));
  }
}
