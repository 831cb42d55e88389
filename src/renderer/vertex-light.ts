import quadsWgsl from '../../wgsl/renderer/quads.wgsl?raw';
import vertexLightWgsl from '../../wgsl/renderer/vertex-light.wgsl?raw';
import { growBox, intersectBoxes, type Box } from '../core/box.js';
import type { FloodLight } from '../flood/flood-light.js';
import { floodSamplingWgsl } from '../flood/sampling.js';
import { CachedBindings } from '../gpu/cached-bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { timedPass, type PassTimer } from '../gpu/pass-timer.js';
import { computePipeline, shaderModule } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import type { QuadStore, StoredMesh } from './quad-store.js';

const RUN = 64;
const RUNS_PER_ROW = 256;

/** Keeps the flood's light in the vertices of a store's quads, chunk by chunk. */
export class VertexLight {
  readonly #light: FloodLight;
  readonly #store: QuadStore;
  readonly #pipeline: GPUComputePipeline;
  readonly #runs: GrowingBuffer;
  readonly #bindings: readonly CachedBindings[];

  static async create(resources: Resources, light: FloodLight, store: QuadStore): Promise<VertexLight> {
    const module = shaderModule(resources.device, 'vertex light', [floodSamplingWgsl, quadsWgsl, vertexLightWgsl]);
    return new VertexLight(
      resources,
      await computePipeline(resources.device, { module, entryPoint: 'lightVertices' }),
      light,
      store,
    );
  }

  private constructor(resources: Resources, pipeline: GPUComputePipeline, light: FloodLight, store: QuadStore) {
    this.#light = light;
    this.#store = store;
    this.#pipeline = pipeline;
    this.#runs = new GrowingBuffer(resources, 'vertex runs', 'storage', 1 << 15);
    this.#bindings = [0, 1].map((group) => new CachedBindings(resources.device, pipeline.getBindGroupLayout(group)));
  }

  /** Lights the meshes that are new, and those beside a box in which the flood changed. */
  encode(encoder: GPUCommandEncoder, fresh: readonly StoredMesh[], changed: readonly Box[], timer?: PassTimer): void {
    const [light, store] = [this.#light, this.#store];
    const relit =
      changed.length === 0
        ? []
        : [...store.meshes.values()].filter(({ box }) =>
            changed.some((other) => intersectBoxes(growBox(box, 2), other)),
          );
    const runs = [...new Set([...fresh, ...relit])].flatMap(({ firstQuad, groupStarts }) => {
      const count = groupStarts.at(-1)!;
      return Array.from({ length: Math.ceil(count / RUN) }, (_, run) => [
        firstQuad + run * RUN,
        Math.min(RUN, count - run * RUN),
      ]).flat();
    });
    if (runs.length === 0) return;
    const [across, rows] = [Math.min(runs.length / 2, RUNS_PER_ROW), Math.ceil(runs.length / 2 / RUNS_PER_ROW)];
    const padded = new Uint32Array(2 * across * rows);
    padded.set(runs);
    this.#runs.write(padded);
    const pass = encoder.beginComputePass(timedPass('vertex light', timer));
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(
      0,
      this.#bindings[0].of(light.windowBuffer, light.texture, store.light.buffer, this.#runs.buffer),
    );
    pass.setBindGroup(1, this.#bindings[1].of(store.quads.buffer, store.origins.buffer));
    pass.dispatchWorkgroups(across, rows);
    pass.end();
  }
}
