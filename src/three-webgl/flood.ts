// Lights the materials of three's WebGLRenderer from a GlFloodLight.
import { Color, REVISION, Texture, type IUniform, type Material, type WebGLRenderer } from 'three';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import { checkMeshLight, MESH_LIGHT_FIELDS, type MeshLight, type MeshLightOptions } from '../engines/mesh-light.js';
import { FLOOD_TEXTURES, glSurroundingsOf, SHADOW_TEXTURES, uniformNameOf } from '../engines/surroundings.js';
import { lightableIn, patchMaterial, type Lightable } from '../engines/three-objects.js';
import { checkVersion } from '../engines/versions.js';
import { GlFloodLight } from '../webgl/gl-flood-light.js';
import { patchShader } from './shader-patch.js';

export interface GlFloodMaterialOptions extends MeshLightOptions<Material> {
  /** The light of the open sky, which you may go on changing. Default: none besides three's own lights, or for a basic or sprite material white. */
  readonly sky?: Color;
}

/** It is read whenever three uploads it. */
const liveUniform = (read: () => unknown): IUniform => ({
  get value() {
    return read();
  },
});

/** Old versions of three have no `ExternalTexture`, but all bind what the renderer's `properties` hold for a texture. */
function textureUniform(renderer: WebGLRenderer, read: () => WebGLTexture | null): IUniform {
  const texture = new Texture();
  return liveUniform(() => {
    Object.assign(renderer.properties.get(texture) as object, { __webglTexture: read() });
    return texture;
  });
}

function uniformsOf(renderer: WebGLRenderer, light: GlFloodLight, meshLight: MeshLight): Record<string, IUniform> {
  const surroundings = glSurroundingsOf(light);
  const { matrices } = surroundings;
  const textures = [...FLOOD_TEXTURES, ...SHADOW_TEXTURES].map((name): [string, IUniform] => [
    uniformNameOf(name),
    textureUniform(renderer, () => (light.isDestroyed ? null : surroundings.texture(name))),
  ]);
  return {
    ...Object.fromEntries(textures),
    fulgurPlace: liveUniform(() => matrices.placeFor(meshLight)),
    fulgurFlood: { value: matrices.flood },
    fulgurBlocks: { value: matrices.blocks },
  };
}

/**
 * Adds lamp light to a material, or to all those of an object and its descendants. Blocks stop three's own lights, and its
 * ambient light stays out of places that the sky misses.
 *
 * @example
 * const light = new GlFloodLight(gl, { world, bounds }); // `gl` is three's `renderer.getContext()`.
 * applyFloodLight(scene, light);
 * light.update(); // Before each frame.
 */
export function applyFloodLight<Target extends Lightable>(
  target: Target,
  light: GlFloodLight,
  options: GlFloodMaterialOptions = {},
): Target {
  checkVersion('fulgur/three-webgl', 'three', `0.${REVISION}`, '0.160');
  if (!(light instanceof GlFloodLight)) throw invalidArgument('light', light, 'a GlFloodLight');
  const { sky, skip } = checkFields('options', options, { ...MESH_LIGHT_FIELDS, sky: 'other' });
  const meshLight = checkMeshLight(options);
  if (sky !== undefined && !sky.isColor) throw invalidArgument('sky', sky, 'a THREE.Color');
  if (light.isDestroyed) throw new FulgurError('destroyed', 'This GlFloodLight has been destroyed.');
  const materials = lightableIn(target, skip);
  glSurroundingsOf(light).prepare(meshLight.shadows && materials.some(([, kind]) => kind === 'lit'));
  for (const [first, kind] of materials) {
    const fulgurSky = { value: sky ?? new Color().setScalar(Number(kind !== 'lit')) };
    patchMaterial(first, (material, count) => {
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
          Object.assign(shader.uniforms, uniformsOf(renderer, light, meshLight), { fulgurSky });
          patchShader(shader, kind, meshLight);
        },
        // three keeps a program's first uniforms, so another light or other values need another program.
        customProgramCacheKey: () => `${keyOf.call(unlit)} fulgur ${meshLight.isBlocks} ${meshLight.shadows} ${count}`,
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
