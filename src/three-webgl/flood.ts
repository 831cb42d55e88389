// Lights the materials of three's WebGLRenderer from a GlFloodLight.
import { Color, ExternalTexture, type IUniform, type Material } from 'three';
import { checkMeshLight, MESH_LIGHT_FIELDS, type MeshLightOptions } from '../canvas/mesh-light.js';
import { lightableIn, patchMaterial, type Lightable } from '../canvas/three-objects.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import { GlFloodLight } from '../webgl/gl-flood-light.js';
import { patchShader } from './shader-patch.js';

export interface GlFloodMaterialOptions extends MeshLightOptions<Material> {
  /** The light of the open sky, which you may go on changing. Default: none besides three's own lights, or for a basic or sprite material white. */
  readonly sky?: Color;
}

/** One set for each light. They read it whenever three uploads them. */
const uniformsByLight = /* @__PURE__ */ new WeakMap<GlFloodLight, Record<string, IUniform>>();

function uniformsOf(light: GlFloodLight): Record<string, IUniform> {
  const texture = new ExternalTexture();
  const live = (read: () => unknown): IUniform => ({
    get value() {
      return read();
    },
  });
  return {
    // A destroyed light has no texture to bind, and its empty window reads none.
    fulgurLight: live(() => Object.assign(texture, { sourceTexture: light.byteLength > 0 ? light.texture : null })),
    fulgurOrigin: live(() => light.window.origin),
    fulgurSize: live(() => light.window.size),
    fulgurWrap: live(() => light.window.wrap),
  };
}

/**
 * Adds lamp light to a material, or to all those of an object and its descendants. It keeps three's ambient and directional
 * lights out of places that the sky misses.
 */
export function applyFloodLight<Target extends Lightable>(
  target: Target,
  light: GlFloodLight,
  options: GlFloodMaterialOptions = {},
): Target {
  if (!(light instanceof GlFloodLight)) throw invalidArgument('light', light, 'a GlFloodLight');
  const { sky, skip } = checkFields('options', options, { ...MESH_LIGHT_FIELDS, sky: 'other' });
  const { isBlocks, lamps } = checkMeshLight(options);
  if (sky !== undefined && !sky.isColor) throw invalidArgument('sky', sky, 'a THREE.Color');
  if (!uniformsByLight.has(light)) uniformsByLight.set(light, uniformsOf(light));
  for (const [material, kind] of lightableIn(target, skip)) {
    const own = {
      fulgurLamps: { value: lamps },
      fulgurSky: { value: sky ?? new Color().setScalar(Number(kind !== 'lit')) },
    };
    // three keeps a program's first uniforms, so another light or other values need another program.
    const version = material.version;
    patchMaterial(material, () => {
      const unlit = Object.assign(Object.create(material) as Material, {
        onBeforeCompile: Reflect.get(material, 'onBeforeCompile'),
      });
      const keyOf = Reflect.get(material, 'customProgramCacheKey');
      return {
        onBeforeCompile(shader, renderer) {
          if (renderer.getContext() !== light.context)
            throw new FulgurError(
              'invalid-argument',
              'three and the GlFloodLight are on different contexts. Make it with renderer.getContext().',
            );
          unlit.onBeforeCompile.call(material, shader, renderer);
          Object.assign(shader.uniforms, uniformsByLight.get(light), own);
          patchShader(shader, kind, isBlocks);
        },
        customProgramCacheKey: () => `${keyOf.call(unlit)} fulgur ${isBlocks} ${version}`,
        // Only WebGPURenderer calls this, and it would draw the material unlit. It logs the error.
        setup() {
          throw new FulgurError(
            'invalid-argument',
            'fulgur/three-webgl needs WebGLRenderer. For WebGPURenderer, use fulgur/three.',
          );
        },
      } satisfies Partial<Material> & { setup(): void };
    });
  }
  return target;
}
