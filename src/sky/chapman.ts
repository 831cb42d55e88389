// The air's transmittance in closed form, where the sky itself marches and keeps a table.
import type { Vec3 } from '../core/vector.js';
import { GROUND_KM, MIE_HEIGHT_KM, RAYLEIGH_HEIGHT_KM, type Atmosphere } from './atmosphere.js';
import { shareRisen } from './cpu-atmosphere.js';

/** An even shell with the mass, the middle and the variance of the ozone's tent. */
const OZONE_BASE_KM = 14.4;
const OZONE_TOP_KM = 35.6;
const OZONE_DENSITY = 15 / (OZONE_TOP_KM - OZONE_BASE_KM);
/** Of the fit erfcx(y) = a / ((a - 1) sqrt(pi) y + sqrt(pi y^2 + a^2)), which is exact at 0 and at infinity. */
const ERFCX_FIT = 2.911;

/**
 * Kilometres of ground-level gas along a ray to space, for a gas that thins out exponentially. Chapman's function is
 * sqrt(pi x / 2) erfcx(sqrt(x / 2) rise), where x is the radius in scale heights.
 */
function columnKm(heightKm: number, altitudeKm: number, rise: number, lowestKm: number): number {
  const level = Math.sqrt((Math.PI * (GROUND_KM + altitudeKm)) / (2 * heightKm));
  const steepness = level * Math.abs(rise);
  const erfcx = ERFCX_FIT / ((ERFCX_FIT - 1) * steepness + Math.sqrt(steepness * steepness + ERFCX_FIT * ERFCX_FIT));
  const upward = erfcx * Math.exp(-altitudeKm / heightKm);
  // A ray that dips has the whole line through its lowest point, less the part behind it.
  const dipping = 2 * Math.exp(-lowestKm / heightKm) - upward;
  return heightKm * level * (rise >= 0 ? upward : dipping);
}

/** How far a ray runs below an altitude. */
function lengthBelowKm(shellKm: number, radiusKm: number, rise: number): number {
  const along = radiusKm * rise;
  const shell = GROUND_KM + shellKm;
  const halfChord = Math.sqrt(Math.max(along * along + shell * shell - radiusKm * radiusKm, 0));
  return Math.max(halfChord - Math.max(along, -halfChord), 0);
}

/** `lightReaching` without a table. It writes into `reaching`, since a frame calls it some hundred times. */
export function writeReaching(air: Atmosphere, altitudeKm: number, rise: number, reaching: Float64Array): void {
  const risen = shareRisen(altitudeKm, rise);
  const radiusKm = GROUND_KM + altitudeKm;
  // A light that the horizon cuts shines along the horizon.
  const grazing = Math.max(rise, -Math.sqrt(1 - (GROUND_KM * GROUND_KM) / (radiusKm * radiusKm)));
  const lowestKm = radiusKm * Math.sqrt(Math.max(1 - grazing * grazing, 0)) - GROUND_KM;
  const rayleigh = columnKm(RAYLEIGH_HEIGHT_KM, altitudeKm, grazing, lowestKm);
  const mie = columnKm(MIE_HEIGHT_KM, altitudeKm, grazing, lowestKm);
  const ozone =
    OZONE_DENSITY * (lengthBelowKm(OZONE_TOP_KM, radiusKm, grazing) - lengthBelowKm(OZONE_BASE_KM, radiusKm, grazing));
  for (let channel = 0; channel < 3; channel++) {
    const depth =
      air.rayleighScattering[channel] * rayleigh +
      air.mieExtinction[channel] * mie +
      air.ozoneAbsorption[channel] * ozone;
    reaching[channel] = risen * Math.exp(-depth);
  }
}

export function estimateReaching(air: Atmosphere, altitudeKm: number, rise: number): Vec3 {
  const reaching = new Float64Array(3);
  writeReaching(air, altitudeKm, rise, reaching);
  return [reaching[0], reaching[1], reaching[2]];
}
