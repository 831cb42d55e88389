// Where one camera's frame has placed the models.
import { group, MODEL_INSTANCE } from '../../wgsl/renderer/models.wgsl';
import type { CameraRays } from '../core/camera-rays.js';
import { checkArray, checkInteger } from '../core/checks.js';
import { groupBy } from '../core/group.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import type { View } from '../gpu/view.js';
import type { TraceScene } from '../grid/cpu-trace.js';
import { behindBlocks, farToNear } from './blend-order.js';
import type { Environment } from './environment.js';
import { generalTermsFor } from './general-terms.js';
import { unite, type Roughness } from './mirrors/roughness.js';
import type { ModelMaterial } from './model-data.js';
import type { MirrorJob, ModelLayer } from './model-pipelines.js';
import type { ModelMesh } from './model.js';
import type { Models } from './models.js';
import type { Parts } from './parts.js';
import type { Pipelines } from './pipelines.js';
import { checkPlacement, type Instance, type ModelPlacement } from './placement.js';
import type { MovingCasters } from './shadow-passes.js';

const MAX_PLACEMENTS = 2 ** 20;
/** In perspective, only what touches the near plane is nearer. It leaves held models 16 bits of depth. */
const HELD_NEARNESS = 1 - 2 ** -8;

/** Instances whose records follow each other, from `first` on. */
interface Batch {
  readonly first: number;
  readonly instances: readonly Instance[];
}

const NO_BATCH: Batch = { first: 0, instances: [] };
const isBlended = ({ material }: Instance): boolean => material === 'blended';

/** The solid ones with those of one mesh together, and the blended ones from far to near. */
function inDrawingOrder(instances: readonly Instance[], rays: CameraRays): [solid: Instance[], blended: Instance[]] {
  const solid = instances.filter((instance) => !isBlended(instance));
  return [[...groupBy(solid, ({ mesh }) => mesh).values()].flat(), farToNear(instances.filter(isBlended), rays)];
}

export class PlacedModels {
  /** Those that cast shadows. */
  casting: readonly Instance[] = [];
  readonly #device: GPUDevice;
  readonly #models: Models;
  readonly #pipelines: Pipelines;
  readonly #view: View;
  readonly #environment: Environment;
  readonly #records: GrowingBuffer;
  readonly #bindings = new WeakMap<ModelMesh, BindingsOf<typeof group>>();
  #solid = NO_BATCH;
  #blended = NO_BATCH;
  #held = NO_BATCH;
  #underGlass = new Set<Instance>();

  constructor(resources: Resources, { models, pipelines }: Parts, view: View, environment: Environment) {
    this.#device = resources.device;
    this.#models = models;
    this.#pipelines = pipelines;
    this.#view = view;
    this.#environment = environment;
    this.#records = new GrowingBuffer(resources, 'model instances', 'storage', 256 * MODEL_INSTANCE.size);
  }

  /** Undefined if this frame has no model that casts. */
  get casters(): MovingCasters | undefined {
    const { casting } = this;
    if (casting.length === 0) return undefined;
    return {
      balls: casting,
      draw: (pass, view) => this.#draw(pass, view, this.#solid, 'caster', ({ castsShadow }) => castsShadow),
    };
  }

  /** Once the view is set. */
  get solidInView(): Instance[] {
    return this.#solid.instances.filter(({ centre, radius }) => this.#view.seesAround(centre, radius));
  }

  get hasBlended(): boolean {
    return this.#blended.instances.length > 0;
  }

  get hasHeld(): boolean {
    return this.#held.instances.length > 0;
  }

  /** Changes nothing if it throws. */
  place(placements: readonly ModelPlacement[], rays: CameraRays): void {
    const all = checkArray('models', placements);
    checkInteger('models.length', all.length, 0, MAX_PLACEMENTS);
    const checked = all.map((placement, index) => checkPlacement(`models[${index}]`, placement, this.#models));
    const inWorld = checked.filter(({ isHeld }) => !isHeld);
    const inHand = checked.filter(({ isHeld }) => isHeld);
    const [solid, blended] = inDrawingOrder(inWorld, rays);
    const held = inDrawingOrder(inHand, rays).flat();
    const records = solid.concat(blended, held).map(({ transform, centre, color, alpha }) => {
      const origin = centre.map(Math.floor);
      const local = Array.from(transform);
      for (let axis = 0; axis < 3; axis++) local[12 + axis] -= origin[axis];
      return { transform: local, origin, color, alpha };
    });
    this.#records.write(MODEL_INSTANCE.packAll(records));
    this.#solid = { first: 0, instances: solid };
    this.#blended = { first: solid.length, instances: blended };
    this.#held = { first: inWorld.length, instances: held };
    this.#underGlass.clear();
    this.casting = solid.filter(({ castsShadow }) => castsShadow);
  }

  /** In a frame that shows glass, once the view is set. */
  sortAgainstGlass(rays: CameraRays, scene: TraceScene): void {
    const seen = this.#blended.instances.filter(({ centre, radius }) => this.#view.seesAround(centre, radius));
    this.#underGlass = behindBlocks(seen, rays, scene);
  }

  /** How rough the solid ones in view are that mirror. */
  findMirrors(): Roughness {
    const shiny = this.#solid.instances.filter(
      ({ mesh, centre, radius }) => mesh.roughness && this.#view.seesAround(centre, radius),
    );
    return shiny.map(({ mesh }) => mesh.roughness).reduce(unite, undefined);
  }

  drawMirrors(pass: GPURenderPassEncoder, job: MirrorJob): void {
    this.#draw(pass, this.#view, this.#solid, job, ({ mesh }) => mesh.roughness !== undefined);
  }

  drawSolid(pass: GPURenderPassEncoder): void {
    this.#draw(pass, this.#view, this.#solid, 'world');
  }

  /** Between the depth of the water and its colour, with the opaque picture bound. */
  drawBehindWater(pass: GPURenderPassEncoder): void {
    this.#draw(pass, this.#view, this.#blended, 'behindWater');
  }

  drawBehindGlass(pass: GPURenderPassEncoder): void {
    this.#draw(pass, this.#view, this.#blended, 'world', (instance) => this.#underGlass.has(instance));
  }

  drawBeforeGlass(pass: GPURenderPassEncoder): void {
    this.#draw(pass, this.#view, this.#blended, 'world', (instance) => !this.#underGlass.has(instance));
  }

  /** Last in its pass. It wipes out the world's depth, or else squeezes its own in before it. */
  drawHeld(pass: GPURenderPassEncoder, keepsDepth: boolean): void {
    if (keepsDepth) {
      pass.setViewport(0, 0, this.#view.size[0], this.#view.size[1], HELD_NEARNESS, 1);
    } else {
      pass.setPipeline(this.#pipelines.clearDepth.get());
      pass.draw(3);
    }
    this.#draw(pass, this.#view, this.#held, 'held');
  }

  #pipelineFor({ maps }: ModelMesh, material: ModelMaterial, layer: ModelLayer): GPURenderPipeline {
    const pipelines = this.#pipelines.models;
    if (layer === 'caster') return pipelines.get(material, layer, 0, 0);
    if (layer !== 'world' && layer !== 'behindWater' && layer !== 'held')
      return pipelines.get('opaque', layer, 0, maps);
    const { terms } = this.#environment;
    return pipelines.prefer([material, layer, terms, maps], [material, layer, generalTermsFor(terms), maps]);
  }

  #use(pass: GPURenderPassEncoder, mesh: ModelMesh, material: ModelMaterial, layer: ModelLayer): void {
    pass.setPipeline(this.#pipelineFor(mesh, material, layer));
    const bindings = this.#bindings.get(mesh) ?? new Bindings(this.#device, group, 'draw');
    this.#bindings.set(mesh, bindings);
    bindings.set(pass, { ...mesh.look, instances: this.#records.buffer });
    mesh.setBuffers(pass);
  }

  /** One call for each run of like instances that the view sees. */
  #draw(
    pass: GPURenderPassEncoder,
    view: View,
    { first, instances }: Batch,
    layer: ModelLayer,
    isWanted: (instance: Instance) => boolean = () => true,
  ): void {
    const shows = instances.map((instance) => isWanted(instance) && view.seesAround(instance.centre, instance.radius));
    const isLike = (a: Instance, b?: Instance): boolean => a.mesh === b?.mesh && a.material === b.material;
    let used: Instance | undefined;
    pass.setBindGroup(0, view.bindGroup);
    if (layer !== 'caster') this.#environment.bind(pass);
    for (let start = 0, end = 1; start < instances.length; start = end++) {
      if (!shows[start]) continue;
      const instance = instances[start];
      while (shows[end] && isLike(instance, instances[end])) end++;
      if (!isLike(instance, used)) this.#use(pass, instance.mesh, instance.material, layer);
      used = instance;
      // See `placeBlended` in the shader.
      const turns = isBlended(instance) ? 2 : 1;
      pass.drawIndexed(instance.mesh.indexCount, turns * (end - start), 0, 0, turns * (first + start));
    }
  }
}
