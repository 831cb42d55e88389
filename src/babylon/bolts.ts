import { Constants } from '@babylonjs/core/Engines/constants.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import { Vector4 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Bolt } from '../bolts/bolt.js';
import { BoltKnots, type EngineBoltsOptions } from '../engines/bolt-knots.js';
import { ownMaterials } from '../engines/own-materials.js';
import { BOLT_UNIFORMS, glslBolts, wgslBolts } from './bolt-shaders.js';
import { checkScene, drawsLinear } from './scene.js';

function createMaterial(scene: Scene): ShaderMaterial {
  const { isWebGPU } = scene.getEngine();
  const material = new ShaderMaterial('bolts', scene, isWebGPU ? wgslBolts() : glslBolts(), {
    attributes: ['position'],
    uniforms: [...BOLT_UNIFORMS],
    samplers: ['knots'],
    needAlphaBlending: true,
    shaderLanguage: isWebGPU ? ShaderLanguage.WGSL : ShaderLanguage.GLSL,
  });
  // On encoded colours, screen blending is near to adding light.
  material.alphaMode = Constants.ALPHA_SCREENMODE;
  material.backFaceCulling = false;
  material.disableDepthWrite = true;
  material.doNotSerialize = true;
  // A scene that is tuned for speed makes its materials frozen.
  material.unfreeze();
  return material;
}

/** Bolts in a Babylon.js scene, under either engine, hidden by whatever stands in front of them. */
export class BabylonBolts {
  /** The bolts' mesh, which is already in the scene. `update` sets its position. */
  readonly mesh: Mesh;
  readonly #knots: BoltKnots;
  readonly #material: ShaderMaterial;
  readonly #viewport = new Vector4(0, 0, 1, 1);
  #held: { readonly texture: RawTexture; readonly texels: Float32Array };

  constructor(scene: Scene, options: EngineBoltsOptions = {}) {
    checkScene(scene);
    this.#knots = new BoltKnots(options);
    this.#material = createMaterial(scene);
    ownMaterials.add(this.#material);
    this.mesh = Object.assign(new Mesh('bolts', scene), {
      material: this.#material,
      alwaysSelectAsActiveMesh: true,
      applyFog: false,
      doNotSerialize: true,
      isPickable: false,
      isVisible: false,
    });
    this.mesh.onBeforeBindObservable.add(() => this.#fitToTarget());
    this.#held = this.#allocate();
    // Starts to compile, or the first strike would go unseen.
    this.#material.isReady(this.mesh);
  }

  /** Shows these bolts from now on, with widths in pixels, to any camera. */
  update(bolts: readonly Bolt[]): void {
    const knots = this.#knots;
    knots.set(bolts);
    this.mesh.isVisible = knots.indexCount > 0;
    if (!this.mesh.isVisible) return;
    if (this.#held.texels === knots.texels) {
      this.#held.texture.update(knots.texels);
    } else {
      this.#held.texture.dispose();
      this.#held = this.#allocate();
    }
    this.mesh.subMeshes[0].indexCount = knots.indexCount;
    this.mesh.position.fromArray(knots.origin);
    // A scene with an octree, such as noa's, draws only the meshes that the octree lists.
    const listed = this.mesh.getScene().selectionOctree?.dynamicContent;
    if (listed && !listed.includes(this.mesh)) listed.push(this.mesh);
  }

  destroy(): void {
    this.#knots.destroy();
    const listed = this.mesh.getScene().selectionOctree?.dynamicContent;
    if (listed?.includes(this.mesh)) listed.splice(listed.indexOf(this.mesh), 1);
    for (const owned of [this.mesh, this.#material, this.#held.texture]) owned.dispose();
  }

  #allocate(): { texture: RawTexture; texels: Float32Array } {
    const { texels, width, height } = this.#knots;
    const { positions, indices } = this.#knots.createQuads();
    this.mesh.setVerticesData('position', positions);
    this.mesh.setIndices(indices);
    // Once it draws only some of the indices, Babylon looks for bounds of the submesh's own.
    this.mesh.subMeshes[0].setBoundingInfo(this.mesh.getBoundingInfo());
    const { TEXTURE_NEAREST_SAMPLINGMODE: nearest, TEXTURETYPE_FLOAT: float } = Constants;
    const texture = RawTexture.CreateRGBATexture(
      texels,
      width,
      height,
      this.mesh.getScene(),
      false,
      false,
      nearest,
      float,
    );
    this.#material.setTexture('knots', texture);
    return { texture, texels };
  }

  #fitToTarget(): void {
    const scene = this.mesh.getScene();
    const engine = scene.getEngine();
    const { x, y, width, height } = engine.currentViewport ?? scene.activeCamera!.viewport;
    const across = engine.getRenderWidth();
    const up = engine.getRenderHeight();
    this.#material.setVector4('viewport', this.#viewport.set(x * across, y * up, width * across, height * up));
    this.#material.setFloat('encoding', drawsLinear(scene) ? 1 : 1 / 2.2);
  }
}
