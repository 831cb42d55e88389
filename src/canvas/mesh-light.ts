// What every engine's materials share: their options, and in GLSL what wgsl/canvas/meshes.wgsl has.
import { constants } from '../../wgsl/canvas/meshes.wgsl';
import { checkChoice, checkNumber } from '../core/checks.js';
import { FulgurError } from '../core/errors.js';
import type { Fields } from '../core/fields.js';
import { floodSamplingGlsl } from '../webgl/sampling.js';

export const FORM_CONTRAST: number = constants.FORM_CONTRAST;
export const SUNLIT_SKY: number = constants.SUNLIT_SKY;

export interface MeshLightOptions<Material> {
  /** `any` (the default) suits every mesh. `blocks` adds ambient occlusion, for faces that lie along the grid. */
  readonly surface?: 'any' | 'blocks';
  /** The radiance of a white, upward surface at lamp level 15. Default 1. */
  readonly lamps?: number;
  /** Return true for a material that is to stay as it is, such as a helper's or a sky box's. */
  readonly skip?: (material: Material) => boolean;
}

export const MESH_LIGHT_FIELDS: Fields<MeshLightOptions<never>> = {
  surface: 'string',
  lamps: 'number',
  skip: 'function',
};

export interface MeshLight {
  readonly isBlocks: boolean;
  readonly lamps: number;
}

export function checkMeshLight({ surface = 'any', lamps = 1 }: MeshLightOptions<never>): MeshLight {
  return {
    isBlocks: checkChoice('surface', surface, ['any', 'blocks']) === 'blocks',
    lamps: checkNumber('lamps', lamps, 0),
  };
}

/** `owner` is the name of the object that has the material, if it has one. */
export function cannotLight(kind: string, owner: string | undefined, allowed: string): FulgurError {
  const place = owner ? ` of ${JSON.stringify(owner.slice(0, 60))}` : '';
  return new FulgurError(
    'invalid-argument',
    `The ${kind}${place} cannot be lit, only ${allowed}. Leave it out with skip.`,
  );
}

/** `fulgurFloodOnMesh` gives linear brightness: the sky's, and then the lamps'. */
export const MESH_LIGHT_GLSL: string = `${floodSamplingGlsl}
vec4 fulgurFloodOnMesh(highp usampler2DArray light, ivec3 origin, ivec3 size, ivec3 wrap, vec3 position, vec3 normal, bool isBlocks) {
  FloodWindow window = FloodWindow(origin, size, wrap);
  vec3 inFront = position + ${constants.STEP_OFF} * normal;
  if (!isBlocks) return floodBrightness(floodSample(light, window, ivec3(0), inFront));
  int axis = abs(normal.x) > ${constants.ALONG_AXIS} ? 0 : abs(normal.y) > ${constants.ALONG_AXIS} ? 1 : 2;
  FloodSample found = floodSampleFace(light, window, ivec3(floor(inFront)), fract(inFront), axis);
  return floodBrightness(found.levels) * floodOcclusion(found.openness);
}
`;
