// What the air between a surface and the eye does to it: haze, and the fade at the horizon.

import package::gpu::view::{Sight, sightTo, view};
import package::renderer::environment::{environment, levelsIn, metered, sky};
import package::renderer::shading::reach::opennessAt;
import package::renderer::shading::terms::FLASH_SPREAD;
import package::sky::light::skyHorizon;

// The share of the horizon's distance at which things begin to fade.
const FADE_START = 0.55;
// Haze is lit by the whole sky, so it takes this much of its colour from above, and the rest from the horizon behind it.
const HAZE_FROM_ABOVE = 0.6;

fn hazed(color: vec4f, sight: Sight, isOpen: f32) -> vec4f {
  let haze = (1.0 - exp2(-sight.away * environment.hazePerBlock)) * max(isOpen, metered.eyeSky);
  let hazeColor = mix(skyHorizon(sky, sight.direction), sky.above, HAZE_FROM_ABOVE) + environment.flash * FLASH_SPREAD;
  return vec4f(mix(color.rgb, hazeColor * color.a, haze), color.a);
}

fn faded(color: vec4f, position: vec3f, sight: Sight, isOpen: f32, isSeeThrough: bool) -> vec4f {
  let share = sight.away * environment.perHorizon;
  let presence = 1.0 - smoothstep(FADE_START, 1.0, share);
  // A line of sight that is underground where the fade begins fades into the dark.
  let fadeStart = position - sight.direction * sight.away * (1.0 - FADE_START / max(share, FADE_START));
  let meetsSky = max(isOpen, opennessAt(levelsIn(view.origin + vec3i(floor(fadeStart))).x));
  return vec4f(color.rgb * presence, color.a * mix(1.0, presence, select(meetsSky, 1.0, isSeeThrough)));
}

// `color` is premultiplied. The sky is drawn under whatever alpha is left.
fn throughAir(color: vec4f, position: vec3f, isOpen: f32, isSeeThrough: bool) -> vec4f {
  var sight = sightTo(position);
  sight.away = max(sight.away - environment.airStart, 0.0);
  var seen = color;
  if environment.hazePerBlock > 0.0 {
    seen = hazed(seen, sight, isOpen);
  }
  if environment.perHorizon > 0.0 {
    seen = faded(seen, position, sight, isOpen, isSeeThrough);
  }
  return seen;
}
