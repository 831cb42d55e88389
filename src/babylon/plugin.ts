import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import { ShaderLanguage } from '@babylonjs/core/Materials/shaderLanguage.js';
import type { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import type { UniformBuffer } from '@babylonjs/core/Materials/uniformBuffer.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { MeshLight } from '../canvas/mesh-light.js';
import { wrapCell, type Box } from '../core/box.js';
import { fragmentCode } from './shader-code.js';

export const PLUGIN_NAME = 'FulgurFlood';
/** After Babylon's own. */
const PRIORITY = 900;
const UNIFORMS = ['fulgurOrigin', 'fulgurSize', 'fulgurWrap', 'fulgurShift'];

export interface PluginLight extends MeshLight {
  /** Undefined while a lost context is being replaced. */
  current(): { readonly texture: ThinTexture; readonly window: Box } | undefined;
}

/** Babylon cannot take a plugin off a material, so without a `light` this one does nothing. */
export class FloodPlugin extends MaterialPluginBase {
  #light: PluginLight | undefined;

  constructor(material: Material) {
    super(material, PLUGIN_NAME, PRIORITY, { FULGUR: false, FULGUR_BLOCKS: false });
    this.registerForExtraEvents = this.doNotSerialize = true;
    this._enable(true);
  }

  get light(): PluginLight | undefined {
    return this.#light;
  }

  set light(light: PluginLight | undefined) {
    this.#light = light;
    this.markAllDefinesAsDirty();
    // This also reaches a frozen material.
    this._material.markDirty(true);
  }

  override getClassName(): string {
    return 'FloodPlugin';
  }

  override isCompatible(): boolean {
    return true;
  }

  override isReadyForSubMesh(): boolean {
    return !this.#light || this.#light.current() !== undefined;
  }

  override prepareDefines(defines: MaterialDefines): void {
    Object.assign(defines, { FULGUR: Boolean(this.#light), FULGUR_BLOCKS: Boolean(this.#light?.isBlocks) });
  }

  override getSamplers(samplers: string[]): void {
    samplers.push('fulgurLight');
  }

  override getUniforms(language?: ShaderLanguage): ReturnType<MaterialPluginBase['getUniforms']> {
    const ubo = UNIFORMS.map((name) => ({ name, size: 4, type: 'vec4' }));
    return language === ShaderLanguage.WGSL ? { ubo } : { ubo, fragment: `uniform vec4 ${UNIFORMS.join(', ')};` };
  }

  /** Unlike `bindForSubMesh`, this is also called for a frozen material. */
  override hardBindForSubMesh(buffer: UniformBuffer, scene: Scene): void {
    const current = this.#light?.current();
    if (!this.#light || !current) return;
    const { origin, size } = current.window;
    const values = [origin, size, size[0] > 0 ? wrapCell(origin, size) : size, scene.floatingOriginOffset.asArray()];
    values.forEach(([x, y, z], at) => buffer.updateFloat4(UNIFORMS[at], x, y, z, this.#light!.lamps));
    buffer.setTexture('fulgurLight', current.texture);
  }

  override getCustomCode(stage: string, language?: ShaderLanguage): Record<string, string> | null {
    return stage === 'fragment'
      ? fragmentCode(language === ShaderLanguage.WGSL, this._material.getClassName().startsWith('PBR'))
      : null;
  }
}
