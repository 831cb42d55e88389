// Where one camera's frame has placed the models.
import { group, MODEL_INSTANCE } from '../../wgsl/renderer/models.wgsl';
import { checkArray, checkInteger } from '../core/checks.js';
import { checkColor, type Color } from '../core/color.js';
import { checkFields, type Fields } from '../core/fields.js';
import { groupBy } from '../core/group.js';
import { multiply, type Vec3 } from '../core/vector.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import type { View } from '../gpu/view.js';
import type { Environment } from './environment.js';
import { generalTermsFor } from './general-terms.js';
import { checkTransform } from './model-data.js';
import type { ModelMesh } from './model.js';
import type { Model, ModelKey, Models } from './models.js';
import type { MovingCasters } from './shadow-passes.js';

const MAX_PLACEMENTS = 2 ** 20;

export interface ModelPlacement {
  readonly model: Model;
  /** 16 numbers, column-major, from the model to the world. */
  readonly transform: ArrayLike<number>;
  /** Multiplies the model's. */
  readonly color?: Color;
  /** Default true. */
  readonly castsShadow?: boolean;
}

interface Instance {
  readonly mesh: ModelMesh;
  readonly transform: ArrayLike<number>;
  readonly color: Vec3;
  readonly castsShadow: boolean;
  /** Of a ball that holds it. */
  readonly centre: Vec3;
  readonly radius: number;
}

const PLACEMENT_FIELDS: Fields<ModelPlacement> = {
  model: 'other',
  transform: 'other',
  color: 'other',
  castsShadow: 'boolean',
};

/** No direction is stretched by more than this. */
function stretchOf(transform: ArrayLike<number>): number {
  let squares = 0;
  for (let at = 0; at < 11; at++) squares += transform[at] ** 2;
  return Math.sqrt(squares);
}

export class PlacedModels {
  /** Those that cast shadows. */
  casting: readonly Instance[] = [];
  readonly #device: GPUDevice;
  readonly #models: Models;
  readonly #records: GrowingBuffer;
  readonly #bindings = new WeakMap<ModelMesh, BindingsOf<typeof group>>();
  /** Those of one mesh follow each other. */
  #instances: readonly Instance[] = [];

  constructor(resources: Resources, models: Models) {
    this.#device = resources.device;
    this.#models = models;
    this.#records = new GrowingBuffer(resources, 'model instances', 'storage', 256 * MODEL_INSTANCE.size);
  }

  /** Undefined if this frame has no model that casts. */
  get casters(): MovingCasters | undefined {
    const { casting } = this;
    if (casting.length === 0) return undefined;
    return {
      showsIn: (view) => casting.some(({ centre, radius }) => view.seesAround(centre, radius)),
      draw: (pass, view) => this.#draw(pass, view, 'caster'),
    };
  }

  /** Changes nothing if it throws. */
  place(placements: readonly ModelPlacement[]): void {
    const all = checkArray('models', placements);
    checkInteger('models.length', all.length, 0, MAX_PLACEMENTS);
    const checked = all.map((placement, index) => this.#check(`models[${index}]`, placement));
    const instances = [...groupBy(checked, ({ mesh }) => mesh).values()].flat();
    const records = instances.map(({ transform, centre, color }) => {
      const origin = centre.map(Math.floor);
      const local = Array.from(transform);
      for (let axis = 0; axis < 3; axis++) local[12 + axis] -= origin[axis];
      return { transform: local, origin, color };
    });
    this.#records.write(MODEL_INSTANCE.packAll(records));
    this.#instances = instances;
    this.casting = instances.filter(({ castsShadow }) => castsShadow);
  }

  draw(pass: GPURenderPassEncoder, view: View, environment: Environment): void {
    environment.bind(pass);
    this.#draw(pass, view, environment.terms);
  }

  #check(name: string, placement: ModelPlacement): Instance {
    const { model, color, castsShadow = true } = checkFields(name, placement, PLACEMENT_FIELDS);
    const mesh = this.#models.use(`${name}.model`, model);
    const transform = checkTransform(`${name}.transform`, placement.transform);
    return {
      mesh,
      transform,
      color: color === undefined ? mesh.color : multiply(mesh.color, checkColor(`${name}.color`, color, 1)),
      castsShadow,
      centre: [transform[12], transform[13], transform[14]],
      radius: mesh.radius * stretchOf(transform),
    };
  }

  #bind(pass: GPURenderPassEncoder, mesh: ModelMesh): void {
    const bindings = this.#bindings.get(mesh) ?? new Bindings(this.#device, group, 'draw');
    this.#bindings.set(mesh, bindings);
    bindings.set(pass, { ...mesh.look, instances: this.#records.buffer });
    mesh.setBuffers(pass);
  }

  /** One call for each run of instances that the view sees. */
  #draw(pass: GPURenderPassEncoder, view: View, terms: ModelKey[1]): void {
    const [instances, isCaster] = [this.#instances, terms === 'caster'];
    const shows = instances.map(
      ({ centre, radius, castsShadow }) => (castsShadow || !isCaster) && view.seesAround(centre, radius),
    );
    let bound: ModelMesh | undefined;
    pass.setBindGroup(0, view.bindGroup);
    for (let first = 0, end = 1; first < instances.length; first = end++) {
      if (!shows[first]) continue;
      const { mesh } = instances[first];
      while (shows[end] && instances[end].mesh === mesh) end++;
      if (mesh !== bound) {
        pass.setPipeline(
          this.#models.pipelines.prefer(
            [mesh.isCutout, terms],
            [mesh.isCutout, terms === 'caster' ? terms : generalTermsFor(terms)],
          ),
        );
        this.#bind(pass, mesh);
        bound = mesh;
      }
      pass.drawIndexed(mesh.indexCount, end - first, 0, 0, first);
    }
  }
}
