// The clear sky's three main colours, by the model of cpu-tables.ts with few rays and no tables.
//
// Nothing is kept between calls, so a jump of the clock or another atmosphere costs no more than any other frame.
import { saturate, smoothstep } from '../core/scalar.js';
import { add, multiply, scale, type Vec3 } from '../core/vector.js';
import type { Atmosphere } from './atmosphere.js';
import { estimateReaching } from './chapman.js';
import { BOUNCE_ALTITUDES_KM, marchCone, type Cone } from './cone.js';
import { airglow, HORIZON_RISE } from './cpu.js';
import type { SkyScene } from './scene.js';

export interface ClearSky {
  readonly zenith: Vec3;
  /** The mean all around. */
  readonly horizon: Vec3;
  /** What a white, upward surface shows. */
  readonly above: Vec3;
}

const VIEW_STEPS = 11;
const BOUNCE_STEPS = 7;
/** A hemisphere by solid angle: Gauss-Legendre in the root of the rise, since the air is thick near the horizon. */
const BOUNCE_RINGS = [
  { rise: 0.0447, share: 0.2113 },
  { rise: 0.622, share: 0.7887 },
];
/** A hemisphere as an upward surface sees it: Gauss-Legendre in the rise, times twice the rise. */
const VIEW_RINGS = [
  { rise: 0.1127, share: 0.0626 },
  { rise: 0.5, share: 0.4444 },
  { rise: 0.8873, share: 0.493 },
];
/** So few rays would hit or miss a narrower halo round the sun, and the light would waver as it climbs. */
const MAX_RING_ANISOTROPY = 0.6;
/** A light fades out between these rises, where the airglow has long outshone it. */
const FADING_RISE = -0.3;
const SET_RISE = -0.36;
const BLACK = [0, 0, 0];

/** The light that has scattered more than once, arriving at an altitude from all around. */
function multipleScattering(air: Atmosphere, altitudeKm: number, lightRise: number): Vec3 {
  const onGround = estimateReaching(air, 0, lightRise);
  const ground = scale(onGround, (saturate(lightRise) * air.groundAlbedo) / Math.PI);
  let arriving: Vec3 = BLACK;
  let returned: Vec3 = BLACK;
  for (const { rise, share } of BOUNCE_RINGS) {
    for (const side of [1, -1]) {
      const found = marchCone(air, { altitudeKm, rise: side * rise, rays: 2, steps: BOUNCE_STEPS }, lightRise);
      const seen = add(found.radiance, multiply(found.groundSeen, ground));
      arriving = add(arriving, scale(seen, share / 2));
      returned = add(returned, scale(found.returned, share / 2));
    }
  }
  // Each further order is the last times `returned`: a geometric series.
  const orders = returned.map((share) => 1 / Math.max(1 - share, 0.05));
  return multiply(arriving, orders);
}

function skyOfLight(air: Atmosphere, altitudeKm: number, lightRise: number, illuminance: Vec3): ClearSky {
  if (lightRise <= SET_RISE) return { zenith: BLACK, horizon: BLACK, above: BLACK };
  const strength = scale(illuminance, smoothstep(SET_RISE, FADING_RISE, lightRise));
  const bounces = Array.from(BOUNCE_ALTITUDES_KM, (altitude) => multipleScattering(air, altitude, lightRise));
  const seenAt = (rise: number, rays: number, anisotropy: number): Vec3 => {
    const cone: Cone = { altitudeKm, rise, rays, steps: VIEW_STEPS };
    return multiply(marchCone(air, cone, lightRise, { anisotropy, bounces }).radiance, strength);
  };
  const wide = Math.min(air.mieAnisotropy, MAX_RING_ANISOTROPY);
  return {
    zenith: seenAt(1, 1, air.mieAnisotropy),
    horizon: seenAt(HORIZON_RISE, 9, air.mieAnisotropy),
    above: VIEW_RINGS.map(({ rise, share }) => scale(seenAt(rise, 3, wide), share)).reduce(add),
  };
}

export function estimateClearSky(air: Atmosphere, scene: SkyScene): ClearSky {
  const sun = skyOfLight(air, scene.altitudeKm, scene.sun[1], scene.sunIlluminance);
  const moon = skyOfLight(air, scene.altitudeKm, scene.moon[1], scene.moonIlluminance);
  return {
    zenith: add(add(sun.zenith, moon.zenith), airglow(1)),
    horizon: add(add(sun.horizon, moon.horizon), airglow(HORIZON_RISE)),
    // The mean rise of what an upward surface sees is 2/3.
    above: add(add(sun.above, moon.above), airglow(2 / 3)),
  };
}
