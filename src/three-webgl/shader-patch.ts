// Adds the flood to one of three's shaders. It only inserts, so that a game's own changes stay.
import { FORM_CONTRAST, MESH_LIGHT_GLSL, SUNLIT_SKY } from '../canvas/mesh-light.js';
import type { MaterialKind } from '../canvas/three-objects.js';
import { FulgurError } from '../core/errors.js';

const MAIN = /void\s+main\s*\(\s*\)\s*\{/;
/** At the centroid, or a multisampled sliver would take its light from far outside itself. */
const VARYINGS = 'centroid varying vec3 vFulgurPosition;\ncentroid varying vec3 vFulgurNormal;\n';

/** From view space, so that instances, bones and whatever else has moved the vertex count. */
const PLACES: Record<MaterialKind, string> = {
  lit: 'vFulgurNormal = (vec4(transformedNormal, 0.0) * viewMatrix).xyz;',
  unlit: 'vFulgurNormal = vec3(0.0);',
  sprite: 'vFulgurPosition = modelMatrix[3].xyz;\nvFulgurNormal = vec3(0.0, 1.0, 0.0);',
};

const DECLARATIONS = `${VARYINGS}
uniform highp usampler2DArray fulgurLight;
uniform ivec3 fulgurOrigin, fulgurSize, fulgurWrap;
uniform vec3 fulgurSky;
uniform float fulgurLamps;
${MESH_LIGHT_GLSL}
float fulgurSunlit;
#define FULGUR_DIM(light) light.color *= fulgurSunlit
`;
/** A macro does not expand within itself, so these wrap three's functions wherever they are called. */
const SUN_GATES = ['getDirectionalLightInfo', 'getSunLightInfo']
  .map((name) => `#define ${name}(source, light) ${name}(source, light); FULGUR_DIM(light)\n`)
  .join('');

const sampling = (isBlocks: boolean): string => `
vec3 fulgurFlat = cross(dFdx(vFulgurPosition), dFdy(vFulgurPosition));
vec3 fulgurNormal = normalize(dot(vFulgurNormal, vFulgurNormal) > 0.01 ? vFulgurNormal : fulgurFlat);
#ifdef DOUBLE_SIDED
  if (dot(fulgurNormal, fulgurFlat) < 0.0) fulgurNormal = -fulgurNormal;
#endif
vec4 fulgurFlood = fulgurFloodOnMesh(fulgurLight, fulgurOrigin, fulgurSize, fulgurWrap, vFulgurPosition, fulgurNormal, ${isBlocks});
vec3 fulgurIncoming = fulgurFlood.yzw * fulgurLamps * mix(1.0, fulgurNormal.y, ${FORM_CONTRAST}) + fulgurSky * fulgurFlood.x;
fulgurSunlit = smoothstep(0.0, ${SUNLIT_SKY}, fulgurFlood.x);
`;

const AFTER_LIGHTS = `
reflectedLight.indirectDiffuse = reflectedLight.indirectDiffuse * fulgurFlood.x + diffuseColor.rgb * fulgurIncoming;
reflectedLight.indirectSpecular *= fulgurFlood.x;
#ifdef USE_CLEARCOAT
  clearcoatSpecularIndirect *= fulgurFlood.x;
#endif
#ifdef USE_SHEEN
  sheenSpecularIndirect *= fulgurFlood.x;
#endif
`;

function replaced(code: string, place: RegExp, text: (found: string) => string, what: string): string {
  if (place.test(code)) return code.replace(place, text);
  throw new FulgurError(
    'invalid-argument',
    `The flood cannot light a material whose onBeforeCompile has removed ${what}.`,
  );
}

export function patchShader(
  shader: { vertexShader: string; fragmentShader: string },
  kind: MaterialKind,
  isBlocks: boolean,
): void {
  const placing = `vFulgurPosition = ((mvPosition - viewMatrix[3]) * viewMatrix).xyz;\n${PLACES[kind]}\n`;
  shader.vertexShader =
    VARYINGS + replaced(shader.vertexShader, /#include <fog_vertex>/, (found) => placing + found, 'fog_vertex');
  const begun = replaced(
    shader.fragmentShader,
    MAIN,
    (main) => DECLARATIONS + SUN_GATES + main + sampling(isBlocks),
    'main',
  );
  shader.fragmentShader =
    kind === 'lit'
      ? replaced(
          begun,
          /#include <(lights_fragment_end|aomap_fragment)>/,
          (found) => `${found}\n${AFTER_LIGHTS}`,
          'lights_fragment_end and aomap_fragment',
        )
      : replaced(
          begun,
          /#include <opaque_fragment>/,
          (found) => `outgoingLight *= fulgurIncoming;\n${found}`,
          'opaque_fragment',
        );
}
