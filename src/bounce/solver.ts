// Carries out a plan on the GPU.
import { FIELD, group as fieldGroup, STEP } from '../../wgsl/bounce/field.wgsl';
import { constants } from '../../wgsl/bounce/index.wgsl';
import { group as lampsGroup } from '../../wgsl/bounce/lamps.wgsl';
import shader from '../../wgsl/bounce/solve.wgsl';
import { scale, subtract } from '../core/vector.js';
import { Bindings, UNIFORM_STRIDE, withRowOf, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { computePipeline } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { HeightMap } from '../grid/height-map.js';
import type { TraceLayer } from '../grid/trace-layer.js';
import type { Allowance } from '../grid/upload-queue.js';
import { BRICK_SIDE } from './options.js';
import { KERNELS, type Kernel, type Plan } from './plan.js';
import type { BouncePlanner } from './planner.js';
import { BounceStorage } from './storage.js';

const GROUP = /* @__PURE__ */ withRowOf(fieldGroup, 'step');
/** As `LANES` in the shader. */
export const LANES = { software: 1, hardware: 16 };

const THREADS_PER_FACE: Partial<Record<Kernel, number>> = {
  lookFromProbes: constants.BOUNCE_SIGHT_WORDS,
  castAtLamps: 4,
  ease: 64,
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
  readonly ownsGrid: boolean;
}

export class BounceSolver {
  readonly storage: BounceStorage;
  /** Two words: see `rayCount` in wgsl/bounce/field.wgsl. */
  readonly rayCount: GPUBuffer;
  readonly #resources: Resources;
  readonly #inputs: SolverInputs;
  readonly #field: GPUBuffer;
  readonly #steps: GrowingBuffer;
  readonly #work: GrowingBuffer;
  readonly #clusters: GrowingBuffer;
  readonly #bindings: BindingsOf<typeof GROUP>;
  readonly #lampBindings: BindingsOf<typeof lampsGroup>;
  #heights: HeightMap | undefined;

  constructor(resources: Resources, inputs: SolverInputs) {
    this.storage = new BounceStorage(resources);
    this.#resources = resources;
    this.#inputs = inputs;
    this.#field = resources.uniform('field', FIELD.size);
    this.#steps = new GrowingBuffer(resources, 'steps', 'uniform', 128 * UNIFORM_STRIDE);
    this.#work = new GrowingBuffer(resources, 'work', 'storage', 2 ** 16);
    this.#clusters = new GrowingBuffer(resources, 'clusters', 'storage', 2 ** 14);
    this.rayCount = resources.buffer('ray count', 8, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC);
    this.#bindings = new Bindings(resources.device, GROUP, 'compute');
    this.#lampBindings = new Bindings(resources.device, lampsGroup, 'compute');
  }

  /** After `upload`. */
  encode(encoder: GPUCommandEncoder, plan: Plan, descriptor: GPUComputePassDescriptor): void {
    const [{ storage }, { pipelines, cells }] = [this, this.#inputs];
    const bound = {
      ...storage.byFace,
      field: this.#field,
      step: this.#steps.buffer,
      ...cells.bound,
      heights: this.#heights!.texture,
      heightsWindow: this.#heights!.windowBuffer,
      index: storage.index,
      rayCount: this.rayCount,
      work: this.#work.buffer,
    };
    const pass = encoder.beginComputePass(descriptor);
    this.#lampBindings.set(pass, { lampNodes: storage.lampNodes, clusters: this.#clusters.buffer });
    plan.steps.forEach(({ kernel, count }, place) => {
      const { pipeline, threadsPerFace } = pipelines[KERNELS.indexOf(kernel)];
      pass.setPipeline(pipeline);
      this.#bindings.set(pass, bound, place);
      pass.dispatchWorkgroups(Math.ceil((count * threadsPerFace) / 64));
    });
    pass.end();
  }

  /** Uploads the blocks that have changed. Returns false if there was no time for all that a move has brought in. */
  followBlocks({ bounds }: BouncePlanner, hasTime: Allowance): boolean {
    const { cells, ownsGrid } = this.#inputs;
    return cells.follow(bounds.origin, ownsGrid ? hasTime : undefined);
  }

  followRoofs({ window: { heights, changedColumns } }: BouncePlanner): void {
    if (this.#heights?.heights !== heights) {
      for (const owned of [this.#heights?.texture, this.#heights?.windowBuffer]) this.#resources.release(owned);
      this.#heights = new HeightMap(this.#resources, heights);
    }
    this.#heights.upload(changedColumns.splice(0));
  }

  upload(planner: BouncePlanner, { moves, steps, work, clusters, lights, towardsSun }: Plan): void {
    this.followRoofs(planner);
    const { window, tick } = planner;
    const { held, box, top } = window;
    this.storage.uploadKeys(moves, held.index.faceEnd, held.mostFaces);
    this.storage.uploadIndex(held.index.pages);
    this.storage.uploadEmitters(held.emitters.pages);
    const [lightPlaces, lightColors] = [new Float32Array(16), new Float32Array(16)];
    lights.forEach(({ position, range, color }, at) => {
      lightPlaces.set([...subtract(position, box.origin), range], 4 * at);
      lightColors.set(color, 4 * at);
    });
    const bricks = scale(box.size, 1 / BRICK_SIDE);
    const hangsFree = Number(window.hangsFree);
    const field = { origin: box.origin, tick, bricks, top, lightPlaces, lightColors, towardsSun, hangsFree };
    this.#resources.device.queue.writeBuffer(this.#field, 0, FIELD.pack(field));
    this.#steps.write(STEP.packAll(steps, UNIFORM_STRIDE));
    this.#work.write(work);
    this.#clusters.write(Uint32Array.from(clusters));
  }
}
