// What the air between a surface and the eye does to it: haze, fog, the fade at the horizon, and water around the eye.

import package::gpu::view::{Sight, sightTo, view};
import package::renderer::environment::{environment, FOG_TERM, has, HAZE_TERM, HORIZON_TERM, levelsIn, metered, NO_SKY_TERM, sky, UNDERWATER_TERM};
import package::renderer::shading::fog::{fogColor, fogShare, fogShareOfSky};
import package::renderer::shading::reach::opennessAt;
import package::renderer::shading::terms::FLASH_SPREAD;
import package::sky::light::skyHorizon;

// The share of the horizon's distance at which things begin to fade.
const FADE_START = 0.55;
const VEIL_END = 0.86;
// Haze is lit by the whole sky, so it takes this much of its colour from above, and the rest from the horizon behind it.
const HAZE_FROM_ABOVE = 0.6;

// A water's alpha is the share that this many blocks of it hide of its own colour. Other colours go up to this much faster.
const WATER_ALPHA_DEPTH = 6.0;
const WATER_TINTING = 2.2;
// Light has come down through the water as well, which counts for this share of its depth.
const WATER_DESCENT = 0.5;
// Water that looks deep from above would blind a diver, for whom each block counts as this much.
const DIVERS_SIGHT = 0.6;
// Water scatters forward, so from inside it is this much brighter than from above.
const WATER_SCATTERING = 2.5;
// In blocks. The underside of what floats lies just at the surface, and counts as under it.
const SURFACE_MARGIN = 0.01;

// What is left of each colour after `blocks` of water. `water` is not premultiplied.
fn waterTransmittance(water: vec4f, blocks: f32) -> vec3f {
  let hue = water.rgb / max(max(water.r, water.g), max(water.b, 1e-6));
  return exp2(log2(max(1.0 - water.a, 1e-4)) * blocks / WATER_ALPHA_DEPTH * (1.0 + WATER_TINTING * (1.0 - hue)));
}

// What water all round the eye scatters into it.
fn waterGlow(water: vec3f) -> vec3f {
  return water * metered.eyeLight * WATER_SCATTERING;
}

fn underwater(color: vec4f, position: vec3f, away: f32) -> vec4f {
  let through = waterTransmittance(environment.eyeWater, DIVERS_SIGHT * away + WATER_DESCENT * (environment.waterTop - position.y));
  return vec4f(mix(waterGlow(environment.eyeWater.rgb) * color.a, color.rgb, through), color.a);
}

fn hazed(color: vec4f, sight: Sight, isOpen: f32) -> vec4f {
  let haze = (1.0 - exp2(-sight.away * environment.hazePerBlock)) * max(isOpen, metered.eyeSky);
  let hazeColor = mix(skyHorizon(sky, sight.direction), sky.above, HAZE_FROM_ABOVE) + environment.flash * FLASH_SPREAD;
  return vec4f(mix(color.rgb, hazeColor * color.a, haze), color.a);
}

fn faded(color: vec4f, position: vec3f, sight: Sight, isOpen: f32, isSeeThrough: bool) -> vec4f {
  let share = sight.away * environment.perHorizon;
  let presence = 1.0 - smoothstep(FADE_START, 1.0, share);
  // A line of sight that is underground where the fade begins fades into the dark, or into the fog.
  let fadeStart = position - sight.direction * sight.away * (1.0 - FADE_START / max(share, FADE_START));
  let meetsSky = select(max(isOpen, opennessAt(levelsIn(view.origin + vec3i(floor(fadeStart))).x)), 1.0, has(NO_SKY_TERM));
  // Clouds would show through a half-faded hill, so a plain sky's colour stands in until little of it is left.
  let veil = (1.0 - smoothstep(VEIL_END, 1.0, share) - presence) * meetsSky * f32(!isSeeThrough) * color.a;
  let plainSky = mix(skyHorizon(sky, sight.direction), sky.above, sqrt(saturate(sight.direction.y)));
  var behind = plainSky * veil;
  if has(FOG_TERM) {
    let underground = (1.0 - presence) * (1.0 - meetsSky) * f32(!isSeeThrough) * color.a;
    behind = mix(plainSky, fogColor(), fogShareOfSky(sight.direction)) * veil + fogColor() * underground;
  }
  return vec4f(color.rgb * presence + behind, color.a * mix(1.0, presence, select(meetsSky, 1.0, isSeeThrough)) + veil);
}

// `color` is premultiplied. The sky is drawn under whatever alpha is left.
fn throughAir(color: vec4f, position: vec3f, isOpen: f32, isSeeThrough: bool) -> vec4f {
  var sight = sightTo(position);
  sight.away = max(sight.away - environment.airStart, 0.0);
  var seen = color;
  // What lies above the water is seen through its surface, which veils it.
  if has(UNDERWATER_TERM) && position.y < environment.waterTop + SURFACE_MARGIN {
    return underwater(seen, position, sight.away);
  }
  if has(HAZE_TERM) {
    seen = hazed(seen, sight, isOpen);
  }
  if has(FOG_TERM) {
    seen = vec4f(mix(seen.rgb, fogColor() * seen.a, fogShare(sight.away, sight.direction.y)), seen.a);
  }
  if has(HORIZON_TERM) {
    seen = faded(seen, position, sight, isOpen, isSeeThrough);
  }
  return seen;
}
