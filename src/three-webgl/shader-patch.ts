// Adds the flood to one of three's shaders. It only inserts, so that a game's own changes stay.
import { FulgurError } from '../core/errors.js';
import { FLOOD_ON_MESH_GLSL, SHADOW_ON_MESH_GLSL } from '../engines/mesh-glsl.js';
import { FORM_CONTRAST, type MeshLight } from '../engines/mesh-light.js';
import type { MaterialKind } from '../engines/three-objects.js';
import { lightsByRays, SUNS_BY_FLOOD } from './lights-glsl.js';

interface Shader {
  vertexShader: string;
  fragmentShader: string;
}

const MAIN = /void\s+main\s*\(\s*\)\s*\{/;
/** At the centroid, or a multisampled sliver would take its light from far outside itself. */
const VARYINGS = 'centroid varying highp vec3 vFulgurFromEye;\ncentroid varying vec3 vFulgurNormal;\n';

/**
 * From view space, so that instances, bones and whatever else has moved the vertex count. Measured from the eye, a position
 * stays exact enough for its derivatives however far out the scene is.
 */
const FROM_EYE = 'vFulgurFromEye = mvPosition.xyz * mat3(viewMatrix);';
const PLACES: Record<MaterialKind, string> = {
  lit: `${FROM_EYE}\nvFulgurNormal = transformedNormal * mat3(viewMatrix);`,
  unlit: `${FROM_EYE}\nvFulgurNormal = vec3(0.0);`,
  sprite: 'vFulgurFromEye = modelViewMatrix[3].xyz * mat3(viewMatrix);\nvFulgurNormal = vec3(0.0, 1.0, 0.0);',
};

const DECLARATIONS = `${VARYINGS}
precision highp float;
uniform mat4 fulgurPlace, fulgurFlood, fulgurBlocks;
uniform vec3 fulgurSky;
${FLOOD_ON_MESH_GLSL}
`;

const sampling = (isBlocks: boolean): string => `
vec3 fulgurFlat = normalize(cross(dFdx(vFulgurFromEye), dFdy(vFulgurFromEye)));
vec3 fulgurNormal = dot(vFulgurNormal, vFulgurNormal) > 1e-12 ? normalize(vFulgurNormal) : fulgurFlat;
#ifdef DOUBLE_SIDED
  if (dot(fulgurNormal, fulgurFlat) < 0.0) fulgurNormal = -fulgurNormal;
#endif
vec3 fulgurPosition = (cameraPosition - fulgurPlace[0].xyz + vFulgurFromEye) * fulgurPlace[0].w;
vec4 fulgurFound = fulgurFloodOnMesh(fulgurPosition, fulgurNormal, ${isBlocks});
vec3 fulgurIncoming = fulgurFound.yzw * fulgurPlace[1].w * mix(1.0, fulgurNormal.y, ${FORM_CONTRAST}) + fulgurSky * fulgurFound.x;
`;

const AFTER_LIGHTS = `
reflectedLight.indirectDiffuse = reflectedLight.indirectDiffuse * fulgurFound.x + diffuseColor.rgb * fulgurIncoming;
reflectedLight.indirectSpecular *= fulgurFound.x;
#ifdef USE_CLEARCOAT
  clearcoatSpecularIndirect *= fulgurFound.x;
#endif
#ifdef USE_SHEEN
  sheenSpecularIndirect *= fulgurFound.x;
#endif
`;

function replaced(code: string, place: RegExp, text: (found: string) => string, what: string): string {
  if (place.test(code)) return code.replace(place, text);
  throw new FulgurError(
    'invalid-argument',
    `The flood cannot light a material whose onBeforeCompile has removed ${what}.`,
  );
}

export function patchShader(shader: Shader, kind: MaterialKind, { isBlocks, shadows }: MeshLight): void {
  shader.vertexShader =
    VARYINGS +
    replaced(shader.vertexShader, /#include <fog_vertex>/, (found) => `${PLACES[kind]}\n${found}`, 'fog_vertex');
  const castsRays = shadows && kind === 'lit';
  const declarations = DECLARATIONS + (castsRays ? SHADOW_ON_MESH_GLSL : '');
  const lights = castsRays ? lightsByRays('numSunLights' in shader) : SUNS_BY_FLOOD;
  const begun = replaced(
    shader.fragmentShader,
    MAIN,
    (main) => declarations + main + sampling(isBlocks) + lights,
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
