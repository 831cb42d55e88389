import package::bounce::sample::{bounceInAir, bounceOnFace, BounceSample};
import package::engines::meshes::{axisOf, STEP_OFF};

// What a white surface shows, and in alpha how much of that is known.
fn fulgurBounceOnMesh(index: texture_2d<u32>, light: texture_2d<u32>, position: vec3f, normal: vec3f, sky: vec3f, sun: vec3f, lamps: f32, isBlocks: f32) -> vec4f {
  var found: BounceSample;
  if isBlocks > 0.0 {
    let within = position - STEP_OFF * normal;
    found = bounceOnFace(index, light, vec3i(floor(within)), fract(within), 2u * axisOf(normal) + u32(normal[axisOf(normal)] > 0.0));
  } else {
    found = bounceInAir(index, light, vec3i(), position + STEP_OFF * normal, normal);
  }
  return vec4f(found.sky * sky + found.sun * sun + found.lamps * lamps, found.known);
}
