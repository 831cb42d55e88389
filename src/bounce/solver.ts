// Carries out a plan on the GPU.
import { FIELD, group as fieldGroup, STEP } from '../../wgsl/bounce/field.wgsl';
import { constants } from '../../wgsl/bounce/index.wgsl';
import { LAMP_CLUSTER, group as lampsGroup } from '../../wgsl/bounce/lamps.wgsl';
import shader from '../../wgsl/bounce/solve.wgsl';
import { scale } from '../core/vector.js';
import { Bindings, UNIFORM_STRIDE, withRowOf, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { computePipeline } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { HeightMap } from '../grid/height-map.js';
import type { TraceLayer } from '../grid/trace-layer.js';
import type { EmitterTree } from './emitter-tree.js';
import { BRICK_SIDE } from './options.js';
import type { BouncePlanner, Plan } from './planner.js';
import { KERNELS, type Kernel } from './solve.js';
import { BounceStorage } from './storage.js';

const GROUP = /* @__PURE__ */ withRowOf(fieldGroup, 'step');
/** As `LANES` in the shader. */
export const LANES = { software: 1, hardware: 16 };

const THREADS_PER_FACE: Partial<Record<Kernel, number>> = {
  lookFromProbes: constants.BOUNCE_SIGHT_WORDS,
  castAtLamps: 4,
};

export interface BouncePipeline {
  readonly pipeline: GPUComputePipeline;
  readonly threadsPerFace: number;
}

/** In the order of `KERNELS`. */
export function createBouncePipelines(device: GPUDevice, lanes: number): Promise<BouncePipeline[]> {
  const module = device.createShaderModule(shader);
  return Promise.all(
    KERNELS.map(async (entryPoint) => {
      const hasLanes = entryPoint === 'castAtSky' || entryPoint === 'bounceOnce';
      const stage = { module, entryPoint, ...(hasLanes && { constants: { LANES: lanes } }) };
      const threadsPerFace = hasLanes ? lanes : (THREADS_PER_FACE[entryPoint] ?? 1);
      return { pipeline: await computePipeline(device, stage, [GROUP, lampsGroup]), threadsPerFace };
    }),
  );
}

export interface SolverInputs {
  readonly pipelines: readonly BouncePipeline[];
  readonly cells: TraceLayer;
}

export class BounceSolver {
  readonly storage: BounceStorage;
  readonly #resources: Resources;
  readonly #inputs: SolverInputs;
  readonly #field: GPUBuffer;
  readonly #steps: GrowingBuffer;
  readonly #work: GrowingBuffer;
  readonly #emitters: GrowingBuffer;
  readonly #bindings: BindingsOf<typeof GROUP>;
  readonly #lampBindings: BindingsOf<typeof lampsGroup>;
  #heights: HeightMap | undefined;
  #uploadedTree: EmitterTree | undefined;

  constructor(resources: Resources, inputs: SolverInputs) {
    this.storage = new BounceStorage(resources);
    this.#resources = resources;
    this.#inputs = inputs;
    this.#field = resources.uniform('field', FIELD.size);
    this.#steps = new GrowingBuffer(resources, 'steps', 'uniform', 128 * UNIFORM_STRIDE);
    this.#work = new GrowingBuffer(resources, 'work', 'storage', 2 ** 16);
    this.#emitters = new GrowingBuffer(resources, 'emitters', 'storage', 1024 * LAMP_CLUSTER.size);
    this.#bindings = new Bindings(resources.device, GROUP, 'compute');
    this.#lampBindings = new Bindings(resources.device, lampsGroup, 'compute');
  }

  encode(encoder: GPUCommandEncoder, planner: BouncePlanner, plan: Plan, timer?: PassTimer): void {
    const [{ storage }, { pipelines, cells }] = [this, this.#inputs];
    this.#upload(planner, plan);
    if (plan.steps.length === 0) return;
    const bound = {
      ...storage.byFace,
      field: this.#field,
      step: this.#steps.buffer,
      ...cells.bound,
      heights: this.#heights!.texture,
      heightsWindow: this.#heights!.windowBuffer,
      index: storage.index.buffer,
      work: this.#work.buffer,
    };
    const pass = encoder.beginComputePass(timedPass('bounced light', timer));
    this.#lampBindings.set(pass, { emitters: this.#emitters.buffer });
    plan.steps.forEach(({ kernel, count }, place) => {
      const { pipeline, threadsPerFace } = pipelines[KERNELS.indexOf(kernel)];
      pass.setPipeline(pipeline);
      this.#bindings.set(pass, bound, place);
      pass.dispatchWorkgroups(Math.ceil((count * threadsPerFace) / 64));
    });
    pass.end();
  }

  #upload({ window, tick, bounds }: BouncePlanner, { moves, steps, work, clusters }: Plan): void {
    const { queue } = this.#resources.device;
    const { index, heights, box, top } = window;
    this.#inputs.cells.follow(bounds.origin);
    this.storage.uploadKeys(moves, index.faceEnd);
    this.storage.uploadIndex(index);
    if (this.#heights?.heights !== heights) {
      for (const owned of [this.#heights?.texture, this.#heights?.windowBuffer]) this.#resources.release(owned);
      this.#heights = new HeightMap(this.#resources, heights);
    }
    this.#heights.upload(window.changedColumns.splice(0));
    const field = {
      origin: box.origin,
      tick,
      bricks: scale(box.size, 1 / BRICK_SIDE),
      top,
      hangsFree: Number(window.hangsFree),
    };
    queue.writeBuffer(this.#field, 0, FIELD.pack(field));
    this.#steps.write(STEP.packAll(steps, UNIFORM_STRIDE));
    this.#work.write(Uint32Array.from(work));
    if (clusters.length === 0) return;
    const tree = window.emitters;
    const isReplaced = this.#emitters.reserve((tree.emitters.length + clusters.length) * LAMP_CLUSTER.size);
    if (isReplaced || tree !== this.#uploadedTree) this.#emitters.write(LAMP_CLUSTER.packAll(tree.emitters));
    this.#uploadedTree = tree;
    queue.writeBuffer(this.#emitters.buffer, tree.emitters.length * LAMP_CLUSTER.size, LAMP_CLUSTER.packAll(clusters));
  }
}
