// The options that every engine's materials share.
import { constants } from '../../wgsl/engines/meshes.wgsl';
import { checkChoice, checkNumber, checkPositive, checkVec3 } from '../core/checks.js';
import { FulgurError } from '../core/errors.js';
import type { Fields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';

export const FORM_CONTRAST: number = constants.FORM_CONTRAST;
export const SUNLIT_SKY: number = constants.SUNLIT_SKY;
/** The range of a light that has none. */
export const ENDLESS_RANGE = 1e30;

/** A point of the scene lies in the cell `origin + point / blockSize`. */
export interface Placement {
  /** The side of a block, in the scene's units. Default 1. */
  readonly blockSize?: number;
  /** Where the scene's origin is in the world, in blocks. You may go on changing the array. Default `[0, 0, 0]`. */
  readonly origin?: Vec3;
}

export interface MeshLightOptions<Material> extends Placement {
  /** `any` (the default) suits every mesh. `blocks` adds ambient occlusion, for faces that lie along the grid. */
  readonly surface?: 'any' | 'blocks';
  /** The radiance of a white, upward surface at lamp level 15. Default 1. */
  readonly lamps?: number;
  /** Whether blocks stop the engine's directional, point and spot lights, by a ray for each. Default true. */
  readonly shadows?: boolean;
  /** Return true for a material that is to stay as it is, such as a helper's or a sky box's. */
  readonly skip?: (material: Material) => boolean;
}

export const PLACEMENT_FIELDS: Fields<Placement> = { blockSize: 'number', origin: 'other' };

export const MESH_LIGHT_FIELDS: Fields<MeshLightOptions<never>> = {
  ...PLACEMENT_FIELDS,
  surface: 'string',
  lamps: 'number',
  shadows: 'boolean',
  skip: 'function',
};

export interface MeshLight extends Required<Placement> {
  readonly isBlocks: boolean;
  readonly lamps: number;
  readonly shadows: boolean;
}

export function checkMeshLight(options: MeshLightOptions<never>): MeshLight {
  const { surface = 'any', lamps = 1, shadows = true, blockSize = 1, origin = [0, 0, 0] } = options;
  checkVec3('origin', origin);
  return {
    isBlocks: checkChoice('surface', surface, ['any', 'blocks']) === 'blocks',
    lamps: checkNumber('lamps', lamps, 0),
    shadows,
    blockSize: checkPositive('blockSize', blockSize),
    origin,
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
