// The flood on another engine's meshes. src/canvas/mesh-light.ts has the same in GLSL.

import package::flood::sample::{floodBrightness, floodOcclusion, floodSample, floodSampleFace};
import package::grid::window::GridWindow;

// A step off a surface keeps one that lies on a cell's border on its own side.
const STEP_OFF = 0.02;
// The cosine of 45°: a normal has at most one part that is larger.
const ALONG_AXIS = 0.7;
// Flood light has no direction. Dimming what faces down keeps a mesh's form readable.
const FORM_CONTRAST = 0.3;
// From this brightness of the sky's light on, a place is fully open to the engine's own sun.
const SUNLIT_SKY = 0.02;

fn axisOf(normal: vec3f) -> u32 {
  return select(select(2u, 1u, abs(normal.y) > ALONG_AXIS), 0u, abs(normal.x) > ALONG_AXIS);
}

// Here and below: linear brightness, the sky's and then the lamps'.
fn floodOnAnyMesh(light: texture_3d<u32>, window: GridWindow, position: vec3f, normal: vec3f) -> vec4f {
  return floodBrightness(floodSample(light, window, vec3i(), position + STEP_OFF * normal));
}

fn floodOnBlockMesh(light: texture_3d<u32>, window: GridWindow, position: vec3f, normal: vec3f) -> vec4f {
  let inFront = position + STEP_OFF * normal;
  let found = floodSampleFace(light, window, vec3i(floor(inFront)), fract(inFront), axisOf(normal));
  return floodBrightness(found.levels) * floodOcclusion(found.openness);
}
