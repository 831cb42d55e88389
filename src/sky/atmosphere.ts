import { checkNumber, checkVec3 } from '../core/checks.js';
import { checkFields, type Fields } from '../core/fields.js';
import { scale, type Vec3 } from '../core/vector.js';

/** What the air is made of. Coefficients are for red, green and blue at ground level, per 1,000 km. */
export interface AtmosphereOptions {
  /** Multiplies both Mie coefficients. 1 is the purest air, the default 3 a clear day, and 50 a hazy one. */
  readonly aerosols?: number;
  readonly rayleighScattering?: Vec3;
  readonly mieScattering?: Vec3;
  readonly mieExtinction?: Vec3;
  /** How strongly aerosols scatter forward, from 0 to 0.95. Default 0.8. */
  readonly mieAnisotropy?: number;
  readonly ozoneAbsorption?: Vec3;
  /** The share of light that the land reflects back into the air. Default 0.1, as for grass. */
  readonly groundAlbedo?: number;
}

const ATMOSPHERE_FIELDS: Fields<AtmosphereOptions> = {
  aerosols: 'number',
  rayleighScattering: 'other',
  mieScattering: 'other',
  mieExtinction: 'other',
  mieAnisotropy: 'number',
  ozoneAbsorption: 'other',
  groundAlbedo: 'number',
};

/** The same per kilometre, as the shaders take it. */
export type Atmosphere = Required<Omit<AtmosphereOptions, 'aerosols'>>;

export const GROUND_KM = 6360;
export const TOP_KM = 100;
export const RAYLEIGH_HEIGHT_KM = 8;
export const MIE_HEIGHT_KM = 1.2;

/** Width, height and layers of each table. */
export const TABLE_SIZES = {
  transmittance: [128, 48, 1],
  multipleScattering: [32, 32, 1],
  skyView: [48, 64, 2],
} as const;
export type TableName = keyof typeof TABLE_SIZES;

export function resolveAtmosphere(options: AtmosphereOptions): Atmosphere {
  checkFields('atmosphere', options, ATMOSPHERE_FIELDS);
  const aerosols = checkNumber('atmosphere.aerosols', options.aerosols ?? 3, 0, 1000);
  const perKm = (
    key: 'rayleighScattering' | 'mieScattering' | 'mieExtinction' | 'ozoneAbsorption',
    standard: Vec3,
  ): Vec3 =>
    scale(
      checkVec3(`atmosphere.${key}`, options[key] ?? standard, 0, 10_000),
      key.startsWith('mie') ? aerosols / 1000 : 1 / 1000,
    );
  const mieScattering = perKm('mieScattering', [3.996, 3.996, 3.996]);
  return {
    rayleighScattering: perKm('rayleighScattering', [5.802, 13.558, 33.1]),
    mieScattering,
    // Scattering is part of extinction, so less would make light out of nothing.
    mieExtinction: Array.from(perKm('mieExtinction', [4.44, 4.44, 4.44]), (value, channel) =>
      Math.max(value, mieScattering[channel]),
    ),
    mieAnisotropy: checkNumber('atmosphere.mieAnisotropy', options.mieAnisotropy ?? 0.8, 0, 0.95),
    ozoneAbsorption: perKm('ozoneAbsorption', [0.65, 1.881, 0.085]),
    groundAlbedo: checkNumber('atmosphere.groundAlbedo', options.groundAlbedo ?? 0.1, 0, 1),
  };
}
