import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { UniformBuffer } from '@babylonjs/core/Materials/uniformBuffer.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { MeshLight } from '../engines/mesh-light.js';
import { FLOOD_TEXTURES, SHADOW_TEXTURES, uniformNameOf } from '../engines/surroundings.js';
import { linearLights } from './linear-lights.js';
import { fragmentCode, vertexCode } from './shader-code.js';
import type { FloodSource } from './sources.js';

const PLUGIN_NAME = 'FulgurFlood';
/** After Babylon's own. */
const PRIORITY = 900;
const UNIFORMS = [
  ...['fulgurPlace', 'fulgurFlood', 'fulgurBlocks'].map((name) => ({ name, size: 16, type: 'mat4' })),
  // In x, a bit for each of the mesh's lights.
  { name: 'fulgurLinearLights', size: 4, type: 'vec4' },
];
const ALL_TEXTURES = [...FLOOD_TEXTURES, ...SHADOW_TEXTURES];
/** A float holds this many bits exactly. */
const MAX_LINEAR_LIGHTS = 24;

export interface PluginLight extends MeshLight {
  /** Undefined while a lost context is being replaced. */
  source(): FloodSource | undefined;
  applyTo(material: Material): void;
}

/** Babylon 6 refuses a plugin once a material has been drawn. Later versions do this by themselves. */
function forgetLayout(material: Material): void {
  if (!material._uniformBufferLayoutBuilt || '_createUniformBuffer' in (material as object)) return;
  material.resetDrawCache();
  material._uniformBuffer.dispose();
  material._uniformBuffer = new UniformBuffer(material.getScene().getEngine(), undefined, undefined, material.name);
  material._uniformBufferLayoutBuilt = false;
}

/** Babylon cannot take a plugin off a material, so without a `light` this one does nothing. */
export class FloodPlugin extends MaterialPluginBase {
  #light: PluginLight | undefined;

  static of(material: Material): FloodPlugin {
    const known = material.pluginManager?.getPlugin<FloodPlugin>(PLUGIN_NAME);
    if (known) return known;
    forgetLayout(material);
    return new FloodPlugin(material);
  }

  private constructor(material: Material) {
    super(material, PLUGIN_NAME, PRIORITY, { FULGUR: false, FULGUR_BLOCKS: false, FULGUR_SHADOWS: false });
    this.registerForExtraEvents = this.doNotSerialize = true;
    this._enable(true);
    const clone = material.clone.bind(material);
    material.clone = (...values) => {
      const copy = clone(...values);
      if (copy && this.#light) this.#light.applyTo(copy);
      return copy;
    };
  }

  set light(light: PluginLight | undefined) {
    const before = JSON.stringify(this.#defines());
    this.#light = light;
    // Games light each chunk's mesh as it comes, and those share their materials.
    if (JSON.stringify(this.#defines()) === before) return;
    this.markAllDefinesAsDirty();
    // This also reaches a frozen material.
    this._material.resetDrawCache();
  }

  get light(): PluginLight | undefined {
    return this.#light;
  }

  override getClassName(): string {
    return 'FloodPlugin';
  }

  override isCompatible(): boolean {
    return true;
  }

  override isReadyForSubMesh(): boolean {
    return !this.#light || this.#light.source() !== undefined;
  }

  override prepareDefines(defines: MaterialDefines): void {
    Object.assign(defines, this.#defines());
  }

  override getSamplers(samplers: string[]): void {
    samplers.push(...ALL_TEXTURES.map(uniformNameOf));
  }

  override getUniforms(language?: ShaderLanguage): ReturnType<MaterialPluginBase['getUniforms']> {
    if (language === ShaderLanguage.WGSL) return { ubo: UNIFORMS };
    return { ubo: UNIFORMS, fragment: UNIFORMS.map(({ name, type }) => `uniform ${type} ${name};\n`).join('') };
  }

  /** Unlike `bindForSubMesh`, this is also called for a frozen material. */
  override hardBindForSubMesh(buffer: UniformBuffer, scene: Scene, _engine: AbstractEngine, subMesh: SubMesh): void {
    const light = this.#light;
    const source = light?.source();
    if (!light || !source) return;
    const { matrices } = source.surroundings;
    // Only Babylon 9 can move the origin by itself.
    buffer.updateMatrices('fulgurPlace', matrices.placeFor(light, scene.floatingOriginOffset?.asArray()));
    buffer.updateMatrices('fulgurFlood', matrices.flood);
    buffer.updateMatrices('fulgurBlocks', matrices.blocks);
    const lights = subMesh.getMesh().lightSources.slice(0, MAX_LINEAR_LIGHTS);
    const linearBits = lights.reduce((bits, each, at) => bits | (Number(linearLights.has(each)) << at), 0);
    buffer.updateFloat4('fulgurLinearLights', linearBits, 0, 0, 0);
    for (const name of light.shadows ? ALL_TEXTURES : FLOOD_TEXTURES)
      buffer.setTexture(uniformNameOf(name), source.texture(name));
  }

  override getCustomCode(stage: string, language?: ShaderLanguage): Record<string, string> {
    const material = this._material as StandardMaterial;
    return (stage === 'vertex' ? vertexCode : fragmentCode)({
      isWgsl: language === ShaderLanguage.WGSL,
      isPbr: material.getClassName().startsWith('PBR'),
      maxLights: material.maxSimultaneousLights,
      hasUniformBuffers: material.getScene().getEngine().supportsUniformBuffers,
    });
  }

  #defines(): Record<string, boolean> {
    const light = this.#light;
    return { FULGUR: Boolean(light), FULGUR_BLOCKS: Boolean(light?.isBlocks), FULGUR_SHADOWS: Boolean(light?.shadows) };
  }
}
