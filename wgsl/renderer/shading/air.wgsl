// What the air between a surface and the eye does to it: haze, fog, the fade at the horizon, and water around the eye.

import package::gpu::view::{Sight, sightTo, view};
import package::renderer::environment::{environment, FOG_TERM, has, HAZE_TERM, HORIZON_TERM, levelsIn, metered, NO_SKY_TERM, sky, UNDERWATER_TERM};
import package::renderer::screen::onScreen;
import package::renderer::shading::fog::{fogColor, fogShare, fogShareOfSky};
import package::renderer::shading::reach::opennessAt;
import package::renderer::shading::terms::FLASH_SPREAD;
import package::renderer::shading::water_light::{DIVERS_SIGHT, WATER_SCATTERING, waterTransmittance};
import package::renderer::water_front::isWhollyBehindWater;
import package::sky::light::skyHorizon;

// The share of the horizon's distance at which things begin to fade.
const FADE_START = 0.55;
const VEIL_END = 0.86;
// Haze is lit by the whole sky, so it takes this much of its colour from above, and the rest from the horizon behind it.
const HAZE_FROM_ABOVE = 0.6;

fn hazeShare(away: f32, isOpen: f32) -> f32 {
  return (1.0 - exp2(-away * environment.hazePerBlock)) * max(isOpen, metered.eyeSky);
}

fn hazeColor(direction: vec3f) -> vec3f {
  return mix(skyHorizon(sky, direction), sky.above, HAZE_FROM_ABOVE) + environment.flash * FLASH_SPREAD;
}

// How much of a thing has not yet faded at the horizon.
fn presenceAt(position: vec3f) -> f32 {
  return 1.0 - smoothstep(FADE_START, 1.0, (sightTo(position).away - environment.airStart) * environment.perHorizon);
}

fn underwater(color: vec4f, away: f32) -> vec4f {
  let glow = environment.eyeWater.rgb * metered.eyeLight * WATER_SCATTERING;
  return vec4f(mix(glow * color.a, color.rgb, waterTransmittance(environment.eyeWater, DIVERS_SIGHT * away)), color.a);
}

fn hazed(color: vec4f, sight: Sight, isOpen: f32) -> vec4f {
  return vec4f(mix(color.rgb, hazeColor(sight.direction) * color.a, hazeShare(sight.away, isOpen)), color.a);
}

fn faded(color: vec4f, position: vec3f, sight: Sight, isOpen: f32, isSeeThrough: bool) -> vec4f {
  let share = sight.away * environment.perHorizon;
  let presence = presenceAt(position);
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

// `isDiving` says that water, and not air, lies between the eye and the point.
fn throughAirOrWater(color: vec4f, position: vec3f, isOpen: f32, isSeeThrough: bool, isDiving: bool) -> vec4f {
  var sight = sightTo(position);
  sight.away = max(sight.away - environment.airStart, 0.0);
  var seen = color;
  if isDiving {
    return underwater(seen, sight.away);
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

// `color` is premultiplied. The sky is drawn under whatever alpha is left.
fn throughAir(color: vec4f, position: vec3f, isOpen: f32, isSeeThrough: bool) -> vec4f {
  var isDiving = false;
  if has(UNDERWATER_TERM) {
    // What lies past the water's border is veiled when that is drawn.
    let screen = onScreen(position, 1.0);
    isDiving = !isWhollyBehindWater(screen.xy * view.size, screen.z);
  }
  return throughAirOrWater(color, position, isOpen, isSeeThrough, isDiving);
}
