import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MultiMaterial } from '@babylonjs/core/Materials/multiMaterial.js';
import { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Node } from '@babylonjs/core/node.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { cannotLight, checkMeshLight, MESH_LIGHT_FIELDS, type MeshLightOptions } from '../canvas/mesh-light.js';
import { checkBox, copyBox, type Box } from '../core/box.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import type { GlFloodLightOptions } from '../webgl/gl-flood-light.js';
import { checkWindowOptions, WINDOW_FIELDS } from '../world/window-options.js';
import { FloodPlugin, PLUGIN_NAME, type PluginLight } from './plugin.js';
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

/** The flood in Babylon.js: on the GPU under its WebGPU engine, and by the CPU twin under WebGL 2. */
export class BabylonFlood {
  readonly #engine: AbstractEngine;
  readonly #plugins = new Map<FloodPlugin, PluginLight>();
  readonly #observers: { remove(): void }[];
  #options: BabylonFloodOptions;
  #source: (FloodSource & { readonly bound: ThinTexture }) | undefined;
  #isDestroyed = false;

  static async create(engine: AbstractEngine, options: BabylonFloodOptions): Promise<BabylonFlood> {
    const checked = { ...checkWindowOptions(options, { ...WINDOW_FIELDS, worker: 'other' }), worker: options.worker };
    return new BabylonFlood(engine, checked, await createSource(engine, checked));
  }

  private constructor(engine: AbstractEngine, options: BabylonFloodOptions, source: FloodSource) {
    this.#engine = engine;
    this.#options = options;
    this.#take(source);
    this.#observers = [
      engine.onBeginFrameObservable.add(() => this.update()),
      engine.onContextLostObservable.add(() => this.#drop()),
      engine.onContextRestoredObservable.add(
        () => void createSource(engine, this.#options).then((next) => this.#take(next)),
      ),
      engine.onDisposeObservable.add(() => this.destroy()),
    ];
  }

  get bounds(): Box {
    return copyBox(this.#options.bounds);
  }

  /** Slides the bounds to a new origin. */
  moveTo(origin: Vec3): void {
    this.#options = { ...this.#options, bounds: checkBox('bounds', { origin, size: this.#options.bounds.size }) };
  }

  /** Relights what changed. `runRenderLoop` does this by itself. */
  update(): void {
    this.#source?.light.moveTo(this.#options.bounds.origin);
    this.#source?.update();
  }

  /**
   * Adds lamp light to a material, or to all those of a scene, or of a node and its descendants. It keeps Babylon's ambient,
   * hemispheric, environment and directional light out of places that the sky misses.
   */
  apply<Target extends Lightable>(target: Target, options: BabylonLightOptions = {}): Target {
    if (this.#isDestroyed) throw new FulgurError('destroyed', 'This BabylonFlood has been destroyed.');
    const { skip } = checkFields('options', options, MESH_LIGHT_FIELDS);
    const current = (): ReturnType<PluginLight['current']> =>
      this.#source && { texture: this.#source.bound, window: this.#source.light.window };
    const light = { ...checkMeshLight(options), current };
    const materials = [...materialsOf(target)].filter(([material]) => !skip?.(material));
    for (const [material, owner] of materials) {
      if (!LIT_CLASSES.test(material.getClassName()))
        throw cannotLight(material.getClassName(), owner, 'standard and PBR materials');
      if (material.getScene().getEngine() !== this.#engine)
        throw invalidArgument('target', target, "of this flood's engine");
    }
    for (const [material] of materials) {
      const plugin = material.pluginManager?.getPlugin<FloodPlugin>(PLUGIN_NAME) ?? new FloodPlugin(material);
      if (!this.#plugins.has(plugin)) material.onDisposeObservable.addOnce(() => this.#plugins.delete(plugin));
      this.#plugins.set(plugin, (plugin.light = light));
    }
    return target;
  }

  /** Frees the light, and leaves the materials as Babylon would draw them. */
  destroy(): void {
    this.#isDestroyed = true;
    for (const observer of this.#observers) observer.remove();
    for (const [plugin, light] of this.#plugins) if (plugin.light === light) plugin.light = undefined;
    this.#plugins.clear();
    this.#drop();
  }

  #take(source: FloodSource): void {
    this.#drop();
    this.#source = { ...source, bound: new ThinTexture(source.texture) };
    if (this.#isDestroyed) this.#drop();
    this.update();
  }

  #drop(): void {
    this.#source?.bound.dispose();
    this.#source?.light.destroy();
    this.#source = undefined;
  }
}
