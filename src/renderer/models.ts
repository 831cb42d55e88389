// A renderer's models.
import { FulgurError, invalidArgument } from '../core/errors.js';
import type { PipelineFamily } from '../gpu/pipeline-family.js';
import type { Resources } from '../gpu/resources.js';
import type { DrawTarget } from '../gpu/target.js';
import { GENERAL_TERMS } from './general-terms.js';
import { checkModel, type ModelOptions } from './model-data.js';
import { clearDepthPipeline, MIRROR_JOBS, modelPipelines, type ModelKey } from './model-pipelines.js';
import { ModelMesh, Skins } from './model.js';

/** A mesh that its renderer can draw any number of times in a frame. */
export interface Model {
  /** Frees it ahead of its renderer. A frame that has been encoded with it is still drawn. */
  destroy(): void;
}

export class Models {
  readonly pipelines: PipelineFamily<ModelKey>;
  readonly clearDepth: PipelineFamily<[]>;
  readonly #resources: Resources;
  readonly #skins: Skins;
  /** Undefined for one that has been destroyed. */
  readonly #meshes = new WeakMap<Model, ModelMesh | undefined>();
  /** Those in the latest encoder, which may not have been submitted yet. */
  readonly #encoded = new Set<ModelMesh>();
  readonly #retired: ModelMesh[] = [];

  constructor(resources: Resources, target: Required<DrawTarget>) {
    this.pipelines = modelPipelines(resources.device, target);
    this.clearDepth = clearDepthPipeline(resources.device, target);
    this.#resources = resources;
    this.#skins = new Skins(resources);
  }

  create(options: ModelOptions): Model {
    const mesh = new ModelMesh(this.#resources.device, this.#skins, checkModel(options));
    this.#resources.adopt(mesh.resources);
    // A game makes its models while it loads, which is the time to compile.
    for (const terms of GENERAL_TERMS) this.pipelines.get(mesh.material, 'world', terms, mesh.maps);
    if (mesh.material !== 'blended') this.pipelines.get(mesh.material, 'caster', 0, 0);
    if (mesh.material !== 'blended' && mesh.roughness)
      for (const job of MIRROR_JOBS) this.pipelines.get('opaque', job, 0, mesh.maps);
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
