// Carries out a bake plan on the GPU.
import blocksWgsl from '../../wgsl/grid/blocks.wgsl?raw';
import windowWgsl from '../../wgsl/grid/window.wgsl?raw';
import bakeWgsl from '../../wgsl/shadows/bake.wgsl?raw';
import walkWgsl from '../../wgsl/shadows/walk.wgsl?raw';
import type { Box } from '../core/box.js';
import { CachedBindings } from '../gpu/cached-bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import {
  bindGroup,
  BINDING,
  bindingLayout,
  computePipeline,
  shaderModule,
  UNIFORM_STRIDE,
  type Bindable,
} from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import { BlockGrid } from '../grid/block-grid.js';
import { CHUNK_SIDE } from '../world/chunk.js';
import { MAX_PALETTE_SIZE } from '../world/voxel-world.js';
import { splitIntoDispatches } from './dispatches.js';
import { LocalFrame } from './jobs.js';
import { softOffsets } from './lamps.js';
import { MAX_SOFT_SAMPLES, type RaySettings } from './options.js';
import { texelCount, type BakeJob, type BakePlan, type BakePlanner } from './planner.js';

export const RAY_SCENE = /* @__PURE__ */ defineStruct('RayScene', {
  origin: 'vec3i',
  texelsPerBlock: 'i32',
  chunkMask: 'vec3i',
  softSamples: 'u32',
  chunkStrides: 'vec3i',
  stamp: 'f32',
  jobCount: 'u32',
});
export const TEXEL_RANGE = /* @__PURE__ */ defineStruct('TexelRange', { firstTexel: 'u32', endTexel: 'u32' });
export const BAKE_JOB = /* @__PURE__ */ defineStruct('BakeJob', {
  corner: 'vec3i',
  firstTexel: 'u32',
  texels: 'vec2i',
  place: 'u32',
  face: 'u32',
  firstEntry: 'u32',
  lightCount: 'u32',
  changeCount: 'u32',
});
export const RAY_LAMP = /* @__PURE__ */ defineStruct('RayLamp', {
  position: 'vec3i',
  range: 'i32',
  color: 'vec3f',
  radius: 'i32',
  source: 'u32',
});
export const RAY_CHANGE = /* @__PURE__ */ defineStruct('RayChange', { low: 'vec3i', range: 'i32', high: 'vec3i' });

export const WALK_WGSL = [windowWgsl, blocksWgsl, walkWgsl];

export function createBakePipeline(device: GPUDevice): Promise<GPUComputePipeline> {
  const { uniform, dynamicUniform, uintVolume, readStorage, storage } = BINDING;
  const lists = Array.from({ length: 4 }, () => readStorage);
  return computePipeline(
    device,
    { module: shaderModule(device, 'bake', [...WALK_WGSL, bakeWgsl]), entryPoint: 'bakeTexel' },
    [
      bindingLayout(device, 'compute', [uniform, uniform, uintVolume, readStorage, readStorage]),
      bindingLayout(device, 'compute', [
        ...lists,
        uniform,
        { storageTexture: { format: 'rgba16float' } },
        storage,
        dynamicUniform,
      ]),
    ],
  );
}

export class Baker {
  atlas: GPUTexture;
  /** Rays and texels cast by the last bake. */
  readonly counts: GPUBuffer;
  /** What wgsl/shadows/walk.wgsl binds. */
  readonly walkBindings: readonly Bindable[];
  /** Written to the alpha of the texels that the last bake cast. It counts from 1 to 1,024, which half floats hold. */
  stamp = 0;
  readonly #queue: GPUQueue;
  readonly #settings: RaySettings;
  readonly #pipeline: GPUComputePipeline;
  readonly #resources: Resources;
  readonly #planner: BakePlanner;
  readonly #ranges: GrowingBuffer;
  readonly #grid: BlockGrid;
  readonly #buffers: Record<'scene' | 'traits' | 'occupancy' | 'offsets', GPUBuffer>;
  readonly #lists: readonly GrowingBuffer[];
  readonly #walkGroup: GPUBindGroup;
  readonly #jobBindings: CachedBindings;
  #uploadedTraits = 0;
  #range: GPUBufferBinding;
  /** The atlas before it last grew, which the commands of that `encode` still read. */
  #outgrown: GPUTexture | undefined;

  constructor(resources: Resources, pipeline: GPUComputePipeline, settings: RaySettings, planner: BakePlanner) {
    const { device } = resources;
    this.#queue = device.queue;
    this.#settings = settings;
    this.#pipeline = pipeline;
    this.#resources = resources;
    this.#planner = planner;
    this.#ranges = new GrowingBuffer(resources, 'texel ranges', 'uniform', 64 * UNIFORM_STRIDE);
    this.#range = { buffer: this.#ranges.buffer, size: TEXEL_RANGE.size };
    this.#grid = new BlockGrid(resources, settings.world, planner.window);
    this.atlas = this.#createAtlas();
    this.counts = resources.buffer(
      'counts',
      8,
      GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST,
    );
    this.#buffers = {
      scene: resources.uniform('scene', RAY_SCENE.size),
      traits: resources.storage('traits', 4 * MAX_PALETTE_SIZE),
      occupancy: resources.storage('occupancy', planner.occupancy.words.byteLength),
      offsets: resources.uniform('soft offsets', 16 * MAX_SOFT_SAMPLES),
    };
    this.#lists = ['jobs', 'lists', 'lamps', 'changes'].map(
      (name) => new GrowingBuffer(resources, name, 'storage', 1 << 16),
    );
    device.queue.writeBuffer(
      this.#buffers.offsets,
      0,
      Int32Array.from(softOffsets(settings.softSamples).flatMap((offset) => [...offset, 0])),
    );
    this.walkBindings = [
      this.#buffers.scene,
      this.#grid.windowBuffer,
      this.#grid.texture.createView(),
      this.#buffers.traits,
      this.#buffers.occupancy,
    ];
    this.#walkGroup = bindGroup(device, pipeline.getBindGroupLayout(0), this.walkBindings);
    this.#jobBindings = new CachedBindings(device, pipeline.getBindGroupLayout(1));
  }

  encode(encoder: GPUCommandEncoder, { jobs, scanned }: BakePlan, timer?: PassTimer): void {
    const { window } = this.#planner;
    this.#uploadWorld(scanned, window);
    this.#growAtlas(encoder);
    if (jobs.length === 0) return;
    this.#uploadJobs(jobs, window);
    const ranges = splitIntoDispatches(jobs, this.#settings.texelsPerBlock, this.#settings.softSamples);
    const bytes = new DataView(new ArrayBuffer(ranges.length * UNIFORM_STRIDE));
    ranges.forEach((range, index) => TEXEL_RANGE.write(bytes, index * UNIFORM_STRIDE, range));
    if (this.#ranges.write(bytes.buffer)) this.#range = { ...this.#range, buffer: this.#ranges.buffer };
    const lists = this.#lists.map(({ buffer }) => buffer);
    const bindings = this.#jobBindings.of(...lists, this.#buffers.offsets, this.atlas, this.counts, this.#range);

    encoder.clearBuffer(this.counts);
    const pass = encoder.beginComputePass(timedPass('rays', timer));
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#walkGroup);
    ranges.forEach(({ firstTexel, endTexel }, index) => {
      pass.setBindGroup(1, bindings, [index * UNIFORM_STRIDE]);
      pass.dispatchWorkgroups(Math.ceil((endTexel - firstTexel) / 64));
    });
    pass.end();
  }

  #createAtlas(): GPUTexture {
    const { STORAGE_BINDING, TEXTURE_BINDING, COPY_SRC, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
    const { side } = this.#planner.atlas;
    // Without RENDER_ATTACHMENT, Dawn zeroes a texture through one buffer, which a large atlas does not fit.
    const usage = STORAGE_BINDING | TEXTURE_BINDING | COPY_SRC | COPY_DST | RENDER_ATTACHMENT;
    return this.#resources.texture('atlas', { size: [side, side], format: 'rgba16float', usage });
  }

  #growAtlas(encoder: GPUCommandEncoder): void {
    this.#resources.release(this.#outgrown);
    const { width, height } = this.atlas;
    if (width === this.#planner.atlas.side) return;
    [this.#outgrown, this.atlas] = [this.atlas, this.#createAtlas()];
    encoder.copyTextureToTexture({ texture: this.#outgrown }, { texture: this.atlas }, [width, height]);
  }

  #uploadWorld(scanned: readonly Box[], window: Box): void {
    const { traits, words } = this.#planner.occupancy;
    this.#grid.moveTo(window.origin);
    this.#grid.upload();
    if (traits.length > this.#uploadedTraits) this.#queue.writeBuffer(this.#buffers.traits, 0, traits);
    this.#uploadedTraits = traits.length;
    for (const { origin, size } of scanned) {
      const first = this.#planner.occupancy.wordAt(origin[0], origin[1], origin[2] & -CHUNK_SIDE);
      this.#queue.writeBuffer(this.#buffers.occupancy, 4 * first, words, first, CHUNK_SIDE * size[1]);
    }
  }

  #uploadJobs(jobs: readonly BakeJob[], { origin }: Box): void {
    const { texelsPerBlock, softSamples } = this.#settings;
    const frame = new LocalFrame(origin);
    const records = new DataView(new ArrayBuffer(jobs.length * BAKE_JOB.size));
    const entries: number[] = [];
    let firstTexel = 0;
    jobs.forEach(({ patch, lamps, changes }, index) => {
      BAKE_JOB.write(records, index * BAKE_JOB.size, {
        corner: frame.cornerOf(patch),
        firstTexel,
        texels: [patch.cellsU * texelsPerBlock, patch.cellsV * texelsPerBlock],
        place: patch.slot.place,
        face: patch.face,
        firstEntry: entries.length,
        lightCount: lamps.length,
        changeCount: changes.length,
      });
      for (const lamp of lamps) entries.push(frame.lampNumber(lamp));
      for (const change of changes) entries.push(frame.changeNumber(change));
      firstTexel += texelCount(patch, texelsPerBlock);
    });
    [
      records.buffer,
      Uint32Array.from(entries),
      RAY_LAMP.packAll(frame.lamps),
      RAY_CHANGE.packAll(frame.changes),
    ].forEach((data, list) => this.#lists[list].write(data));
    this.stamp = (this.stamp % 1024) + 1;
    const { chunkMask, chunkStrides } = this.#planner.occupancy;
    const scene = {
      origin,
      texelsPerBlock,
      chunkMask,
      softSamples,
      chunkStrides,
      stamp: this.stamp,
      jobCount: jobs.length,
    };
    this.#queue.writeBuffer(this.#buffers.scene, 0, RAY_SCENE.pack(scene));
  }
}
