// A renderer's models.
import { FulgurError, invalidArgument } from '../core/errors.js';
import type { Resources } from '../gpu/resources.js';
import { GENERAL_TERMS } from './general-terms.js';
import { checkModel, type ModelOptions } from './model-data.js';
import { MIRROR_JOBS, type ModelKey } from './model-pipelines.js';
import { ModelMesh, Skins } from './model.js';
import type { Pipelines } from './pipelines.js';

/** A mesh that its renderer can draw any number of times in a frame. */
export interface Model {
  /** Frees it ahead of its renderer. A frame that has been encoded with it is still drawn. */
  destroy(): void;
}

function keysOf({ material, maps, roughness }: ModelMesh): ModelKey[] {
  const inWorld = GENERAL_TERMS.map((terms): ModelKey => [material, 'world', terms, maps]);
  if (material === 'blended') return inWorld;
  const inMirrors = roughness ? MIRROR_JOBS.map((job): ModelKey => ['opaque', job, 0, maps]) : [];
  return [...inWorld, [material, 'caster', 0, 0], ...inMirrors];
}

export class Models {
  readonly #resources: Resources;
  readonly #skins: Skins;
  /** Undefined for one that has been destroyed. */
  readonly #meshes = new WeakMap<Model, ModelMesh | undefined>();
  readonly #live = new Set<ModelMesh>();
  /** Those in the latest encoder, which may not have been submitted yet. */
  readonly #encoded = new Set<ModelMesh>();
  readonly #retired: ModelMesh[] = [];

  constructor(resources: Resources) {
    this.#resources = resources;
    this.#skins = new Skins(resources);
  }

  /** The pipelines that its models are drawn with. */
  get keys(): ModelKey[] {
    return [...this.#live].flatMap(keysOf);
  }

  create(options: ModelOptions, { models, stillTiles }: Pipelines): Model {
    const mesh = new ModelMesh(this.#resources.device, this.#skins, checkModel(options));
    this.#resources.adopt(mesh.resources);
    // A game makes its models while it loads, which is the time to compile.
    for (const key of keysOf(mesh)) models.get(...key);
    stillTiles.save.get();
    stillTiles.restore.get();
    const model = { destroy: (): void => this.#destroy(model) };
    this.#meshes.set(model, mesh);
    this.#live.add(mesh);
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
    this.#live.delete(mesh);
    if (this.#encoded.has(mesh)) this.#retired.push(mesh);
    else this.#resources.release(mesh.resources);
  }
}
