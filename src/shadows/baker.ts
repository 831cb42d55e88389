// Carries out a bake plan on the GPU.
import blocksWgsl from '../../wgsl/grid/blocks.wgsl?raw';
import windowWgsl from '../../wgsl/grid/window.wgsl?raw';
import bakeWgsl from '../../wgsl/shadows/bake.wgsl?raw';
import walkWgsl from '../../wgsl/shadows/walk.wgsl?raw';
import type { Box } from '../core/box.js';
import { CachedBindings } from '../gpu/cached-bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { bindGroup, computePipeline, shaderModule, type Bindable } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { defineStruct } from '../gpu/struct.js';
import { BlockGrid } from '../grid/block-grid.js';
import { CHUNK_SIDE } from '../world/chunk.js';
import { MAX_PALETTE_SIZE } from '../world/voxel-world.js';
import { LocalFrame } from './jobs.js';
import { softOffsets } from './lamps.js';
import type { Occupancy } from './occupancy.js';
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
  texelCount: 'u32',
});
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
const GROUPS_PER_ROW = 1024;

export function createBakePipeline(device: GPUDevice): Promise<GPUComputePipeline> {
  return computePipeline(device, {
    module: shaderModule(device, 'bake', [...WALK_WGSL, bakeWgsl]),
    entryPoint: 'bakeTexel',
  });
}

export class Baker {
  readonly atlas: GPUTexture;
  /** Rays and texels cast by the last bake. */
  readonly counts: GPUBuffer;
  /** What wgsl/shadows/walk.wgsl binds. */
  readonly walkBindings: readonly Bindable[];
  /** Written to the alpha of the texels that the last bake cast. It counts from 1 to 1,024, which half floats hold. */
  stamp = 0;
  readonly #queue: GPUQueue;
  readonly #settings: RaySettings;
  readonly #pipeline: GPUComputePipeline;
  readonly #occupancy: Occupancy;
  readonly #grid: BlockGrid;
  readonly #buffers: Record<'scene' | 'traits' | 'occupancy' | 'offsets', GPUBuffer>;
  readonly #lists: readonly GrowingBuffer[];
  readonly #walkGroup: GPUBindGroup;
  readonly #jobBindings: CachedBindings;
  #uploadedTraits = 0;

  constructor(resources: Resources, pipeline: GPUComputePipeline, settings: RaySettings, planner: BakePlanner) {
    const { device } = resources;
    const { STORAGE_BINDING, TEXTURE_BINDING, COPY_SRC, RENDER_ATTACHMENT } = GPUTextureUsage;
    this.#queue = device.queue;
    this.#settings = settings;
    this.#pipeline = pipeline;
    this.#occupancy = planner.occupancy;
    this.#grid = new BlockGrid(resources, settings.world, planner.window);
    // Without RENDER_ATTACHMENT, Dawn zeroes a texture through one buffer, which a large atlas does not fit.
    const usage = STORAGE_BINDING | TEXTURE_BINDING | COPY_SRC | RENDER_ATTACHMENT;
    this.atlas = resources.texture('atlas', {
      size: [planner.atlas.side, planner.atlas.side],
      format: 'rgba16float',
      usage,
    });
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

  encode(encoder: GPUCommandEncoder, { jobs, scanned }: BakePlan, window: Box, timer?: PassTimer): void {
    this.#uploadWorld(scanned, window);
    if (jobs.length === 0) return;
    const groups = Math.ceil(this.#uploadJobs(jobs, window) / 64);
    encoder.clearBuffer(this.counts);
    const pass = encoder.beginComputePass(timedPass('rays', timer));
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#walkGroup);
    pass.setBindGroup(
      1,
      this.#jobBindings.of(...this.#lists.map(({ buffer }) => buffer), this.#buffers.offsets, this.atlas, this.counts),
    );
    pass.dispatchWorkgroups(Math.min(groups, GROUPS_PER_ROW), Math.ceil(groups / GROUPS_PER_ROW));
    pass.end();
  }

  #uploadWorld(scanned: readonly Box[], window: Box): void {
    const { traits, words } = this.#occupancy;
    this.#grid.moveTo(window.origin);
    this.#grid.upload();
    if (traits.length > this.#uploadedTraits) this.#queue.writeBuffer(this.#buffers.traits, 0, traits);
    this.#uploadedTraits = traits.length;
    for (const { origin, size } of scanned) {
      const first = this.#occupancy.wordAt(origin[0], origin[1], origin[2] & -CHUNK_SIDE);
      this.#queue.writeBuffer(this.#buffers.occupancy, 4 * first, words, first, CHUNK_SIDE * size[1]);
    }
  }

  /** Returns the number of texels. */
  #uploadJobs(jobs: readonly BakeJob[], { origin }: Box): number {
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
    const { chunkMask, chunkStrides } = this.#occupancy;
    const scene = {
      origin,
      texelsPerBlock,
      chunkMask,
      softSamples,
      chunkStrides,
      stamp: this.stamp,
      jobCount: jobs.length,
      texelCount: firstTexel,
    };
    this.#queue.writeBuffer(this.#buffers.scene, 0, RAY_SCENE.pack(scene));
    return firstTexel;
  }
}
