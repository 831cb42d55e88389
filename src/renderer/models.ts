// A renderer's models, and the pipelines that draw them.
import shader, { group } from '../../wgsl/renderer/models.wgsl';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { pipelineLayout } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { describeDraw, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP } from '../gpu/view.js';
import { SHADOW_DEPTH } from '../shadows/shadow-maps.js';
import { ENVIRONMENT_GROUP } from './environment.js';
import { GENERAL_TERMS } from './general-terms.js';
import { checkModel, VERTEX_FLOATS, type ModelOptions } from './model-data.js';
import { ModelMesh, Skins } from './model.js';

/** A mesh that its renderer can draw any number of times in a frame. */
export interface Model {
  /** Frees it ahead of its renderer. A frame that has been encoded with it is still drawn. */
  destroy(): void;
}

/** `terms` is `TERMS` in environment.wgsl. A caster has none. */
export type ModelKey = readonly [isCutout: boolean, terms: number | 'caster'];

const VERTEX_LAYOUT: GPUVertexBufferLayout = {
  arrayStride: 4 * VERTEX_FLOATS,
  attributes: [
    { shaderLocation: 0, offset: 0, format: 'float32x3' },
    { shaderLocation: 1, offset: 12, format: 'float32x3' },
    { shaderLocation: 2, offset: 24, format: 'float32x2' },
  ],
};

function modelPipelines(device: GPUDevice, target: Required<DrawTarget>): PipelineFamily<ModelKey> {
  let module: GPUShaderModule | undefined;
  return new PipelineFamily<ModelKey>(device, (isCutout, TERMS) => {
    module ??= device.createShaderModule(shader);
    const buffers = [VERTEX_LAYOUT];
    if (TERMS === 'caster') {
      return {
        layout: pipelineLayout(device, [VIEW_GROUP, group], 'draw'),
        vertex: { module, entryPoint: 'placeModel', buffers },
        fragment: isCutout ? { module, entryPoint: 'cutModelCaster', targets: [] } : undefined,
        depthStencil: SHADOW_DEPTH,
      };
    }
    return describeDraw(device, target, {
      module,
      vertex: 'placeModel',
      fragment: isCutout ? `cutoutModel${target.sampleCount > 1 ? 'Masked' : ''}` : 'opaqueModel',
      fragmentConstants: { TERMS, ...(isCutout && { SAMPLE_COUNT: target.sampleCount }) },
      groups: [VIEW_GROUP, group, ENVIRONMENT_GROUP],
      writesDepth: true,
      buffers,
    });
  });
}

export class Models {
  readonly pipelines: PipelineFamily<ModelKey>;
  readonly #resources: Resources;
  readonly #skins: Skins;
  /** Undefined for one that has been destroyed. */
  readonly #meshes = new WeakMap<Model, ModelMesh | undefined>();
  /** Those in the latest encoder, which may not have been submitted yet. */
  readonly #encoded = new Set<ModelMesh>();
  readonly #retired: ModelMesh[] = [];

  constructor(resources: Resources, target: Required<DrawTarget>) {
    this.pipelines = modelPipelines(resources.device, target);
    this.#resources = resources;
    this.#skins = new Skins(resources);
  }

  create(options: ModelOptions): Model {
    const mesh = new ModelMesh(this.#resources.device, this.#skins, checkModel(options));
    this.#resources.adopt(mesh.resources);
    // A game makes its models while it loads, which is the time to compile.
    for (const terms of [...GENERAL_TERMS, 'caster'] as const) this.pipelines.get(mesh.isCutout, terms);
    const model = { destroy: (): void => this.#destroy(model) };
    this.#meshes.set(model, mesh);
    return model;
  }

  /** The mesh of a model, which is then kept until the next encoder begins. */
  use(name: string, model: Model): ModelMesh {
    if (!this.#meshes.has(model)) throw invalidArgument(name, model, "a model from this renderer's createModel");
    const mesh = this.#meshes.get(model);
    if (!mesh) throw new FulgurError('destroyed', `${name} has been destroyed.`);
    this.#encoded.add(mesh);
    return mesh;
  }

  beginEncoder(): void {
    this.#encoded.clear();
    for (const mesh of this.#retired.splice(0)) this.#resources.release(mesh.resources);
  }

  #destroy(model: Model): void {
    const mesh = this.#meshes.get(model);
    if (!mesh) return;
    this.#meshes.set(model, undefined);
    if (this.#encoded.has(mesh)) this.#retired.push(mesh);
    else this.#resources.release(mesh.resources);
  }
}
