import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Observable } from '@babylonjs/core/Misc/observable.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { cannotLight, checkMeshLight, MESH_LIGHT_FIELDS, type MeshLightOptions } from '../engines/mesh-light.js';
import { ownMaterials } from '../engines/own-materials.js';
import { checkBox, copyBox, type Box } from '../core/box.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import { CpuFloodLight } from '../flood/cpu.js';
import { GlFloodLight, type GlFloodLightOptions } from '../webgl/gl-flood-light.js';
import { checkWindowOptions, WINDOW_FIELDS } from '../world/window-options.js';
import { FloodPlugin, type PluginLight } from './plugin.js';
import { createSource, type FloodSource } from './sources.js';

/** Only the WebGL engine uses a `worker`. */
export type BabylonFloodOptions = GlFloodLightOptions;
export type BabylonLightOptions = MeshLightOptions<Material>;
type Lightable = Scene | Node | Material;

const LIT_CLASSES = /^(Standard|PBR|PBRMetallicRoughness|PBRSpecularGlossiness)Material$/;

/** Each material of a target, with the name of a mesh that has it. */
function materialsOf(target: Lightable): Map<Material, string | undefined> {
  if (typeof target?.getClassName !== 'function')
    throw invalidArgument('target', target, 'a scene, a node or a material');
  const ownOf = (material: Material | null): Material[] =>
    (material as MultiMaterial | null)?.subMaterials?.flatMap(ownOf) ?? (material ? [material] : []);
  if (!('meshes' in target || 'getChildMeshes' in target))
    return new Map(ownOf(target).map((material) => [material, undefined]));
  const meshes = 'meshes' in target ? target.meshes : [target as AbstractMesh, ...target.getChildMeshes()];
  return new Map(
    meshes
      .filter((mesh) => mesh.getTotalVertices?.() > 0)
      .flatMap((mesh) =>
        ownOf(mesh.material ?? mesh.getScene().defaultMaterial).map((material) => [material, mesh.name] as const),
      ),
  );
}

/** Returns what ends it. Babylon 6 has no `observer.remove`. */
function listen<Event>(observable: Observable<Event>, listener: () => void): () => void {
  const observer = observable.add(listener);
  return () => void observable.remove(observer);
}

/**
 * Flood light for Babylon.js materials: solved on the GPU under `WebGPUEngine`, and on the CPU under WebGL 2.
 *
 * @example
 * const flood = await BabylonFlood.create(engine, { world, bounds });
 * flood.apply(scene);
 */
export class BabylonFlood {
  readonly #engine: AbstractEngine;
  readonly #plugins = new Map<FloodPlugin, PluginLight>();
  readonly #endListeners: (() => void)[];
  #options: BabylonFloodOptions;
  #source: FloodSource | undefined;
  /** For `lightAt`, where the light itself is not on the CPU. */
  #twin: CpuFloodLight | undefined;
  #castsRays = false;
  #isDestroyed = false;

  static async create(engine: AbstractEngine, options: BabylonFloodOptions): Promise<BabylonFlood> {
    const checked = { ...checkWindowOptions(options, { ...WINDOW_FIELDS, worker: 'other' }), worker: options.worker };
    return new BabylonFlood(engine, checked, await createSource(engine, checked));
  }

  private constructor(engine: AbstractEngine, options: BabylonFloodOptions, source: FloodSource) {
    this.#engine = engine;
    this.#options = options;
    this.#take(source);
    this.#endListeners = [
      listen(engine.onBeginFrameObservable, () => this.update()),
      listen(engine.onContextLostObservable, () => this.#drop()),
      listen(
        engine.onContextRestoredObservable,
        () => void createSource(engine, this.#options).then((next) => this.#take(next)),
      ),
      listen(engine.onDisposeObservable, () => this.destroy()),
    ];
  }

  get bounds(): Box {
    return copyBox(this.#options.bounds);
  }

  /** Whether a worker still owes light for what the last `update` saw. */
  get isPending(): boolean {
    const light = this.#source?.light;
    return light instanceof GlFloodLight && light.isPending;
  }

  /** Slides the bounds to a new origin. */
  moveTo(origin: Vec3): void {
    this.#options = { ...this.#options, bounds: checkBox('bounds', { origin, size: this.#options.bounds.size }) };
  }

  /** Relights what changed. `runRenderLoop` does this by itself. */
  update(): void {
    this.#source?.update(this.#options.bounds.origin);
  }

  /** The light of a cell within the bounds, as `sky << 12 | r << 8 | g << 4 | b`. */
  lightAt(cell: Vec3): number {
    this.#checkAlive();
    const { world, bounds } = this.#options;
    const own = this.#source?.light;
    const light = own instanceof GlFloodLight ? own : (this.#twin ??= new CpuFloodLight({ world, bounds }));
    light.moveTo(bounds.origin);
    return light.lightAt(cell);
  }

  /**
   * Adds lamp light to a material, or to all those of a scene, or of a node and its descendants. Blocks stop Babylon's own
   * lights, and its ambient, hemispheric and environment light stays out of places that the sky misses.
   */
  apply<Target extends Lightable>(target: Target, options: BabylonLightOptions = {}): Target {
    this.#checkAlive();
    const { skip } = checkFields('options', options, MESH_LIGHT_FIELDS);
    const light: PluginLight = {
      ...checkMeshLight(options),
      source: () => this.#source,
      applyTo: (material) => this.#light(material, light),
    };
    const materials = [...materialsOf(target)].filter(([material]) => !ownMaterials.has(material) && !skip?.(material));
    for (const [material, owner] of materials) {
      if (!LIT_CLASSES.test(material.getClassName()))
        throw cannotLight(material.getClassName(), owner, 'standard and PBR materials');
      if (material.getScene().getEngine() !== this.#engine)
        throw invalidArgument('target', target, "of this flood's engine");
    }
    if (light.shadows && !this.#castsRays) {
      this.#castsRays = true;
      this.#source?.surroundings.prepare(true);
    }
    for (const [material] of materials) this.#light(material, light);
    return target;
  }

  /** Frees the light, and leaves the materials as Babylon would draw them. */
  destroy(): void {
    this.#isDestroyed = true;
    for (const end of this.#endListeners) end();
    for (const [plugin, light] of this.#plugins) if (plugin.light === light) plugin.light = undefined;
    this.#plugins.clear();
    this.#drop();
    this.#twin = undefined;
  }

  #checkAlive(): void {
    if (this.#isDestroyed) throw new FulgurError('destroyed', 'This BabylonFlood has been destroyed.');
  }

  #light(material: Material, light: PluginLight): void {
    const plugin = FloodPlugin.of(material);
    if (!this.#plugins.has(plugin)) material.onDisposeObservable.addOnce(() => this.#plugins.delete(plugin));
    plugin.light = light;
    this.#plugins.set(plugin, light);
  }

  #take(source: FloodSource): void {
    this.#drop();
    this.#source = source;
    if (this.#isDestroyed) return this.#drop();
    source.surroundings.prepare(this.#castsRays);
    this.update();
  }

  #drop(): void {
    this.#source?.light.destroy();
    this.#source = undefined;
  }
}
