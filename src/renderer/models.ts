// A renderer's models, and where a frame has placed them.
import { constants } from '../../wgsl/renderer/environment.wgsl';
import shader, { group, MODEL_INSTANCE } from '../../wgsl/renderer/models.wgsl';
import { checkArray, checkInteger } from '../core/checks.js';
import { checkColor, type Color } from '../core/color.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { groupBy } from '../core/group.js';
import { multiply, type Vec3 } from '../core/vector.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { pipelineLayout } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { describeDraw, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP, type View } from '../gpu/view.js';
import { SHADOW_DEPTH } from '../shadows/shadow-maps.js';
import { ENVIRONMENT_GROUP, type Environment } from './environment.js';
import { checkModel, checkTransform, VERTEX_FLOATS, type ModelOptions } from './model-data.js';
import { ModelMesh, Skins } from './model.js';
import type { MovingCasters } from './shadow-passes.js';

const MAX_PLACEMENTS = 2 ** 20;

/** A mesh that its renderer can draw any number of times in a frame. */
export interface Model {
  /** Frees it ahead of its renderer. */
  destroy(): void;
}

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

/** `terms` is `TERMS` in environment.wgsl. A caster has none. */
type ModelKey = readonly [isCutout: boolean, terms: number | 'caster'];

const PLACEMENT_FIELDS: Fields<ModelPlacement> = {
  model: 'other',
  transform: 'other',
  color: 'other',
  castsShadow: 'boolean',
};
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
      fragment: isCutout ? 'cutoutModel' : 'opaqueModel',
      fragmentConstants: { TERMS, ...(isCutout && { SAMPLE_COUNT: target.sampleCount }) },
      groups: [VIEW_GROUP, group, ENVIRONMENT_GROUP],
      writesDepth: true,
      buffers,
    });
  });
}

/** No direction is stretched by more than this. */
function stretchOf(transform: ArrayLike<number>): number {
  let squares = 0;
  for (let at = 0; at < 11; at++) squares += transform[at] ** 2;
  return Math.sqrt(squares);
}

export class Models {
  readonly #resources: Resources;
  readonly #skins: Skins;
  readonly #pipelines: PipelineFamily<ModelKey>;
  readonly #records: GrowingBuffer;
  readonly #meshes = new WeakMap<Model, ModelMesh>();
  /** Those of one mesh follow each other. */
  #instances: readonly Instance[] = [];

  constructor(resources: Resources, target: Required<DrawTarget>) {
    this.#resources = resources;
    this.#skins = new Skins(resources);
    this.#pipelines = modelPipelines(resources.device, target);
    this.#records = new GrowingBuffer(resources, 'model instances', 'storage', 256 * MODEL_INSTANCE.size);
  }

  /** Undefined if this frame has no model that casts. */
  get casters(): MovingCasters | undefined {
    const casting = this.#instances.filter(({ castsShadow }) => castsShadow);
    if (casting.length === 0) return undefined;
    return {
      showsIn: (view) => casting.some(({ centre, radius }) => view.seesAround(centre, radius)),
      draw: (pass, view) => this.#draw(pass, view, 'caster'),
    };
  }

  create(options: ModelOptions): Model {
    const mesh = new ModelMesh(this.#resources.device, this.#skins, checkModel(options));
    this.#resources.adopt(mesh.resources);
    // A game makes its models while it loads, which is the time to compile.
    for (const terms of [constants.ANY_TERMS, 'caster'] as const) this.#pipelines.get(mesh.isCutout, terms);
    const model = { destroy: (): void => this.#resources.release(mesh.resources) };
    this.#meshes.set(model, mesh);
    return model;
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
  }

  draw(pass: GPURenderPassEncoder, view: View, environment: Environment): void {
    environment.bind(pass);
    this.#draw(pass, view, environment.terms);
  }

  #check(name: string, placement: ModelPlacement): Instance {
    const { model, color, castsShadow = true } = checkFields(name, placement, PLACEMENT_FIELDS);
    const mesh = this.#meshes.get(model);
    if (!mesh) throw invalidArgument(`${name}.model`, model, "a model from this renderer's createModel");
    if (mesh.resources.isDestroyed) throw new FulgurError('destroyed', `${name}.model has been destroyed.`);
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
          this.#pipelines.prefer([mesh.isCutout, terms], [mesh.isCutout, isCaster ? terms : constants.ANY_TERMS]),
        );
        mesh.bind(pass, this.#records.buffer);
        bound = mesh;
      }
      pass.drawIndexed(mesh.indexCount, end - first, 0, 0, first);
    }
  }
}
