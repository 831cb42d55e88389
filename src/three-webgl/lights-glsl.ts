// What becomes of three's own lights, as GLSL for the start of `main`.
import { ENDLESS_RANGE, SUNLIT_SKY } from '../engines/mesh-light.js';

/** A macro does not expand within itself, so this adds a statement to each later call of one of three's functions. */
const after = (name: string, parameters: string, statement: string): string =>
  `#define ${name}(${parameters}) ${name}(${parameters}); ${statement}\n`;

const afterSuns = (statement: string): string =>
  ['getDirectionalLightInfo', 'getSunLightInfo'].map((name) => after(name, 'source, lit', statement)).join('');

export const SUNS_BY_FLOOD: string = afterSuns(`lit.color *= smoothstep(0.0, ${SUNLIT_SKY}, fulgurFound.x)`);

const listLamps = (count: string, lights: string, getInfo: string): string => `
#if ${count} > 0
  for (int at = 0; at < ${count}; at++) {
    ${getInfo}(${lights}[at], fulgurInView, fulgurIncident);
    fulgurToLights[fulgurCount++] = vec4(${lights}[at].position - fulgurInView, fulgurIncident.visible ? ${ENDLESS_RANGE} : -1.0);
  }
#endif`;

const listSuns = (count: string, lights: string): string => `
#if ${count} > 0
  for (int at = 0; at < ${count}; at++)
    fulgurToLights[fulgurCount++] = vec4(${lights}[at].direction, ${lights}[at].color == vec3(0.0) ? -1.0 : 0.0);
#endif`;

/** Cascaded shadow maps ask for suns in an order of their own, so a sun is found by its direction. */
const DIM_SUN =
  'for (int at = 0; at < FULGUR_LIGHTS; at++) if (fulgurToLights[at] == vec4(lit.direction, 0.0)) { lit.color *= fulgurShares[at]; break; }';

/** A ray for each light, all from one call, since a compiler copies the tracer to each. Old versions have no sun lights. */
export const lightsByRays = (hasSunLights: boolean): string => `
#define FULGUR_LIGHTS (NUM_POINT_LIGHTS + NUM_SPOT_LIGHTS + NUM_DIR_LIGHTS + ${hasSunLights ? 'NUM_SUN_LIGHTS' : 0})
#if FULGUR_LIGHTS > 0
  vec4 fulgurToLights[FULGUR_LIGHTS];
  vec3 fulgurShares[FULGUR_LIGHTS];
  int fulgurCount = 0;
  vec3 fulgurInView = mat3(viewMatrix) * vFulgurFromEye;
  IncidentLight fulgurIncident;
  ${listLamps('NUM_POINT_LIGHTS', 'pointLights', 'getPointLightInfo')}
  ${listLamps('NUM_SPOT_LIGHTS', 'spotLights', 'getSpotLightInfo')}
  ${listSuns('NUM_DIR_LIGHTS', 'directionalLights')}
  ${hasSunLights ? listSuns('NUM_SUN_LIGHTS', 'sunLights') : ''}
  for (int at = 0; at < fulgurCount; at++) {
    vec4 toLight = vec4(fulgurToLights[at].xyz * mat3(viewMatrix), fulgurToLights[at].w);
    fulgurShares[at] = fulgurShadowOnMesh(fulgurPosition, fulgurNormal, toLight, fulgurFound.x);
  }
  int fulgurPoints = 0;
  int fulgurSpots = 0;
#endif
${after('getPointLightInfo', 'source, point, lit', 'lit.color *= fulgurShares[fulgurPoints++ % NUM_POINT_LIGHTS]')}
${after('getSpotLightInfo', 'source, point, lit', 'lit.color *= fulgurShares[NUM_POINT_LIGHTS + fulgurSpots++ % NUM_SPOT_LIGHTS]')}
${afterSuns(DIM_SUN)}
`;
