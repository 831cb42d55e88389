// What the air between a surface and the eye does to it: haze, and the fade at the horizon.

// The share of the horizon's distance at which things begin to fade.
const FADE_START = 0.55;

// Whether the sky reaches a place at all, from 0 to 1.
fn opennessAt(skyLevel: f32) -> f32 {
  return smoothstep(0.0, 5.0, skyLevel);
}

fn skyLevelAt(position: vec3f) -> f32 {
  return f32(floodLevels(floodTexel(light, lightWindow, view.origin + vec3i(floor(position)))).x);
}

// `color` is premultiplied. The sky is drawn under whatever alpha is left.
fn throughAir(color: vec4f, position: vec3f, isOpen: f32, isSeeThrough: bool) -> vec4f {
  let away = distance(position, view.eye);
  let haze = (1.0 - exp2(-away * environment.hazePerBlock)) * max(isOpen, metered.eyeSky);
  let hazeColor = mix(skyHorizon(sky, (position - view.eye) / away), sky.above, 0.6) + environment.flash * FLASH_SPREAD;
  let reach = away * environment.perHorizon;
  let presence = 1.0 - smoothstep(FADE_START, 1.0, reach);
  // A line of sight that is underground where the fade begins fades into the dark.
  let meetsSky = max(isOpen, opennessAt(skyLevelAt(mix(view.eye, position, FADE_START / max(reach, FADE_START)))));
  let cover = mix(1.0, presence, select(meetsSky, 1.0, isSeeThrough));
  return vec4f(mix(color.rgb, hazeColor * color.a, haze) * presence, color.a * cover);
}
