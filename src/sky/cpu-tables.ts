// The twin of the kernels in wgsl/sky/tables.wgsl that fill tables.
import { clamp, mix, saturate } from '../core/scalar.js';
import { add, multiply, scale, type Vec3 } from '../core/vector.js';
import { GROUND_KM, TABLE_SIZES, TOP_KM, type Atmosphere } from './atmosphere.js';
import {
  altitudeAfterKm,
  distanceToGroundKm,
  distanceToTopKm,
  horizonSquared,
  lightReaching,
  mediumAt,
  miePhase,
  rayleighPhase,
  shareRisen,
  Table,
} from './cpu-atmosphere.js';
import type { SkyScene } from './scene.js';

export const TRANSMITTANCE_STEPS = 40;
export const BOUNCE_STEPS = 20;
export const BOUNCE_RINGS = 12;
export const BOUNCE_SECTORS = 4;
export const VIEW_STEPS = 28;
export const SCATTERING_SCALE = 4096;

interface Ray {
  readonly altitudeKm: number;
  readonly rise: number;
  readonly lightRise: number;
  readonly towardsLight: number;
}

function rayOf(altitudeKm: number, rise: number, lightRise: number, around: number): Ray {
  return {
    altitudeKm,
    rise,
    lightRise,
    towardsLight: rise * lightRise + around * Math.sqrt(saturate((1 - rise * rise) * (1 - lightRise * lightRise))),
  };
}

function pointOn(ray: Ray, distanceKm: number): [altitudeKm: number, lightRise: number] {
  const altitudeKm = altitudeAfterKm(ray.altitudeKm, ray.rise, distanceKm);
  return [
    altitudeKm,
    ((GROUND_KM + ray.altitudeKm) * ray.lightRise + distanceKm * ray.towardsLight) / (GROUND_KM + altitudeKm),
  ];
}

type Visit = (point: [number, number], medium: ReturnType<typeof mediumAt>, weight: Vec3) => void;

/** Visits each step with its effective length times the transmittance up to it. Returns the whole transmittance. */
function march(air: Atmosphere, ray: Ray, lengthKm: number, steps: number, visit?: Visit): Vec3 {
  let through: Vec3 = [1, 1, 1];
  for (let step = 0; step < steps; step++) {
    const [near, far] = [lengthKm * (step / steps) ** 2, lengthKm * ((step + 1) / steps) ** 2];
    const point = pointOn(ray, (near + far) / 2);
    const medium = mediumAt(air, point[0]);
    const depths = scale(medium.extinction, far - near);
    visit?.(
      point,
      medium,
      multiply(
        through,
        depths.map((depth) => (far - near) * (depth > 0 ? -Math.expm1(-depth) / depth : 1)),
      ),
    );
    through = multiply(
      through,
      depths.map((depth) => Math.exp(-depth)),
    );
  }
  return through;
}

/** `lightReaching` for one light, without a table. */
export function lightReachingAlone(air: Atmosphere, altitudeKm: number, rise: number): Vec3 {
  const above = Math.max(rise, 0);
  return scale(
    march(air, rayOf(altitudeKm, above, 1, 0), distanceToTopKm(altitudeKm, above), TRANSMITTANCE_STEPS),
    shareRisen(altitudeKm, rise),
  );
}

export function tabulateTransmittance(air: Atmosphere): Table {
  const farthest = Math.sqrt(horizonSquared(TOP_KM));
  return new Table(TABLE_SIZES.transmittance, (u, v) => {
    const horizon = v * farthest;
    const altitudeKm = Math.hypot(horizon, GROUND_KM) - GROUND_KM;
    const lengthKm = Math.max(mix(TOP_KM - altitudeKm, horizon + farthest, u), 1e-3);
    const rise = (farthest ** 2 - horizon ** 2 - lengthKm ** 2) / (2 * (GROUND_KM + altitudeKm) * lengthKm);
    return march(air, rayOf(altitudeKm, clamp(rise, -1, 1), 1, 0), lengthKm, TRANSMITTANCE_STEPS);
  });
}

export function tabulateMultipleScattering(air: Atmosphere, transmittance: Table): Table {
  return new Table(TABLE_SIZES.multipleScattering, (u, v) => {
    const altitudeKm = clamp(v * v * TOP_KM, 0.01, TOP_KM - 0.01);
    let [arriving, returned]: Vec3[] = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    for (let index = 0; index < BOUNCE_RINGS * BOUNCE_SECTORS; index++) {
      const ring = (2 * Math.floor(index / BOUNCE_SECTORS) + 1) / BOUNCE_RINGS - 1;
      const share = (2 * Math.abs(ring)) / (BOUNCE_RINGS * BOUNCE_SECTORS);
      const around = Math.cos((Math.PI * ((index % BOUNCE_SECTORS) + 0.5)) / BOUNCE_SECTORS);
      const ray = rayOf(altitudeKm, ring * Math.abs(ring), (2 * u - 1) * Math.abs(2 * u - 1), around);
      const groundKm = distanceToGroundKm(altitudeKm, ray.rise);
      const lengthKm = groundKm >= 0 ? groundKm : distanceToTopKm(altitudeKm, ray.rise);
      const through = march(air, ray, lengthKm, BOUNCE_STEPS, (point, { rayleigh, mie }, weight) => {
        const scattered = scale(multiply(add(rayleigh, mie), weight), share);
        arriving = add(
          arriving,
          scale(multiply(scattered, lightReaching(transmittance, point[0], point[1])), 1 / (4 * Math.PI)),
        );
        returned = add(returned, scattered);
      });
      if (groundKm < 0) continue;
      const [, groundRise] = pointOn(ray, lengthKm);
      const bounced = multiply(through, lightReaching(transmittance, 0, groundRise));
      arriving = add(arriving, scale(bounced, (share * saturate(groundRise) * air.groundAlbedo) / Math.PI));
    }
    return arriving.map((value, channel) => (SCATTERING_SCALE * value) / Math.max(1 - returned[channel], 0.05));
  });
}

export function tabulateSkyView(
  air: Atmosphere,
  scene: SkyScene,
  transmittance: Table,
  multipleScattering: Table,
): Table {
  return new Table(TABLE_SIZES.skyView, (u, v, layer) => {
    const ray = rayOf(
      scene.altitudeKm,
      Math.sin((Math.PI / 2) * v * v),
      [scene.sun, scene.moon][layer][1],
      1 - 2 * u * u,
    );
    const phases = [rayleighPhase(ray.towardsLight), miePhase(air.mieAnisotropy, ray.towardsLight)];
    let radiance: Vec3 = [0, 0, 0];
    march(
      air,
      ray,
      distanceToTopKm(ray.altitudeKm, ray.rise),
      VIEW_STEPS,
      ([altitudeKm, lightRise], { rayleigh, mie }, weight) => {
        const once = multiply(
          add(scale(rayleigh, phases[0]), scale(mie, phases[1])),
          lightReaching(transmittance, altitudeKm, lightRise),
        );
        const unit = [
          0.5 + 0.5 * Math.sign(lightRise) * Math.sqrt(Math.abs(lightRise)),
          Math.sqrt(altitudeKm / TOP_KM),
        ];
        const more = scale(multiply(add(rayleigh, mie), multipleScattering.sample(unit)), 1 / SCATTERING_SCALE);
        radiance = add(radiance, multiply(add(once, more), weight));
      },
    );
    return multiply(radiance, [scene.sunIlluminance, scene.moonIlluminance][layer]);
  });
}
