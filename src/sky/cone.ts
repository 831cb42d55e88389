// Marches a cone of rays through the air at once. They are equally steep, so they share all but the light that reaches them.
import { mix, saturate } from '../core/scalar.js';
import { scale, type Vec3 } from '../core/vector.js';
import { GROUND_KM, MIE_HEIGHT_KM, RAYLEIGH_HEIGHT_KM, type Atmosphere } from './atmosphere.js';
import { writeReaching } from './chapman.js';
import {
  altitudeAfterKm,
  distanceToGroundKm,
  distanceToTopKm,
  miePhase,
  ozoneAt,
  rayleighPhase,
} from './cpu-atmosphere.js';

export interface Cone {
  readonly altitudeKm: number;
  readonly rise: number;
  /** Spread over the half on one side of the light. The other half mirrors it. */
  readonly rays: number;
  readonly steps: number;
}

/** What a ray from the eye has besides. Any other scatters evenly, and once. */
export interface ViewScattering {
  readonly anisotropy: number;
  /** The multiple scattering at each of `BOUNCE_ALTITUDES_KM`. */
  readonly bounces: readonly Vec3[];
}

/** Each is the mean of the rays. */
export interface ConeLight {
  /** For a light of illuminance 1. */
  readonly radiance: Vec3;
  /** The share of an even light that the air sends back along them. */
  readonly returned: Vec3;
  /** The transmittance to the ground, or 0 if they miss it. */
  readonly groundSeen: Vec3;
}

export const BOUNCE_ALTITUDES_KM = [0.3, 5, 20] as const;
const ISOTROPIC = 1 / (4 * Math.PI);

/** Scratch for `marchCone`, so that its loops make no garbage. The last three are of the present step. */
const [radiance, returned, through, byRayleigh, byMie, reaching] = /* @__PURE__ */ Array.from(
  { length: 6 },
  () => new Float64Array(3),
);
const copyOf = (color: Float64Array): Vec3 => [color[0], color[1], color[2]];

function bounceAt(bounces: readonly Vec3[], altitudeKm: number, channel: number): number {
  const low = altitudeKm < BOUNCE_ALTITUDES_KM[1] ? 0 : 1;
  const share = (altitudeKm - BOUNCE_ALTITUDES_KM[low]) / (BOUNCE_ALTITUDES_KM[low + 1] - BOUNCE_ALTITUDES_KM[low]);
  return mix(bounces[low][channel], bounces[low + 1][channel], saturate(share));
}

export function marchCone(air: Atmosphere, cone: Cone, lightRise: number, view?: ViewScattering): ConeLight {
  const { rise, rays, steps } = cone;
  const groundKm = distanceToGroundKm(cone.altitudeKm, rise);
  const lengthKm = groundKm >= 0 ? groundKm : distanceToTopKm(cone.altitudeKm, rise);
  const across = Math.sqrt(saturate((1 - rise * rise) * (1 - lightRise * lightRise)));
  const cosines: number[] = [];
  const rayleighPhases: number[] = [];
  const miePhases: number[] = [];
  for (let ray = 0; ray < rays; ray++) {
    const cosine = rise * lightRise + across * Math.cos((Math.PI * (ray + 0.5)) / rays);
    cosines.push(cosine);
    rayleighPhases.push(view ? rayleighPhase(cosine) : ISOTROPIC);
    miePhases.push(view ? miePhase(view.anisotropy, cosine) : ISOTROPIC);
  }

  radiance.fill(0);
  returned.fill(0);
  through.fill(1);
  for (let step = 0; step < steps; step++) {
    // Steps lengthen as the squares do.
    const stepKm = (lengthKm * (2 * step + 1)) / (steps * steps);
    const distanceKm = (lengthKm * step * step) / (steps * steps) + stepKm / 2;
    const altitudeKm = altitudeAfterKm(cone.altitudeKm, rise, distanceKm);
    const molecules = stepKm * Math.exp(-altitudeKm / RAYLEIGH_HEIGHT_KM);
    const aerosols = stepKm * Math.exp(-altitudeKm / MIE_HEIGHT_KM);
    const ozone = stepKm * ozoneAt(altitudeKm);
    for (let channel = 0; channel < 3; channel++) {
      const rayleigh = air.rayleighScattering[channel] * molecules;
      const depth = rayleigh + air.mieExtinction[channel] * aerosols + air.ozoneAbsorption[channel] * ozone;
      const passed = Math.exp(-depth);
      const weight = through[channel] * (depth > 1e-6 ? (1 - passed) / depth : 1);
      byRayleigh[channel] = weight * rayleigh;
      byMie[channel] = weight * air.mieScattering[channel] * aerosols;
      const scattered = byRayleigh[channel] + byMie[channel];
      returned[channel] += scattered;
      if (view) radiance[channel] += scattered * bounceAt(view.bounces, altitudeKm, channel);
      through[channel] *= passed;
    }
    for (let ray = 0; ray < rays; ray++) {
      const height = (GROUND_KM + cone.altitudeKm) * lightRise + distanceKm * cosines[ray];
      writeReaching(air, altitudeKm, height / (GROUND_KM + altitudeKm), reaching);
      for (let channel = 0; channel < 3; channel++) {
        const scattered = byRayleigh[channel] * rayleighPhases[ray] + byMie[channel] * miePhases[ray];
        radiance[channel] += (scattered * reaching[channel]) / rays;
      }
    }
  }
  return {
    radiance: copyOf(radiance),
    returned: copyOf(returned),
    groundSeen: scale(copyOf(through), Number(groundKm >= 0)),
  };
}
